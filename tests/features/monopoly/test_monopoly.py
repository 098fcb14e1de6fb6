from random import Random

import pytest

from tests.features.monopoly.rulebook import Rulebook

PHRASES = ("throws again", "goes to jail", "stays in jail", "leaves jail", "pays $50")


def said(reply):
    return [phrase for phrase in PHRASES if phrase in reply]


async def test_a_game_by_buttons_alone(night, ann, bo, dice):
    reply = await ann("monopoly start", players="Ann, Gran and Cy")
    assert reply.buttons == ["End game", "I am one of the guests", "Roll"]
    assert "as guests: Gran and Cy" in reply
    moved, free, jailed = ["Sent to jail", "Undo", "Roll"], ["Undo", "Roll"], ["Pay $50", "Use card"]
    for tap, faces, phrases, next_up, buttons in [
        ("Roll", (1, 1), ["throws again"], "Ann", moved),
        ("Roll", (2, 2), ["throws again"], "Ann", moved),
        ("Roll", (3, 3), ["goes to jail"], "Gran", free),
        ("Roll", (4, 4), ["throws again"], "Gran", moved),
        ("Sent to jail", (), ["goes to jail"], "Cy", free),
        ("Roll", (1, 2), [], "Ann", jailed + moved),
        ("Pay $50", (), ["leaves jail", "pays $50"], "Ann", moved),
        ("Sent to jail", (), ["goes to jail"], "Ann", free),
        ("Roll", (5, 6), [], "Gran", jailed + moved),
        ("Roll", (5, 6), ["stays in jail"], "Cy", jailed + free),
        ("Use card", (), ["leaves jail"], "Cy", free),
        ("Undo", (), [], "Cy", jailed + free),
        ("Roll", (6, 6), ["leaves jail"], "Ann", moved),
    ]:
        dice.will_show(*faces)
        reply = await bo.tap(reply, next(label for label in reply.buttons if label.startswith(tap)))
        labels = [label.partition(":")[0] for label in reply.buttons]
        assert (said(reply), labels, reply.has_picture) == (phrases, buttons, bool(faces))
        assert f"Next: {next_up}" in reply
        assert ("Careful" in reply) == (faces == (2, 2))
    await night.env.advance_time(7 * 24 * 3600)
    await night.restart()
    status = await ann("monopoly status")
    assert "Gran · 🔒 in jail, on try 2 of 3" in status
    assert "Last throw: Cy, 6 + 6" in status
    assert "No Monopoly game" in await ann.at(night.other_channel)("monopoly status")
    summary = await ann("monopoly end")
    assert "Ann: 4 throws, 3 doubles, 1 jail visit\n-# Expected 0.7 doubles. Three in a row: 1" in summary
    rows = await ann.history()
    assert {(row["player"], bool(row["player_id"])) for row in rows} == {
        ("Ann", True),
        ("Gran", False),
        ("Cy", False),
    }


async def test_a_stale_button_changes_nothing_and_says_why(ann, bo, dice):
    dice.will_show(1, 3)
    start = await ann("monopoly start", players="Ann, Bo")
    first = await ann.tap(start, "Roll")
    await ann("monopoly roll", faces="1 2")
    for message, label in ((start, "Roll"), (first, "Undo"), (first, "Sent to jail: Ann")):
        reply = await bo.tap(message, label)
        assert reply.private
        assert "nothing changed" in reply
    assert len(await ann.history()) == 2


async def test_undo_removes_typed_faces_and_keeps_the_bots(ann):
    await ann("monopoly start", players="Gran, Bo")
    await ann("monopoly roll")
    undone = await ann.tap(await ann("monopoly roll", faces="6+5"), "Undo")
    at_the_start = await ann.tap(undone, "Undo")
    assert "Next: Gran" in at_the_start
    assert at_the_start.buttons == ["End game", "Roll"]
    assert [(row["player"], row["source"]) for row in await ann.history()] == [("Gran", "bot")]


async def test_everyone_on_their_own(ann, bo, dice):
    await ann("monopoly roll", faces="1 2")
    dice.will_show(1, 2)
    assert "Bo moves 3" in await bo.roll("2d6")
    again = await ann("monopoly roll", faces="3 3")
    assert said(again) == ["throws again"]
    jailed = await bo.tap(again, "Sent to jail: Ann")
    assert "Ann goes to jail" in jailed
    assert "Pay $50" not in jailed.buttons
    her_turn = await bo("monopoly roll", faces="1 2")
    assert (await bo.tap(her_turn, "Pay $50")).private
    assert "Ann pays $50" in await ann.tap(her_turn, "Pay $50")


async def test_only_a_bare_2d6_from_the_player_whose_turn_it_is_is_a_throw(ann, bo):
    await ann("monopoly start", players=f"{ann.member.mention} {bo.member.mention}")
    for person, text, options in (
        (bo, "2d6", {}),
        (ann, "2d6+1", {}),
        (ann, "2d6 utility", {}),
        (ann, "2d6", {"secret": "me"}),
    ):
        assert "Details" in (await person.roll(text, **options)).buttons
    assert "Ann moves" in await ann.roll("2D6")


async def test_joining_and_leaving(ann, cy):
    await ann("monopoly start", players="Gran, Bo")
    assert "3. Cy" in await cy("monopoly join")
    assert "already" in await ann("monopoly join", player="gran")
    assert "Next: Bo" in await ann("monopoly leave", player="GRAN")
    assert "Cy is out" in await cy("monopoly leave")
    assert "last player" in await ann("monopoly leave", player="Bo")


async def test_starting_over_asks_first_and_a_passer_by_cannot(ann, cy):
    await ann("monopoly start", players="Ann, Gran")
    for command, options in (
        ("monopoly start", {}),
        ("monopoly end", {}),
        ("monopoly leave", {"player": "Gran"}),
    ):
        assert "Manage Channels" in await cy(command, **options)
    earlier = await ann("monopoly start", players="Fay, Gil")
    question = await ann("monopoly start", players="Di, Ed")
    assert question.private
    assert "Gran" in await ann("monopoly status")
    assert "Next: Di" in await ann.tap(question, "Start over")
    assert "out of date" in await ann.tap(earlier, "Start over")


@pytest.mark.parametrize("players", ["Ann Bo Cy", "Bo, bo", ",", ",".join("abcdefghijklmnopq")])
async def test_an_unclear_list_starts_nothing(ann, players):
    assert (await ann("monopoly start", players=players)).private
    assert "No Monopoly game" in await ann("monopoly status")


@pytest.mark.parametrize("faces", ["7 1", "3", "345", "3:2", "1 2 3 4", "a b"])
async def test_bad_faces_change_nothing(ann, faces):
    assert (await ann("monopoly roll", faces=faces)).private
    assert "No Monopoly game" in await ann("monopoly status")


async def test_a_passer_by_may_throw_and_undo_that_but_not_the_players_steps(ann, cy):
    await ann("monopoly start", players="Gran, Kit")
    undone = await cy.tap(await cy.tap(await ann("monopoly roll", faces="1 2"), "Roll"), "Undo")
    assert "Next: Kit" in undone
    assert "Manage Channels" in await cy.tap(undone, "Undo")


async def test_someone_who_was_listed_by_name_is_still_themselves(ann, bo):
    await ann("monopoly start", players="Bo, Mum & Dad, @@Kit")
    assert "already" in await bo("monopoly join")
    assert "already" in await bo("monopoly join", player="@@Kit")
    await bo.roll("60d20")
    assert "60 rolls" in await bo("fairness", player="Bo")
    await ann("monopoly roll", faces="1 2")
    assert "`60d20`" in await bo("session tally", player="Bo")
    assert "`2d6`" in await bo("session tally", player="Bo (guest)")
    assert "1. Mum & Dad" in await bo("monopoly leave")


async def test_a_bare_2d6_does_not_bring_back_a_player_who_left(ann, bo):
    await ann("monopoly roll", faces="1 2")
    await bo("monopoly roll", faces="1 2")
    await bo("monopoly leave")
    assert "Details" in (await bo.roll("2d6")).buttons


async def test_a_games_throw_breaks_a_run_of_plain_doubles(ann, dice):
    dice.will_show(3, 3, 1, 1, 1, 2, 6, 6)
    await ann.roll("2#2d6")
    await ann("monopoly start", players="Ann")
    await ann("monopoly roll")
    await ann("monopoly end")
    assert "jail" not in await ann.roll("2d6")


async def first_round(*people):
    for person in people:
        reply = await person("monopoly roll", faces="1 2")
    return reply


async def test_nobody_elses_throw_breaks_a_run_of_doubles(night, ann, bo, cy):
    await first_round(ann, bo, cy)
    await bo("monopoly leave")
    await ann("monopoly roll", faces="1 1")
    second = await ann("monopoly roll", faces="22")
    assert "Details" in (await night.person("Di").roll("2d6")).buttons
    assert "Details" in (await cy.roll("2d6")).buttons
    assert "`/monopoly join`" in await bo.tap(second, "Roll")
    assert "Ann's turn, after doubles" in await cy.tap(second, "Roll")
    jailed = await ann("monopoly roll", faces="33")
    assert said(jailed) == ["goes to jail"]
    assert "Next: Cy" in jailed


async def test_a_run_of_doubles_is_safe_in_the_first_round_too(ann, bo):
    await ann("monopoly roll", faces="1 1")
    assert "Details" in (await bo.roll("2d6")).buttons
    assert (await bo("monopoly roll")).private
    moved = await ann("monopoly roll", faces="1 2")
    assert "Anyone else may throw" in moved
    assert "Next" not in moved
    assert "Bo moves 3" in await bo("monopoly roll", faces="1 2")


async def test_a_prisoner_has_one_try_a_turn(ann, bo):
    await ann.tap(await first_round(ann, bo, ann), "Sent to jail: Ann")
    await first_round(bo)
    assert "try 1 of 3 failed" in await ann("monopoly roll", faces="1 2")
    assert (await ann("monopoly roll", faces="1 2")).private
    assert (await ann("monopoly roll")).private
    assert "Ann · 🔒 in jail, on try 2 of 3" in await ann("monopoly status")


async def test_a_throw_out_of_turn_asks_and_one_tap_goes_ahead(ann, bo, cy):
    await first_round(ann, bo, cy, ann)
    question = await cy("monopoly roll", faces="5-6")
    assert question.private
    assert "It is Bo's turn" in question
    assert len(await ann.history()) == 4
    skipped = await cy.tap(question, "Throw anyway")
    assert not skipped.private
    assert "Cy moves 11" in skipped
    assert "Next: Ann" in skipped
    assert question[0].buttons == []
    question = await bo("monopoly roll")
    await first_round(ann)
    assert "nothing changed" in await bo.tap(question, "Throw anyway")
    assert "Bo moves 7" in await cy.tap(await cy("monopoly roll", faces="34"), "Throw for Bo")
    assert "cannot come up" in await bo("monopoly roll", faces="7 1")


async def test_a_latecomer_is_asked_and_sits_where_the_dice_are(ann, bo, cy):
    await first_round(ann, bo, ann)
    assert "Details" in (await cy.roll("2d6")).buttons
    joined = await cy.tap(await cy("monopoly roll", faces="1 2"), "Join and throw now")
    assert "Next: Bo" in joined
    assert "1. Ann\n2. Cy\n3. Bo" in await ann("monopoly status")
    assert "Next: Bo" in await cy.tap(joined, "Undo")
    assert "Cy" not in await ann("monopoly status")


async def test_a_throw_after_the_end_says_that_it_starts_a_game(ann):
    await ann("monopoly start")
    assert "new game" not in await ann("monopoly roll")
    await ann("monopoly end")
    assert "starts a new game" in await ann("monopoly roll")


async def test_a_hundred_real_throws_with_no_typing(night, ann, bo):
    card = await ann("monopoly start", players="Ann, Gran, Kit", dice="real")
    assert "Roll" not in card.buttons
    die, book, thrown = Random(16), Rulebook(["Ann", "Gran", "Kit"]), []
    for number in range(100):
        low, high = sorted((die.randint(1, 6), die.randint(1, 6)))
        thrown.append((book.queue[0], f"d6:{low} d6:{high}", "physical"))
        book.throw(low, high)
        await (ann, bo)[number % 2].tap(card, f"{low}+{high}")
        if book.moved and number % 9 == 0:
            await ann.tap(card, f"Sent to jail: {book.moved}")
            book.send()
        if number == 50:
            await night.restart()
        assert f"Next: {book.queue[0]}" in card[0]  # always the one card
        assert ("Pay $50" in card[0].buttons) == (book.queue[0] in book.tries)
    assert [(row["player"], row["faces"], row["source"]) for row in await ann.history()] == thrown


async def test_the_keypad_follows_the_dice_that_were_last_thrown(ann):
    await ann("monopoly start", players="Gran, Kit")
    typed = await ann("monopoly roll", faces="double 4")
    assert sorted(label for label in typed.buttons if "+" in label) == [
        f"{low}+{high}" for low in range(1, 7) for high in range(low, 7)
    ]
    undone = await ann.tap(typed, "Undo")
    assert "Before that: Gran, 1 + 2" in await ann.tap(await ann.tap(undone, "1+2"), "3+5")
    assert "1+2" not in (await ann.tap(undone, "Roll")).buttons


async def test_starting_over_keeps_the_choice_of_real_dice(ann):
    await ann("monopoly start")
    assert "6+6" in (await ann.tap(await ann("monopoly start", dice="real"), "Start over")).buttons


async def test_undo_says_what_it_took_back_and_the_summary_what_stayed(ann, dice):
    await ann("monopoly start", players="Gran")
    dice.will_show(3, 4)
    jailed = await ann.tap(await ann("monopoly roll"), "Sent to jail: Gran")
    await ann.tap(jailed, "Pay $50")
    await ann("monopoly join", player="Kit")
    card = await ann("monopoly leave", player="Kit")
    for step in (
        "Kit leaving",
        "Kit joining",
        "Gran's release from jail",
        "sending Gran to jail",
        "Gran's 3 + 4",
    ):
        await ann.tap(card, "Undo")
        assert f"Took back {step}" in card[0]
        assert said(card[0]) == []
    assert "stay in the tally" in card[0]
    assert "The tally also counts 1 undone throw of" in await ann("monopoly end")


async def test_the_summary_reads_well_for_small_numbers(ann):
    await ann("monopoly start", players="Gran, Kit")
    await ann("monopoly roll", faces="22")
    assert "Gran · 1 double so far" in await ann("monopoly status")
    summary = await ann("monopoly end")
    assert "1 throw, 1 double, 0 jail visits" in summary
    assert "expected 0.005." in summary
    assert "Kit: no throws" in summary
    assert "tally" not in summary


async def test_the_odds_of_landing(ann):
    reply = await ann("monopoly odds", spaces="9, 6 and 8")
    assert "40.6%" in reply
    assert "6, 8 or 9 spaces ahead, in one turn (3157/7776)" in reply
    assert "0% to land" in await ann("monopoly odds", spaces="1")
    assert (await ann("monopoly odds", spaces="689")).private
