import pytest

from bot.dnd.status import Damage, changed
from bot.features.characters import store

THORIN = """Thorin
Fighter 5
AC 18
HP 44
Str 16 Dex 12 Con 14 Int 10 Wis 11 Cha 8
Saves Str +6, Con +5
Skills Stealth +4, Perception +3
Attacks per action 2
Longsword of Dawn: d20+6 for d8+3 slashing
Second Wind (healing, bonus action, 2/short rest, self): d10+5"""
MIRA = """Mira
Wizard 5
AC 12
HP 27
Spell DC 15, Spell attack +7
Slots 4 3 2
Spells fire bolt, magic missile, fireball, shield"""


@pytest.fixture
def paste():
    async def import_text(person, text):
        return await person.fill_in(await person("character import"), text)

    return import_text


@pytest.fixture
async def thorin(ann, paste):
    """The reply to Ann's import."""
    return await paste(ann, THORIN)


@pytest.fixture
async def mira(bo, paste):
    """The reply to Bo's import."""
    return await paste(bo, MIRA)


@pytest.fixture
def edit():
    async def through_the_form(person, old, new):
        form = await person.tap(await person("character show"), "Edit")
        [text] = [label["component"]["value"] for label in form.form["components"]]
        assert old in text
        return await person.fill_in(form, text.replace(old, new))

    return through_the_form


@pytest.fixture
def hurt(night):
    def damage(db, person, amount):
        character = store.played(db, person.channel.id, person.member.id)
        store.set_status(db, character, changed(character.status, Damage(amount)))

    return lambda person, amount: night.services.database.write(damage, person, amount)
