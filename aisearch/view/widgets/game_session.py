"""A game that a person is playing: the moves so far, and what there is to say of them."""

from collections.abc import Iterable
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from aisearch.core.arguments import check_list
from aisearch.core.games.game import (
    CHANCE,
    Ending,
    Move,
    Player,
    drawn,
    first_player,
    has_three_players,
    move_text,
    player_text,
    value_text,
)
from aisearch.core.games.playout_run import MonteCarloRun
from aisearch.core.games.run import GameRun
from aisearch.core.messages import listing, say, sentences
from aisearch.core.problem import State
from aisearch.core.progress import quietly
from aisearch.core.tracing.crashes import users_line
from aisearch.problems.games.written_moves import split_moves
from aisearch.strategies.computer import Computer
from aisearch.view.problems.boards.base import Marks, game_view_of

SIDES = "first", "second", "both"
SIDE_WON = {"first": "board.first_won", "second": "board.second_won"}
MOST_LISTED = 40  # of the latest moves


class Turn(NamedTuple):
    """A move, with the state after it, and the computer's search for it if there was one."""

    state: State
    move: Move = None
    run: GameRun | None = None
    computer: Computer | None = None


class GameSession:
    """The moves of one game. The person plays `side`, and a rival plays the other players."""

    def __init__(self, game: Any, side: str, seed: object = 0) -> None:
        self.game = game
        self.side = side
        self.view = game_view_of(game)
        self.first = first_player(game)
        self.seed = seed
        self.restarts = 0  # each new game has other rolls
        self._side_played = side  # at the latest move; the menu may have been changed since
        self._history = [Turn(game.start)]

    @property
    def state(self) -> State:
        return self._history[-1].state

    @property
    def moves(self) -> list[Move]:
        return [turn.move for turn in self._history[1:]]

    @property
    def own_side(self) -> str:
        """The person's side. Once the game is over, changing the menu no longer changes it."""
        if self.game.is_over(self.state):
            return self._side_played
        return self.side

    @property
    def last_searched_turn(self) -> Turn | None:
        """The latest move for which the computer searched."""
        for turn in reversed(self._history):
            if turn.run:
                return turn
        return None

    def waits_for(self, person: bool) -> bool:
        """Say whether it is the person's turn, or else that of the computer or of chance."""
        if self.game.is_over(self.state):
            return False
        return self._is_persons_turn(self.state) == person

    def move(self, move: Move) -> None:
        """Make the person's move. It is ignored if the computer still has to move."""
        # If the game is over, `play` refuses the move and says so.
        if self.game.is_over(self.state) or self._is_persons_turn(self.state):
            self.play(move)

    def reply(self, rival: Any) -> None:
        """Roll the die, or make the rival's move. A roll that is undone comes out the same."""
        game = self.game
        state = self.state
        if game.to_move(state) == CHANCE:
            dice = Random(f"{self.seed} {self.restarts} {len(self._history)}")
            roll, _ = drawn(game.chances(state), dice)
            self.play(roll)
        elif type(rival) is Computer:  # a subclass may have its own `choose`
            with quietly():
                run = rival.think(game, state)
            self.play(run.move, run, rival)
        else:
            with quietly():
                self._play_rivals(rival.choose(game, state))

    def _play_rivals(self, move: Move) -> None:
        """Make a move that a user's player chose, or say that the refusal is that player's."""
        try:
            self.play(move)
        except (ValueError, TypeError) as error:
            if users_line(error):  # the fault lies in the user's game
                raise
            illegal = say("match.illegal", move=repr(move)[:60])
            raise ValueError(sentences(illegal, str(error))) from None

    def play(
        self, move: Move, run: GameRun | None = None, computer: Computer | None = None
    ) -> None:
        """Make a move for whoever is to move, or refuse it and leave the game as it is."""
        if self.game.is_over(self.state):
            raise ValueError(say("game.over", move=move))
        move = self.view.legal_move(self.state, move)
        after = self.game.result(self.state, move)
        self._history.append(Turn(after, move, run, computer))
        self._side_played = self.side

    def play_written(self, moves: Iterable[Move] | str) -> None:
        """Make the moves of a list or of one text. An error says which of them is wrong."""
        check_list(moves, "moves")
        if isinstance(moves, str):
            split = getattr(self.game, "split", split_moves)
            moves = split(moves)
        for number, move in enumerate(moves, 1):
            try:
                self.play(move)
            except ValueError as error:
                raise ValueError(say("game.move_number", n=number, reason=error)) from None

    @property
    def own_turns(self) -> list[int]:
        """The numbers of the turns that the person has played so far."""
        earlier = enumerate(self._history[:-1])
        return [number for number, turn in earlier if self._is_persons_turn(turn.state)]

    def go_back(self, turn: int) -> None:
        """Keep only the first `turn` moves."""
        del self._history[turn + 1 :]

    def restart(self) -> None:
        self.restarts += 1
        self.go_back(0)

    def _is_persons_turn(self, state: State) -> bool:
        player = self.game.to_move(state)
        if player == CHANCE:
            return False
        if self.side == "both":
            return True
        if self.side == "second" and not has_three_players(self.game):
            return bool(player != self.first)  # a game need not list its players
        return bool(player == self._person(self.side))

    def _person(self, side: str) -> Player:
        """Return the player whom the person plays, if the game says who that is."""
        players = list(getattr(self.game, "players", ()))
        if side == "first":
            return self.first
        if side == "second" and self.first in players:
            second = (players.index(self.first) + 1) % len(players)
            return players[second]
        return None

    def marks(self, picked: tuple[Any, ...] = ()) -> Marks:
        """Return what the board marks."""
        return Marks(
            last=self._last_chosen_move(),
            picked=picked,
            bottom=self._person(self.side),
            recent=self._recent_moves(),
        )

    def _recent_moves(self) -> list[tuple[State, Move]]:
        """Return the players' moves from the person's last one on, each after its state."""
        first = max(self.own_turns, default=0)
        recent = []
        for before, after in pairwise(self._history[first:]):
            if self.game.to_move(before.state) != CHANCE:
                recent.append((before.state, after.move))
        return recent

    def story(self) -> list[tuple[Player, str]]:
        """Tell the recent moves of which there is something to tell, each with its player."""
        lines = []
        for state, move in self._recent_moves():
            words = self.view.story(state, move)
            if words:
                lines.append((self.game.to_move(state), words))
        return lines

    def _last_chosen_move(self) -> tuple[State, Move] | None:
        """Return the latest move that was not one of chance, with the state before it."""
        for number in reversed(range(1, len(self._history))):
            before = self._history[number - 1].state
            if self.game.to_move(before) != CHANCE:
                return before, self._history[number].move
        return None

    def notes(self) -> str:
        """Give the final score, the computer's latest search and the moves, where there are any."""
        lines = []
        if self.game.is_over(self.state):
            lines.append(self.view.score_text(self.state))
        lines.append(self._search_text())
        lines.append(self._moves_text())
        return "\n".join(line for line in lines if line)

    def _moves_text(self) -> str:
        """List the latest moves."""
        names = []
        if len(self.moves) > MOST_LISTED:
            names.append(say("word.ellipsis"))
        latest = self._history[-(MOST_LISTED + 1) :]
        for before, after in pairwise(latest):
            names.append(self.view.move_name(before.state, after.move))
        played = listing(names, most=MOST_LISTED + 1)
        if not played:
            return ""
        return say("board.played", moves=played)

    def status(self) -> str:
        """Say whose turn it is, after any roll or check; or say how the game has ended."""
        game = self.game
        state = self.state
        if game.is_over(state):
            return self._ending_text()
        if game.to_move(state) == CHANCE:
            return say("board.rolling")

        whose_turn = self._turn_text()
        if len(self._history) > 1:
            before, latest = self._history[-2:]
            if game.to_move(before.state) == CHANCE:
                roll = move_text(game, before.state, latest.move)
                return sentences(say("board.rolled", roll=roll), whose_turn)
        if hasattr(game, "in_check") and game.in_check(state):
            return sentences(say("board.check"), whose_turn)
        return whose_turn

    def _turn_text(self) -> str:
        player = player_text(self.game, self.game.to_move(self.state))
        if self.side == "both":
            return say("board.turn", player=player)
        if self._is_persons_turn(self.state):
            return say("board.yours", player=player)
        return say("board.thinking")

    def _ending_text(self) -> str:
        game = self.game
        state = self.state
        if self.moves and has_three_players(game):
            best = max(game.players, key=lambda player: game.utility(state, player))
            if game.utility(state, best) > 0:
                if best == self._person(self._side_played):
                    return say("board.won")
                return say("board.player_won", player=player_text(game, best))

        utility = game.utility(state, self.first)
        if not utility:
            return say("board.draw")
        if not self.moves:
            return say("board.ended")
        winner = "first" if utility > 0 else "second"
        if self._side_played == "both":
            return say(SIDE_WON[winner])
        if winner == self._side_played:
            return say("board.won")
        return say("board.lost")

    def _search_text(self) -> str:
        """Describe the computer's latest search."""
        turn = self.last_searched_turn
        run = turn.run if turn else None
        if run is None or run.value is None:
            return ""
        move = self.view.move_phrase(run.problem.start, run.move)
        if isinstance(run, MonteCarloRun):
            key = "board.played_out" if run.counts_wins else "board.estimated"
            return say(key, move=move, playouts=run.options["playouts"], share=run.share)

        depth = run.options.get("depth") or "∞"
        searched = say("board.thought", move=move, n=depth, nodes=run.stats.generated)
        value = run.value
        if run.plies is not None:  # the search has seen the end of the game
            value = Ending(value, run.plies)
        return sentences(searched, say("board.value", value=value_text(value)))
