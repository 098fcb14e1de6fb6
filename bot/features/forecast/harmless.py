"""The books' traits, actions and spells that cannot change a fight with no map. Any other name may."""

from bot.text import name_key

_BREATHING_AND_MOVING = """
    Amorphous, Amphibious, Beast of Burden, Compression, Hold Breath, Ice Walk, Jumper, Leap,
    Limited Amphibiousness, Running Leap, Siege Monster, Spider Climb, Standing Leap, Tunneler,
    Water Breathing, Web Walker, Feather Fall, Longstrider, Wind Walk"""
_SENSES = """
    Detect, Divine Awareness, Echolocation, Ethereal Sight, Faultless Tracker, Heart Sight, Illumination,
    Inscrutable, Iron Scent, Keen Hearing, Keen Hearing and Sight, Keen Hearing and Smell, Keen Senses,
    Keen Sight, Keen Sight and Smell, Keen Smell, Labyrinthine Recall, Read Thoughts, Sense Magic,
    Shielded Mind, Treasure Sense, Variable Illumination, Wakeful, Web Sense, Augury, Clairvoyance, Commune,
    Detect Evil and Good, Detect Magic, Detect Poison and Disease, Detect Thoughts, Divination, Identify,
    Legend Lore, Locate Object, Nondetection, Scrying, Zone of Truth"""
_SPEECH = """
    Limited Telepathy, Mimicry, Probing Telepathy, Shark Telepathy, Speak with Beasts and Plants,
    Telepathic Bond, Animal Messenger, Comprehend Languages, Message, Sending, Speak with Animals,
    Speak with Dead, Tongues"""
_OUTSIDE_A_FIGHT = """
    Celestial Restoration, Demonic Restoration, Diabolical Restoration, Eldritch Restoration,
    Elemental Restoration, Exalted Restoration, Fiendish Restoration, Hellish Rejuvenation,
    Hellish Restoration, Rejuvenation, Spirit Jar, Tail Spike Regrowth, Training, Undead Restoration, Alarm,
    Control Weather, Create Food and Water, Creation, Dancing Lights, Disguise Self, Druidcraft, Elementalism,
    Guidance, Light, Mage Hand, Mending, Pass without Trace, Prestidigitation, Purify Food and Drink,
    Raise Dead, Resurrection, Thaumaturgy"""

_HARMLESS = {
    name_key(name.strip())
    for names in (_BREATHING_AND_MOVING, _SENSES, _SPEECH, _OUTSIDE_A_FIGHT)
    for name in names.split(",")
}


def is_harmless(name: str) -> bool:
    return name_key(name) in _HARMLESS
