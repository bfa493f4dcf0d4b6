"""The rules of the five larger board games, against published counts and other programs."""

import csv
import random
import sys
from statistics import fmean, stdev

import numpy
import pytest
from sgfmill import boards

import aisearch as ai
from aisearch.problems.games.aeroplane import HANGAR, HOME, AeroplanePosition, square_after
from aisearch.problems.games.checkers import HOLES

MIDDLE_GAME = "r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w"


@pytest.mark.parametrize(
    ("make", "counts"),
    [
        (ai.Xiangqi, [44, 1920, 79_666]),
        (lambda: ai.Xiangqi(MIDDLE_GAME), [38, 1128, 43_929]),
        (ai.Chess, [20, 400, 8902]),
        (lambda: ai.Go(3), [10, 91, 738, 5281, 33_384]),
        (lambda: ai.Go(2), [5, 21, 68, 156, 316, 604, 1088, 2184]),
        (ai.ChineseCheckers, [14, 196, 4760]),
    ],
)
def test_lines_of_play(make, counts):
    assert [ai.perft(make(), depth) for depth in range(len(counts) + 1)] == [1, *counts]


@pytest.mark.long
def test_xiangqi_positions_with_known_counts_and_mates(data):
    with (data / "xiangqi_mates.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            game = ai.Xiangqi(row["fen"])
            assert [ai.perft(game, n) for n in (1, 2, 3)] == [int(row[f"perft{n}"]) for n in "123"]
            if (moves := int(row["mate_in"])) < 3:
                assert ai.Computer().think(game).plies == 2 * moves - 1


def random_states(game, seed, most=150):
    chance, state = random.Random(seed), game.start
    for _ in range(most):
        if game.is_over(state):
            return
        yield state
        state = game.result(state, chance.choice(game.moves(state)))


@pytest.mark.parametrize("seed", range(4))
def test_every_xiangqi_move_is_read_as_it_is_written(seed):
    game = ai.Xiangqi()
    for state in list(random_states(game, seed))[::5]:
        for move in game.moves(state):
            assert game.read_move(state, game.notation(state, move)) == move
        assert ai.Xiangqi(game.fen(state)).start.lead == state.lead


@pytest.mark.parametrize(
    ("fen", "written", "move"),
    [
        (None, "炮二平五", "h2e2"),
        (None, "砲2平5", "h2e2"),
        (None, "H2-E2", "h2e2"),
        ("3k5/9/9/R8/9/9/R8/9/9/4K4 w", "前车平八", "a6b6"),
        ("3k5/9/9/R8/9/9/R8/9/9/4K4 w", "后车退二", "a3a1"),
        ("3k5/9/9/r8/9/9/r8/9/9/4K4 b", "前车进１", "a3a2"),
        ("3k5/9/9/r8/9/9/r8/9/9/4K4 b", "后车平2", "a6b6"),
    ],
)
def test_ways_to_write_a_xiangqi_move(fen, written, move):
    assert ai.Xiangqi(fen, [written]).start.last == move


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: ai.Xiangqi(moves="h2e2 h2e2"), "Move 2: .*no piece of yours on h2"),
        (lambda: ai.Xiangqi(moves="b0d1"), "a horse moves"),
        (lambda: ai.Xiangqi("4k4/9/9/9/9/4N4/9/9/9/4K4 w", "e4f6"), "face the other general"),
        (lambda: ai.Xiangqi("3k5/9/9/R8/9/9/R8/9/9/4K4 w", "车九平八"), "more than one move"),
        (lambda: ai.Xiangqi("9/9/9"), "10 ranks"),
        (lambda: ai.Xiangqi("4k4/9/9/9/9/9/9/9/9/4K4 w"), "not to move is in check"),
        (lambda: ai.Chess("8/8/8/8/8/8/8/8 w - - 0 1"), "no position of chess"),
        (lambda: ai.Chess("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8"), "Say to what"),
        (lambda: ai.Chess(moves="e4 e5 Qh5 Nc6 Qe2 Qh4 f3"), "king would be in check"),
        (lambda: ai.Go(3, moves="A2 C3 B1 A1"), "no liberty"),
        (lambda: ai.Go(5, moves="A2 B2 B1 C1 pass A1 B1"), "ko"),
        (lambda: ai.Go(moves="I5"), "no column I"),
        (lambda: ai.Go(20), "size"),
        (lambda: ai.ChineseCheckers(5), "players"),
        (lambda: ai.ChineseCheckers(moves="d1-i5"), "neither one step"),
        (lambda: ai.AeroplaneChess(moves="5 A"), "needs a 6"),
    ],
)
def test_what_is_not_legal_gets_its_reason(make, reason):
    with pytest.raises(ValueError, match=reason):
        make()


def test_xiangqi_ends_by_repetition_and_by_having_no_move():
    repeated = ai.Xiangqi(moves="h0g2 h9g7 g2h0 g7h9 " * 2)
    assert (repeated.is_over(repeated.start), repeated.utility(repeated.start, "Red")) == (True, 0)
    stuck = ai.Xiangqi("3k5/8R/9/9/9/9/9/9/9/4K4 b")
    assert (stuck.in_check(stuck.start), stuck.utility(stuck.start, "Red")) == (False, 1)


def test_castling_en_passant_and_promotion():
    game = ai.Chess(
        moves="1. e4 a6 2. e5 d5 3. exd6 a5 4. dxc7 a4 5. cxb8=N a3 6. Nf3 h6 Be2 h5 O-O"
    )
    assert game.fen(game.start).startswith("rNbqkbnr/1p2ppp1/8/7p/8/p4N2/PPPPBPPP/RNBQ1RK1 b")


def test_without_the_chess_library_the_rest_works(monkeypatch):
    monkeypatch.setitem(sys.modules, "chess", None)
    with pytest.raises(ImportError, match="pip install chess"):
        ai.Chess()
    assert "To count its moves: pip install chess" in [t.get_text() for t in ai.draw_games().texts]


def test_go_agrees_with_sgfmill_on_200_random_games():
    captures = kos = 0
    for seed in range(200):
        size, chance = (3, 4, 5, 5, 7)[seed % 5] if seed >= 4 else 9, random.Random(seed)
        game, theirs, ko = ai.Go(size, komi=0.5), boards.Board(size), None
        state = game.start
        while not game.is_over(state):
            moves = game.moves(state)
            if ko:
                kos += 1
                assert game.move_at((size - 1 - ko[0]) * size + ko[1]) not in moves
            before, move, ko = state, chance.choice(moves), None
            state = game.result(state, move)
            if move != "pass":
                row, column = divmod(state.last, size)
                ko = theirs.play(size - 1 - row, column, {"X": "b", "O": "w"}[before.turn])
                captures += state.cells.count(".") >= before.cells.count(".")
            stones = (stone for row in theirs.board[::-1] for stone in row)
            assert state.cells == "".join({"b": "X", "w": "O", None: "."}[s] for s in stones)
        score = game.score(state)
        assert score["X"] - score["O"] == theirs.area_score() - 0.5
    assert captures > 500
    assert kos > 20


class WatchedGo(ai.Go):
    def playout_moves(self, seed):
        """The stones that a playout puts down, each with its player."""
        self.placed = []
        self.playout(self.start, random.Random(seed))
        return self.placed

    def _board_after(self, position, cell):
        return ai.Go(self.width)._board_after(position, cell)  # it only tries, so is not watched

    def _place(self, cells, liberty, cell, me):
        captured = super()._place(cells, liberty, cell, me)
        if captured is not None:
            self.placed.append((me, self.move_at(cell)))
        return captured


def test_a_playout_respects_a_ko_that_is_on_the_board():
    game = WatchedGo(4, moves="A3 C4 B4 D3 B2 C2 pass B3 C3")
    firsts = {game.playout_moves(seed)[0][1] for seed in range(200)}
    assert "B3" not in firsts
    assert firsts == set(game.promising(game.start))


def test_a_playout_takes_a_snapback_but_no_ko():
    # White's A1 is a sacrifice. Black takes it at A2, and White takes three stones back at A1.
    snapback = WatchedGo(4, moves="B1 C1 B2 C2 pass B3 pass A3 pass A1")
    assert [("X", "A2"), ("O", "A1")] in [snapback.playout_moves(s)[:2] for s in range(400)]
    ko = WatchedGo(4, moves="A3 C4 B4 D3 B2 C2 pass B3")
    openings = [ko.playout_moves(seed)[:2] for seed in range(400)]
    replies = {reply for first, reply in openings if first == ("X", "C3")}
    assert replies
    assert ("O", "B3") not in replies


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_pegs_moves_are_its_steps_and_a_breadth_first_search(players):
    game = ai.ChineseCheckers(players)
    assert (len(HOLES), 121 - game.start.cells.count(".")) == (121, 10 * players)
    for state in list(random_states(game, players))[::30]:
        for peg in {move.split("-")[0] for move in game.moves(state)}:
            run = ai.solve(game.hops(state, peg), ai.breadth_first)
            hops = {f"{peg}-{hole}" for _, hole in run.graph.nodes(data="state") if hole != peg}
            own = {move for move in game.moves(state) if move.startswith(f"{peg}-")}
            assert hops <= own
            assert len(own - hops) <= 6


@pytest.mark.parametrize(
    ("square", "roll", "after"),
    [
        (HANGAR, 5, None),
        (HANGAR, 6, 0),
        (0, 2, 6),
        (13, 1, 30),
        (15, 3, 34),
        (45, 1, 50),
        (49, 1, 50),
        (50, 6, HOME),
        (55, 4, 53),
    ],
)
def test_where_a_plane_stops(square, roll, after):
    assert square_after(square, roll) == after


def test_a_plane_hits_only_a_rival_on_the_ring():
    game = ai.AeroplaneChess(4, planes=2)
    state = AeroplanePosition(((14, 15), (2, 52), (41, 41), (0, 28)), roll=1)
    assert game.result(state, "A").planes == ((15, 15), (-1, 52), (-1, -1), (0, -1))


def test_a_lone_planes_mean_number_of_rolls_is_the_exact_one():
    squares, game = range(HANGAR, HOME), ai.AeroplaneChess(planes=1)
    assert sum(p for _, p in game.chances(game.start)) == pytest.approx(1)
    equations = numpy.identity(len(squares))
    for square in squares:
        for roll in range(1, 7):
            after = square_after(square, roll)
            if after != HOME:
                equations[square + 1, (square if after is None else after) + 1] -= 1 / 6
    exact, chance = numpy.linalg.solve(equations, numpy.ones(len(squares)))[0], random.Random(0)

    def rolls():
        state, count = game.start, 0
        while not game.is_over(state):
            state = game.result(state._replace(turn=0), chance.randint(1, 6))
            state, count = game.result(state, game.moves(state)[0]), count + 1
        return count

    counts = [rolls() for _ in range(2000)]
    assert abs(fmean(counts) - exact) < 3 * stdev(counts) / len(counts) ** 0.5


@pytest.mark.parametrize(
    ("game", "fen", "moves"),
    [
        (ai.Xiangqi, "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 0 1", "a1a2 e9e8"),
        (ai.Xiangqi, None, "h2e2 h9g7"),
        (ai.Chess, "4k3/8/8/8/8/8/R7/3K4 w - - 0 1", "d1c1 e8e7"),
    ],
)
def test_the_moves_after_a_fen_are_played(game, fen, moves):
    for before in "", "position fen " if fen else "position ":
        written = game(f"{before}{fen or 'startpos'} moves {moves}")
        assert written.start == game(fen, moves).start != game(fen).start


def test_nothing_after_a_fen_is_dropped():
    with pytest.raises(ValueError, match="'a1a2' is not a part of a FEN"):
        ai.Xiangqi("4k4/9/9/9/9/9/9/9/R8/3K5 w - - 0 1 a1a2")
