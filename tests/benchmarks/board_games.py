"""The computer's strength and speed at the board games. The mates need the folder AISEARCH_DATA."""

import csv
import os
import random
import time
from functools import cache, partial
from pathlib import Path
from statistics import median

from measure import against

import aisearch as ai


class Timed:
    def __init__(self, player):
        self.player, self.seconds = player, []

    def choose(self, game, state):
        began = time.process_time()
        move = self.player.choose(game, state)
        self.seconds.append(time.process_time() - began)
        return move

    def rows(self, name, target):
        yield against(f"{name}: the median reply", median(self.seconds), target, " s")
        yield "- the longest", f"{max(self.seconds):.2f} s"


def random_move(game, state, chance):
    return chance.choice(game.moves(state))


def best_capture(game, state, chance):
    return (game.captures(state) or [random_move(game, state, chance)])[0]


@cache
def best_moves(game, state):
    values = ai.Computer(strategy=ai.minimax, max_nodes=10**7).think(game, state).values
    return [move for move in values if values[move] == max(values.values())]


def perfect_move(game, state, chance):
    return chance.choice(best_moves(game, state))


def played(game, player, rival, seed):
    """Return the player's utility and its number of moves."""
    chance, state, moves = random.Random(seed), game.start, 0
    me = game.players[seed % len(game.players)]
    while not game.is_over(state) and moves < 1000:
        if game.to_move(state) == ai.CHANCE:
            move = random_move(game, state, chance)
        elif game.to_move(state) == me:
            move, moves = player.choose(game, state), moves + 1
        else:
            move = rival(game, state, chance)
        state = game.result(state, move)
    return game.utility(state, me), moves


def results(game, player, rival, games):
    utilities = [played(game, player, rival, seed)[0] for seed in range(games)]
    return "won {}, drawn {}, lost {}".format(*(utilities.count(n) for n in (1, 0, -1)))


def mates():
    path = Path(os.environ.get("AISEARCH_DATA", ""), "xiangqi_mates.csv")
    rows = (
        list(csv.DictReader(path.read_text(encoding="utf-8").splitlines())) if path.exists() else []
    )
    for moves in sorted({int(row["mate_in"]) for row in rows}):
        fens = [row["fen"] for row in rows if int(row["mate_in"]) == moves]
        runs = [ai.Computer().think(ai.Xiangqi(fen)) for fen in fens]
        found = sum(run.value == 1 and run.plies == 2 * moves - 1 for run in runs)
        yield f"Xiangqi: mates in {moves}", f"{found} of {len(runs)}"


def playout_rates():
    import numpy
    import pyspiel
    from open_spiel.python.algorithms import mcts

    for game, name, count in (
        (ai.TicTacToe(), "tic_tac_toe", 2000),
        (ai.ConnectFour(), "connect_four", 2000),
        (ai.Go(), "go(board_size=9)", 1000),
    ):
        theirs, rates = pyspiel.load_game(name), []
        for seed in range(5):
            rollouts = mcts.RandomRolloutEvaluator(1, numpy.random.RandomState(seed))
            bot, began = (
                mcts.MCTSBot(theirs, 1.4, count, rollouts, solve=False),
                time.process_time(),
            )
            bot.mcts_search(theirs.new_initial_state())
            middle = time.process_time()
            ai.solve(game, ai.monte_carlo, playouts=count, seed=seed)
            rates.append((count / (time.process_time() - middle), count / (middle - began)))
        told = "{:,.0f}; OpenSpiel {:,.0f}".format(*map(median, zip(*rates, strict=True)))
        yield f"Playouts a second: {type(game).__name__}", told


class Playouts:
    def __init__(self):
        self.searches = 0

    def choose(self, game, state):
        self.searches += 1
        strategy = partial(ai.monte_carlo, playouts=2000, seed=self.searches)
        return ai.Computer(strategy=strategy).choose(game, state)


def computer_move(game, state, chance):
    early = sum(a != b for a, b in zip(state.cells, game.start.cells, strict=True)) < 6
    return random_move(game, state, chance) if early else ai.Computer().choose(game, state)


def rows():
    began = time.process_time()
    ai.perft(ai.Xiangqi(), 3)
    yield "Xiangqi: perft(3)", f"{time.process_time() - began:.2f} s"
    yield from mates()
    timed = Timed(ai.Computer())
    yield "Xiangqi against the best capture", results(ai.Xiangqi(), timed, best_capture, 20)
    yield from timed.rows("Xiangqi", 0.5)
    timed = Timed(ai.Computer())
    yield "Chess against the best capture", results(ai.Chess(), timed, best_capture, 10)
    yield from timed.rows("Chess", 0.5)
    yield from playout_rates()
    yield "Tic-tac-toe against perfect play", results(ai.TicTacToe(), Playouts(), perfect_move, 100)
    timed = Timed(ai.Computer())
    yield "Go against random moves", results(ai.Go(), timed, random_move, 10)
    yield from timed.rows("Go", 1)
    for players in 2, 3, 4, 6:
        game, rivals = ai.ChineseCheckers(players), (random_move, computer_move)
        games = [played(game, ai.Computer(), rival, seed) for rival in rivals for seed in range(12)]
        told = f"won {sum(u > 0 for u, _ in games[:12])} of 12 against random moves"
        yield (
            f"Chinese checkers for {players}",
            f"{told}; at most {max(n for _, n in games)} own moves",
        )
    told = results(ai.AeroplaneChess(), ai.Computer(), random_move, 400)
    yield "Aeroplane chess against random choices", told
