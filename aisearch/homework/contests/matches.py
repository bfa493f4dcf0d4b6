"""A match between two players. A player is any object with `choose(game, state)`."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from aisearch.core.arguments import check_whole
from aisearch.core.families import check_problem
from aisearch.core.games.game import CHANCE, Game, Move, drawn, first_player, has_three_players
from aisearch.core.games.tree import MOST_PLIES, listed_moves
from aisearch.core.messages import say, sentences
from aisearch.core.problem import State
from aisearch.core.progress import bar, quietly
from aisearch.core.seeded import below
from aisearch.homework.sandbox.guard import guarded
from aisearch.strategies.computer import Computer, checked_player

LINES = 10_000_000  # of a player's own code, for one move
LONGEST = 3_000  # moves, with the rolls of a die; a game that is still going on then is a draw
MOST_STOPS = 3  # a player that never returns, in this many games in a row, is not asked again


class Forfeit(Exception):
    """A player has lost the game without finishing it. The message says why."""


class Entrant:
    """A player in a contest. Unless it is `trusted`, its faults lose the game and stop nothing."""

    def __init__(self, player: Any, trusted: bool, lines: int = LINES) -> None:
        self.player = player
        self.trusted = trusted
        self.lines = lines
        self.stops = 0  # its latest games in a row in which it had to be stopped
        self.borrowed = False  # it has run one of our strategies

    def move(self, game: Any, state: State) -> Move:
        if self.trusted:
            return self.player.choose(game, state)
        if self.stops >= MOST_STOPS:
            raise Forfeit(say("match.not_asked", n=MOST_STOPS))
        legal = listed_moves(game.moves(state), state)
        chosen: Any = None

        def choose_index() -> int | None:
            # A move may be any object, but the guard hands back only plain data, such as an index.
            nonlocal chosen
            # It gets copies, so that a change to them cannot change the game.
            chosen = self.player.choose(copy(game), copy(state))
            return place_of(game, state, legal, chosen)

        guard = guarded(choose_index, lines=self.lines)
        self.borrowed |= guard.borrowed
        if guard.stopped:
            self.stops += 1
            raise Forfeit(sentences(say("match.endless"), *guard.evidence()))
        if guard.error:
            raise Forfeit(sentences(say("match.raised"), *guard.evidence()))
        if guard.result is None:
            plain_move = guarded(lambda: chosen).result  # which is safe to show
            raise Forfeit(say("match.illegal", move=repr(plain_move)[:60]))
        return legal[guard.result]


def place_of(game: Any, state: State, legal: list[Move], move: Any) -> int | None:
    """Return which legal move is meant. A game may read several ways of writing one."""
    if move not in legal and hasattr(game, "read_move"):
        try:
            move = game.read_move(state, move)
            game.result(state, move)  # which refuses a move that is not legal
        except ValueError:
            return None
        legal.append(move)
    if move not in legal:
        return None
    return legal.index(move)


class Played(NamedTuple):
    """One game between two players."""

    moves: list[Move]
    began: bool  # the first player had the first move
    utility: float  # for the first player
    forfeit: str = ""  # why the loser could not finish, if it could not


def play_games(
    game: Game, mine: Entrant, rival: Entrant, games: int, seed: object, opening: int
) -> Iterator[Played]:
    """Yield the games. Each opening, with its rolls of the die, is played from both sides."""
    entrants = mine, rival
    for number in range(games):
        stops_before = [entrant.stops for entrant in entrants]
        # Two games in a row have the same seed, and the players take turns to begin.
        chance = random.Random(f"{seed} {number // 2}")
        begins = number % 2 == 0
        with seeded_global_random(f"{seed} players {number}"), quietly():
            played = play(game, mine, rival, begins=begins, opening=opening, chance=chance)
        if not played.forfeit:
            for entrant, before in zip(entrants, stops_before, strict=True):
                if entrant.stops == before and before < MOST_STOPS:
                    entrant.stops = 0  # its row of stopped games has ended
        yield played


def play(
    game: Any, mine: Entrant, rival: Entrant, *, begins: bool, opening: int, chance: random.Random
) -> Played:
    """Play one game, whose first `opening` moves are random. `mine` moves first if it `begins`."""
    state = game.start
    moves: list[Move] = []
    opener = first_player(game)
    # Two computers would only repeat themselves, so a repeated position is a draw.
    repeat_is_draw = isinstance(mine.player, Computer) and isinstance(rival.player, Computer)
    seen: set[State] = set()
    while not game.is_over(state) and state not in seen and len(moves) < LONGEST:
        is_openers_turn = game.to_move(state) == opener
        is_my_turn = is_openers_turn == begins
        if game.to_move(state) == CHANCE:
            move, _ = drawn(game.chances(state), chance)
            seen.clear()  # after another roll, the same position may go on differently
        elif opening:
            move = random_move(game, state, chance)
            opening -= 1
        else:
            if repeat_is_draw:
                seen.add(state)
            entrant = mine if is_my_turn else rival
            try:
                move = entrant.move(game, state)
            except Forfeit as reason:
                my_utility = -1 if is_my_turn else 1
                return Played(moves, begins, my_utility, forfeit=str(reason))
        moves.append(move)
        state = game.result(state, move)

    if not game.is_over(state):
        return Played(moves, begins, utility=0)
    openers_utility = game.utility(state, opener)
    my_utility = openers_utility if begins else -openers_utility
    return Played(moves, begins, my_utility)


def random_move(game: Any, state: State, chance: random.Random) -> Move:
    """Draw one of the game's `promising` moves, or any move if it names no such moves."""
    moves_of = getattr(game, "promising", game.moves)
    choices = listed_moves(moves_of(state), state)
    return choices[below(chance, len(choices))]


@contextmanager
def seeded_global_random(seed: str) -> Iterator[None]:
    """Make a player's `random.choice` the same at every run, and then put the generator back."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)


def check_contest(game: Game, games: int, opening: int) -> None:
    """Refuse the arguments with which no match can be played."""
    check_problem(game, "game")
    check_whole(games, "games", 1, 10_000)
    check_whole(opening, "opening", 0, MOST_PLIES)
    if has_three_players(game):
        raise ValueError(say("match.two_players"))


def replay_of(game: Game, moves: list[Move], caption: str) -> Any:
    from aisearch.view.widgets.game_board import replay

    return replay(game, moves, caption)


@dataclass
class Match:
    """The result of a match. The counts are the first player's."""

    games: list[Played]
    game: Any = field(compare=False)

    @property
    def wins(self) -> int:
        return sum(game.utility > 0 for game in self.games)

    @property
    def losses(self) -> int:
        return sum(game.utility < 0 for game in self.games)

    @property
    def draws(self) -> int:
        return len(self.games) - self.wins - self.losses

    def replay(self, number: int) -> Any:
        """Show one of the games on a board, move by move. They count from 1."""
        check_whole(number, "number", 1, len(self.games))
        played = self.games[number - 1]
        caption = say("match.began") if played.began else say("match.rival_began")
        return replay_of(self.game, played.moves, sentences(caption, played.forfeit))

    def __repr__(self) -> str:
        lines = [say("match.summary", n=len(self.games), match=self)]
        for number, played in enumerate(self.games, 1):
            if played.forfeit:
                key = "match.forfeit" if played.utility < 0 else "match.rivals_forfeit"
                lines.append(sentences(say(key, n=number), played.forfeit))
                break  # only the first forfeit is told
        return "\n".join(lines)


def match(
    game: Game, mine: Any, rival: Any = None, games: int = 10, seed: int | str = 0, opening: int = 2
) -> Match:
    """Play some games between two players, and count the first one's wins.

    Args:
        game: A game for two.
        mine: A player. An evaluation function stands for a computer that looks two plies ahead.
        rival: The other player. None is the same computer with the game's own evaluation, or else a
            computer of depth 2.
        games: How many games are played.
        seed: It fixes the openings and the rolls of a die.
        opening: This many first moves are random. Each opening is played from both sides.

    Returns:
        The result, with the first player's `wins`, `draws` and `losses`, and `replay(number)`.

    Examples:
        >>> import aisearch as ai
        >>> ai.match(ai.TicTacToe(), ai.Computer(), games=2, opening=0).draws
        2
    """
    check_contest(game, games, opening)
    first = as_player(mine)
    if rival is not None:
        second = as_player(rival)
    elif isinstance(first, Computer):
        second = replace(first, evaluate=None)
    else:
        second = Computer(depth=2)
    one = Entrant(first, trusted=type(first) is Computer)
    other = Entrant(second, trusted=type(second) is Computer)
    return play_match(game, one, other, games=games, seed=seed, opening=opening)


def play_match(
    game: Game, mine: Entrant, rival: Entrant, games: int, seed: object, opening: int
) -> Match:
    played = play_games(game, mine, rival, games=games, seed=seed, opening=opening)
    with bar(played, total=games, bar_format=say("progress.games")) as under_bar:
        return Match(list(under_bar), game)


def as_player(given: Any) -> Any:
    """Return the player itself, or for an evaluation function a computer that uses it."""
    if hasattr(given, "choose"):
        return checked_player(given)
    return Computer(depth=2, evaluate=given)
