"""`/check`: one card on which everyone rolls the same check."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.db.connection import Db
from bot.engine.notation import adjusted, reading
from bot.engine.tree import Comparison, Expression, Number, Part, Save, SystemRoll, Turn
from bot.errors import Refusal
from bot.features.fights.actions import bonuses, store, typed
from bot.features.fights.actions import hit_points as changing
from bot.features.fights.actions.store import FightState
from bot.features.fights.checks.rules import MAX_ANSWERS, Answer, Check, Peril
from bot.features.fights.rules.rights import character_of
from bot.features.fights.rules.state import Effect
from bot.features.fights.rules.status import MAX_HP, Damage
from bot.table import history, saved
from bot.table import monsters_player as monsters
from bot.table.request import Request, caller
from bot.table.stored.games import GameStore
from bot.table.stored.players import Player
from bot.text import MAX_NAME, one_line, shorten

OPEN_CHECKS = 10
_FACES_KEPT = 4
_ON_A_SUCCESS = re.compile(
    r"(.+?)[ ,]+(?:save +)?(?:for +)?(half|negates|none)(?: +damage)?(?: +on +(?:a +)?(?:save|success))?",
    re.IGNORECASE,
)


class Standing(Struct, frozen=True):
    check: Check
    fight: FightState | None
    bonus: bonuses.Bonus | None = None


_store = GameStore("checks", list[Check])


def call_for(db: Db, request: Request, name: str, dc: int | None, damage: str | None) -> Standing:
    if not (name := one_line(name, MAX_NAME)):
        raise Refusal("Say what to roll, such as `Perception` or `Dex save`.")
    me, peril = caller(db, request), None
    if damage:
        dice, half, dc = _damage(db, request, damage, dc)
        roller = monsters.guest(db, request) if store.person(db, request).is_gm else me
        [roll] = history.roll_and_store(db, request, roller, [replace(dice, label=f"{name} damage")]).rolls
        peril = Peril(shorten(reading(dice), 60), min(max(roll.total, 0), MAX_HP), half)
    check = Check(request.id, name, request.user, dc, peril)
    _store.save(db, request.channel, [*(_store.load(db, request.channel) or []), check][-OPEN_CHECKS:])
    return _standing(db, request, check)


def answer(db: Db, request: Request, id: int, edge: int, typed_bonus: str | None) -> Standing:
    """If it comes back with no bonus, that must be asked for first."""
    check = _open(db, request, id)
    if earlier := next((each for each in check.answers if each.user == request.user), None):
        raise Refusal(f"You have already rolled this check, and got {earlier.total}.")
    if len(check.answers) >= MAX_ANSWERS:
        raise Refusal(f"The limit is {MAX_ANSWERS} answers to one check.")
    if not (bonus := bonuses.find(db, request, check.name, typed_bonus)):
        return _standing(db, request, check)
    [part] = adjusted([Part(bonus.expression)], advantage=edge > 0, disadvantage=edge < 0)
    test = None  # another game's roll takes none
    if check.dc is not None and not isinstance(part.expression.total, SystemRoll):
        test = Comparison(">=", Number(check.dc))
    dice = Expression(part.expression.total, test, check.name)
    [roll] = history.roll_and_store(db, request, caller(db, request), [dice]).rolls
    faces, naturals = tuple(face for _, face in roll.faces()[:_FACES_KEPT]), roll.kept_d20s()
    natural = naturals[0] if len(naturals) == 1 else None
    given = Answer(
        request.user, request.name, roll.total, shorten(reading(part.expression), 30), faces, natural
    )
    check = replace(check, answers=(*check.answers, given))
    checks = _store.load(db, request.channel) or []
    _store.save(db, request.channel, [check if each.id == id else each for each in checks])
    _wound(db, request, check, given)
    return replace(_standing(db, request, check), bonus=bonus)


def _open(db: Db, request: Request, id: int) -> Check:
    if not (check := next((each for each in _store.load(db, request.channel) or [] if each.id == id), None)):
        raise Refusal(f"That check is closed: only a channel's latest {OPEN_CHECKS} take answers.")
    return check


def _standing(db: Db, request: Request, check: Check) -> Standing:
    return Standing(check, store.live(db, request))


def _wound(db: Db, request: Request, check: Check, given: Answer) -> None:
    state = store.live(db, request)
    fighter = character_of(state.fight, given.user) if state else None
    if state and fighter and fighter.status.max_hp and (amount := check.damage(given)):
        effect = state.fight.effect(check.id) or Effect(check.id, check.by)
        changing.record(db, request, state, effect, [(fighter.id, Damage(amount))])


def _damage(db: Db, request: Request, text: str, dc: int | None) -> tuple[Expression, bool, int]:
    """The dice, whether a success halves them, and the DC, which a saved spell may bring with it."""
    worded = None if re.search(r"\bdc ?[0-9]", text, re.IGNORECASE) else _ON_A_SUCCESS.fullmatch(text.strip())
    half = worded[2].lower() == "half" if worded else None
    with typed.offers_for("damage", after=f" {worded[2]}" if worded else ""):
        dice = saved.read_one(db, request, worded[1] if worded else text)
        match dice.total:
            case Turn((Save(times=1) as save,), None):
                dice, dc = Expression(save.damage), save.dc if dc is None else dc
                half = save.half if half is None else half
        if dice.test or isinstance(dice.total, Turn | SystemRoll):
            raise Refusal("Give `damage` as dice and what a success does, such as `8d6 half`.")
        if dc is None:
            raise Refusal("Give a `dc` as well, so that I can tell who takes the damage.")
        if half is None:
            offers = [f"{reading(dice)} {word}" for word in ("half", "negates")]
            raise Refusal("Does a success halve the damage, or avoid it?", suggestions=offers)
    return dice, half, dc


def erase(db: Db, request: Request, player: Player) -> None:
    if checks := _store.load(db, player.channel):
        kept = [
            replace(
                check,
                by=None if check.by == request.user else check.by,
                answers=tuple(each for each in check.answers if each.user != request.user),
            )
            for check in checks
        ]
        _store.save(db, player.channel, kept)
