"""What a stray tap, a bystander or last week's game must not cost the table."""

import pytest

WEEK = 7 * 24 * 3600


async def throws(*people):
    for person in people:
        reply = await person("monopoly roll", faces="1 2")
    return reply


async def test_the_end_of_a_game_can_be_undone(ann, cy):
    await ann("monopoly start", players="Gran, Kit")
    await ann("monopoly roll", faces="22")
    summary = await ann("monopoly end")
    assert "No Monopoly game" in await ann("monopoly status")
    assert "Manage Channels" in await cy.tap(summary, "Undo")
    await ann.tap(summary, "Undo")
    assert "Gran · 1 double so far" in summary[0]
    assert "Took back Gran's 2 + 2" in await ann.tap(summary, "Undo")


async def test_an_old_summary_does_not_replace_a_new_game(ann):
    summary = await ann.tap(await ann("monopoly start", players="Gran, Kit"), "End game")
    assert "Details" in (await ann.roll("2d6")).buttons
    await ann("monopoly start", players="Di, Ed")
    assert "nothing changed" in await ann.tap(summary, "Undo")


@pytest.mark.parametrize("thrown", [False, True])
@pytest.mark.parametrize("ending", ["session end", "session start", "a week"])
async def test_a_game_takes_plain_rolls_only_in_the_session_in_which_it_was_played(
    night, ann, bo, ending, thrown
):
    await ann.roll("d20")
    await ann("monopoly start")
    if thrown:
        await throws(ann)
    await night.env.advance_time(WEEK if ending == "a week" else 1)
    if ending != "a week":
        await ann(ending)
    for _ in range(2):
        assert "Details" in (await bo.roll("2d6")).buttons
    await night.env.advance_time(1)
    await bo("monopoly join")
    assert "Bo moves" in await bo.roll("2d6")


async def test_a_game_that_is_started_just_before_its_session_takes_plain_rolls(ann):
    await ann("monopoly start", players="Ann, Gran")
    await ann("session start", name="Friday")
    assert "Ann moves" in await ann.roll("2d6")


async def test_a_newcomer_during_doubles_is_next_and_the_throw_stays_with_its_owner(ann, bo, cy):
    await throws(ann, bo)
    await ann("monopoly roll", faces="1 1")
    await ann("monopoly roll", faces="22")
    assert (await bo("monopoly roll")).buttons == ["Throw for Ann"]
    joined = await cy.tap(await cy("monopoly roll"), "Join and throw next")
    assert "1. Ann · 2 doubles so far\n2. Cy\n3. Bo" in joined
    jailed = await ann("monopoly roll", faces="33")
    assert "Ann goes to jail" in jailed
    assert "Next: Cy" in jailed


async def test_a_bystander_is_told_that_their_roll_seated_them_and_can_get_out(ann, bo, cy, dice):
    await throws(ann)
    dice.will_show(4, 4)
    seated = await cy.roll("2d6")
    assert "puts Cy in the Monopoly game" in seated
    assert "Cy is out" in await cy.tap(seated, "Not playing")
    assert "Details" in (await cy.roll("2d6")).buttons
    assert "Not playing" not in (await throws(bo)).buttons
    assert "Not playing" not in (await ann.roll("2d6")).buttons


async def test_a_bystander_who_threw_first_leaves_an_empty_game(ann, cy):
    await ann("monopoly start")
    assert "Whoever goes first" in await cy.tap(await cy.roll("2d6"), "Not playing")
    assert "Ann moves" in await throws(ann)


async def test_those_in_the_game_come_before_an_old_guest_of_their_name(ann, bo, cy):
    await ann("record", dice="d6", faces="1", player="Bo")
    await throws(ann, bo, cy)
    assert "Bo is out" in await ann("monopoly leave", player="Bo")
    assert "Bo joins" in await ann("monopoly join", player="bo")


@pytest.mark.parametrize(("dice", "pressed"), [("real", "1+2"), ("bot", "Roll")])
async def test_keys_and_roll_keep_their_place_from_the_top_and_the_bottom(ann, loaded_dice, dice, pressed):
    def place(card):
        rows = [part for part in flatten(card.message.components) if part["type"] == 1]
        labels = [[button["label"] for button in row["components"]] for row in rows]
        first = next(number for number, row in enumerate(labels) if pressed in row)
        return first, str(labels[first:])

    loaded_dice.will_show(*[1, 2] * 3 if dice == "bot" else ())
    card = await ann("monopoly start", players="Gran, Kit", dice=dice)
    places = {place(card)}
    for label in (pressed, "Sent to jail: Gran", pressed, "Pay $50", "Undo", pressed):
        card = (await ann.tap(card, label))[0]
        places.add(place(card))
    assert len(places) == 1


def flatten(parts):
    for part in parts:
        yield part
        yield from flatten(part.get("components", ()))


async def test_undo_asks_before_it_changes_a_session_that_is_over(ann):
    await ann("monopoly start", players="Gran, Kit")
    thrown = await throws(ann)
    await ann("session end")
    question = await ann.tap(thrown, "Undo")
    assert question.private
    assert len(await ann.history()) == 1
    assert "Took back Gran's 1 + 2" in await ann.tap(question, "Undo anyway")
    assert await ann.history() == []


async def test_starting_during_a_game_offers_to_carry_on(ann):
    await ann("monopoly start", players="Gran, Kit")
    await throws(ann)
    card = await ann.tap(await ann("monopoly start"), "Carry on")
    assert not card.private
    assert "Next: Kit" in card
