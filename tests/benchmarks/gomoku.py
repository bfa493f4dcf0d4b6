"""Gomoku's time a move, and a seeded match against a greedy player."""

import random
import time
from statistics import median

from measure import against

import aisearch as ai

GAMES, OPENING = 20, 3


def greedy(game, state, chance):
    """One ply: the point that is worth most to itself and to its opponent together."""
    other = "O" if state.turn == "X" else "X"

    def worth(move):
        mine, theirs = (
            game.effect(state.cells, game.cell_of(state, move), p) for p in (state.turn, other)
        )
        return mine.wins, theirs.wins, mine.gain + theirs.gain, chance.random()

    return max(game.moves(state), key=worth)


def play(seed, seconds):
    """The computer's utility. It has each colour in turn, after a random opening."""
    game, chance, me = ai.Gomoku(), random.Random(seed), "XO"[seed % 2]
    state = game.start
    for move in chance.sample([f"{x}{y}" for x in "FGHIJ" for y in range(6, 11)], OPENING):
        state = game.result(state, move)
    while not game.is_over(state):
        if state.turn == me:
            began = time.process_time()
            move = ai.Computer().think(game, state).move
            seconds.append(time.process_time() - began)
        else:
            move = greedy(game, state, chance)
        state = game.result(state, move)
    return game.utility(state, me)


def rows():
    seconds = []
    results = [play(seed, seconds) for seed in range(GAMES)]
    yield "Won, drawn, lost", ", ".join(str(results.count(n)) for n in (1, 0, -1))
    searched = [each for each in seconds if each > 0.1]
    yield "Moves that took over 0.1 s", f"{len(searched)} of {len(seconds)}"
    yield against("Their median", median(searched), 0.5, " s")
    yield "The longest", f"{max(searched):.2f} s"
