"""The words that the notation knows by itself. The layers above add theirs through `Names`."""

import re
from collections.abc import Iterator
from itertools import takewhile

from bot.engine import systems
from bot.engine.notation.events.tidying import AS_DIGITS
from bot.engine.notation.names import Lookup
from bot.engine.tree import DAMAGE_TYPES

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NUMBERED = _listed("""
    round rnd rd turn wave group swarm leader chief beholder drake flayer player pc npc enemy foe monster
    creature minion mook boss ally archer assassin bandit bat bear beast boar bugbear captain commoner cultist
    demon devil dog dragon drow dwarf elemental elf ghost ghoul giant gnoll gnome goblin golem guard hag harpy
    hobgoblin horse hound human imp knight kobold lizardfolk mage mummy ogre ooze orc owlbear pirate priest
    rat scout shadow shaman skeleton snake soldier specter spider stirge thug troll vampire warrior wight
    wizard wolf worg wraith wyvern zombie
""")
CHECKS = _listed("""
    str dex con int wis cha strength dexterity constitution intelligence wisdom charisma acrobatics arcana
    athletics deception history insight intimidation investigation medicine nature perception performance
    persuasion religion sleight stealth survival death initiative thievery diplomacy occultism crafting recall
    luck sanity listen psychology
""")
_ABOUT_A_ROLL = CHECKS.union(DAMAGE_TYPES) | _listed("""
    a an the my die dice score potion thieves tool grapple shove net blowgun musket pistol war pick of to for
    with on at vs against attack atk check save saving throw roll hit damage dmg heal healing hp init spell
    weapon melee ranged skill ability stats concentration please animal handling hand spot hidden dodge axe
    battleaxe bite bow breath claw club crossbow dagger dart fist flail glaive greataxe greatclub greatsword
    halberd hammer handaxe heavy javelin lance light longbow longsword mace maul morningstar offhand pike
    quarterstaff rapier scimitar shortbow shortsword sickle slam sling spear staff strike sword tail trident
    unarmed warhammer whip bless blast bolt burning cure divine eldritch fireball flame guidance guiding hex
    hunter's magic mark missile rage ray sacred scorching smite sneak word wound
""")
_OTHER_GAMES = (
    r"\b(?:bnw|brp|cofd|cp(?:[dr]|red)|[cno]?wod|cyberpunk|delta green|dnd|dsa|earthdawn|gbs?|genesys|yze?"
    r"|godbound|hs[hkn]|ironsworn|mn?m|ova|pf|runequest|sil|snm|sotdl|starfinder|swrpg|wfrp|wng|ww|year zero"
    r"|(?:world|chronicles) of darkness|(?:apocalypse|dungeon) world|warhammer fantasy|dark heresy|numenera"
    r"|wrath (?:and|&) glory|forbidden lands|coriolis|vaesen|burning wheel|star trek|forged in the dark"
    r"|gurps)\b"
)
# These are everyday words too, so they name a game only straight after the dice.
_ALSO_WORDS = _listed("""
    age alien blades cod conan cthulhu cypher exalted fate fudge lancer mothership ore traveller wit witcher
""")

_WORD = r"[^\W\d_]+(?:['’][^\W\d_]+)?"
_DIGITS = {word: digits for word, digits in AS_DIGITS.items() if word not in ("zero", "once")}
_DIGITS |= {word: f"{n}th" for n, word in enumerate(_ORDINALS, 1)}
_SPELLED = "|".join(word for word in _DIGITS if word != "one" and word not in _ORDINALS)
_NUMBER = (
    r"\d+(?:st|nd|rd|th|(?:(?:, ?| and | & | to |-)\d+)*)"
    rf"|\b(?:(?:plus|minus|add|keep|drop|min\w*|level|reroll|bonus) one|(?!twice as )(?:{_SPELLED}))\b"
    rf"(?!-[a-z]| hand| weapon)|\b(?:{'|'.join(_ORDINALS)})(?=[- ]level)"
)
_BEFORE_A_COUNT = _listed("for vs against on at of to the all and hit hits")


def loose_numbers(words: str, names: Lookup) -> Iterator[re.Match[str]]:
    """Those that belong to no creature and no round, as they do in `goblin 2` and `for 3 goblins`."""
    for found in re.finditer(_NUMBER, words):
        before = words[: found.start()].replace(",", " , ").replace("(", " ").rstrip("_").split()
        before = [word for word in before if word not in ("no", "no.", "number")][-3:]
        after = words[found.end() :].replace(",", " , ").split()[:3]
        phrases = [" ".join(before[start:]) for start in range(len(before))]
        if not before or before[-1] in _BEFORE_A_COUNT:
            phrases += [" ".join(after[:2]), *takewhile(lambda word: word not in _BEFORE_A_COUNT, after)]
        if after[:1] in (["times"], ["x"], ["ac"], ["%"]) or not is_numbered(phrases, names):
            yield found


def is_numbered(phrases: list[str], names: Lookup) -> bool:
    """Whether one of these names a creature or a round."""
    forms = {
        form for phrase in phrases if re.match(_WORD, phrase) for form in _singulars(phrase.strip(".:!?"))
    }
    return bool(forms & _NUMBERED) or any(form in names.creatures for form in forms)


def unknown_word(words: str, names: Lookup) -> re.Match[str] | None:
    for found in re.finditer(_WORD, words):
        if not _singulars(found[0].replace("’", "'")) & (_ABOUT_A_ROLL | _NUMBERED):
            # A word of a longer name counts only with the rest of it, or `all` and `lucky` would be known.
            known = (name for name in names.words if name in words.replace("’", "'"))
            if not any(_singulars(found[0]) & set(re.findall(_WORD, name)) for name in known):
                return found
    return None


def game_named(words: str) -> re.Match[str] | None:
    """One of ours, or of another bot's. A death save is a d20 like any other."""
    for place, found in enumerate(re.finditer(_WORD, words)):
        at = found.start()
        game = systems.word_at(words, at) or re.compile(_OTHER_GAMES).match(words, at)
        if found[0] in _ALSO_WORDS:
            game = None if place else game or found
        if game and not found[0].startswith("death"):
            return game
    return None


def in_digits(words: str) -> str:
    return re.sub(_WORD, lambda found: _DIGITS.get(found[0], found[0]), words)


def _singulars(word: str) -> set[str]:
    stem = word.removesuffix("ves") + "f"
    return {word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y", stem}
