"""Putting fighters into the order, by `/initiative` or by Join."""

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import labelled
from bot.engine.rolled import Roll
from bot.engine.tree import Part
from bot.errors import Refusal, Remedy
from bot.features.fights.actions import bonuses, store, typed
from bot.features.fights.actions import remembered as characters
from bot.features.fights.actions.remembered import Character
from bot.features.fights.actions.store import FightState
from bot.features.fights.rules import newcomers as identity
from bot.features.fights.rules import targets as names
from bot.features.fights.rules import turn_order as order
from bot.features.fights.rules import undo as effects
from bot.features.fights.rules.rights import character_of
from bot.features.fights.rules.state import Fight, Fighter
from bot.features.fights.rules.status import SetHp, changed
from bot.table import history, people, saved
from bot.table.request import Request, caller
from bot.table.stored import players
from bot.text import MAX_NAME, name_key, one_line, quoted

_ONE_ROLL = "Give one roll, such as `d20+2`. With a `name`, `3#d20+2` enters three of them."


class Options(Struct, frozen=True):
    """Of `/initiative`, as they were typed."""

    dice: str | None = None
    name: str | None = None
    hp: str | None = None
    ac: int | None = None
    attacks: str | None = None
    player: str | None = None

    @property
    def has_numbers(self) -> bool:
        return bool(self.hp or self.attacks) or self.ac is not None


class Arrival(Struct, frozen=True):
    fighter: Fighter
    roll: Roll | None
    was: Fighter | None  # the entry that it replaces


class Entered(Struct, frozen=True):
    state: FightState
    arrivals: list[Arrival]
    options: Options
    bonus: bonuses.Bonus | None = None


def enter(db: Db, request: Request, options: Options) -> Entered | Character:
    """With numbers alone and no fighter to give them to, they are remembered for the next fight."""
    options = replace(options, name=one_line(options.name or "", MAX_NAME) or None)
    dice = _initiative(db, request, options.dice) if options.dice else None
    state = store.load(db, request.channel)
    alone = options.has_numbers and not (options.dice or options.name or options.player or options.attacks)
    if alone and not (state and character_of(state.fight, request.user)):
        return _remember_only(db, request, options)
    if options.has_numbers and not (options.name or options.player):
        _ask_if_a_monster(db, request, state, dice)
    return _enter(db, request, state, dice, options)


def join(
    db: Db, request: Request, fight: int, typed_bonus: str | None = None, hp: str = "", ac: str = ""
) -> Entered | None:
    """None if their bonus must be asked for first. `fight` is 0 on a card that was posted before any."""
    state = store.load(db, request.channel)
    if fight and not (state and state.id == fight):
        raise Refusal("That fight is already over, so nothing changed. `/initiative` starts another.")
    if state and (own := character_of(state.fight, request.user)):
        raise Refusal(f"{own.name} is already in the order, at {own.total}. `/initiative d20+2` rolls again.")
    if not (bonus := bonuses.find(db, request, "initiative", typed_bonus)):
        return None
    known = characters.of_user(db, request.channel, request.user)
    options = Options(name=known.name, player=f"<@{request.user}>") if known and known.name else Options()
    options = replace(options, hp=hp.strip() or None, ac=typed.armour_class(ac))
    return replace(_enter(db, request, state, Part(bonus.expression), options), bonus=bonus)


def _enter(
    db: Db, request: Request, state: FightState | None, dice: Part | int | None, options: Options
) -> Entered:
    state = state or FightState(Fight(), request.id, request.id)
    fight = state.fight
    fighters, was = _meant(db, request, fight, dice, options)
    fighters = _with_numbers(db, request, [_with_remembered(db, request, each) for each in fighters], options)
    rolls = _rolled(db, request, fighters, dice, options.name)
    arrivals = []
    for fighter, roll in zip(fighters, rolls, strict=True):
        if (before := fight.fighter(fighter.id)) and before.status != fighter.status:
            fight = effects.made_final(fight, fighter.id, fight.marked)
        total = roll.total if roll else dice if isinstance(dice, int) else None
        if total is None:
            fight = fight.with_fighter(fighter)
        else:
            fight, fighter = order.enter(fight, replace(fighter, total=total))
        arrivals.append(Arrival(fighter, roll, was))
    if options.hp or options.ac is not None:
        characters.remember_as(db, request, fight, arrivals[0].fighter)
    return Entered(store.save(db, request, state, fight), arrivals, options)


def _meant(
    db: Db, request: Request, fight: Fight, dice: Part | int | None, options: Options
) -> tuple[list[Fighter], Fighter | None]:
    """The fighters that the options are for, and the entry that they replace if there is one."""
    size = dice.times if isinstance(dice, Part) else 1
    if size > 1 and not options.name:
        raise Refusal(_ONE_ROLL)
    asking, has_gm = store.person(db, request), players.gm(db, request.channel) is not None
    newcomer = _described(db, request, options, size, monster=asking.is_gm or not has_gm)
    if size > 1:
        return identity.arriving(fight, asking, newcomer, size), None
    was = identity.already_there(fight, asking, newcomer, named=bool(options.name), has_gm=has_gm)
    if was and not (was.monster and was.out and dice is not None):  # a fallen one's name is for the next
        return [identity.merged(fight, was, newcomer) if options.player or newcomer.own else was], was
    if dice is None:
        if options.has_numbers and not options.player and (kind := names.of_kind(fight, newcomer.name)):
            store.require_may_change(asking, kind)
            return kind, None
        raise Refusal("Give `dice` as well, such as `d20+2` or a plain number.")
    if newcomer.monster and options.has_numbers:
        _ask_if_a_player(db, request, newcomer.name)
    return identity.arriving(fight, asking, newcomer, 1), None


def _initiative(db: Db, request: Request, text: str) -> Part | int:
    if (number := typed.rolled_at_the_table(text)) is not None:
        return number
    [part, *more] = saved.read_dice(db, request, text)
    if more:
        raise Refusal(_ONE_ROLL)
    if not bonuses.is_bare_total(part.expression):
        raise Refusal("The order needs only a total, and that roll has an outcome. Give one such as `d20+2`.")
    return part


def _described(db: Db, request: Request, options: Options, size: int, *, monster: bool) -> Fighter:
    """The fighter that the options speak of, were it new. `monster` is what a bare name makes it."""
    name = options.name or ""
    if options.player:
        player = people.find_or_add(db, request, options.player)
        if not (name := name or player.name):
            raise Refusal("I do not know that player's name yet. Give their character's `name` as well.")
        own = size == 1 and player.user is not None
        return Fighter(name, 0, request.user, own, player=player.user, character=True)
    own = size == 1 and name_key(name) in ("", name_key(request.name))
    if monster and not own:
        return Fighter(name, 0, request.user, False)
    return Fighter(name or request.name, 0, request.user, own, player=request.user, character=True)


def _ask_if_a_monster(db: Db, request: Request, state: FightState | None, dice: Part | int | None) -> None:
    """A GM who forgets `name` would enter a monster as their own character, with its numbers in public."""
    plays = characters.of_user(db, request.channel, request.user) or (
        state and character_of(state.fight, request.user)
    )
    if dice is not None and not plays and store.person(db, request).is_gm:
        raise Refusal(
            "That has no `name`. Is it a monster, whose numbers stay hidden, or your own character?",
            remedies=[
                Remedy("A monster", {"name": _unused_name(state)}),
                Remedy("My character", {"player": f"<@{request.user}>"}),
            ],
        )


def _unused_name(state: FightState | None) -> str:
    return names.wave(state.fight if state else Fight(), "Monster", 1)[0]


def _ask_if_a_player(db: Db, request: Request, name: str) -> None:
    """Once a monster has hidden numbers, no player can take it over."""
    for player in people.visible(db, request):
        if player.user and name_key(player.name) == name_key(name):
            raise Refusal(
                f"{quoted(name)} is also a player here. Is this their character, or a monster?",
                remedies=[
                    Remedy(f"{name}'s character", {"player": f"<@{player.user}>"}),
                    Remedy("A monster", {"name": f"{name[: MAX_NAME - 6]} (foe)"}),
                ],
            )


def _rolled(
    db: Db, request: Request, fighters: list[Fighter], dice: Part | int | None, name: str | None
) -> list[Roll] | list[None]:
    if not isinstance(dice, Part):
        return [None] * len(fighters)
    [part] = labelled([dice], f"initiative: {name}" if name else "initiative")
    roller = store.roller_for(db, request, fighters[0])
    return history.roll_and_store(db, request, roller, [part.expression] * part.times).rolls


def _with_numbers(db: Db, request: Request, fighters: list[Fighter], options: Options) -> list[Fighter]:
    points = typed.hit_points(db, request, options.hp) if options.hp else None
    attacks = typed.attacks(db, request, options.attacks) if options.attacks else None

    def equipped(fighter: Fighter) -> Fighter:
        if points:
            hp = points.drawn(request)
            fighter = replace(fighter, status=changed(fighter.status, SetHp(hp, points.out_of or hp)))
        ac = fighter.ac if options.ac is None else options.ac
        return replace(fighter, ac=ac, attacks=attacks or fighter.attacks)

    return list(map(equipped, fighters))


def _with_remembered(db: Db, request: Request, fighter: Fighter) -> Fighter:
    known = characters.of_user(db, request.channel, fighter.player) if fighter.player else None
    if not known or not (name_key(known.name) == name_key(fighter.name) if known.name else fighter.own):
        return fighter
    if known.max_hp and not fighter.status.max_hp:
        fighter = replace(fighter, status=changed(fighter.status, SetHp(known.max_hp)))
    return replace(fighter, ac=known.ac) if fighter.ac is None else fighter


def _remember_only(db: Db, request: Request, options: Options) -> Character:
    caller(db, request)  # erasing finds a person's channels by their players
    known = characters.of_user(db, request.channel, request.user) or Character(None)
    if options.hp:
        points = typed.hit_points(db, request, options.hp)
        known = replace(known, max_hp=points.out_of or points.drawn(request))
    known = known if options.ac is None else replace(known, ac=options.ac)
    characters.remember(db, request.channel, request.user, known)
    return known
