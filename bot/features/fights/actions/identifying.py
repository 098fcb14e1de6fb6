"""Whom the options of `/initiative` speak of. Where a wrong guess would show a monster's numbers, it asks."""

from msgspec import Struct

from bot.db.connection import Db
from bot.dnd.creature import Creature
from bot.engine.tree import Part
from bot.errors import Refusal, Remedy
from bot.features.characters import store as characters
from bot.features.fights.actions import remembered, store
from bot.features.fights.rules import fighter_names, newcomers
from bot.features.fights.rules.fight_state import Fight, Fighter
from bot.features.fights.rules.rights import Person, character_of
from bot.table import people
from bot.table.request import Request
from bot.table.stored import players
from bot.text import MAX_NAME, name_key, quoted

ONE_ROLL = "Give one roll, such as `d20+2`. With a `name`, `3#d20+2` enters three of them."
_NO_PLAYER = "monster"  # as the `player` of a fighter, it says that there is none


class InitiativeOptions(Struct, frozen=True):
    """As they were typed."""

    dice: str | None = None
    name: str | None = None
    hp: str | None = None
    ac: int | None = None
    attacks: str | None = None
    player: str | None = None

    @property
    def has_numbers(self) -> bool:
        return bool(self.hp or self.attacks) or self.ac is not None

    @property
    def says_monster(self) -> bool:
        return name_key(self.player or "").strip().removesuffix("s") == _NO_PLAYER


def meant(
    db: Db, request: Request, fight: Fight, dice: Part | int | None, options: InitiativeOptions
) -> tuple[list[Fighter], Fighter | None]:
    """The fighters that the options are for, and the entry that they replace if there is one."""
    size = dice.times if isinstance(dice, Part) else 1
    if size > 1 and not options.name:
        raise Refusal(ONE_ROLL)
    asking, has_gm = store.person(db, request), players.gm(db, request.channel) is not None
    if options.has_numbers and dice is not None and asking.is_gm and not (options.name or options.player):
        _ask_about_no_name(db, request, fight)
    newcomer = _described(db, request, options, size, monster=asking.is_gm or not has_gm)
    if size == 1:
        was = newcomers.already_there(fight, asking, newcomer, named=bool(options.name), has_gm=has_gm)
        if was and not (was.monster and was.out):  # a fallen one's name is for the next
            return [_updated(request, fight, was, newcomer, options)], was
        if dice is None:
            return _of_that_kind(fight, asking, newcomer, options), None
    if newcomer.character_id and options.has_numbers:
        store.require_may_change(asking, [newcomer])
    if options.has_numbers and not options.player:
        _ask_about_the_name(db, request, newcomer)
    return newcomers.arriving(fight, asking, newcomer, size), None


def _described(db: Db, request: Request, options: InitiativeOptions, size: int, *, monster: bool) -> Fighter:
    """The fighter that the options speak of, were it new. `monster` is what a bare name makes it."""
    name, user, own_name = options.name or "", request.user, request.name
    if options.says_monster:
        return Fighter(Creature(name or "Monster"), 0, request.user, False)
    if options.player and options.player != f"<@{request.user}>":
        player = people.find_or_add(db, request, options.player)
        if player.user is None:
            return Fighter(Creature(name or player.name), 0, request.user, False, character=True)
        user, own_name = player.user, player.name
    character = characters.played(db, request.channel, user)
    if character and size == 1 and name_key(name) in ("", name_key(character.name)):
        return store.as_fighter(character)
    if not (name or own_name):
        raise Refusal("I do not know that player's name yet. Give their character's `name` as well.")
    own = size == 1 and (bool(options.player) or name_key(name) in ("", name_key(own_name)))
    if monster and not own and not options.player:
        return Fighter(Creature(name), 0, request.user, False)
    return Fighter(Creature(name or own_name), 0, request.user, own, player=user, character=True)


def _updated(
    request: Request, fight: Fight, was: Fighter, newcomer: Fighter, options: InitiativeOptions
) -> Fighter:
    someone_elses = was.character and request.user != (was.player or was.entered_by)
    if someone_elses and options.has_numbers and (not options.player or options.says_monster):
        owner = f"<@{was.player}>" if was.player else was.name
        raise Refusal(
            f"A player already has a {quoted(was.name)} here, whose numbers everyone sees. Are these for "
            "that one, or for a new monster?",
            remedies=[Remedy(f"The player's {was.name}", {"player": owner}), _as_a_foe(was.name)],
        )
    if newcomer.character and (options.player or newcomer.own):
        return newcomers.merged(fight, was, newcomer)
    return was


def _of_that_kind(
    fight: Fight, asking: Person, newcomer: Fighter, options: InitiativeOptions
) -> list[Fighter]:
    """Those who still stand: new hit points would raise the fallen, with no Undo."""
    kind = [
        each
        for each in fighter_names.of_kind(fight, newcomer.name)
        if each.monster or each.player == asking.user
    ]
    if not kind or not options.has_numbers or (options.player and not options.says_monster):
        raise Refusal("Give `dice` as well, such as `d20+2` or a plain number.")
    store.require_may_change(asking, kind)
    if not (standing := [each for each in kind if not each.out]):
        raise Refusal(
            f"No {quoted(newcomer.name)} is standing, so nothing changed. Give `dice` to enter another, or "
            "raise one with `/fight hp`."
        )
    return standing


def _ask_about_no_name(db: Db, request: Request, fight: Fight) -> None:
    """A GM who forgets `name` would enter a monster as their own character."""
    plays = remembered.of_user(db, request.channel, request.user) or character_of(fight, request.user)
    if not plays:
        raise Refusal(
            "That has no `name`. Is it a monster, whose numbers stay hidden, or your own character?",
            remedies=[
                Remedy("A monster", {"name": fighter_names.wave(fight, "Monster", 1)[0]}),
                Remedy("My character", {"player": f"<@{request.user}>"}),
            ],
        )


def _ask_about_the_name(db: Db, request: Request, newcomer: Fighter) -> None:
    name = newcomer.name
    if newcomer.character:
        usual = remembered.of_user(db, request.channel, request.user)
        if not newcomer.own and not (usual and name_key(usual.name or "") == name_key(name)):
            raise Refusal(
                f"Is {quoted(name)} a monster, whose numbers stay hidden, or yours, whose numbers are open?",
                remedies=[
                    Remedy("A monster", {"player": _NO_PLAYER}),
                    Remedy("Mine", {"player": f"<@{request.user}>"}),
                ],
            )
        return
    # Once a monster has hidden numbers, no player can take it over.
    owners = {name_key(each.name): each.user for each in people.visible(db, request)}
    owners |= {name_key(each.name): each.user for each in characters.party(db, request.channel)}
    if owner := owners.get(name_key(name)):
        raise Refusal(
            f"{quoted(name)} is also a player here. Is this their character, or a monster?",
            remedies=[Remedy(f"{name}'s character", {"player": f"<@{owner}>"}), _as_a_foe(name)],
        )


def _as_a_foe(name: str) -> Remedy:
    return Remedy("A monster", {"name": f"{name[: MAX_NAME - 6]} (foe)"})
