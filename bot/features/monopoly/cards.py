"""Replies in a Monopoly game. Phrases such as "goes to jail" appear only when that has just happened."""

from bot.features.monopoly import rules
from bot.features.monopoly.buttons import CarryOn, GoAhead, Resume, StartOver, button_rows
from bot.features.monopoly.roster import Proposal
from bot.features.monopoly.rules import JAIL_TRIES, StepKind, Throw, Token, TurnOutcome
from bot.features.monopoly.state import Board
from bot.features.monopoly.turns import OutOfTurn
from bot.table.guest_cards import namesake_note
from bot.text import listed
from bot.ui.card import Button, Card, Colour, lines, paragraphs
from bot.ui.charts.pips import two_dice
from bot.ui.markdown import escape, who
from bot.ui.numbers import count, decimal

_THROWS = {
    TurnOutcome.MOVED: "{name} moves {total}",
    TurnOutcome.THROWS_AGAIN: "{name} moves {total} and throws again",
    TurnOutcome.THIRD_DOUBLES: "🚔 {name} goes to jail",
    TurnOutcome.STAYED: "🔒 {name} stays in jail",
    TurnOutcome.THREW_OUT: "🔓 {name} leaves jail and moves {total}",
    TurnOutcome.THIRD_TRY: "🔓 {name} pays $50, leaves jail and moves {total}",
}
_OTHER_STEPS = {
    TurnOutcome.SENT: "🚔 {name} goes to jail",
    TurnOutcome.PAID: "🔓 {name} pays $50 and leaves jail",
    TurnOutcome.USED_CARD: "🔓 {name} uses a card and leaves jail",
}
_COLOURS = {
    TurnOutcome.THIRD_DOUBLES: Colour.BAD,
    TurnOutcome.SENT: Colour.BAD,
    TurnOutcome.THROWS_AGAIN: Colour.GOLD,
}
_STAYS_IN_THE_TALLY = "-# It is out of the game, but the bot's own throws stay in the tally."
_UNDONE = {
    StepKind.THROW: "{name}'s {faces}",
    StepKind.JAILING: "sending {name} to jail",
    StepKind.RELEASE: "{name}'s release from jail",
    StepKind.JOINING: "{name} joining",
    StepKind.LEAVING: "{name} leaving",
}


def step_card(board: Board) -> Card:
    assert board.outcome
    assert board.actor
    name = _name(board, board.actor)
    if throw := board.now.game.last_throw if board.outcome in _THROWS else None:
        heading = _THROWS[board.outcome].format(name=name, total=throw.first + throw.second)
    else:
        heading = _OTHER_STEPS[board.outcome].format(name=name)
    spoken = heading.lstrip("🚔🔒🔓 ")
    earlier = board.earlier_throw if board.has_keypad else None  # its card has just been written over
    text = lines(
        f"## {heading}",
        f"**{_faces(throw)}**{_remark(board)}" if throw else None,
        "🎩 No game was running, so this throw starts a new game." if board.just_begun else None,
        f"🎩 This roll puts {name} in the Monopoly game. If it was not meant to, tap **Not playing**."
        if board.seated_by_roll
        else None,
        _next(board),
        f"-# Before that: {_name(board, earlier.player)}, {_faces(earlier)}" if earlier else None,
        namesake_note(board.namesake),
    )
    return Card(
        text,
        _COLOURS.get(board.outcome, Colour.PLAIN),
        rows=button_rows(board, board.namesake),
        picture=two_dice(throw.first, throw.second) if throw and not board.has_keypad else None,
        speech=f"{spoken}, with doubles" if throw and throw.first == throw.second else spoken,
    )


def status_card(board: Board, heading: str = "🎩 Monopoly") -> Card:
    game = board.now.game
    order = (f"{place}. {_standing(board, token)}" for place, token in enumerate(game.order, 1))
    own_throws = None
    if not game.fixed_order:
        own_throws = f"Everyone throws for themselves{'' if game.come_round else ', and joins by throwing'}."
    guests = [player for token in game.order if (player := board.players[token.player]).user is None]
    names = listed([escape(guest.name) for guest in guests], len(guests))
    text = paragraphs(
        lines(
            f"### {heading}",
            own_throws,
            *order,
            names and f"-# Playing as {'guests' if guests[1:] else 'a guest'}: {names}",
        ),
        lines(_last_throw(board), _next(board)),
    )
    return Card(text, rows=button_rows(board, *guests))


def roster_card(board: Board, verb: str) -> Card:
    assert board.actor
    return status_card(board, f"{_name(board, board.actor)} {verb} the game")


def undone_card(board: Board) -> Card:
    undone = board.undone
    assert undone
    what = _UNDONE[undone.step].format(name=who(undone.player), faces=undone.throw and _faces(undone.throw))
    text = lines(
        f"### ↩️ Took back {what}",
        _last_throw(board),
        _next(board),
        _STAYS_IN_THE_TALLY if undone.stays_in_history else None,
    )
    return Card(text, Colour.QUIET, rows=button_rows(board, board.namesake))


def out_of_turn_card(asked: OutOfTurn) -> Card:
    real = asked.real
    faces = f"{real.first}{real.second}" if real else None
    text = lines(
        f"It is **{who(asked.due)}**'s turn{', after doubles' if asked.run else ''}.",
        f"Your {real.first} + {real.second} has not counted." if real else "Nothing was thrown.",
        "You are not in this game yet." if asked.newcomer else None,
    )
    buttons = [Button(f"Throw for {asked.due.name or 'them'}", GoAhead(asked.step, faces, True))]
    if asked.newcomer:
        label = "Join and throw next" if asked.run else "Join and throw now"
        buttons.insert(0, Button(label, GoAhead(asked.step, faces, False), "primary"))
    elif not asked.run:
        buttons.insert(0, Button("Throw anyway", GoAhead(asked.step, faces, False), "primary"))
    return Card(text, Colour.GOLD, tuple(buttons))


def proposal_card(proposal: Proposal) -> Card:
    return Card(
        "A game is already running here. Starting over ends it, and its order and jail are lost.",
        Colour.GOLD,
        (Button("Carry on", CarryOn(), "primary"), Button("Start over", StartOver(proposal.id), "danger")),
    )


def summary_card(board: Board) -> Card:
    tokens, undone = board.now.game.tokens, board.undone_bot_throws
    text = lines(
        f"### 🏁 The game is over after {count(sum(token.throws for token in tokens), 'throw')}",
        *(_summary(board, token) for token in tokens),
        f"The tally also counts {count(undone, 'undone throw')} of the bot's dice." if undone else None,
    )
    return Card(text, buttons=(Button("Undo", Resume(board.now.step)),))


def _name(board: Board, player: int) -> str:
    return who(board.players[player])


def _faces(throw: Throw) -> str:
    return f"{throw.first} + {throw.second}"


def _last_throw(board: Board) -> str | None:
    throw = board.now.game.last_throw
    return f"Last throw: {_name(board, throw.player)}, {_faces(throw)}" if throw else None


def _remark(board: Board) -> str:
    game = board.now.game
    match board.outcome:
        case TurnOutcome.THROWS_AGAIN if game.run > 1:
            return " · second doubles in a row\n⚠️ **Careful: a third means jail.**"
        case TurnOutcome.THROWS_AGAIN:
            return " · doubles, the first of this turn"
        case TurnOutcome.THIRD_DOUBLES:
            return " · third doubles in a row, so no move"
        case TurnOutcome.THREW_OUT:
            return " · doubles, but from jail they earn no further throw"
        case TurnOutcome.STAYED if token := game.token(board.actor):
            return f" · try {token.failed_tries} of {JAIL_TRIES} failed"
        case TurnOutcome.THIRD_TRY:
            return " · the last try failed"
    return ""


def _next(board: Board) -> str:
    game = board.now.game
    if not (due := game.token(game.due)):
        return f"👉 Whoever goes first taps {'what they threw' if game.real_dice else '**Roll**'}"
    name = f"**{_name(board, due.player)}**{_jail(due)}"
    if game.awaits_newcomers:
        return lines(
            "👉 Anyone else may throw now, and so join", f"-# Once everyone has, it is back to {name}"
        )
    hint = "-# Throw your dice, then tap what came up." if board.has_keypad and not game.last_throw else None
    return lines(f"👉 Next: {name}", hint)


def _standing(board: Board, token: Token) -> str:
    game = board.now.game
    run = f" · {count(game.run, 'double')} so far" if game.run and game.due == token.player else ""
    return f"{_name(board, token.player)}{_jail(token)}{run}"


def _jail(token: Token) -> str:
    return (
        ""
        if token.failed_tries is None
        else f" · 🔒 in jail, on try {token.failed_tries + 1} of {JAIL_TRIES}"
    )


def _summary(board: Board, token: Token) -> str:
    name = f"**{_name(board, token.player)}**"
    if not token.throws:
        return f"{name}: no throws"
    visits = count(token.jailed_by_doubles + token.jailed_by_board, "jail visit")
    doubles, expected = decimal(rules.expected_doubles(token), 1), rules.expected_jailings(token)
    jailings = decimal(expected, 2 if expected >= 0.1 else 3)
    return lines(
        f"{name}: {count(token.throws, 'throw')}, {count(token.doubles, 'double')}, {visits}",
        f"-# Expected {doubles} double{'' if doubles == '1' else 's'}. "
        f"Three in a row: {token.jailed_by_doubles}, expected {jailings}.",
    )
