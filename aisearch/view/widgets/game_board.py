"""A board on which a person plays a game against the search, or goes through a finished game."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from aisearch.core.arguments import check_choice
from aisearch.core.families import check_problem
from aisearch.core.games.game import CHANCE, Evaluation, Game, Move, player_text
from aisearch.core.games.run import GameRun
from aisearch.core.games.tree import MOST_PLIES
from aisearch.core.messages import say, sentences
from aisearch.core.progress import quietly
from aisearch.core.solve import solve
from aisearch.core.tracing.crashes import users_line
from aisearch.strategies.blind import breadth_first
from aisearch.strategies.computer import Computer, checked_player
from aisearch.view.problems.boards.base import Pick
from aisearch.view.python_code import CodeWriter, argument_sources
from aisearch.view.scene.scene import Item, bounds_around
from aisearch.view.scene.shapes import Shape, box
from aisearch.view.widgets.base import Box, CodeBox, EntryField, Message, chosen
from aisearch.view.widgets.game_menus import side_menu, strength_menu
from aisearch.view.widgets.game_panel import BoardPanel, error_text
from aisearch.view.widgets.game_session import SIDES, GameSession
from aisearch.view.widgets.player import Player, play

MOST_BUTTONS = 200
GO_ON = "go-on"  # the key of the whole board, while the computer has been stopped


def board(
    game: Game,
    side: str = "first",
    depth: int | None = None,
    evaluate: Evaluation | None = None,
    *,
    rival: Any = None,
    moves: Iterable[Move] | str = (),
    seed: int | str = 0,
) -> "GameBoard":
    """Open a board on which you play a game against the computer.

    Args:
        game: The game to play.
        side: You move "first" or "second". With "both", people play every side.
        depth: How many plies the computer looks ahead. None is as far as its nodes reach.
        evaluate: The computer's evaluation function. None is the game's own.
        rival: A player in the computer's place: any object with `choose(game, state)`.
        moves: The game resumes after these moves.
        seed: It decides the rolls of a die.

    Returns:
        The board, with `move(move)`, `undo()`, `state`, `moves` and `run`. A notebook shows it.

    Examples:
        >>> import aisearch as ai
        >>> board = ai.board(ai.TicTacToe())
        >>> board.move(1)
        >>> board.moves
        [1, 5]
    """
    check_problem(game, "game")
    check_choice(side, "side", SIDES)
    if rival is not None and (depth is not None or evaluate is not None):
        raise TypeError(say("board.rival_or_depth"))
    session = GameSession(game, side, seed)
    session.play_written(moves)

    # The board shows the code that opens it again, with the arguments as the caller wrote them.
    options = {"evaluate": evaluate, "rival": rival, "seed": seed or None}
    caller = sys._getframe(1)
    writer = CodeWriter(game, argument_sources(caller, game, game=game, **options))
    given = {name: value for name, value in options.items() if value is not None}
    call = partial(board, game, **given)

    if rival is None:
        rival = Computer(depth, evaluate=evaluate)
    return GameBoard(session, checked_player(rival), call, writer)


def replay(game: Game, moves: list[Move], caption: str) -> BoardPanel:
    """Show a game that has been played, with a slider that goes through its moves."""
    session = GameSession(game, "both")
    panel = BoardPanel(session)
    heading = Message()
    heading.tell(caption)
    slider = widgets.IntSlider(
        value=len(moves), min=0, max=len(moves), description=say("board.move_number")
    )

    def show(_change: object = None) -> None:
        session.go_back(slider.value)
        for move in moves[len(session.moves) : slider.value]:
            session.play(move)
        panel.show()
        panel.update_copies()

    def step(by: int) -> None:
        slider.value += by

    back = panel.button("◀", partial(step, -1))
    forward = panel.button("▶", partial(step, 1))
    panel.slider = slider
    panel.lay_out([heading, form_row([back, forward, slider]), panel.story])
    slider.observe(show, "value")
    show()
    return panel


def form_row(controls: list[Any]) -> Any:
    return Box(controls).add_class("ais-form")


class GameBoard(BoardPanel):
    """The board on which one plays. `run` is the computer's latest search, and `code` resumes."""

    def __init__(
        self, session: GameSession, rival: Any, call: partial[Any], writer: CodeWriter
    ) -> None:
        super().__init__(session)
        self._rival = rival
        self._call = call
        self._writer = writer
        self._positions_shown = 0  # is part of each key, so that a click on an old one is not taken
        self._targets: dict[str, Move | Pick] = {}  # by the key that a click gives
        self._players: list[Player] = []  # the one that shows a search, if it is open
        self._failure: Exception | None = None  # why the rival, which is to move, could not

        self.side = side_menu(session.side)
        self._setting, self.strength = strength_menu(session.game, rival)
        self.tree = widgets.ToggleButton(description=say("board.tree"))
        self.levels = widgets.Dropdown(options=[1, 2, 3], description=say("board.levels"))
        self.hops = widgets.ToggleButton(description=say("board.hops"))
        self.typed = EntryField(say("board.typed"), partial(self._safely, self._typed))
        self.prompt = Message()
        self.choices = form_row([])
        self._asking = form_row([self.prompt, self.choices]).add_class("ais-asking")
        self._asking.layout.display = "none"
        self.stand_in = self.button(say("board.stand_in"), partial(self._reply, Computer()))
        self._failure_box = self._failure_controls()
        self._code_box = CodeBox(self.script, say("code.resume"))
        self._undo = self.button(say("board.undo"), self.undo)
        self.lay_out([*self._control_rows(), self._code_box])

        self.side.observe(lambda _: self._safely(self._reply), "value")
        for control in self.tree, self.levels, self.hops:
            control.observe(lambda _: self._safely(self._show_search), "value")
        self._reply()

    def _failure_controls(self) -> Any:
        """Arrange the report of a rival's error, and the ways to go on after it."""
        advice = Message()
        advice.tell(say("board.ways_on"))
        again = self.button(say("board.try_again"), self._reply)
        return Box([self.report, advice, form_row([self.stand_in, again])])

    def _control_rows(self) -> list[Any]:
        """Arrange those controls that suit this game and this rival."""
        menus = [self.side]
        buttons = [self._undo, self.button(say("board.restart"), self.restart)]
        if self._setting:  # the rival is our own computer
            menus.append(self.strength)
            buttons.append(self.tree)
        if self._setting == "depth":
            buttons.append(self.levels)
        # The story varies in length. The buttons stand above it, so that they keep their places.
        rows = [self._failure_box, self._asking, form_row(buttons), self.story, form_row(menus)]
        if self._view.takes_typed_moves:
            rows.append(form_row([self.typed, self.hops]))
        return rows

    @property
    def run(self) -> GameRun | None:
        turn = self._session.last_searched_turn
        return turn.run if turn else None

    @property
    def code(self) -> str:
        """The Python that opens this board again, after the moves so far."""
        moves: Any = self.moves
        if self._view.takes_typed_moves:
            moves = " ".join(map(str, moves))
        given = {"side": self._session.own_side, "moves": moves}
        # `board` does not take a depth together with a rival.
        if self._setting == "depth" and "rival" not in self._call.keywords:
            depth = chosen(self.strength)
            if depth:
                given["depth"] = depth
        return self._writer.call(partial(self._call, **given))

    def move(self, move: Move) -> None:
        """Make your move. The computer then replies, and any error of its own is raised here."""
        self._play(move)
        if self._failure:
            raise self._failure

    def _play(self, move: Move) -> None:
        if self._failure:  # the person moves in the place of the rival that could not
            self._session.play(move)
        else:
            self._session.move(move)
        self._reply()

    def undo(self) -> None:
        """Take back your last move, and the computer's reply."""
        turns = self._session.own_turns
        if turns:
            self._session.go_back(turns[-1])
        self._reply()

    def restart(self) -> None:
        self._session.restart()
        self._reply()

    def _reply(self, stand_in: Computer | None = None) -> None:
        """Let the rival and the die move, until it is the person's turn or the game is over."""
        self._session.side = self.side.value
        self._picked = ()
        self._failure = None
        rival = self._rival
        if self._setting:
            rival = replace(rival, **{self._setting: chosen(self.strength)})
        try:
            for _ in range(MOST_PLIES):
                if self._failure or not self._session.waits_for(person=False):
                    break
                self._show_position()
                self._reply_once(stand_in or rival)
                stand_in = None  # it makes only one move
        finally:  # the person's move is kept, even if the rival is interrupted
            self._show_position()
            if self._session.waits_for(person=False) and not self._failure:
                self._show_stopped()
            self._code_box.show(self.code)
            self.update_copies()
        self._show_search()

    def _reply_once(self, rival: Any) -> None:
        """Make one roll or one move of the rival. If the rival fails, keep its error."""
        is_roll = self.game.to_move(self.state) == CHANCE
        try:
            self._session.reply(rival)
        except Exception as error:
            if is_roll:  # the fault is the game's, and nobody can move in its place
                raise
            self._failure = error

    def _show_position(self) -> None:
        self._positions_shown += 1
        self._show_choices()

    def _show_stopped(self) -> None:
        """Say that the computer has not moved. A click on the board or a button lets it go on."""
        left, top, width, height = bounds_around(self.layers(), margin=0)
        whole_board = box("target", left + width / 2, top + height / 2, width, height)
        self.show([Item([whole_board], key=GO_ON)])
        self._ask("", [self.button(say("board.go_on"), self._reply)])
        self.message.tell(say("board.stopped"))

    def _show_choices(self) -> None:
        """Show the board, with what the person can click and choose."""
        marks = self._session.marks(self._picked)
        if self._failure or self._session.waits_for(person=True):
            self._show_targets(self._view.click_targets(self.state, marks))
            moves = self._view.button_moves(self.state, marks)
            buttons = [self._move_button(move) for move in moves[:MOST_BUTTONS]]
            self._ask(self._view.prompt(self.state, marks), buttons)
        else:
            self._show_targets([])
            self._ask("", [])
        self._show_failure()
        self._undo.disabled = not self._session.own_turns
        self.tree.disabled = not self.run
        has_hops = self._view.path_problem(self.state, marks)
        self.hops.layout.display = None if has_hops else "none"

    def _show_failure(self) -> None:
        """Say why the rival could not move, and how the game can go on; or hide all that."""
        if not self._failure:
            self.report.tell("")
            self._failure_box.layout.display = "none"
            return
        player = player_text(self.game, self.game.to_move(self.state))
        self.message.tell(say("board.failed", player=player), "alert")
        reason = error_text(self._failure)
        if users_line(self._failure):
            reason = sentences(say("match.raised"), reason)
        self.report.tell(reason, "alert")
        self._failure_box.layout.display = None

    def _show_targets(self, targets: list[tuple[Shape, Move | Pick]]) -> None:
        """Show the board with these places to click, and remember what each click means."""
        self._targets = {}
        items = []
        for number, (shape, meaning) in enumerate(targets):
            key = f"{self._positions_shown}:{number}"
            self._targets[key] = meaning
            items.append(Item([shape], key=key))
        self.show(items)

    def _ask(self, prompt: str, buttons: list[Any]) -> None:
        """Show these buttons, after the words that explain them."""
        if prompt or buttons:  # from now on the row keeps its room, and nothing jumps at each move
            self._asking.layout.display = None
        self.prompt.tell(prompt)
        old_buttons = self.choices.children
        self.choices.children = buttons
        Box(old_buttons).close()  # which closes them all

    def _show_search(self) -> None:
        """Open the player for the picked peg's hops, or for the computer's latest search."""
        old_players = self._players
        self._players = []
        player = self._hops_player() or self._tree_player()
        if player:
            self._players.append(player)
            self.add_class("ais-with-tree")
        else:
            self.remove_class("ais-with-tree")
        self.set_parts([self._board_and_controls, *self._players])
        Box(old_players).close()

    def _hops_player(self) -> Player | None:
        """Make the player for the picked peg's hops, if there are some and they are asked for."""
        hops = self._view.path_problem(self.state, self._session.marks(self._picked))
        if not hops or not self.hops.value:
            return None
        return play(solve(hops, breadth_first), algorithm="folded")

    def _tree_player(self) -> Player | None:
        """Make the player for the computer's latest search, if there is one and it is asked for."""
        turn = self._session.last_searched_turn
        if not (self.tree.value and turn and turn.run and turn.computer):
            return None
        run: Any = turn.run
        if self.levels.value > 1:  # the same search again, recorded further down
            with quietly():
                run = turn.computer.think(self.game, run.problem.start, self.levels.value)
        player = play(run, algorithm="folded", show="tree")
        # A scene has a notice if it holds only the beginning of the run.
        is_cut_short = player.animation.scenes[0].notice
        player.step = 0 if is_cut_short else player.last_step
        return player

    def _clicked(self, key: str) -> None:
        if key == GO_ON:
            self._safely(self._reply)
            return
        if key not in self._targets:  # the click was on an old position
            return
        meaning = self._targets[key]
        if isinstance(meaning, Pick):
            self._picked = meaning.points
            self._show_choices()
            if self.hops.value:
                self._show_search()
        else:
            self._safely(self._play, meaning)

    def _typed(self, words: str) -> None:
        moves = self.game.split(words)
        if len(moves) == 1:
            self._play(moves[0])
        elif moves:  # the game reads them as one move with spaces, or says what is wrong
            self._play(words)

    def _move_button(self, move: Move) -> Any:
        label = self._view.button_text(self.state, move)
        return self.button(label, lambda: self._play(move))

    def saved_html(self) -> str:
        return super().saved_html() + self._code_box.saved_html()
