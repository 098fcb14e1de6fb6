"""The words that the notation knows by itself. The layers above add theirs through `Names`."""

import re
from collections.abc import Iterator
from itertools import takewhile

from bot.engine import systems
from bot.engine.notation.names import Lookup
from bot.engine.tree import DAMAGE_TYPES

_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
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
_ABOUT_A_ROLL = frozenset(DAMAGE_TYPES) | _listed("""
    a an the my die dice score potion thieves tool grapple shove net blowgun musket pistol war pick of to for
    with on at vs against attack atk check save saving throw roll hit damage dmg heal healing hp initiative
    init spell weapon melee ranged skill ability stats death concentration please str dex con int wis cha
    strength dexterity constitution intelligence wisdom charisma acrobatics animal handling arcana athletics
    deception history insight intimidation investigation medicine nature perception performance persuasion
    religion sleight hand stealth survival sanity spot hidden listen dodge axe battleaxe bite bow breath claw
    club crossbow dagger dart fist flail glaive greataxe greatclub greatsword halberd hammer handaxe heavy
    javelin lance light longbow longsword mace maul morningstar offhand pike quarterstaff rapier scimitar
    shortbow shortsword sickle slam sling spear staff strike sword tail trident unarmed warhammer whip bless
    blast bolt burning cure divine eldritch fireball flame guidance guiding hex hunter's magic mark missile
    rage ray sacred scorching smite sneak word wound
""")
_OTHER_GAMES = re.compile(
    r"\b(?:bnw|brp|cofd|cp[dr]|[cno]?wod|cyberpunk|delta green|dnd|dsa|earthdawn|gbs?|genesys|godbound|gurps"
    r"|hs[hkn]|ironsworn|mn?m|ova|pf|runequest|sil|snm|sotdl|starfinder|swrpg|wfrp|wng|ww|year zero|yze?"
    r"|(?:world|chronicles) of darkness|(?:apocalypse|dungeon) world)\b"
)
# These are everyday words too, so they name a game only straight after the dice.
_ALSO_WORDS = _listed("""
    age alien blades cod conan cthulhu cypher exalted fate fudge lancer mothership ore traveller wit witcher
""")

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_NUMBER = re.compile(
    r"\d+(?:st|nd|rd|th|(?:(?:, ?| and | & | to |-)\d+)*)|\b(?:(?:plus|minus|add|keep|drop|min\w*) one|ones"
    rf"|twenty|twice(?! as )|thrice|(?:{'|'.join(_SPELLED[1:])})(?:e?s)?)\b(?!-[a-z]| hand| weapon)"
    rf"|\b(?:{'|'.join(_ORDINALS)})(?=[- ]level)"
)
_BEFORE_A_COUNT = _listed("for vs against on at of to the all and hit hits")


def loose_numbers(words: str, names: Lookup) -> Iterator[re.Match[str]]:
    """Those that belong to no creature and no round, as they do in `goblin 2` and `for 3 goblins`."""
    for found in _NUMBER.finditer(words):
        before = words[: found.start()].replace(",", " , ").replace("(", " ").rstrip("_").split()
        before = [word for word in before if word not in ("no", "no.", "number")][-3:]
        after = words[found.end() :].replace(",", " , ").split()[:3]
        phrases = [" ".join(before[start:]) for start in range(len(before))]
        if not before or before[-1] in _BEFORE_A_COUNT:
            phrases += [" ".join(after[:2]), *takewhile(lambda word: word not in _BEFORE_A_COUNT, after)]
        if after[:1] in (["times"], ["x"]) or not is_numbered(phrases, names):
            yield found


def is_numbered(phrases: list[str], names: Lookup) -> bool:
    """Whether one of these names a creature or a round."""
    forms = {form for phrase in phrases if _WORD.match(phrase) for form in _singulars(phrase.strip(".:!?"))}
    return bool(forms & _NUMBERED) or any(form in names.creatures for form in forms)


def unknown_word(words: str, names: Lookup) -> re.Match[str] | None:
    for found in _WORD.finditer(words):
        if not _singulars(found[0].replace("’", "'")) & (_ABOUT_A_ROLL | _NUMBERED):
            # A word of a longer name counts only with the rest of it, or `all` and `lucky` would be known.
            known = (name for name in names.words if name in words.replace("’", "'"))
            if not any(_singulars(found[0]) & set(_WORD.findall(name)) for name in known):
                return found
    return None


def game_named(words: str) -> re.Match[str] | None:
    """One of ours, or of another bot's. A death save is a d20 like any other."""
    for place, found in enumerate(_WORD.finditer(words)):
        game = systems.word_at(words, found.start()) or _OTHER_GAMES.match(words, found.start())
        if found[0] in _ALSO_WORDS:
            game = None if place else game or found
        if game and not found[0].startswith("death"):
            return game
    return None


def in_digits(words: str) -> str:
    numbers = {form: str(n) for n, word in enumerate(_SPELLED, 1) for form in (word, f"{word}s", f"{word}es")}
    numbers |= {word: f"{n}th" for n, word in enumerate(_ORDINALS, 1)}
    numbers |= {"twice": "2 times", "thrice": "3 times", "twenty": "20"}
    return _WORD.sub(lambda found: numbers.get(found[0], found[0]), words)


def _singulars(word: str) -> set[str]:
    stem = word.removesuffix("ves") + "f"
    return {word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y", stem}
