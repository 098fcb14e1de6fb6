import pytest


@pytest.mark.parametrize(("secret", "viewers"), [("gm", ["Ann", "Bo"]), ("blind", ["Bo"])])
async def test_only_the_right_people_can_view(ann, bo, cy, secret, viewers):
    assert "GM" in await bo("session gm")
    stub = await ann.roll("d977", label="ambush", secret=secret)
    assert not stub.private
    assert stub.buttons == ["View"]
    assert "d977" not in stub
    assert "ambush" not in stub
    await cy("session gm")  # the roll stays with the GM of its moment
    views = {person.member.name: await person.tap(stub, "View") for person in (ann, bo, cy)}
    assert all(view.private for view in views.values())
    assert [name for name, view in views.items() if "d977" in view] == viewers
    revealed = await bo.tap(views["Bo"], "Reveal")
    assert not revealed.private
    assert "d977" in revealed
    assert "Ann" in revealed
    assert "already" in await bo.tap(views["Bo"], "Reveal")
    assert "d977" in await cy.tap(revealed, "Details")


async def test_with_no_gm_the_refusal_says_how_to_name_one(ann):
    reply = await ann.roll("d20", secret="blind")
    assert reply.private
    assert "/session gm" in reply


async def test_roll_again_is_as_secret_as_before(ann, bo):
    mine = await ann.roll("d20", secret="me")
    assert mine.private
    assert (await ann.tap(mine, "Roll again")).private
    await bo("session gm")
    view = await ann.tap(await ann.roll("d20", secret="gm"), "View")
    assert (await ann.tap(view, "Roll again")).buttons == ["View"]
    assert await ann.history() == []


async def test_a_secret_roll_changes_nothing_public_even_once_revealed(night, ann, bo):
    async def all_that_bo_sees():
        replies = [
            await bo(command) for command in ("session tally", "session log", "session list", "fairness")
        ]
        choices = [await bo.choices("roll", "dice", ""), await bo.choices("fairness", "player", "")]
        return [reply.text for reply in replies], choices, await bo.history(scope="all")

    await bo("session gm")
    await bo.roll("d20")
    before = await all_that_bo_sees()
    await night.env.advance_time(600)
    await ann.roll("2d6", secret="blind")
    await ann.tap(await ann.roll("40d20", secret="me"), "Reveal")
    assert await all_that_bo_sees() == before


async def test_a_revealed_roll_is_rolled_again_in_the_open(ann, bo, cy):
    await bo("session gm")
    stub = await ann.roll("d20", secret="blind")
    view = await bo.tap(stub, "View")
    again = await cy.tap(await bo.tap(view, "Reveal"), "Roll again")
    assert not again.private
    assert "Details" in again.buttons
    assert len(await cy.history()) == 1
    assert "until it is revealed" in stub
    assert "d20" in await cy.tap(stub, "View")
    assert (await bo.tap(view, "Roll again")).buttons == ["View"]


@pytest.mark.parametrize(("secret", "sees_it"), [("gm", True), ("blind", False)])
async def test_the_first_response_is_private_so_that_its_options_are(ann, bo, secret, sees_it):
    await bo("session gm")
    first = (await ann.roll("d1+976", label="pickpocket Bo", secret=secret))[0]
    assert first.private
    assert "pickpocket Bo" in first
    assert ("977" in first) == sees_it


@pytest.mark.parametrize(
    "label",
    [
        "GM only",
        "secret",
        "(blind)",
        "for the DM",
        "Secret roll!",
        "gm-only",
        "GM's eyes only",
        "for the DM’s eyes only",
    ],
)
async def test_a_label_that_only_names_a_secret_asks(ann, label):
    question = await ann.roll("d20+5", label=label)
    assert question.buttons == ["secret: me", "secret: gm", "secret: blind"]
    assert (await ann.tap(question, "secret: me")).private
    assert await ann.history() == []


async def test_a_roll_that_is_secret_already_may_say_so(ann):
    assert "d20+5" in await ann.roll("d20+5", label="GM only", secret="me")
    assert not (await ann.roll("d20+5", label="secret door")).private


async def test_the_stub_of_the_gms_own_roll_speaks_of_one_person(ann):
    await ann("session gm")
    stub = await ann.roll("d20", secret="gm")
    assert "Ann rolled in secret." in stub
    assert "only the GM can view it" in stub
