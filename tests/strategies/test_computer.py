import random
from functools import cache

import pytest

import aisearch as ai

SIZE = 15


@pytest.mark.parametrize("me", "XO")
def test_tic_tac_toe_never_loses(me):
    game = ai.TicTacToe()

    @cache
    def worst(state):
        if game.is_over(state):
            return game.utility(state, me)
        moves = [ai.Computer().think(game, state).move] if state.turn == me else game.moves(state)
        return min(worst(game.result(state, move)) for move in moves)

    assert worst(game.start) == 0


def threats(pattern):
    """The pattern along a random line, with O to move. `*` marks the right answers."""
    chance = random.Random(pattern)
    for _ in range(12):
        dx, dy = chance.choice([(1, 0), (0, 1), (1, 1), (-1, 1)])
        x, y = chance.randint(6, 8), chance.randint(1, 8)
        line = {(y + n * dy) * SIZE + x + n * dx: sign for n, sign in enumerate(pattern)}
        spare = [c for c in range(SIZE**2) if c not in line and c % 4 == 0 == c // SIZE % 3]
        extra = "X" * (4 - pattern.count("X") + 1) + "O" * (4 - pattern.count("O"))
        cells = dict(zip(chance.sample(spare, len(extra)), extra, strict=True)) | line
        game = ai.Gomoku(board="".join(cells.get(c, ".") for c in range(SIZE**2)).replace("*", "."))
        yield game, [game.move_at(cell) for cell, sign in line.items() if sign == "*"]


@pytest.mark.parametrize("computer", [ai.Computer(1), ai.Computer(2), ai.Computer(max_nodes=600)])
@pytest.mark.parametrize(
    "pattern",
    ["XOOOO*", "OO*OO", "OXXXX*", "XX*XX", "X*XXX", ".*XXX*.", "*X*XX*", "O*XXX**"],
)
def test_gomoku_wins_blocks_a_four_and_answers_an_open_three(computer, pattern):
    for game, answers in threats(pattern):
        assert computer.think(game).move in answers


def test_a_win_comes_before_a_block():
    game = ai.Gomoku(moves="A1 H8 A2 I8 A3 J8 O15 K8 A4")
    assert ai.Computer().think(game).move in ("G8", "L8")


def test_it_deepens_within_its_nodes():
    game = ai.Gomoku(moves="H8 I9 I7")
    small, large = (ai.Computer(max_nodes=n).think(game) for n in (200, 3000))
    assert small.options["depth"] < large.options["depth"]
    assert large.stats.generated < 3000
    assert ai.Computer(max_nodes=1).think(game).move in game.moves(game.start)


def test_a_match_is_seeded_fair_and_leaves_the_global_generator_alone():
    def helpful(state, player):
        return -game.evaluate(state, player)

    game, before = ai.ConnectFour(), random.getstate()
    poor = ai.match(game, helpful, games=8, seed=1)
    assert poor.losses >= 7
    assert (
        poor == ai.match(game, helpful, games=8, seed=1) != ai.match(game, helpful, games=8, seed=2)
    )
    even = ai.match(game, game.evaluate, games=8)
    assert even.wins == even.losses > 0
    assert random.getstate() == before


def test_bad_players():
    with pytest.raises(TypeError, match="must be a function"):
        ai.match(ai.TicTacToe(), "greedy")
    with pytest.raises(ValueError, match="depth"):
        ai.Computer(depth=0)


def test_a_tree_is_searched_to_its_leaves():
    assert ai.Computer().think(ai.GameTree([[1, 2], [3, 4]])).value == 3


def test_at_gomoku_too_an_evaluation_must_earn_its_wins():
    assert ai.match(ai.Gomoku(), lambda state, player: 0, games=6).losses >= 5
