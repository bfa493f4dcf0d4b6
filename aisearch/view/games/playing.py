"""A board on which a person plays a game against the search."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from aisearch.core.games.game import (
    Ending,
    Evaluation,
    Game,
    Move,
    move_text,
    player_text,
    value_text,
)
from aisearch.core.games.run import GameRun
from aisearch.core.games.tree import MOST_PLIES, listed_moves
from aisearch.core.messages import listing, say, sentences
from aisearch.core.problem import State
from aisearch.core.progress import quietly
from aisearch.core.solve import solve
from aisearch.problems.in_a_row import InARow
from aisearch.strategies.computer import Computer
from aisearch.strategies.games import alpha_beta
from aisearch.view import parts
from aisearch.view.board import Board
from aisearch.view.games.sketches import large
from aisearch.view.page import pictured
from aisearch.view.pictures import picture
from aisearch.view.player import Message, Panel, play
from aisearch.view.scene import Item

SIDES = "first", "second", "both"
DEPTHS = 1, 2, 4, None
MOST_BUTTONS = 200


def board(
    game: Game, side: str = "first", depth: int | None = None, evaluate: Evaluation | None = None
) -> "GameBoard":
    """Play against the computer, which looks `depth` moves ahead, or as far as it has nodes for.

    Your `side` moves "first" or "second"; with "both", two people play.
    """
    GameRun.check(game)
    if side not in SIDES:
        raise ValueError(say("error.choice", name="side", given=side, known=SIDES))
    return GameBoard(game, side, Computer(depth, evaluate=evaluate))


class GameBoard(Panel):
    """`state` is the position, `moves` what was played, and `run` the computer's latest search."""

    children: Any

    def __init__(self, game: Any, side: str, computer: Computer) -> None:
        self.game, self._computer = game, computer
        self._history: list[tuple[State, Move, GameRun | None]] = [(game.start, None, None)]
        self._showing = 0  # counts the pictures, so that a click on an old one is not taken
        self.side = widgets.Dropdown(
            options=[(say(f"board.{name}"), name) for name in SIDES],
            value=side,
            description=say("board.side"),
        )
        depths = dict.fromkeys([computer.depth] * (computer.depth not in DEPTHS) + [*DEPTHS])
        strengths = [(say("board.depth" if n else "board.strongest", n=n), n) for n in depths]
        self.strength = widgets.Dropdown(
            options=strengths,
            index=[*depths].index(computer.depth),
            description=say("board.strength"),
        )
        self.tree = widgets.ToggleButton(description=say("board.tree"))
        self.levels = widgets.Dropdown(options=[1, 2, 3], description=say("board.levels"))
        self.typed = widgets.Text(description=say("board.typed"), continuous_update=False)
        self.picture, self.message, self.notes = Board(self._clicked), Message(), Message()
        self.choices = Panel().add_class("ais-form")
        self._undo = self._button(say("board.undo"), self.undo)
        buttons = Panel(
            [self._undo, self._button(say("board.restart"), self.restart), self.tree, self.levels]
        )
        settings = Panel([self.side, self.strength]).add_class("ais-form")
        moving = self.typed if isinstance(game, InARow) else self.choices
        beside = Panel([self.message, settings, buttons.add_class("ais-form"), moving, self.notes])
        self._desk = Panel([self.picture, beside.add_class("ais-choices")]).add_class("ais-desk")
        super().__init__([self._desk])
        self.add_class("ais-explorer").add_class("ais-game")
        self.picture.add_class("ais-large" if isinstance(game, InARow) else "ais-small")
        self.side.observe(lambda _: self._safely(self._reply), "value")
        for control in self.tree, self.levels:
            control.observe(lambda _: self._safely(self._show_tree), "value")
        self.typed.observe(lambda change: self._safely(self._typed, change.new), "value")
        self._reply()

    @property
    def state(self) -> State:
        return self._history[-1][0]

    @property
    def moves(self) -> list[Move]:
        return [move for _, move, _ in self._history[1:]]

    @property
    def run(self) -> GameRun | None:
        return next((run for _, _, run in reversed(self._history) if run), None)

    def move(self, move: Move) -> None:
        """Make your move. The computer then replies."""
        game, state = self.game, self.state
        if game.is_over(state):
            raise ValueError(say("game.over", move=move))
        if self._mine(state):
            if isinstance(game, InARow):
                move = game.move_at(game.cell_of(state, move))  # as it is usually written
            elif move not in (legal := listed_moves(game.moves(state), state)):
                raise ValueError(say("game.illegal", move=move, known=listing(legal)))
            self._history.append((game.result(state, move), move, None))
        self._reply()

    def undo(self) -> None:
        """Take back your last move, and the computer's reply."""
        turns = [n for n, (state, _, _) in enumerate(self._history[:-1]) if self._mine(state)]
        del self._history[max(turns, default=len(self._history)) + 1 :]
        self._reply()

    def restart(self) -> None:
        del self._history[1:]
        self._reply()

    def _mine(self, state: State) -> bool:
        opens = self.game.to_move(state) == self.game.to_move(self.game.start)
        return self.side.value in ("both", "first" if opens else "second")

    def _reply(self) -> None:
        computer = replace(self._computer, depth=self.strength.value)
        for _ in range(MOST_PLIES):
            if self.game.is_over(self.state) or self._mine(self.state):
                break
            self._show()
            run = computer.think(self.game, self.state)
            self._history.append((self.game.result(self.state, run.move), run.move, run))
        self._show()
        self._show_tree()

    def _show(self) -> None:
        game, state = self.game, self.state
        waits = self._mine(state) and not game.is_over(state)
        self._showing += 1
        if isinstance(game, InARow):
            self.picture.show(large(game, state, f"{self._showing}:" * waits))
        else:
            drawn = picture(game, state)
            shapes = [*parts.frame(drawn, False)[1:], *drawn.shapes]
            self.picture.show([Item([shape.scaled(2.5, 2.5) for shape in shapes], [(0, "unseen")])])
            moves, old = (
                listed_moves(game.moves(state), state) if waits else [],
                self.choices.children,
            )
            self.choices.children = [self._choice(move) for move in moves[:MOST_BUTTONS]]
            Panel(old).close()
        self._undo.disabled = not any(self._mine(before) for before, _, _ in self._history[:-1])
        self.tree.disabled = not self.run
        self.message.tell(self._status())
        played = listing((self._named(n) for n in range(len(self.moves))), most=40)
        self.notes.tell(
            "\n".join(
                filter(None, [self._thought(), say("board.played", moves=played) * bool(played)])
            )
        )

    def _named(self, n: int) -> str:
        state, move = self._history[n][0], self._history[n + 1][1]
        return str(move) if isinstance(self.game, InARow) else move_text(self.game, state, move)

    def _status(self) -> str:
        game, state, both = self.game, self.state, self.side.value == "both"
        if not game.is_over(state):
            key = "turn" if both else "yours" if self._mine(state) else "thinking"
            return say(f"board.{key}", player=player_text(game, game.to_move(state)))
        utility = game.utility(state, game.to_move(game.start))
        if not utility or not self.moves:
            return say("board.draw" if not utility else "board.ended")
        winner = "first" if utility > 0 else "second"
        return say(
            f"board.{winner}_won"
            if both
            else "board.won"
            if winner == self.side.value
            else "board.lost"
        )

    def _thought(self) -> str:
        if not (run := self.run) or run.value is None:
            return ""
        move = move_text(self.game, run.problem.start, run.move)
        told = say(
            "board.thought", move=move, n=run.options["depth"] or "∞", nodes=run.stats.generated
        )
        if run.plies is None:
            return sentences(told, say("board.value", value=value_text(run.value)))
        return sentences(told, say("board.value", value=value_text(Ending(run.value, run.plies))))

    def _show_tree(self) -> None:
        old, run = self.children[1:], self.run if self.tree.value else None
        if run and self.levels.value > 1:  # the same search again, recorded further down
            with quietly():
                run = solve(run.problem, alpha_beta, **run.options | {"fold": self.levels.value})
        (self.add_class if run else self.remove_class)("ais-with-tree")
        players = [play(run, algorithm="folded")] if run else []
        for player in players:
            player.step = 0 if player.film.scenes[0].notice else player.last_step
        self.children = [self._desk, *players]
        Panel(old).close()

    def _clicked(self, key: str) -> None:
        showing, _, cell = key.partition(":")
        if showing == str(self._showing):
            self._safely(self.move, self.game.move_at(int(cell)))

    def _typed(self, words: str) -> None:
        self.typed.value = ""
        if moves := self.game.split(words):
            self.move(moves[0] if len(moves) == 1 else words)

    def _choice(self, move: Move) -> Any:
        return self._button(move_text(self.game, self.state, move), lambda: self.move(move))

    def _button(self, words: str, action: Callable[[], object]) -> Any:
        button = widgets.Button(description=words)
        button.on_click(lambda _: self._safely(action))
        return button

    def _safely(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except Exception as error:  # raised from a callback, it would show only in the log console
            self.message.tell(str(error), "alert")

    def layers(self) -> list[list[Item]]:
        return [self.picture.items]

    def exported(self) -> str:
        return pictured(self.layers(), self.notes.words)

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.message.words, self.notes.words]))
