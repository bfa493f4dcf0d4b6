import random

import numpy as np
import pytest

import aisearch as ai


def lines_of(game, cells):
    """Found afresh from the coordinates."""
    for y in range(game.height):
        for x in range(game.width):
            for dx, dy in (1, 0), (0, 1), (1, 1), (-1, 1):
                spots = [(x + n * dx, y + n * dy) for n in range(game.k)]
                if all(0 <= a < game.width and 0 <= b < game.height for a, b in spots):
                    yield "".join(cells[b * game.width + a] for a, b in spots)


@pytest.mark.parametrize("game", [ai.TicTacToe(), ai.ConnectFour(), ai.Gomoku(7)], ids=type)
def test_wins_and_evaluations_are_those_of_the_whole_board(game):
    chance = random.Random(0)
    for _ in range(25):
        state = game.start
        while not game.is_over(state):
            state = game.result(state, chance.choice(game.moves(state)))
            lines = list(lines_of(game, state.cells))
            assert sorted(game.lines(state)) == sorted(lines)
            assert game.utility(state, "O") == ("O" * game.k in lines) - ("X" * game.k in lines)
            mine, yours = (
                sum(game.weights[s.count(a)] for s in lines if b not in s) for a, b in ("OX", "XO")
            )
            assert game.evaluate(state, "O") == mine - yours
        assert game.moves(state) == []


def test_a_position_can_be_given_as_people_write_it():
    boards = "X.. .O. ...", "x__/_o_/___", "X - -\n- O -\n- - -", ["X..", ".O.", "..."]
    games = [ai.TicTacToe(board=b) for b in boards] + [
        ai.TicTacToe(m) for m in ("15", "1, ５", [1, 5])
    ]
    assert {game.start for game in games} == {games[0].start}
    assert ai.Gomoku(moves="h8i9").start == ai.Gomoku(moves=["H8", "I9"]).start
    assert len(ai.Gomoku().moves(ai.Gomoku().start)) == 225


def test_six_in_a_row_win_at_gomoku():
    game = ai.Gomoku(moves="A1 A9 B1 C9 C1 E9 E1 G9 F1 I9 D1")
    assert game.start.winner == "X"


def test_a_trees_leaves_can_be_changed():
    tree = ai.GameTree([[1, [2, 3]], 4])
    assert tree.with_leaves([5, 6, 7, 8]).nested() == [[5, [6, 7]], 8]
    assert ai.GameTree(np.array([[1, 2], [3, 4]])).nested() == [[1, 2], [3, 4]]


def endless():
    tree = [1]
    tree.append(tree)
    return tree


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ai.GameTree([[1], []]), r"tree\[1\] is an empty branch"),
        (lambda: ai.GameTree([[1, "2"]]), r"tree\[0\]\[1\] is '2'. A leaf must be a number"),
        (lambda: ai.GameTree([None]), "must be a number"),
        (lambda: ai.GameTree([True]), "must be a number"),
        (lambda: ai.GameTree([float("nan")]), "must be a number"),
        (lambda: ai.GameTree(endless()), "500 levels"),
        (lambda: ai.GameTree([1, 2]).with_leaves([1]), "has 2 leaves"),
        (lambda: ai.GameTree([1, 2]).result("A", -1), "legal moves are: 0, 1"),
        (lambda: ai.Grundy(4).result((4,), (2, 2)), "not a legal move"),
        (lambda: ai.Grundy(0), "coins must be"),
        (lambda: ai.TicTacToe("55"), "5 is taken"),
        (lambda: ai.TicTacToe("0"), "1 to 9"),
        (lambda: ai.TicTacToe("142536"), "game is over"),
        (lambda: ai.TicTacToe(board="XX. ... ..."), "cannot come about"),
        (lambda: ai.TicTacToe(board="XXX OO. O.."), "cannot come about"),
        (lambda: ai.TicTacToe(board="X.."), "3 rows of 3"),
        (lambda: ai.ConnectFour("4444444"), "Column 4 is full"),
        (lambda: ai.ConnectFour("48"), "8 is not a column"),
        (lambda: ai.ConnectFour("4x"), "'X' is not a column"),
        (lambda: ai.ConnectFour(4453), "Write the moves"),
        (lambda: ai.ConnectFour(board="X" + "." * 41), "nothing under it"),
        (lambda: ai.Gomoku(moves="H16"), "A1 to O15"),
        (lambda: ai.Gomoku(4), "from 5 to 26"),
    ],
)
def test_bad_input_says_what_is_wrong(make, words):
    with pytest.raises((ValueError, TypeError), match=words):
        make()


def test_tuples_that_could_be_leaves_or_branches_are_refused():
    with pytest.raises(ValueError, match=r"write it as a list: \[1, 2, 6\]"):
        ai.GameTree([[(1, 2, 6), (4, 2, 3)]])
    for clear in ((1, 2), (4, 3)), [(1, 2), (4, 3, 5)], [(1, 2), [4, 3]], ([1, 2], [4, 3]):
        assert ai.solve(ai.GameTree(clear), ai.minimax).value == 3
