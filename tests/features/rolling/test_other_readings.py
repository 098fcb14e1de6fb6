async def test_a_tip_has_a_button_for_the_other_reading(ann):
    reply = await ann.roll("4d6--2", label="shot")
    other = await ann.tap(reply, reply.buttons[2])
    first, second = await ann.history()
    assert not other.private
    assert first["dice"] != second["dice"]
    assert second["label"] == "shot"


async def test_the_other_reading_of_a_secret_roll_is_secret(ann):
    reply = await ann.roll("4d6--2", secret="me")
    assert (await ann.tap(reply, reply.buttons[2])).private
    assert not await ann.history()


async def test_a_secret_typed_into_the_dice_is_one_tap_away(ann):
    reply = await ann.tap(await ann.roll("d20+5 secret: me"), "secret: me")
    assert reply.private
    assert "d20+5" in reply
    assert not await ann.history()
