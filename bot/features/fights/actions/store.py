"""Loading and saving a channel's fight, and who is asking.

A character that lasts keeps its own creature and status, so they are read with the fight and written with it.
With no fight on, the party stands in for one, which lets every command and Undo work between fights too.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import ValidationError
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.creature import Creature
from bot.dnd.scene import Combatant, Scene
from bot.errors import Refusal
from bot.features.characters import store as characters
from bot.features.characters.store import Character
from bot.features.fights.actions import bonuses, released
from bot.features.fights.rules import durations, undo
from bot.features.fights.rules.fight_state import ActPanel, Fight, Fighter, FightState
from bot.features.fights.rules.rights import Person, character_of
from bot.features.monsters.library import book_of
from bot.table import monsters_player
from bot.table.request import Request, caller
from bot.table.stored import players
from bot.table.stored.games import GameStore
from bot.table.stored.players import Player

_fights = GameStore("initiative", FightState)
_released_fights = GameStore("initiative", dict[str, Any])
_parties = GameStore("between fights", FightState)


def load(db: Db, channel: int) -> FightState | None:
    try:
        state = _fights.load(db, channel)
    except ValidationError:
        state = released.upgraded(_released_fights.load(db, channel) or {})
    return state and replace(state, fight=_with_characters(db, channel, state.fight))


def running(db: Db, request: Request) -> FightState:
    if not (state := load(db, request.channel)):
        raise Refusal("No fight is on here, so nothing changed. `/initiative` starts one.")
    return state


def live(db: Db, request: Request) -> FightState | None:
    """The fight, unless it is a bare turn order or was left uncleared after an earlier session."""
    state = load(db, request.channel)
    if not state or request.time - state.active_at >= request.idle_limit:
        return None
    return state if any(each.status.max_hp for each in state.fight.order) else None


def party(db: Db, channel: int, user: int) -> FightState | None:
    """The channel's characters as fighters, with this person's even if nothing has happened to it yet."""
    members = characters.party(db, channel)
    if (own := characters.played(db, channel, user)) and not own.in_party:
        members.append(own)
    state = _parties.load(db, channel) or FightState(Fight(), 0, 0, between_fights=True)
    fight = replace(_with_characters(db, channel, state.fight), order=tuple(map(as_fighter, members)))
    for gone in state.fight.order:
        if not fight.fighter(gone.id):
            fight = undo.made_final(fight, gone.id)
    return replace(state, fight=fight) if members else None


def fight_and_party(db: Db, channel: int, user: int) -> Iterator[FightState]:
    """Each is loaded only when it is asked for, so that it has whatever was done to the one before."""
    if state := load(db, channel):
        yield state
    if state := party(db, channel, user):
        yield state


def fight_or_party(db: Db, request: Request) -> FightState | None:
    return next(fight_and_party(db, request.channel, request.user), None)


def with_own_fighter(db: Db, request: Request) -> FightState | None:
    """Whichever has the caller's character."""
    states = fight_and_party(db, request.channel, request.user)
    return next((each for each in states if character_of(each.fight, request.user)), None)


def with_effect(db: Db, request: Request, id: int) -> FightState | None:
    states = fight_and_party(db, request.channel, request.user)
    return next((each for each in states if each.fight.effect(id)), None)


def with_open_panel(db: Db, request: Request, id: int) -> tuple[FightState, ActPanel]:
    for state in fight_and_party(db, request.channel, request.user):
        if (panel := state.panels.get(request.user)) and panel.id == id:
            return state, panel
    raise Refusal("That panel has been used, or you have opened a newer one, so nothing changed.")


def put(db: Db, channel: int, state: FightState) -> None:
    """A fight that nobody is left in is over."""
    fight = state.fight
    hand_back(db, channel, [*fight.removed, *fight.order])
    if state.between_fights:  # so that a character that is removed leaves no sheet behind
        bare = tuple(replace(each, creature=Creature("")) for each in fight.order)
        _parties.save(db, channel, replace(state, fight=replace(fight, order=bare)))
    elif fight.order:
        _fights.save(db, channel, state)
    else:
        _fights.clear(db, channel)


def hand_back(db: Db, channel: int, fighters: list[Fighter]) -> None:
    """Gives each character that lasts its fighter's status."""
    for fighter in fighters:
        if (character := character_behind(db, channel, fighter)) and character.status != fighter.status:
            characters.set_status(db, character, fighter.status)


def forget_party(db: Db, channel: int) -> None:
    """Only its Undo goes, since the characters keep all the rest."""
    _parties.clear(db, channel)


def forget_parties_of(db: Db, user: int) -> None:
    for channel, state in list(_parties.everywhere(db)):
        if character_of(state.fight, user):
            forget_party(db, channel)


def save(db: Db, request: Request, state: FightState, fight: Fight | None = None) -> FightState:
    caller(db, request)  # erasing finds a person's channels by their players
    state = replace(with_fight(request, state, fight or state.fight), active_at=request.time)
    put(db, request.channel, state)
    return state


def with_fight(request: Request, state: FightState, fight: Fight) -> FightState:
    """If the turn has passed to someone else, the buttons of the turn before stop working."""
    before = state.fight
    passed = before.begun and fight.order and before.current.id != fight.current.id
    return replace(state, fight=fight, step=request.id if passed else state.step)


def with_panel(state: FightState, request: Request, panel: ActPanel | None) -> FightState:
    others = {user: each for user, each in state.panels.items() if user != request.user}
    return replace(state, panels=others | {request.user: panel} if panel else others)


def as_fighter(character: Character) -> Fighter:
    """Its id is minus the character's, so that a spell that it holds up between fights holds in the next."""
    user = character.user
    return Fighter(
        character.creature, 0, user, True, -character.id, user, True, character.id, character.status
    )


def character_behind(db: Db, channel: int, fighter: Fighter) -> Character | None:
    found = characters.by_id(db, channel, fighter.character_id) if fighter.character_id else None
    return found if found and found.user == fighter.player else None


def scene(db: Db, request: Request, state: FightState) -> Scene:
    """The fight as the rules see it."""
    fight = state.fight
    combatants = (
        Combatant(
            each.id,
            each.creature,
            replace(each.status, conditions=tuple(durations.active(fight, each))),
            each.monster,
            bonuses.saved_saves(db, each.player) if each.player and each.own else {},
        )
        for each in fight.order
    )
    return Scene(tuple(combatants), book_of(db, request.channel))


def person(db: Db, request: Request) -> Person:
    return Person(request.user, players.gm(db, request.channel) == request.user)


def participant(db: Db, request: Request, state: FightState) -> Person:
    if (asking := person(db, request)).takes_part(state.fight):
        return asking
    if state.between_fights:
        raise Refusal("You have no character here. `/character import` or `/character new` makes one.")
    raise Refusal("You are not in this fight. Tap Join, or roll in with `/initiative d20+2`.")


def require_may_change(asking: Person, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if not asking.may_change(fighter):
            who = "its player, whoever entered it" if fighter.player else "whoever entered it"
            raise Refusal(f"Only {who} and the GM can change {fighter.name}.")


def require_may_name_gm(db: Db, request: Request, user: int) -> None:
    """A GM sees every monster's numbers, so only someone who has them can hand them on."""
    if request.manages_channel or not (state := load(db, request.channel)):
        return
    asking, named = person(db, request), Person(user, players.gm(db, request.channel) == user)
    fighters = (*state.fight.order, *state.fight.removed)
    if any(each.has_numbers and not (asking.may_see(each) or named.may_see(each)) for each in fighters):
        raise Refusal(
            "A new GM would see the hidden numbers of this fight's monsters. Until it is cleared, only "
            "the GM, whoever entered them, or someone with Manage Channels can name one."
        )


def roller_for(db: Db, request: Request, fighter: Fighter | None) -> Player:
    """Whose dice this fighter's are, in the history."""
    me = caller(db, request)
    if fighter and fighter.monster:
        return monsters_player.guest(db, request)
    return players.account(db, request.channel, fighter.player) if fighter and fighter.player else me


def _with_characters(db: Db, channel: int, fight: Fight) -> Fight:
    def refreshed(fighter: Fighter) -> Fighter:
        if character := character_behind(db, channel, fighter):
            return replace(fighter, creature=character.creature, status=character.status)
        return replace(fighter, character_id=None)

    before = (*fight.order, *fight.removed)
    if not any(each.character_id for each in before):
        return fight
    effects = (replace(each, removed=tuple(map(refreshed, each.removed))) for each in fight.effects)
    fight = replace(fight, order=tuple(map(refreshed, fight.order)), effects=tuple(effects))
    for was, now in zip(before, (*fight.order, *fight.removed), strict=True):
        if was.status != now.status:
            fight = undo.changed_elsewhere(fight, now.id, was.status, now.status)
    return fight
