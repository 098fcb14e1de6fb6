import pytest

from bot.engine import odds, parse
from bot.ui.charts.panels import Bins, Panel, chances_of, described


@pytest.mark.parametrize(
    "dice", ["d1", "2d6", "4d6*10", "d6!", "d{1,2,1000000}", "d100*d100", "-1d100000", "300d20"]
)
@pytest.mark.parametrize("most", [21, 120])
def test_any_distribution_fits_in_a_readable_number_of_bars(dice, most):
    chances = chances_of(odds(parse(dice)))
    bins = Bins([chances], most=most)
    assert len(bins.labels) <= most + 1
    assert 0.997 < sum(bins.add_up(chances)) < 1.000001


def test_multiples_get_no_empty_bars_between_them():
    assert Bins([chances_of(odds(parse("d4*10")))]).labels == ["10", "20", "30", "40"]


def test_a_chart_is_described_for_those_who_cannot_see_it():
    rows = Panel("blades 1", ["success", "failure"], curves=(("", [1 / 6, 0.5]),), style="rows")
    bars = Panel("2d2", ["2", "3", "4"], ("", [0.25, 0.5, 0.25]))
    assert described([rows, bars]) == (
        "Chart of blades 1: success 16.7%; failure 50%. Chart of 2d2, from 2 to 4; highest at 3, with 50%."
    )
    assert len(described([bars] * 50)) <= 1024
