"""The solutions here are model-written."""

from functools import cache
from math import inf

import pytest

import aisearch as ai
from aisearch.homework.exercises.roster import Student

ALPHA_BETA = """
def search(game):
    def value(state, alpha, beta):
        if game.is_over(state):
            return game.utility(state, "MAX")
        is_max = game.to_move(state) == "MAX"
        best = -inf if is_max else inf
        for move in game.moves(state):
            v = value(game.result(state, move), alpha, beta)
            best = max(best, v) if is_max else min(best, v)
            if is_max:
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            if alpha >= beta:
                break
        return best
    return value(game.start, -inf, inf)
"""
NEGAMAX = """
def search(game, state, alpha, beta):
    if game.is_over(state):
        return game.utility(state, game.to_move(state)), None
    chosen = None
    for move in game.moves(state):
        v = -search(game, game.result(state, move), -beta, -alpha)[0]
        if v >= beta:
            return beta, move
        if v > alpha:
            alpha, chosen = v, move
    return alpha, chosen
"""


def checked(code, old="", new="", like=ai.alpha_beta, **options):
    assert old in code
    space = {"inf": inf, "ai": ai}
    exec(code.replace(old, new) if old else code, space)
    return ai.check(space["search"], like=like, **options)


@pytest.mark.parametrize("like", [ai.minimax, ai.alpha_beta])
def test_right_solutions_pass(like):
    assert checked(ALPHA_BETA, like=like).passed
    assert checked(NEGAMAX, like=like).passed
    assert checked(ALPHA_BETA, "in game.moves(state)", "in game.moves(state)[::-1]", like).passed


@pytest.mark.parametrize("like", [ai.minimax, ai.alpha_beta])
def test_the_move_is_checked_if_it_is_asked_for(like):
    assert checked(NEGAMAX, like=like, move=True).passed
    assert checked(
        NEGAMAX, "game.moves(state):", "game.moves(state)[::-1]:", like, move=True
    ).passed
    assert checked(ALPHA_BETA, like=like, move=True).fault == "no_move"
    always_first = checked(NEGAMAX, "return alpha, chosen", "return alpha, 0", like, move=True)
    assert (always_first.fault, always_first.cause) == ("move", "")


def test_a_wrong_value_gets_its_cause_even_if_the_move_is_missing_too():
    report = checked(ALPHA_BETA, "-inf if is_max else inf", "0 if is_max else inf", move=True)
    assert (report.fault, report.cause) == ("value", "zero")


def test_a_bound_that_equals_the_best_value_is_no_best_move():
    assert checked(NEGAMAX, "v > alpha", "v >= alpha").passed
    report = checked(NEGAMAX, "v > alpha", "v >= alpha", move=True)
    assert (report.fault, report.cause) == ("move", "bound_taken")


def test_any_order_of_the_moves_passes():
    leaves_first = (
        "in sorted(game.moves(state), key=lambda m: not game.is_over(game.result(state, m)))"
    )
    assert checked(ALPHA_BETA, "in game.moves(state)", leaves_first).passed


def test_the_lines_of_an_import_are_not_the_students(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text(
        "for n in range(300_000):\n    pass", encoding="utf-8"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert checked(
        ALPHA_BETA, "    return value(game", "    import slow_to_load\n    return value(game"
    ).passed


def test_minimax_need_not_cut():
    assert checked(ALPHA_BETA, "break", "pass", ai.minimax).passed


@pytest.mark.parametrize(
    ("old", "new", "fault", "cause"),
    [
        ("break", "pass", "missed_cut", "never"),
        ("max(alpha, best)", "max(alpha, best) if state != 'A' else alpha", "missed_cut", "root"),
        ("-inf if is_max else inf", "-2 if is_max else 2", "value", "bounded"),
        ("start, -inf, inf)", "start, -2, 2)", "value", "bounded"),
        ("alpha >= beta", "is_max and alpha >= beta", "missed_cut", "no_alpha"),
        ("alpha >= beta", "not is_max and alpha >= beta", "missed_cut", "no_beta"),
        ("min(beta, best)", "beta", "missed_cut", "never"),
        (
            "move), alpha, beta)",
            "move), *((alpha, inf) if is_max else (-inf, beta)))",
            "missed_cut",
            "shallow",
        ),
        ("alpha >= beta", "alpha <= beta", "value", "first"),
        ("-inf if is_max else inf", "0", "value", "zero"),
        ("-inf if is_max else inf", "0 if is_max else inf", "value", "zero"),
        ("start, -inf, inf)", "start, 0, inf)", "value", "zero"),
        (
            "return value(game.start, -inf, inf)",
            "return 0 * len(game.moves(game.start))",
            "value",
            "",
        ),
        ('== "MAX"', '== "MIN"', "value", "swapped"),
        ('== "MAX"', '!= ""', "value", "all_max"),
        ('state, "MAX")', "state, game.to_move(state))", "value", "mover"),
        ("alpha >= beta", "alpha >= beta - 3", "value", "hasty"),
        ("    return value(game", "    value(game", "illegal", "no_return"),
        ("game.result(state, move)", "state", "endless", "same_state"),
        ("        return best", "", "crash", "inner_none"),
        ("def search(game)", "def search(game, turn)", "crash", "parameter"),
        (
            "return value(game.start, -inf, inf)",
            "return ai.alpha_beta(game)",
            "borrowed",
            "borrowed",
        ),
        ("return value(game.start, -inf, inf)", "...", "blank", "blank"),
    ],
)
def test_wrong_solutions_are_told_apart(old, new, fault, cause):
    report = checked(ALPHA_BETA, old, new)
    assert (report.passed, report.fault, report.cause) == (False, fault, cause)
    assert report.score < 0.8


@pytest.mark.parametrize("returned", ["best", "alpha if is_max else beta"])
def test_cutting_only_past_the_bound_passes_with_a_remark(returned):
    code = ALPHA_BETA.replace("alpha >= beta", "alpha > beta")
    report = checked(code, "return best", f"return {returned}")
    assert (report.passed, "Remark" in report.text) == (True, True)
    assert checked(NEGAMAX, "v >= beta", "v > beta").passed
    assert (
        checked(code, "max(alpha, best)", "alpha if state == 'A' else max(alpha, best)").cause
        == "root"
    )


def test_a_pair_with_the_move_first_is_named():
    report = checked(ALPHA_BETA, "return value(game.start", "return 0, value(game.start")
    assert (report.cause, report.score) == ("pair", 0.8)


def test_minimax_in_place_of_alpha_beta_earns_next_to_nothing():
    assert checked(ALPHA_BETA, "break", "pass").score == 0.1


def test_a_missed_cut_is_shown_on_a_small_tree_and_outscores_a_wrong_value():
    missed = checked(ALPHA_BETA, "alpha >= beta", "alpha > beta", cut="equal")
    assert (missed.cause, missed.score) == ("strict", 0.8)
    assert "GameTree([3, [3, 1]])" in missed.text
    player = missed.player()
    assert player.animation.scenes[0].steps[player.step].text.startswith("α cut")
    assert missed.score > checked(ALPHA_BETA, "alpha >= beta", "alpha >= beta - 3").score


STRATEGIES = ai.minimax, ai.alpha_beta, ai.and_or_breadth_first, ai.and_or_depth_first, ai.ao_star


@pytest.mark.sweep(every=5)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_student_has_a_quiz_of_their_own(strategy):
    quizzes = [ai.exercise(strategy, student=2026000 + n) for n in range(20)]
    assert len(set(map(repr, quizzes))) == 20
    assert repr(ai.exercise(strategy, student=" 2026000")) == repr(quizzes[0])
    for quiz in quizzes:
        assert quiz.check(quiz.key).score == quiz.check(quiz.key._asdict()).score == 1
        assert quiz.check().fault == "blank"


def test_answers_on_a_game_tree():
    quiz = ai.exercise(ai.alpha_beta, "1")
    value, skipped = quiz.key
    assert value == ai.solve(quiz.problem, ai.minimax).value
    leaves = "，".join(skipped[::-1]).lower()
    for typed in f"{value}\n{leaves}", f"2) {leaves[:3]}\n{leaves[3:]}\n1. 倒推值：{value}":
        assert quiz.check(typed).passed
    assert "only 2 questions" in quiz.check("1\nK\nL").text
    assert (quiz.check(value).score, quiz.check((value + 50, skipped)).fault) == (0.5, "value")
    assert "so are more" in quiz.check((value, skipped[1:])).text
    assert "is looked at" in quiz.check((value, [*skipped, quiz.run.leaves[0]])).text
    assert quiz.check((value, [quiz.problem.leaves[leaf] for leaf in skipped])).passed
    assert quiz.check((value, " and ".join(skipped))).passed
    assert "B is no leaf" in quiz.check((value, "B")).text


def test_answers_on_an_and_or_graph():
    quiz = ai.exercise(ai.ao_star, "1")
    order, nodes, cost = quiz.key
    assert cost == ai.solve(quiz.problem, ai.ao_star, heuristic="zero").cost
    assert "Expansion 2 is the first" in quiz.check((order[:1] + order[2:], nodes, cost)).text
    assert "do not solve the start" in quiz.check((order, nodes[1:], cost)).text
    assert quiz.check(("→".join(order), "".join(nodes), cost + 1)).score == 0.67


def test_they_are_printed(tmp_path):
    sheets, key, *_ = ai.sheets([Student("1", "王")], STRATEGIES, tmp_path, "seed")
    assert sheets.read_bytes().count(b"/Type /Page ") == 3
    assert key.stat().st_size > 1000


AFTER_LEAF = "alpha >= beta", "game.is_over(game.result(state, move)) and alpha >= beta"


def test_a_cut_must_be_tested_for_after_every_child():
    report = checked(ALPHA_BETA, *AFTER_LEAF)
    assert (report.fault, report.cause, report.score) == ("missed_cut", "after_leaf", 0.6)


BUGS = {
    "never cuts": ("break", "pass"),
    "β stays": ("min(beta, best)", "beta"),
    "α stays at the root": ("max(alpha, best)", "max(alpha, best) if state != 'A' else alpha"),
    "no α cuts": ("alpha >= beta", "is_max and alpha >= beta"),
    "cuts after a leaf": AFTER_LEAF,
    "best starts at ±2": ("-inf if is_max else inf", "-2 if is_max else 2"),
    "best starts at 0": ("-inf if is_max else inf", "0"),
    "bounds start at ±2": ("start, -inf, inf)", "start, -2, 2)"),
    "α starts at 0": ("start, -inf, inf)", "start, 0, inf)"),
    "swapped": ('== "MAX"', '== "MIN"'),
    "rated for the mover": ('state, "MAX")', "state, game.to_move(state))"),
    "hasty": ("alpha >= beta", "alpha >= beta - 3"),
    "returns in the loop": ("        return best", "            return best"),
    "no inner return": ("        return best", ""),
    "no return": ("    return value(game", "    value(game"),
    "the move comes first": ("return value(game.start", "return 0, value(game.start"),
}


@cache
def mark_with(*bugs):
    code = ALPHA_BETA
    for old, new in (BUGS[bug] for bug in bugs):
        if old not in code:
            return 0  # the two are changes to the same place
        code = code.replace(old, new)
    return checked(code).score


@pytest.mark.long
@pytest.mark.sweep(every=3)
@pytest.mark.parametrize("bug", BUGS)
def test_a_second_bug_never_raises_the_mark(bug):
    later = [*BUGS][[*BUGS].index(bug) + 1 :]
    assert 0 < mark_with(bug) < 1
    for other in later:
        assert mark_with(bug, other) <= min(mark_with(bug), mark_with(other)), other


def test_the_marks_of_single_bugs():
    slips = "best starts at ±2", "bounds start at ±2", "α starts at 0", "α stays at the root"
    assert [mark_with(bug) for bug in slips] == [0.6] * 4
    assert [*map(mark_with, ["best starts at 0", "swapped", "no return"])] == [0.3, 0.3, 0.2]
    minimax = ALPHA_BETA.replace(*BUGS["never cuts"])
    assert "marked as another algorithm" in checked(minimax, *BUGS["best starts at ±2"]).text
