"""All that the Act panel can offer one fighter, the likeliest first."""

from msgspec import Struct

from bot.db.connection import Db
from bot.dnd.creature import Action, Kind
from bot.dnd.volleys import expressions_of, strikes_of
from bot.engine.attacks import d20_plus
from bot.engine.notation import reading
from bot.engine.tree import Attack, Part, Strike
from bot.features.fights.rules import purposes
from bot.features.fights.rules.fight_state import Fighter, FightState
from bot.table import saved
from bot.table.dice import parts_of_saved
from bot.table.request import Request
from bot.text import name_key

_DODGE = Action("Dodge", kind="save", on_self=True, condition="dodging", rounds=1)
_LIKELIHOOD: list[Kind] = ["damage", "attack", "save", "healing", "temp hp", "check", "reminder"]


class Offer(Struct, frozen=True):
    key: str  # the place of one of the creature's actions or spells, a saved roll's name, or `+` and a name
    action: Action
    saved: list[Part] | None = None  # its dice, if it is a saved roll
    prominent: bool = False  # worth a button, where the rest wait in a menu

    @property
    def needs_a_target(self) -> bool:
        return self.action.kind not in ("check", "reminder") and not self.action.on_self

    @property
    def hostile(self) -> bool:
        return purposes.is_hostile(self.action)

    @property
    def for_several(self) -> bool:
        action = self.action
        return (
            action.area or action.targets > 1 or (action.spell and (len(self._strikes) > 1 or self._spreads))
        )

    @property
    def rolls_to_hit(self) -> bool:
        return any(isinstance(each, Attack) for each in self._strikes)

    @property
    def saved_has_amounts(self) -> bool:
        """Whether Apply could use some of its dice, as it can the second of `d20+7 hit; d8+4 damage`."""
        return any(purposes.kind_of(part.expression) not in ("check", "attack") for part in self.saved or ())

    @property
    def _strikes(self) -> list[Strike]:
        return [strike for each in expressions_of(self.action) for strike in strikes_of(each)]

    @property
    def _spreads(self) -> bool:
        """A higher slot usually lays a condition on more targets."""
        return self.action.kind == "save" and bool(self.action.level) and not self.action.on_self


def offers_for(db: Db, request: Request, state: FightState, actor: Fighter) -> list[Offer]:
    """A monster with actions of its own has no use for the saved rolls of whoever runs it."""
    creature, recent = actor.creature, state.recent.get(actor.id, ())
    own_turn = actor.id == state.fight.current.id
    action_names = {name_key(each.name) for each in creature.actions}

    def offer(key: str, action: Action, parts: list[Part] | None = None, *, usual: bool = True) -> Offer:
        pressing = usual and action.kind not in ("check", "reminder")
        in_its_time = action.cost != "legendary" or not own_turn
        return Offer(key, action, parts, (action.name in recent or pressing) and in_its_time)

    offers = [offer(str(place), each) for place, each in enumerate(creature.actions)]
    offers += [
        offer(str(place), each, usual=each.level == 0 and each.kind == "damage")
        for place, each in enumerate(creature.spells, len(creature.actions))
        if name_key(each.name) not in action_names
    ]
    if not (actor.monster and offers):
        rolls = ((each.name, parts_of_saved(each)) for each in saved.listed(db, request))
        offers += [
            offer(name, purposes.as_action(parts, name), parts, usual=not actor.character_id)
            for name, parts in rolls
            if name_key(name) not in action_names
        ]
    skills = (
        Action(name.capitalize(), reading(d20_plus(bonus)), "check")
        for name, bonus in creature.skills.items()
    )
    if creature.abilities or actor.character_id:
        offers += [offer(f"+{each.name}", each, usual=False) for each in (_DODGE, *skills)]

    def rank(each: Offer) -> tuple[bool, int, int]:
        reacts = not own_turn and each.action.cost in ("legendary", "reaction")
        lately = recent.index(each.action.name) if each.action.name in recent else len(recent)
        return not reacts, lately, _LIKELIHOOD.index(each.action.kind)

    return sorted(offers, key=rank)
