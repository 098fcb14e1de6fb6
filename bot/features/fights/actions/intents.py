"""What someone means to do, from what they typed at a target."""

import re

from msgspec.structs import replace

from bot.db.connection import Db
from bot.dnd.creature import ABILITIES, Action, Creature, SavingThrow
from bot.dnd.spells import casting_of, find_spell
from bot.dnd.volleys import expressions_of, strikes_of
from bot.engine.notation import secret_named, written
from bot.engine.notation.named import LEVEL
from bot.engine.notation.scanner import fold
from bot.engine.tree import Part
from bot.errors import Refusal
from bot.features.characters.rolls import action_named, usual_level
from bot.features.fights.actions import store
from bot.features.fights.actions.typed import MAX_CONDITION
from bot.features.fights.rules import purposes
from bot.features.fights.rules.fight_state import Fighter, FightState, Intent
from bot.features.monsters.library import book_of
from bot.table.dice import read_roll
from bot.table.request import Request
from bot.table.stored import saved_rolls
from bot.table.stored.rolls import Secrecy
from bot.text import MAX_LABEL, listed, name_key, one_line

_LONGEST = 100  # characters of a name with its level and DC
_DC = r"(?:save )?dc:? *(?P<dc>[0-9]{1,3})"
_NAMED = re.compile(rf"(?P<name>.+?)(?:[ ,]+(?:{LEVEL}|{_DC}))*")
_ABILITY = (
    "(?P<ability>str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)"
)
_SAVE = "sav(?:e|ing throw)"
_OR_ELSE = rf"(?:[ ,]+or (?:be )?(?P<condition>[^\W\d_]{{1,{MAX_CONDITION}}}))?"
_BARE_SAVES = (
    re.compile(rf"{_ABILITY} {_SAVE}[ ,]+(?:vs )?dc:? *(?P<dc>[0-9]{{1,3}}){_OR_ELSE}"),
    re.compile(rf"dc:? *(?P<dc>[0-9]{{1,3}}) {_ABILITY} {_SAVE}{_OR_ELSE}"),
)


def actor_of(db: Db, request: Request, state: FightState, dice: str) -> Fighter | None:
    """Out of its turn, a monster acts only if these dice name an action that it alone has."""
    asking, fight, key = store.participant(db, request, state), state.fight, name_key(dice.strip())
    actor = asking.actor(fight)
    if actor and actor.monster and actor != fight.current:
        actor = None  # it could be any of them, or a trap
    if (actor and (actor.character or action_named(actor.creature, key))) or key in saved_rolls.of_user(
        db, request.user
    ):
        return actor
    monsters = (each for each in fight.order if each.monster and not each.out and asking.runs(each))
    owners = [
        each for each in monsters if key and any(name_key(one.name) == key for one in each.creature.actions)
    ]
    if len(owners) > 1:
        names = listed([each.name for each in owners], 3)
        raise Refusal(
            f"{names} can each do that, and it is not their turn. Tap Act, and choose whom to act as."
        )
    return owners[0] if owners else actor


def from_text(
    db: Db,
    request: Request,
    actor: Fighter | None,
    targets: list[Fighter],
    dice: str,
    label: str | None,
    secrecy: Secrecy | None,
) -> Intent:
    creature = actor.creature if actor else Creature("")
    intent = Intent(
        actor.id if actor else None,
        Action(""),
        tuple(each.id for each in targets),
        label=one_line(label or "", MAX_LABEL) or None,
        secrecy=secrecy,
    )
    text = " ".join(fold(dice).lower().split())
    may_want_a_secret = label and not secrecy and secret_named(label)
    whole = len(text) <= _LONGEST and not may_want_a_secret
    if whole and (action := _bare_save(text) or _by_name(db, request, actor, creature, text)):
        return replace(intent, action=action)
    read = read_roll(db, request, dice, label, secrecy)
    known = read.named and _known(db, request, creature, read.named[0].key, read.named[0].level)
    if not known or not known.dice or known.kind == "check":
        return replace(of_dice(intent, read.parts, actor, targets), label=None)
    action = replace(known, dice=written(read.parts), higher=())
    unchanged = len(read.named) == 1 and _strike_count(action) == _strike_count(known)
    return replace(intent, action=action if unchanged else replace(action, parts=()), typed=not unchanged)


def of_dice(intent: Intent, parts: list[Part], actor: Fighter | None, targets: list[Fighter]) -> Intent:
    """For typed or saved dice, which are no creature's action."""
    at_foes = not actor or actor.monster or all(each.monster for each in targets)
    unclear = bool(targets) and purposes.is_unclear(parts, at_foes=at_foes)
    return replace(intent, action=purposes.as_action(parts), typed=True, unclear=unclear)


def _bare_save(text: str) -> Action | None:
    """Such as `wis save dc 15`, or `dc 13 str save or prone`."""
    if not (found := next(filter(None, (pattern.fullmatch(text) for pattern in _BARE_SAVES)), None)):
        return None
    ability = next(each for each in ABILITIES if found["ability"].startswith(each))
    return Action("", kind="save", save=SavingThrow(ability, int(found["dc"])), condition=found["condition"])


def _by_name(db: Db, request: Request, actor: Fighter | None, creature: Creature, text: str) -> Action | None:
    """An action or a spell with only its level or DC added. Many have no dice for the notation to read."""
    if not (found := _NAMED.fullmatch(text)):
        return None
    key, dc = name_key(found["name"]), int(found["dc"]) if found["dc"] else None
    level = int(digits) if (digits := found[2] or found[3]) else None
    own = action_named(creature, key)
    comes_first = actor and actor.character_id and own in creature.actions
    if not comes_first and key in saved_rolls.of_user(db, request.user):
        return None
    if own and dc is None and (level is None or (own.level and own.level <= level <= 9)):
        return own.at_level(level or usual_level(creature, own) or 0)
    spell = _known(db, request, replace(creature, actions=(), spells=()), key, level, dc)
    if not spell or purposes.has_dice(spell):
        return None
    if spell.level and level and not spell.level <= level <= 9:
        raise Refusal(f"{spell.name} takes a slot of level {spell.level} to 9.")
    if dc is not None and not spell.save:
        raise Refusal(f"{spell.name} allows no save, so it takes no DC.")
    return spell


def _known(
    db: Db, request: Request, creature: Creature, key: str, level: int | None, dc: int | None = None
) -> Action | None:
    """The creature's own action of this name, or else the books' spell as it would cast that."""
    if own := action_named(creature, key):
        return own.at_level(level or usual_level(creature, own) or 0)
    if not (spell := find_spell(key, book_of(db, request.channel))):
        return None
    casting = casting_of(creature)
    return spell.action(replace(casting, level=level, dc=casting.dc if dc is None else dc))


def _strike_count(action: Action) -> int:
    return sum(len(strikes_of(each)) for each in expressions_of(action))
