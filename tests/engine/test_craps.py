from fractions import Fraction

import pytest

from bot.engine.craps import PassLine, Round, chance_to_win, throw


@pytest.mark.parametrize(
    ("point", "chance"),
    [(None, "244/495"), (4, "1/3"), (10, "1/3"), (5, "2/5"), (9, "2/5"), (6, "5/11"), (8, "5/11")],
)
def test_the_chance_to_win(point, chance):
    assert chance_to_win(point) == Fraction(chance)


def test_the_come_out():
    after = {total: throw(Round(), total)[0] for total in range(2, 13)}
    assert [total for total, state in after.items() if state.wins] == [7, 11]
    assert [total for total, state in after.items() if state.losses] == [2, 3, 12]
    assert [state.point for state in after.values() if state.point] == [4, 5, 6, 8, 9, 10]


def test_only_the_point_and_seven_decide():
    decided = {
        total: outcome
        for total in range(2, 13)
        if (outcome := throw(Round(6), total)[1]) is not PassLine.NO_DECISION
    }
    assert decided == {6: PassLine.POINT_MADE, 7: PassLine.SEVEN_OUT}
