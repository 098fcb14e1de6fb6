async def test_a_round_on_the_pass_line(night, ann, bo, dice):
    assert "pass line wins" in await ann("craps", faces="5 6")
    point = await ann("craps", faces="2,2")
    assert "33.3% to win (1/3)" in point and "pass line" not in point and point.has_picture
    await night.restart()
    dice.will_show(3, 4)
    out = await bo.tap(point, "Roll")
    assert "pass line loses" in out and "Wins 1 · losses 1" in out and "244/495" in out
    assert "nothing changed" in await ann.tap(point, "Roll")
    rows = await ann.history()
    assert [(row["player"], row["source"]) for row in rows] == [("Ann", "physical")] * 2 + [("Bo", "bot")]
