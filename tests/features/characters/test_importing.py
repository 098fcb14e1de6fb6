import pytest

from bot.dnd.creature_files import MAX_FILE_BYTES
from tests.dnd.sheet_pdfs import BEYOND, pdf


async def upload(person, fields):
    return await person("character import", file=("sheet.pdf", pdf(fields)))


async def test_one_upload_shows_what_was_read_and_what_was_not(night, ann):
    reply = await upload(ann, BEYOND | {"Wpn Name 2": "Sling", "Wpn2 Damage": "1d4"})
    assert reply.private
    assert reply.text.splitlines()[0] == "✅ You now play **Oriel** · Ranger 5"
    for words in (
        "44/44",
        "AC 16",
        "Stealth +7",
        "d20+9 for d8+4 piercing",
        "Not read",
        "Sling: d20+? for 1d4",
    ):
        assert words in reply
    assert "d20+7" in await ann.roll("stealth")
    await night.services.database.close()
    assert b"Secret" not in night.services.database.path.read_bytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [(pdf({}), "scan"), (b'{"name": 1}', "JSON"), (bytes(MAX_FILE_BYTES + 1), "10 MB")],
    ids=len,
)
async def test_a_refused_file_names_its_cause_and_offers_the_form(ann, data, cause):
    reply = await ann("character import", file=("sheet.pdf", data))
    assert reply.private
    assert cause in reply
    assert "You now play" in await ann.fill_in(await ann.tap(reply, "Paste instead"), "Tam\nHP 9")


async def test_text_that_is_refused_comes_back_in_the_form(ann, paste):
    reply = await paste(ann, "AC 15\nHP 20")
    assert "Line 1" in reply
    assert "AC 15\\nHP 20" in repr((await ann.tap(reply, "Edit what I typed")).form)


async def test_an_edit_says_what_changed_and_can_be_undone_once(ann, thorin, edit):
    edited = await edit(ann, "AC 18", "AC 20\nClub: d20+6 for d4+3")
    assert "AC 18 → 20" in edited
    assert "New: Club" in edited
    await ann.tap(edited, "Undo")
    assert "AC 18" in await ann("character show")


async def test_a_line_that_was_not_read_is_listed_until_it_is_mended(ann, edit):
    await upload(ann, BEYOND | {"Wpn Name 2": "Sling", "Wpn2 Damage": "1d4"})
    assert "Not read" in await edit(ann, "AC 16", "AC 17")
    assert "Not read" not in await edit(ann, "AC 17", "AC 17\nSling: d20+7 for d4+4")


async def test_undo_of_an_older_change_is_refused(ann, thorin, edit):
    first = await edit(ann, "AC 18", "AC 19")
    await edit(ann, "AC 19", "AC 20")
    assert "has changed since" in await ann.tap(first, "Undo")


async def test_an_edit_may_rename_but_not_to_a_name_that_is_taken(ann, thorin, paste, edit):
    await paste(ann, "Tam\nHP 9")
    assert "another character" in await edit(ann, "Tam", "thorin")
    assert "Updated Tom" in await edit(ann, "Tam", "Tom")


async def test_a_character_too_long_for_one_field_is_edited_in_several(ann):
    names = [f"moth {a}{b} of the long grey dusk" for a in "abcdefghijkl" for b in "abcdefghij"]
    lines = [
        "Tam",
        "HP 9",
        *(f"Spells {name}" for name in names),
        *(f"{name}: d20+1 for d6" for name in names[:50]),
    ]
    await ann("character import", file=("tam.txt", "\n".join(lines).encode()))
    form = await ann.tap(await ann("character show"), "Edit")
    texts = [label["component"]["value"] for label in form.form["components"]]
    assert len(texts) > 1
    assert "Nothing changed" in await ann.fill_in(form, *texts)


async def test_a_level_up_keeps_wounds_and_what_the_player_added(ann, edit, hurt):
    await upload(ann, BEYOND)
    await edit(ann, "AC 16", "AC 17\nHorn: 2d6 thunder")
    await hurt(ann, 10)
    reply = await upload(ann, BEYOND | {"CLASS  LEVEL": "Ranger 6", "MaxHP": "52"})
    for words in ("Level 5 → 6", "42/52", "AC 17"):
        assert words in reply
    assert "2d6" in await ann.roll("horn")
    assert "34/44" in await ann.tap(reply, "Undo")


async def test_a_stock_character_is_ready_at_once_and_levels_up_by_the_same_command(ann):
    assert "You now play Ann the Rogue" in await ann("character new", **{"class": "rogue", "level": 2})
    assert "Sneak Attack 1d6 → 2d6" in await ann("character new", **{"class": "rogue", "level": 3})


async def test_each_channel_remembers_whom_they_play(night, ann, thorin, paste):
    there = ann.at(night.other_channel)
    assert "Thorin" in await there("character show")
    await paste(there, "Tam\nHP 9")
    assert "Thorin" in await ann("character show")
    assert [name for name, _ in await ann.choices("character use", "name", "")] == ["Tam", "Thorin", "nobody"]
    assert "You now play Tam" in await ann("character use", name="ta")
    assert "You have `Tam` and `Thorin`" in await ann("character use", name="t")
    await ann("character use", name="nobody")
    assert "You play nobody" in await ann("character show")


async def test_removing_asks_first(ann, thorin):
    question = await ann("character remove", name="thorin")
    assert "Thorin" in await ann("party")
    await ann.tap(question, "Remove")
    assert "no character yet" in await ann("character show")
    assert "has been removed" in await ann.tap(thorin, "Edit")


async def test_a_person_has_at_most_25_and_may_still_level_one_up(ann, paste):
    for number in range(25):
        await paste(ann, f"Hero {number}\nHP 9")
    assert "limit" in await paste(ann, "One more\nHP 9")
    assert "HP 9 → 12" in await paste(ann, "Hero 3\nHP 12")


async def test_a_name_stays_text(ann, paste):
    reply = await paste(ann, "Name: @everyone [a](b.com\nHP 9\nx@here: d6")
    for text in (
        reply.text,
        (await ann("party")).text,
        (await ann("character show")).text,
        (await ann("rest long")).text,
    ):
        assert "@everyone" not in text
        assert "\\[a\\]" in text
