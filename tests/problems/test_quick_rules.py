"""The board games' short cuts give what the long way gives, in seeded random games."""

import random
from copy import copy

import pytest

import aisearch as ai
from aisearch.problems.games import gomoku
from aisearch.problems.games import xiangqi_rules as rules


def positions(game, seed, plies):
    chance, state = random.Random(seed), game.start
    for _ in range(plies):
        yield state
        if game.is_over(state):
            return
        state = game.result(state, chance.choice(game.moves(state)))


@pytest.mark.parametrize("seed", range(6))
def test_xiangqi_needs_to_test_only_the_risky_moves(seed):
    for state in positions(ai.Xiangqi(), seed, 200):
        cells, own = state.cells, "KABNRCP" if state.red else "kabnrcp"
        moves = [(at, to) for at in range(90) if cells[at] in own for to in rules.reach(cells, at)]
        legal = [
            (at, to)
            for at, to in moves
            if cells[to] not in own and not rules.in_check(rules.moved(cells, at, to), state.red)
        ]
        assert list(state.legal.values()) == legal
        assert list(state.captures.values()) == [(at, to) for at, to in legal if cells[to] != "."]


EN_PASSANT = "4k3/1P6/8/3pP3/8/8/8/4K3 w - d6 0 2"


@pytest.mark.parametrize("fen", [None, EN_PASSANT])
@pytest.mark.parametrize("seed", range(3))
def test_chess_finds_its_captures_and_its_end_as_python_chess_does(fen, seed):
    for state in positions(ai.Chess(fen), seed, 300):
        board = state.board
        assert state.stuck == (not board.legal_moves)
        legal = state.legal.items()
        captures = [name for name, move in legal if move.promotion or board.is_capture(move)]
        assert list(state.captures) == captures


def test_a_pinned_pawn_is_no_move_in_chess():
    game = ai.Chess("7k/8/8/4b3/2b5/8/1Pb5/K7 w - - 0 1")  # a stalemate
    assert game.is_over(game.start)


def test_gomokus_moves_do_not_depend_on_the_board_that_was_rated_before():
    game = ai.Gomoku(9)
    states = [state for seed in range(3) for state in positions(game, seed, 50)]
    random.Random(0).shuffle(states)
    for state in states:
        assert game.promising(state) == ai.Gomoku(9).promising(state)


def test_an_interrupt_leaves_gomoku_no_wrong_rating(monkeypatch):
    game = ai.Gomoku(moves="H8 I9 H9 I8 H7")
    expected = game.promising(game.start)
    real, calls = gomoku.rate_line, iter(range(3))
    with monkeypatch.context() as patch:
        patch.setattr(gomoku, "rate_line", lambda *line: (next(calls), real(*line))[1])
        with pytest.raises(StopIteration):
            copy(game).promising(ai.Gomoku().start)  # a player in a match gets a copy
    assert game.promising(game.start) == expected


class Forgetful(ai.Go):
    """It keeps no liberty from one stone to the next, so it searches every group."""

    def _place(self, cells, liberty, cell, me):
        return super()._place(cells, list(range(len(cells))), cell, me)

    def _utilities(self, cells):
        return cells


class Remembering(Forgetful):
    _place = ai.Go._place


@pytest.mark.parametrize("size", [4, 9])
def test_a_remembered_liberty_changes_no_playout_of_go(size):
    start = ai.Go(size).start
    for seed in range(100):
        ends = [kind(size).playout(start, random.Random(seed)) for kind in (Forgetful, Remembering)]
        assert ends[0] == ends[1]
