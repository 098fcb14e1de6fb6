"""Turns, doubles and jail. The board, and so the money and the squares, stay on the real table."""

from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.doubles import DOUBLES_CHANCE, RUN_TO_JAIL
from bot.errors import Refusal

JAIL_TRIES = 3
MAX_PLAYERS = 16
_FIGURES = ("throws", "doubles", "free_turns", "jailed_by_doubles", "jailed_by_board")


class TurnOutcome(Enum):
    MOVED = auto()
    THROWS_AGAIN = auto()
    THIRD_DOUBLES = auto()
    STAYED = auto()
    THREW_OUT = auto()
    THIRD_TRY = auto()
    SENT = auto()
    PAID = auto()
    USED_CARD = auto()


class StepKind(Enum):
    """What Undo can take back."""

    THROW = auto()
    JAILING = auto()
    RELEASE = auto()
    JOINING = auto()
    LEAVING = auto()


class Token(Struct, frozen=True, omit_defaults=True):
    """One player's standing in the game."""

    player: int
    playing: bool = True
    failed_tries: int | None = None  # None outside jail
    throws: int = 0
    doubles: int = 0
    free_turns: int = 0
    jailed_by_doubles: int = 0
    jailed_by_board: int = 0

    @property
    def in_jail(self) -> bool:
        return self.failed_tries is not None


class Throw(Struct, frozen=True):
    player: int
    first: int
    second: int


class Game(Struct, frozen=True):
    fixed_order: bool  # begun with a list. Without one, everyone throws for themselves
    tokens: tuple[Token, ...] = ()
    turn: int | None = None  # read it through `due`
    run: int = 0
    last_throw: Throw | None = None
    last_mover: int | None = None  # who may have landed on Go to Jail
    come_round: bool = False  # a second round has begun, so nobody joins just by throwing
    real_dice: bool = False

    @property
    def order(self) -> list[Token]:
        return [token for token in self.tokens if token.playing]

    @property
    def due(self) -> int | None:
        """Whose turn it is. A stored game with no list may have no `turn`: then the last throw tells."""
        if self.turn is not None:
            return self.turn
        return self.after(self.last_throw.player if self.last_throw else None)

    @property
    def open_to_newcomers(self) -> bool:
        return not (self.fixed_order or self.come_round or self.run)

    @property
    def awaits_newcomers(self) -> bool:
        """Whether everyone who has joined has thrown, but others at the table may have yet to."""
        due = self.token(self.due)
        return self.open_to_newcomers and due is not None and due.throws > 0

    def token(self, player: int | None) -> Token | None:
        return next((token for token in self.order if token.player == player), None)

    def after(self, player: int | None) -> int | None:
        """The next who is playing, or the first if `player` has no place."""
        start = next((place + 1 for place, token in enumerate(self.tokens) if token.player == player), 0)
        return next(
            (token.player for token in self.tokens[start:] + self.tokens[:start] if token.playing), None
        )

    def has_left(self, player: int) -> bool:
        return any(token.player == player and not token.playing for token in self.tokens)


def start(players: list[int], real_dice: bool = False) -> Game:
    game = Game(fixed_order=bool(players), turn=players[0] if players else None, real_dice=real_dice)
    for player in players:
        game = join(game, player)
    return game


def in_turn(game: Game, player: int) -> bool:
    """Whether they may throw without skipping anyone. In the first round, throwing makes the order."""
    if token := game.token(player):
        return player == game.due or (game.open_to_newcomers and not token.throws)
    return game.open_to_newcomers and not game.has_left(player) and len(game.tokens) < MAX_PLAYERS


def throw(game: Game, player: int, first: int, second: int) -> tuple[Game, TurnOutcome]:
    """The turn becomes `player`'s, if it was not."""
    game = _take_turn(game, player)
    token = game.token(player)
    assert token
    doubles, run = first == second, game.run
    token = replace(token, throws=token.throws + 1, doubles=token.doubles + doubles)
    if (failed_tries := token.failed_tries) is None:
        token = replace(token, free_turns=token.free_turns + (run == 0))
        if not doubles:
            outcome = TurnOutcome.MOVED
        elif run + 1 < RUN_TO_JAIL:
            outcome = TurnOutcome.THROWS_AGAIN
        else:
            outcome = TurnOutcome.THIRD_DOUBLES
            token = replace(token, failed_tries=0, jailed_by_doubles=token.jailed_by_doubles + 1)
    elif doubles or failed_tries + 1 == JAIL_TRIES:
        outcome = TurnOutcome.THREW_OUT if doubles else TurnOutcome.THIRD_TRY
        token = replace(token, failed_tries=None)
    else:
        outcome = TurnOutcome.STAYED
        token = replace(token, failed_tries=failed_tries + 1)
    game = replace(
        _with(game, token),
        run=run + 1,
        last_throw=Throw(player, first, second),
        last_mover=None if token.in_jail else player,
    )
    return (game if outcome is TurnOutcome.THROWS_AGAIN else _end_turn(game)), outcome


def send_to_jail(game: Game) -> Game:
    """The Go to Jail square or card, for whoever moved last."""
    if not (token := game.token(game.last_mover)):
        raise Refusal("Nobody has just moved, so nobody can have been sent to jail.")
    game = _with(game, replace(token, failed_tries=0, jailed_by_board=token.jailed_by_board + 1))
    game = replace(game, last_mover=None)
    return _end_turn(game) if game.turn == token.player and game.run else game


def release(game: Game, player: int) -> Game:
    """By paying or by a card. An ordinary turn follows."""
    token = game.token(player)
    if not token or not token.in_jail:
        raise Refusal("That is only for a player who is in jail.")
    if player != game.due:
        raise Refusal("Paying or using a card waits for your turn, before you throw.")
    return _with(game, replace(token, failed_tries=None))


def join(game: Game, player: int) -> Game:
    """At the end of the order. Someone who comes back keeps their figures."""
    if game.token(player):
        raise Refusal("That player is already in the game.")
    token = next((token for token in game.tokens if token.player == player), Token(player))
    others = tuple(token for token in game.tokens if token.player != player)
    if len(others) >= MAX_PLAYERS:
        raise Refusal(f"The limit is {MAX_PLAYERS} players in one game.")
    joined = replace(game, tokens=(*others, replace(token, playing=True, failed_tries=None)))
    # In the first round, the turn goes to a newcomer before it goes round again.
    return replace(joined, turn=player) if game.awaits_newcomers and not token.throws else joined


def join_next(game: Game, player: int) -> Game:
    """For a newcomer in the middle of someone's doubles. They are next, once that turn is over."""
    return _sit_where_the_dice_are(join(game, player), player)


def leave(game: Game, player: int) -> Game:
    if not (token := game.token(player)):
        raise Refusal("That player is not in the game.")
    if game.due == player:
        game = _end_turn(game)
    game = _with(game, replace(token, playing=False))
    if not game.order:
        game = replace(game, turn=None)
    return replace(game, last_mover=None) if game.last_mover == player else game


def erase(game: Game, player: int) -> Game:
    """As `leave`, with no trace kept."""
    game = replace(game, turn=game.due)
    game = leave(game, player) if game.token(player) else game
    last_throw = None if game.last_throw and game.last_throw.player == player else game.last_throw
    return replace(
        game, tokens=tuple(token for token in game.tokens if token.player != player), last_throw=last_throw
    )


def merge(game: Game, guest: int, account: int) -> Game:
    """The account takes the guest's place. If it has one too, the figures are added up."""
    places = {token.player: token for token in game.tokens if token.player in (guest, account)}
    if len(places) == 2:
        kept, dropped = (guest, account) if places[guest].playing else (account, guest)
        sums = {name: getattr(places[guest], name) + getattr(places[account], name) for name in _FIGURES}
        game = _with(erase(game, dropped), replace(places[kept], **sums))

    def now(player: int) -> int:
        return account if player == guest else player

    return replace(
        game,
        tokens=tuple(replace(token, player=now(token.player)) for token in game.tokens),
        turn=game.turn and now(game.turn),
        last_throw=game.last_throw and replace(game.last_throw, player=now(game.last_throw.player)),
        last_mover=game.last_mover and now(game.last_mover),
    )


def step_between(before: Game, after: Game) -> tuple[StepKind, int]:
    """What happened, and to whom. Every step changes one token."""
    token = next(token for token in after.tokens if token not in before.tokens)
    throws = sum(each.throws for each in before.tokens if each.player == token.player)
    if token.throws > throws:
        step = StepKind.THROW
    elif not token.playing:
        step = StepKind.LEAVING
    elif not before.token(token.player):
        step = StepKind.JOINING
    else:
        step = StepKind.JAILING if token.in_jail else StepKind.RELEASE
    return step, token.player


def expected_doubles(token: Token) -> Fraction:
    return token.throws * DOUBLES_CHANCE


def expected_jailings(token: Token) -> Fraction:
    """By three doubles. The squares and cards depend on a board that the bot cannot see."""
    return token.free_turns * DOUBLES_CHANCE**RUN_TO_JAIL


def _with(game: Game, changed: Token) -> Game:
    return replace(
        game, tokens=tuple(changed if token.player == changed.player else token for token in game.tokens)
    )


def _take_turn(game: Game, player: int) -> Game:
    token = game.token(player)
    if token and player == game.due:
        again = bool(token.throws) and not game.run and len(game.order) > 1
        return replace(game, turn=player, come_round=game.come_round or again)
    if not token or not token.throws:
        game = _sit_where_the_dice_are(game if token else join(game, player), player)
    return replace(game, turn=player, run=0)


def _sit_where_the_dice_are(game: Game, player: int) -> Game:
    """Someone's first throw shows their place at the table: next to whoever threw last."""
    seated = [token for token in game.tokens if token.player == player]
    others = [token for token in game.tokens if token.player != player]
    last = game.last_throw and game.last_throw.player
    place = next((place + 1 for place, token in enumerate(others) if token.player == last), None)
    if place is None:  # nobody has thrown, or whoever did last has been erased
        place = len(others) if any(token.throws for token in others) else 0
    return replace(game, tokens=(*others[:place], *seated, *others[place:]))


def _end_turn(game: Game) -> Game:
    return replace(game, turn=game.after(game.due), run=0)
