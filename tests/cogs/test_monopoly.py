import pytest

PHRASES = ("throws again", "goes to jail", "stays in jail", "leaves jail", "pays $50")


def said(reply):
    return [phrase for phrase in PHRASES if phrase in reply]


async def test_a_game_by_buttons_alone(night, ann, bo, dice):
    reply = await ann("monopoly start", players="Ann, Gran and Cy")
    assert reply.buttons == ["Roll"]
    moved, free, jailed = ["Roll", "Sent to jail", "Undo"], ["Roll", "Undo"], ["Roll", "Pay $50", "Use card"]
    for tap, faces, phrases, next_up, buttons in [
        ("Roll", (1, 1), ["throws again"], "Ann", moved),
        ("Roll", (2, 2), ["throws again"], "Ann", moved),
        ("Roll", (3, 3), ["goes to jail"], "Gran", free),
        ("Roll", (4, 4), ["throws again"], "Gran", moved),
        ("Sent to jail", (), ["goes to jail"], "Cy", free),
        ("Roll", (1, 2), [], "Ann", jailed + moved[1:]),
        ("Pay $50", (), ["leaves jail", "pays $50"], "Ann", moved),
        ("Sent to jail", (), ["goes to jail"], "Ann", free),
        ("Roll", (5, 6), [], "Gran", jailed + moved[1:]),
        ("Roll", (5, 6), ["stays in jail"], "Cy", [*jailed, "Undo"]),
        ("Use card", (), ["leaves jail"], "Cy", free),
        ("Undo", (), [], "Cy", [*jailed, "Undo"]),
        ("Roll", (6, 6), ["leaves jail"], "Ann", moved),
    ]:
        dice.will_show(*faces)
        reply = await bo.tap(reply, tap)
        assert (said(reply), reply.buttons, reply.has_picture) == (phrases, buttons, bool(faces))
        assert f"Next: {next_up}" in reply
        assert ("Careful" in reply) == (faces == (2, 2))
    await night.env.advance_time(7 * 24 * 3600)
    await night.restart()
    status = await ann("monopoly status")
    assert "Gran · 🔒 in jail, on try 2 of 3" in status and "Last throw: Cy, 6 + 6" in status
    assert "No Monopoly game" in await ann.at(night.other_channel)("monopoly status")
    summary = await ann("monopoly end")
    assert "Ann: 4 throws, 3 doubles, 1 jail visit\n-# Expected 0.7 doubles. Three in a row: 1" in summary
    rows = await ann.history()
    assert {(row["player"], bool(row["player_id"])) for row in rows} == {
        ("Ann", True),
        ("Gran", False),
        ("Cy", False),
    }


async def test_a_stale_button_changes_nothing_and_says_why(ann, bo):
    start = await ann("monopoly start", players="Ann, Bo")
    first = await ann.tap(start, "Roll")
    await ann("monopoly roll", faces="1 2")
    for message, label in ((start, "Roll"), (first, "Undo"), (first, "Sent to jail")):
        reply = await bo.tap(message, label)
        assert reply.private and "nothing changed" in reply
    assert len(await ann.history()) == 2


async def test_undo_removes_typed_faces_and_keeps_the_bots(ann):
    await ann("monopoly start", players="Gran, Bo")
    await ann("monopoly roll")
    undone = await ann.tap(await ann("monopoly roll", faces="6+5"), "Undo")
    at_the_start = await ann.tap(undone, "Undo")
    assert "Next: Gran" in at_the_start and at_the_start.buttons == ["Roll"]
    assert [(row["player"], row["source"]) for row in await ann.history()] == [("Gran", "bot")]


async def test_everyone_on_their_own(ann, bo, dice):
    assert said(await ann("monopoly roll", faces="1 1")) == ["throws again"]
    await ann("monopoly roll", faces="2 2")
    dice.will_show(1, 2)
    assert "Bo moves 3" in await bo.roll("2d6")
    again = await ann("monopoly roll", faces="3 3")  # Bo's throw ended her turn
    assert said(again) == ["throws again"]
    jailed = await bo.tap(again, "Sent to jail")
    assert "Ann goes to jail" in jailed and (await bo.tap(jailed, "Pay $50")).private
    assert "Ann pays $50" in await ann.tap(jailed, "Pay $50")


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
    question = await ann("monopoly start", players="Di, Ed")
    assert question.private and "Gran" in await ann("monopoly status")
    assert "Next: Di" in await ann.tap(question, "Start over")
    assert "out of date" in await ann.tap(question, "Start over")


@pytest.mark.parametrize("players", ["Ann Bo Cy", "Bo, bo", ",", ",".join("abcdefghijklmnopq")])
async def test_an_unclear_list_starts_nothing(ann, players):
    assert (await ann("monopoly start", players=players)).private
    assert "No Monopoly game" in await ann("monopoly status")


@pytest.mark.parametrize("faces", ["7 1", "3", "34", "1 2 3 4", "a b"])
async def test_bad_faces_change_nothing(ann, faces):
    assert (await ann("monopoly roll", faces=faces)).private
    assert "No Monopoly game" in await ann("monopoly status")


async def test_a_passer_by_may_throw_and_undo_that_but_not_the_players_steps(ann, cy):
    await ann("monopoly start", players="Gran, Kit")
    undone = await cy.tap(await cy.tap(await ann("monopoly roll", faces="1 2"), "Roll"), "Undo")
    assert "Next: Kit" in undone and "Manage Channels" in await cy.tap(undone, "Undo")


async def test_someone_who_was_listed_by_name_is_still_themselves(ann, bo):
    await ann("monopoly start", players="Bo, Mum & Dad, @@Kit")
    assert "already" in await bo("monopoly join") and "already" in await bo("monopoly join", player="@@Kit")
    await bo.roll("60d20")
    assert "60 rolls" in await bo("fairness", player="Bo")
    await ann("monopoly roll", faces="1 2")
    assert "More than one" in await bo("session tally", player="Bo")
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
    await ann("craps")
    assert "jail" not in await ann.roll("2d6")
