"""Putting fighters into the order: by `/initiative`, by Join, or as whole creatures."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.creature import MAX_ACTIONS, Book, Creature
from bot.dnd.status import Concentrate, SetHp, Status, changed
from bot.engine.attacks import d20_plus
from bot.engine.notation import labelled, reading
from bot.engine.rolled import Roll
from bot.engine.tree import Expression, Part
from bot.errors import Refusal
from bot.features.characters import store as characters
from bot.features.characters.store import Character
from bot.features.fights.actions import bonuses, identifying, remembered, store, typed
from bot.features.fights.actions.identifying import InitiativeOptions
from bot.features.fights.actions.remembered import UsualNumbers
from bot.features.fights.rules import fighter_names, turn_order, undo
from bot.features.fights.rules.fight_state import Fight, Fighter, FightState
from bot.features.fights.rules.rights import character_of
from bot.features.monsters import library
from bot.table import history
from bot.table.dice import read_dice
from bot.table.request import Request, caller
from bot.text import MAX_NAME, name_key, one_line


class Arrival(Struct, frozen=True):
    fighter: Fighter
    placed: bool  # otherwise only its numbers changed
    roll: Roll | None = None
    was: Fighter | None = None  # the entry that it replaces


class Entered(Struct, frozen=True):
    state: FightState
    arrivals: list[Arrival]
    gave_numbers: bool
    bonus: bonuses.Bonus | None = None
    book: Book | None = None  # in which its monsters were looked up


class JoinAnswers(Struct, frozen=True):
    """The fields of Join's form: what was typed into it, or what it starts with."""

    bonus: str = ""
    hp: str = ""
    ac: str = ""


def enter(db: Db, request: Request, options: InitiativeOptions) -> Entered | UsualNumbers:
    """With numbers alone and no fighter to give them to, they are kept for the next fight."""
    options = replace(options, name=one_line(options.name or "", MAX_NAME) or None)
    dice = _initiative(db, request, options.dice) if options.dice else None
    state = store.load(db, request.channel)
    alone = options.has_numbers and not (options.dice or options.name or options.player or options.attacks)
    if alone and not (state and character_of(state.fight, request.user)):
        return _remember_only(db, request, options)
    return _enter(db, request, state or _new(request), dice, options)


def join(db: Db, request: Request, fight: int, answers: JoinAnswers | None = None) -> Entered | JoinAnswers:
    """`fight` is 0 on a card that was posted before any. With something to ask, it gives the form."""
    state = store.load(db, request.channel)
    if fight and not (state and state.id == fight):
        raise Refusal("That fight is already over, so nothing changed. `/initiative` starts another.")
    if state and (own := character_of(state.fight, request.user)):
        raise Refusal(f"{own.name} is already in the order, at {own.total}. `/initiative d20+2` rolls again.")
    character = characters.played(db, request.channel, request.user)
    bonus = bonuses.find(db, request, "initiative", answers.bonus if answers else None)
    if not bonus or (character and not character.status.max_hp and not answers):
        return _known_so_far(character, bonus)
    usual = None if character else remembered.of_user(db, request.channel, request.user)
    options = InitiativeOptions(name=usual.name if usual else None, player=f"<@{request.user}>")
    if answers:
        known = _known_so_far(character, bonus)
        hp = None if answers.hp.strip() in ("", known.hp) else answers.hp
        options = replace(options, hp=hp, ac=typed.armour_class(answers.ac))
    return replace(_enter(db, request, state or _new(request), Part(bonus.expression), options), bonus=bonus)


def enter_creatures(
    db: Db, request: Request, monsters: Sequence[tuple[int, Creature]], party: Sequence[Character] = ()
) -> Entered:
    """So many of each monster, and those of the party who are not in yet. Each rolls its own initiative."""
    state = store.load(db, request.channel) or _new(request)
    fight = state.fight
    absent = [each for each in party if not character_of(fight, each.user)]
    turn_order.require_room(fight, len(absent) + sum(count for count, _ in monsters))
    arrivals: list[Arrival] = []

    def roll_in(fighters: list[Fighter], name: str) -> None:
        nonlocal fight
        dice = bonuses.of_creature(fighters[0].creature, "initiative") or Expression(d20_plus(0))
        rolls = _rolled(db, request, fighters[0], Part(dice, len(fighters)), name)
        for fighter, roll in zip(fighters, rolls, strict=True):
            fight, fighter = _placed(db, request, fight, replace(fighter, total=roll.total))
            arrivals.append(Arrival(fighter, True, roll))

    for character in absent:
        roll_in([store.as_fighter(character)], character.name)
    for count, creature in monsters:
        unhurt = Status(creature.hp or 0, creature.hp or 0)
        first = Fighter(creature, 0, request.user, False, status=unhurt)
        roll_in(
            [first.named(name) for name in fighter_names.wave(fight, creature.name, count)], creature.name
        )
    if not arrivals:
        raise Refusal("Everyone is already in the fight, so nothing changed.")
    return Entered(store.save(db, request, state, fight), arrivals, gave_numbers=True)


def add_monsters(db: Db, request: Request, listed: str) -> Entered:
    """From a list such as `3 goblins, ogre`."""
    entered = enter_creatures(db, request, library.take_list(db, request, listed))
    return replace(entered, book=library.book_of(db, request.channel))


def _new(request: Request) -> FightState:
    return FightState(Fight(), request.id, request.id)


def _known_so_far(character: Character | None, bonus: bonuses.Bonus | None) -> JoinAnswers:
    if not character:
        return JoinAnswers()
    dice, ac = reading(bonus.expression) if bonus else "", character.creature.ac
    return JoinAnswers(
        "+0" if dice == "d20" else dice.removeprefix("d20"),
        str(character.status.max_hp or ""),
        "" if ac is None else str(ac),
    )


def _enter(
    db: Db, request: Request, state: FightState, dice: Part | int | None, options: InitiativeOptions
) -> Entered:
    fight = state.fight
    fighters, was = identifying.meant(db, request, fight, dice, options)
    fighters = _with_numbers(db, request, [_with_remembered(db, request, each) for each in fighters], options)
    rolls = _rolled(db, request, fighters[0], dice, options.name) if isinstance(dice, Part) else None
    arrivals = []
    for place, fighter in enumerate(fighters):
        if (before := fight.fighter(fighter.id)) and before.status != fighter.status:
            fight = undo.made_final(fight, fighter.id)
        if (character := store.character_behind(db, request.channel, fighter)) and options.has_numbers:
            characters.revise(db, character, fighter.creature)
        total = rolls[place].total if rolls else dice
        if isinstance(total, int):
            fight, fighter = _placed(db, request, fight, replace(fighter, total=total))
        else:
            fight = fight.with_fighter(fighter)
        arrivals.append(Arrival(fighter, total is not None, rolls[place] if rolls else None, was))
    if options.hp or options.ac is not None:
        remembered.remember_as(db, request, fight, arrivals[0].fighter)
    return Entered(store.save(db, request, state, fight), arrivals, options.has_numbers)


def _placed(db: Db, request: Request, fight: Fight, fighter: Fighter) -> tuple[Fight, Fighter]:
    if character := store.character_behind(db, request.channel, fighter):
        characters.join_party(db, character)
        if not fight.fighter(fighter.id):  # whatever counted the rounds of an earlier fight is over
            untimed = tuple(each for each in fighter.status.conditions if not each.ends)
            status = (
                changed(fighter.status, Concentrate(None))
                if fighter.status.concentration_ends
                else fighter.status
            )
            fighter = replace(fighter, status=replace(status, conditions=untimed, saved_in=0))
            fight = undo.made_final(fight, fighter.id)
    return turn_order.enter(fight, fighter)


def _initiative(db: Db, request: Request, text: str) -> Part | int:
    if (number := typed.rolled_at_the_table(text)) is not None:
        return number
    [part, *more] = read_dice(db, request, text).parts
    if more:
        raise Refusal(identifying.ONE_ROLL)
    if not bonuses.is_bare_total(part.expression):
        raise Refusal("The order needs only a total, and that roll has an outcome. Give one such as `d20+2`.")
    return part


def _rolled(db: Db, request: Request, fighter: Fighter, dice: Part, name: str | None) -> list[Roll]:
    [part] = labelled([dice], f"initiative: {name}" if name else "initiative")
    roller = store.roller_for(db, request, fighter)
    return history.roll_and_store(db, request, roller, [part.expression] * part.times).rolls


def _with_numbers(
    db: Db, request: Request, fighters: list[Fighter], options: InitiativeOptions
) -> list[Fighter]:
    points = typed.hit_points(db, request, options.hp) if options.hp else None
    attacks = typed.attacks(db, request, options.attacks) if options.attacks else ()

    def equipped(fighter: Fighter) -> Fighter:
        creature, status = fighter.creature, fighter.status
        if points:
            hp = points.drawn(request)
            most = (
                status.max_hp if fighter.character_id else 0
            )  # a bare number never lowers a sheet's maximum
            status = changed(status, SetHp(hp, points.out_of or max(hp, most)))
            creature = replace(creature, hp=status.max_hp)
        if attacks:  # a character loses none of its sheet by them
            names = {name_key(each.name) for each in attacks}
            kept = [
                each for each in creature.actions if fighter.character_id and name_key(each.name) not in names
            ]
            if fighter.character_id and (not all(names) or len(kept) + len(attacks) > MAX_ACTIONS):
                raise Refusal(f"Add rolls to {fighter.name} with Edit on `/character show`.")
            creature = replace(creature, actions=(*attacks, *kept))
        if options.ac is not None:
            creature = replace(creature, ac=options.ac)
        return replace(fighter, creature=creature, status=status)

    return list(map(equipped, fighters))


def _with_remembered(db: Db, request: Request, fighter: Fighter) -> Fighter:
    if not fighter.player or fighter.character_id:
        return fighter
    usual = remembered.of_user(db, request.channel, fighter.player)
    if not usual or not (name_key(usual.name) == name_key(fighter.name) if usual.name else fighter.own):
        return fighter
    creature, status = fighter.creature, fighter.status
    if usual.max_hp and not status.max_hp:
        creature, status = replace(creature, hp=usual.max_hp), changed(status, SetHp(usual.max_hp))
    return replace(
        fighter, creature=replace(creature, ac=usual.ac) if creature.ac is None else creature, status=status
    )


def _remember_only(db: Db, request: Request, options: InitiativeOptions) -> UsualNumbers:
    caller(db, request)  # erasing finds a person's channels by their players
    if character := characters.played(db, request.channel, request.user):
        [fighter] = _with_numbers(db, request, [store.as_fighter(character)], options)
        characters.revise(db, character, fighter.creature)
        characters.set_status(db, character, fighter.status)
        return UsualNumbers(fighter.name, fighter.status.max_hp, fighter.creature.ac)
    usual = remembered.of_user(db, request.channel, request.user) or UsualNumbers(None)
    if options.hp:
        points = typed.hit_points(db, request, options.hp)
        usual = replace(usual, max_hp=points.out_of or points.drawn(request))
    usual = usual if options.ac is None else replace(usual, ac=options.ac)
    remembered.remember(db, request.channel, request.user, usual)
    return usual
