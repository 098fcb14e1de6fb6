"""`/check`: one card on which everyone rolls the same check."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.conditions import Modifiers, check_modifiers, save_modifiers
from bot.dnd.creature import Creature
from bot.dnd.judging import Judgement, judge
from bot.dnd.scene import Scene, unhurt
from bot.dnd.spells import find_spell
from bot.dnd.status import MAX_HP
from bot.engine.notation import adjusted, reading
from bot.engine.tree import Comparison, Expression, Number, Part, Save, SystemRoll, Turn
from bot.errors import Refusal, Remedy
from bot.features.fights.actions import bonuses, store, typed
from bot.features.fights.actions.recorder import Changed, Recorder
from bot.features.fights.checks.rules import MAX_ANSWERS, Check, CheckAnswer, Peril
from bot.features.fights.rules import undo
from bot.features.fights.rules.fight_state import Effect, Fighter, FightState
from bot.features.fights.rules.rights import character_of
from bot.table import history, monsters_player
from bot.table.dice import read_dice
from bot.table.request import Request, caller
from bot.table.stored.games import GameStore
from bot.text import MAX_NAME, one_line, shorten

OPEN_CHECKS = 10
_FACES_KEPT = 4
_ON_A_SUCCESS = re.compile(
    r"(.*?[^ ,])[ ,]++(?:save +)?(?:for +)?(half|negates|none)"
    r"(?: +damage)?(?: +on +(?:a +)?(?:save|success))?",
    re.IGNORECASE,
)
_DC_IN_THE_NAME = re.compile(
    r"[ ,(]*\b(?:dc|vs\.?|difficulty)[ :=]*([0-9]{1,3})\b[,)]?|[ ,(]+([0-9]{1,3})\)?$|^([0-9]{1,3}) ",
    re.IGNORECASE,
)


class AnswerResult(Struct, frozen=True):
    answer: CheckAnswer
    passed: bool | None
    judgement: Judgement | None  # of the damage
    fighter: Fighter | None


class OpenCheck(Struct, frozen=True):
    check: Check
    results: list[AnswerResult]
    on_a_success: int  # the damage, before anyone's defences
    fight: FightState | None
    can_be_undone: bool
    bonus: bonuses.Bonus | None = None  # with which the caller has just answered
    changed: Changed | None = None  # by that answer


_store = GameStore("checks", list[Check])


def call_for(db: Db, request: Request, name: str, dc: int | None, damage: str | None) -> OpenCheck:
    name, dc = _name_and_dc(name, dc)
    me, peril = caller(db, request), None
    if damage:
        dice, half, dc, magical = _damage(db, request, damage, dc)
        roller = monsters_player.guest(db, request) if store.person(db, request).is_gm else me
        [roll] = history.roll_and_store(db, request, roller, [replace(dice, label=f"{name} damage")]).rolls
        amount = min(max(roll.total, 0), MAX_HP)
        peril = Peril(shorten(reading(dice), 60), amount, half, typed.by_damage_type(dice, roll), magical)
    check = Check(request.id, name, request.user, dc, peril)
    _store.save(db, request.channel, [*stored(db, request.channel), check][-OPEN_CHECKS:])
    return _opened(db, request, check)


def answer(db: Db, request: Request, id: int, edge: int, typed_bonus: str | None) -> OpenCheck:
    """If it comes back with no bonus, that must be asked for first."""
    if not (check := find(db, request, id)):
        raise Refusal(f"That check is closed: only a channel's latest {OPEN_CHECKS} take answers.")
    if earlier := next((each for each in check.answers if each.user == request.user), None):
        raise Refusal(f"You have already rolled this check, and got {earlier.total}.")
    if len(check.answers) >= MAX_ANSWERS:
        raise Refusal(f"The limit is {MAX_ANSWERS} answers to one check.")
    if not (bonus := bonuses.find(db, request, check.name, typed_bonus)):
        return _opened(db, request, check)
    state, fighter = _fighter_of(_states(db, request), request.user)
    modifiers = _modifiers(db, request, check, state, fighter)
    given = _rolled(db, request, check, bonus.expression, edge, modifiers)
    if fighter and fighter.character_id:
        given = replace(given, name=fighter.name)
    check = _put(db, request, replace(check, answers=(*check.answers, given)))
    changed = None
    if check.peril and state and fighter and fighter.status.max_hp:
        recorder = Recorder(db, request, state, state.fight.effect(id) or Effect(id, check.by))
        recorder.land(fighter.id, [check.peril.attempt(passed=bool(check.passed(given)))])
        changed = recorder.save()
    return replace(_opened(db, request, check), bonus=bonus, changed=changed)


def take_back_damage(db: Db, request: Request, id: int) -> OpenCheck:
    """The caller's own, or if they took none everyone's that they may. The rolls stand."""
    check = find(db, request, id)
    asking, states = store.person(db, request), _states(db, request)
    hurt = [
        fighter
        for state in states
        if (effect := state.fight.effect(id))
        for fighter in state.fight.among(effect.touched)
    ]
    if not check or not hurt:
        raise Refusal("That has already been taken back, or it is too long ago, so nothing changed.")
    own = [each for each in hurt if each.player == request.user]
    if not (meant := own or [each for each in hurt if check.by == request.user or asking.may_change(each)]):
        raise Refusal(
            "You took no damage there. Whoever called for the check and the GM can take it all back."
        )
    for state in store.fight_and_party(db, request.channel, request.user):
        if effect := state.fight.effect(id):
            store.save(db, request, state, undo.spare(state.fight, effect, {each.id for each in meant}))
    users = {each.player for each in meant}
    answers = tuple(replace(each, taken_back=True) if each.user in users else each for each in check.answers)
    return _opened(db, request, _put(db, request, replace(check, answers=answers)))


def stored(db: Db, channel: int) -> list[Check]:
    return _store.load(db, channel) or []


def erase(db: Db, channel: int, user: int) -> None:
    """Their answers, and the checks that they called for, whose names they typed."""
    if checks := stored(db, channel):
        kept = [
            replace(check, answers=tuple(each for each in check.answers if each.user != user))
            for check in checks
            if check.by != user
        ]
        _store.save(db, channel, kept)


def find(db: Db, request: Request, id: int) -> Check | None:
    return next((each for each in stored(db, request.channel) if each.id == id), None)


def _put(db: Db, request: Request, check: Check) -> Check:
    _store.save(
        db, request.channel, [check if each.id == check.id else each for each in stored(db, request.channel)]
    )
    return check


def _states(db: Db, request: Request) -> list[FightState]:
    return list(filter(None, (store.live(db, request), store.party(db, request.channel, request.user))))


def _fighter_of(states: list[FightState], user: int) -> tuple[FightState | None, Fighter | None]:
    return next(((each, own) for each in states if (own := character_of(each.fight, user))), (None, None))


def _opened(db: Db, request: Request, check: Check) -> OpenCheck:
    states = _states(db, request)
    scenes = {state.id: store.scene(db, request, state) for state in states}
    nobody = Scene((unhurt(0, Creature("")),))
    results = []
    for given in check.answers:
        (state, fighter), judgement = _fighter_of(states, given.user), None
        if check.peril:
            scene, id = (scenes[state.id], fighter.id) if state and fighter else (nobody, 0)
            effect = state.fight.effect(check.id) if state else None
            blows = effect.blows_at(id) if effect else None
            attempts = [check.peril.attempt(passed=bool(check.passed(given)))]
            judgement = judge(scene, id, attempts, blows.ruling) if blows else judge(scene, id, attempts)
        results.append(AnswerResult(given, check.passed(given), judgement, fighter))
    on_a_success = judge(nobody, 0, [check.peril.attempt(passed=True)]).amount if check.peril else 0
    effects = [effect for state in states if (effect := state.fight.effect(check.id))]
    return OpenCheck(
        check, results, on_a_success, next(iter(states), None), any(each.can_be_undone for each in effects)
    )


def _modifiers(
    db: Db, request: Request, check: Check, state: FightState | None, fighter: Fighter | None
) -> Modifiers:
    if not state or not fighter:
        return Modifiers()
    combatant = store.scene(db, request, state)[fighter.id]
    if ability := bonuses.save_named(check.name):
        return save_modifiers(combatant, ability, magical=bool(check.peril and check.peril.magical))
    return check_modifiers(combatant) if bonuses.is_ability_check(check.name) else Modifiers()


def _rolled(
    db: Db, request: Request, check: Check, dice: Expression, edge: int, modifiers: Modifiers
) -> CheckAnswer:
    total, test = dice.total, None
    if isinstance(total, SystemRoll):  # another game's roll takes no DC and none of these rules
        modifiers = Modifiers()
    elif check.dc is not None:
        test = Comparison(">=", Number(check.dc))
    if modifiers.edge or modifiers.rules:
        chosen = replace(
            modifiers,
            advantage=(*modifiers.advantage, "chosen") if edge > 0 else modifiers.advantage,
            disadvantage=(*modifiers.disadvantage, "chosen") if edge < 0 else modifiers.disadvantage,
        )
        total = chosen.applied_to(total)
    else:
        total = adjusted([Part(dice)], advantage=edge > 0, disadvantage=edge < 0)[0].expression.total
    [roll] = history.roll_and_store(
        db, request, caller(db, request), [Expression(total, test, check.name)]
    ).rolls
    faces, naturals = tuple(face for _, face in roll.faces()[:_FACES_KEPT]), roll.kept_d20s()
    natural = naturals[0] if len(naturals) == 1 else None
    written = shorten(reading(total), 30)
    return CheckAnswer(
        request.user,
        request.name,
        roll.total,
        written,
        faces,
        natural,
        modifiers.rules,
        bool(modifiers.fails),
    )


def _name_and_dc(typed_name: str, dc: int | None) -> tuple[str, int | None]:
    """`Stealth DC 14`, `DC 14 Stealth` and `Stealth 14` all give the DC."""
    name = one_line(typed_name, 4 * MAX_NAME)
    if found := _DC_IN_THE_NAME.search(name):
        name, in_name = (
            f"{name[: found.start()]} {name[found.end() :]}",
            int(found[1] or found[2] or found[3]),
        )
        if dc not in (None, in_name):
            remedies = [Remedy(f"DC {each}", {"name": name.strip(), "dc": each}) for each in (in_name, dc)]
            raise Refusal(f"Is the DC {in_name} or {dc}?", remedies=remedies)
        dc = in_name
    if not (name := one_line(name, MAX_NAME)):
        raise Refusal("Say what to roll, such as `Perception` or `Dex save`.")
    return name, dc


def _damage(db: Db, request: Request, text: str, dc: int | None) -> tuple[Expression, bool, int, bool]:
    """The dice, whether a success halves them, the DC, which a spell may bring, and if it is a spell."""
    worded = None if re.search(r"\bdc ?[0-9]", text, re.IGNORECASE) else _ON_A_SUCCESS.fullmatch(text.strip())
    half = worded[2].lower() == "half" if worded else None
    with typed.offers_for("damage", after=f" {worded[2]}" if worded else ""):
        read = read_dice(db, request, worded[1] if worded else text)
        dice, spell = read.one(), find_spell(read.named[0].key) if read.named else None
        match dice.total:
            case Turn((Save(times=1) as save,), None):
                dice, dc = Expression(save.damage), save.dc if dc is None else dc
                half = save.half if half is None else half
        if half is None and spell and spell.strikes and spell.strikes[0].on_a_save:
            half = spell.strikes[0].on_a_save == "half"
        if dice.test or isinstance(dice.total, Turn | SystemRoll):
            raise Refusal("Give `damage` as dice and what a success does, such as `8d6 half`.")
        if dc is None:
            raise Refusal("Give a `dc` as well, so that I can tell who takes the damage.")
        if half is None:
            offers = [f"{reading(dice)} {word}" for word in ("half", "negates")]
            raise Refusal("Does a success halve the damage, or avoid it?", suggestions=offers)
    return dice, half, dc, bool(spell)
