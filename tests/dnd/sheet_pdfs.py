"""Made-up character sheets, with the field names of the two makes."""

from io import BytesIO

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

BEYOND = {
    "CharacterName": "Oriel",
    "CLASS  LEVEL": "Ranger 5",
    "PLAYER NAME": "Secret Player",
    "STR": "10",
    "STRmod": "+0",
    "DEX": "18",
    "DEXmod ": "+4",
    "CON": "14",
    "CONmod": "+2",
    "WIS": "15",
    "WISmod": "+2",
    "ST Dexterity": "+7",
    "Animal": "+5",
    "Perception": "+5",
    "SleightofHand": "+4",
    "Stealth ": "+7",
    "Init": "+4",
    "AC": "16",
    "ProfBonus": "+3",
    "MaxHP": "44",
    "Total": "5d10",
    "Wpn Name": "Longbow of Dusk",
    "Wpn1 AtkBonus": "+9",
    "Wpn1 Damage": "1d8+4 Piercing",
    "Wpn Notes 1": "Martial, Ammunition, Range (150/600)",
    "Backstory": "Secret childhood of 12 years",
    "AdditionalNotes1": "Secret debt of 2d6 gold",
}
WIZARDS = {"ClassLevel": "Ranger 1", "PlayerName": "Secret Player", "CharacterName": "Tam", "STR": "16"}


def pdf(*pages, password=None, owner_password=None, printed=False):
    """A page is a mapping of fields, or a list of pairs where a name comes twice."""
    writer = PdfWriter()
    for fields in pages:
        page = writer.add_blank_page(612, 792)
        if printed:
            page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject()})
        pairs = fields.items() if isinstance(fields, dict) else fields
        page[NameObject("/Annots")] = ArrayObject(_widget(*pair) for pair in pairs)
    if password is not None:
        writer.encrypt(password, owner_password)
    writer.write(out := BytesIO())
    return out.getvalue()


def _widget(name, text):
    values = {"/Subtype": NameObject("/Widget"), "/T": TextStringObject(name), "/V": TextStringObject(text)}
    return DictionaryObject({NameObject(key): value for key, value in values.items()})
