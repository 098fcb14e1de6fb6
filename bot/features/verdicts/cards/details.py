"""The figures behind a verdict, for whoever asks for them."""

from bot.fairness.results import SUSPICIOUS_AT, Assessment, Verdict
from bot.fairness.streams import Stream
from bot.features.recaps.luck_wording import expected
from bot.features.verdicts.cards.wording import capital, how_often
from bot.ui.card import lines
from bot.ui.markdown import columns
from bot.ui.numbers import count, percent, rounded

_MOST_ROWS = 20
_LONGEST_EVIDENCE = 9  # digits


def stream_details(die: str, stream: Stream, found: Assessment, scope: str | None, table: bool) -> str:
    low, high = found.fair_tv
    furthest = found.furthest
    return lines(
        f"### {capital(die)}, {count(found.rolls, 'roll')}",
        scope,
        _table(stream, found) if table and len(stream.counts) <= _MOST_ROWS else None,
        f"**Furthest off:** {stream.theory.labels[furthest.index]} came up {count(furthest.seen, 'time')} "
        f"({expected(furthest.expected)}).",
        f"**TV distance:** {found.tv:.3f}. Fair dice average {found.expected_tv:.3f} "
        f"({low:.3f} to {high:.3f}), and are at least this far off {how_often(found)} of the time. "
        f"The die's true distance is at most {found.tv_upper_bound:.3f}, with 95% confidence.",
        f"**Evidence against it:** {_evidence(found.log10_evidence)}. Fair dice start at 1 and tend to fall. "
        f"In this report it takes {round(SUSPICIOUS_AT / found.weight):,} to cast doubt on it.",
        _blind_spot(stream, found),
    )


def _table(stream: Stream, found: Assessment) -> str:
    rows = zip(stream.theory.labels, stream.counts, found.band, strict=True)
    return columns(
        [
            ["Roll", "Seen", "Usual"],
            *([label, str(seen), f"{low}–{high}"] for label, seen, (low, high) in rows),
        ]
    )


def _evidence(log10: float) -> str:
    if log10 > _LONGEST_EVIDENCE:
        return "over a billion"
    if log10 < -2:
        return "under 0.01"
    return f"{rounded(10**log10):,}" if log10 >= 1 else f"{10**log10:.2g}"


def _blind_spot(stream: Stream, found: Assessment) -> str | None:
    if found.verdict is Verdict.BIASED:
        return None
    spot = found.blind_spot
    face = stream.theory.labels[spot.index]
    if spot.caught_rate is None:
        text = "almost any bias."
    else:
        text = (
            f"a bias towards {face}. It should be {percent(spot.fair_rate)} of rolls, "
            f"and anything under {percent(spot.caught_rate)} might not show yet."
        )
    if spot.rolls_needed is not None and spot.rolls_needed > found.rolls:
        more = count(rounded(spot.rolls_needed - found.rolls), "more roll")
        text += f" About {more} would expose {percent(spot.target_rate)}."
    return f"**What could still hide:** {text}"
