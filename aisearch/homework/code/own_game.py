"""Checking a student's rules of a game by counting lines of play, and a student's player."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from aisearch.core.arguments import check_list, check_number, check_whole
from aisearch.core.families import check_problem
from aisearch.core.games.game import Game
from aisearch.core.games.tree import check_result, listed_moves
from aisearch.core.messages import say
from aisearch.core.problem import State
from aisearch.homework.code.causes import RulesCause
from aisearch.homework.contests.matches import LINES, Entrant, Match, check_contest, play_match
from aisearch.homework.report import Report, joined_lines
from aisearch.homework.sandbox.guard import guarded
from aisearch.strategies.computer import checked_player

OPENING = 2  # random moves with which each game of a player's check begins


def check_rules(make_game: Callable[[], Game], counts: Sequence[int]) -> Report:
    """Check a game's rules by `perft`: its numbers of lines of play of length 1, 2, 3 and so on.

    Args:
        make_game: The game's class, or any function that makes the game.
        counts: The right numbers of lines of play.

    Returns:
        A report, with `passed`, a `score` from 0 to 1, and a text that says what is wrong.

    Examples:
        >>> import aisearch as ai
        >>> ai.check_rules(ai.TicTacToe, [9, 72, 504]).passed
        True
    """
    if not counts:
        raise ValueError(say("rules.no_counts"))
    check_list(counts, "counts")
    for count in counts:
        check_whole(count, "counts", 0)
    if not callable(make_game):
        return Report.no_function(make_game)
    for depth, right in enumerate(counts, 1):
        guard = guarded(counted, make_game, depth, right, lines=LINES)
        if depth == 1 and guard.is_stub(idle=False):
            return Report.blank()
        # Rules that go wrong here earn half the share of the counts that were right before.
        score = round((depth - 1) / len(counts) / 2, 2)
        if guard.fault:
            return Report.wrong(guard.fault, guard.fault_text(), *guard.evidence(), score=score)
        found, plain_cause = guard.result
        if plain_cause or found != right:
            cause = plain_cause or cause_of_count(depth, found, right)
            hint = say(f"rules.{cause}", depth=depth - 1)
            text = joined_lines(count_text(depth, found, right), hint)
            return Report(False, score, text, fault="count", cause=cause)
    return Report.right(say("rules.right", depth=len(counts)))


def cause_of_count(depth: int, found: int, right: int) -> RulesCause:
    """Say where to look for the cause of a wrong count, if nothing was plainly wrong."""
    if depth > 1:
        return "later"
    return "many_first" if found > right else "few_first"


def count_text(depth: int, found: int, right: int) -> str:
    """Say that the count is too high or too low, or nothing if it is right."""
    if found > right:
        return say("rules.many", depth=depth, found=found, right=right)
    if found < right:
        return say("rules.few", depth=depth, found=found, right=right)
    return ""


def counted(make_game: Callable[[], Game], depth: int, right: int) -> tuple[int, RulesCause]:
    """Return the number of lines of play, and what is plainly wrong on the way, if anything."""
    game = make_game()
    check_problem(game, "game")
    if game.moves(game.start) is None:
        raise NotImplementedError  # which a check takes for "not attempted"
    causes: list[RulesCause] = []
    players = {game.to_move(game.start)}  # all who have had a turn

    def count(state: State, depth: int) -> int:
        if game.is_over(state):
            return 0
        moves = listed_moves(game.moves(state), state)
        if any(move in moves[:place] for place, move in enumerate(moves)):
            causes.append("twice")
        if depth == 1:
            return len(moves)
        before = repr(state)
        children = [game.result(state, move) for move in moves]
        for move, child in zip(moves, children, strict=True):
            if child is None or child is state:
                check_result(state, move, child)
        if repr(state) != before:
            causes.append("changed")
        players.update(game.to_move(child) for child in children)
        return sum(count(child, depth - 1) for child in children)

    found = count(game.start, depth)
    if causes:
        return found, causes[0]
    if found != right and depth > 1 and len(players) == 1:
        return found, "same_turn"
    return found, ""


def check_player(
    game: Game, player: Any, rival: Any, games: int = 10, share: float = 0.7, seed: int | str = 0
) -> Report:
    """Check that a player gets this `share` of the points against a rival. A draw is half a point.

    The player must be the student's own: it may not call one of our strategies.

    Args:
        game: The game to play.
        player: The student's player.
        rival: The player to beat.
        games: How many games are played.
        share: The share of the points that passes.
        seed: It fixes the openings.

    Returns:
        A report, with `passed`, a `score` from 0 to 1, and a text that says what is wrong.

    Examples:
        >>> import aisearch as ai
        >>> ai.check_player(ai.TicTacToe(), ai.Computer(), ai.Computer(1), games=2).fault
        'borrowed'
    """
    check_contest(game, games, OPENING)
    check_number(share, "share")
    if not 0 < share <= 1:
        raise ValueError(say("rules.share", given=share))
    mine = Entrant(player, trusted=False)
    theirs = Entrant(checked_player(rival), trusted=True)
    if player is None or player is ...:
        return Report.blank()
    try:
        checked_player(player)
    except TypeError as error:
        return Report.wrong("crash", str(error))
    if guarded(player.choose, game, game.start, lines=LINES).is_stub():
        return Report.blank()
    match = play_match(game, mine, theirs, games=games, seed=seed, opening=OPENING)
    if mine.borrowed:
        return Report.wrong("borrowed", say("fault.borrowed"))
    return match_report(match, needed=share * games)


def match_report(match: Match, needed: float) -> Report:
    """Judge a match by the points. A failed report replays the first game that was not won."""
    points = match.wins + match.draws / 2
    text = joined_lines(say("rules.points", points=points, needed=needed), repr(match))
    if points >= needed - 1e-9:
        return Report.right(text)
    not_won = [number for number, played in enumerate(match.games, 1) if played.utility <= 0]
    replay = partial(match.replay, not_won[0])
    has_forfeit = any(played.forfeit for played in match.games)
    fault = "forfeit" if has_forfeit else "weak"
    return Report(False, round(points / needed, 2), text, fault=fault, cause=fault, player=replay)
