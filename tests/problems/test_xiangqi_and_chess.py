"""How xiangqi and chess end, how their moves are written, and why a move is refused."""

import re
from unicodedata import normalize

import pytest

import aisearch as ai
from aisearch.view.problems.boards.base import Marks, game_view_of

CHECKING = "4k4/R8/9/9/9/9/9/7rr/9/3K5 w"
CHECKS = "a8a9 e9e8 a9a8 e8e9 "


@pytest.mark.parametrize(
    ("fen", "moves", "for_red"),
    [
        (CHECKING, CHECKS * 2, -1),
        ("R3k4/9/9/9/9/9/9/7rr/9/3K5 b", "e9e8 a9a8 e8e9 a8a9 " * 2, -1),  # it ends with a check
        ("3k5/9/7RR/9/9/9/9/9/r8/4K4 b", "a1a0 e0e1 a0a1 e1e0 " * 2, 1),
        (CHECKING, "d0d1 i2i3 d1d0 i3i2 " + CHECKS, 0),
        (CHECKING, "a8a9 e9e8 a9a7 e8e9 a7a9 e9e8 a9a7 e8e9 a7a9", 0),  # every other move checks
        # Each move of the cannon and of the chariot answers a check with a check.
        ("5c3/4k4/9/3cr4/5C3/9/9/9/4RK3/9 w", "f5e5 e6f6 e5f5 f6e6 " * 2, 0),
    ],
)
def test_the_side_that_checks_for_ever_loses(fen, moves, for_red):
    game = ai.Xiangqi(fen, moves)
    assert game.is_over(game.start)
    assert game.utility(game.start, "Red") == for_red
    assert game.utility(game.start, "Black") == -for_red


def test_the_computer_stops_checking_before_it_loses_by_it():
    game = ai.Xiangqi(CHECKING, CHECKS + "a8a9 e9e8")
    assert ai.Computer(depth=2).choose(game, game.start) != "a9a8"


def test_the_computer_takes_the_win_that_perpetual_check_gives_it():
    game = ai.Xiangqi(CHECKING, CHECKS + "a8a9 e9e8 a9a8")
    run = ai.Computer().think(game)
    assert (run.move, run.value, run.plies) == ("e8e9", 1, 1)


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        (CHECKING, CHECKS * 2, "Red has checked with every move"),
        (None, "h0g2 h9g7 g2h0 g7h9 " * 2, "has come for the third time."),
        ("3k5/9/8R/9/9/9/9/9/9/4K4 w", "i7i8", "Black has no legal move"),
    ],
)
def test_the_board_names_the_rule_that_has_ended_the_game(fen, moves, words):
    assert words in repr(ai.board(ai.Xiangqi(fen), moves=moves))


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("k7/8/8/8/8/8/8/4K2Q w", "8/8/8/3k4/8/8/8/4K2Q b"),  # the bare king is in a corner
        ("k7/8/2K5/8/8/8/8/7R w", "k7/8/8/8/8/8/8/4K2R w"),  # the other king is near
        ("k7/7P/8/8/8/8/8/4K3 w", "k7/8/8/8/8/8/7P/4K3 w"),
    ],
)
def test_steps_towards_mating_a_bare_king_count(better, worse):
    game = ai.Chess(better.replace(" w", " b"))
    lead = game.evaluate(game.start, "White")
    assert lead > game.evaluate(ai.Chess(worse).start, "White")
    assert lead == -game.evaluate(game.start, "Black")
    mirrored = ai.Chess(game.start.board.mirror().fen())
    assert lead == mirrored.evaluate(mirrored.start, "Black")


@pytest.mark.parametrize(
    ("fen", "max_nodes"),
    [
        ("8/8/8/4k3/8/8/8/KQ6 w", 1000),
        pytest.param("kr6/8/8/8/4K3/8/8/8 b", 20_000, marks=pytest.mark.exhaustive),
    ],
)
def test_the_computer_mates_a_bare_king_within_the_fifty_moves(fen, max_nodes):
    game = ai.Chess(fen)
    computer = ai.Computer(max_nodes=max_nodes)
    state = game.start
    while not game.is_over(state) and state.board.halfmove_clock < 100:
        state = game.result(state, computer.choose(game, state))
    assert game.utility(state, game.to_move(game.start)) == 1


TWO_CHARIOTS = "3k5/9/9/R8/9/9/R8/9/9/4K4 w"


def refusal(game, move):
    with pytest.raises(ValueError, match=re.escape(move)) as caught:
        game.result(game.start, move)
    return str(caught.value)


@pytest.mark.parametrize(
    ("fen", "move", "english", "chinese"),
    [
        (None, "马二进四", "a horse moves", "蹩马腿"),
        (None, "马二进五", "a horse moves", "马走“日”字"),
        (None, "馬2平3", "a horse moves", "马走“日”字"),
        (None, "H2+4", "a horse moves", "蹩马腿"),
        (None, "H0-F1", "a horse moves", "蹩马腿"),
        (None, "兵三平四", "a soldier moves", "过河后才能横走"),
        (None, "兵三退一", "a soldier moves", "向前走一步"),
        (None, "车一进五", "a chariot moves", "不能越子"),
        (None, "炮二进五", "a cannon moves", "恰好隔一个"),
        (None, "相三进四", "an elephant moves", "“田”字"),
        (None, "仕四进三", "an advisor moves", "不出九宫"),
        (None, "帅五进二", "the general moves", "不出九宫"),
        (None, "车一进三", "a piece of yours", "己方的棋子"),
        (None, "车一退一", "leave the board", "走出棋盘"),
        (None, "车一平一", "stay where it is", "原地"),
        (None, "马三进四", "Red is to move, and has no such piece on that file", "没有红方的"),
        (None, "前炮平五", "pieces of one kind on one file", "同一纵线上"),
        (None, "炮二", "Write one as", "应写成"),
        ("4k4/9/9/9/9/4N4/9/9/9/4K4 w", "马五进四", "face the other general", "将帅照面"),
        ("3k5/9/9/9/9/9/9/9/p8/4K4 b", "卒１退１", "a soldier moves", "向前走一步"),
        (TWO_CHARIOTS, "后车进四", "a chariot moves", "不能越子"),
        (TWO_CHARIOTS, "车九进七", "leave the board", "走出棋盘"),
    ],
)
def test_a_refused_xiangqi_move_is_named_as_typed_with_its_reason(fen, move, english, chinese):
    game = ai.Xiangqi(fen)
    assert english in refusal(game, move)
    ai.set_language("zh")
    assert chinese in refusal(game, move)


CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq"


@pytest.mark.parametrize(
    ("fen", "move", "english", "chinese"),
    [
        (None, "O-O", "must be empty, and f1 is not", "而 f1 上有"),
        (None, "0-0-0", "must be empty, and d1 is not", "而 d1 上有"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w Qkq", "O-O", "lost the right", "没有走动过"),
        ("r3k2r/8/8/8/8/8/8/R3K2R b KQk", "e8c8", "lost the right", "没有走动过"),
        ("4k3/4r3/8/8/8/8/8/R3K2R w KQ", "O-O", "in check may not", "正被将军时"),
        ("4kr2/8/8/8/8/8/8/R3K2R w KQ", "e1g1", "f1 is attacked", "f1 正受到攻击"),
        ("2r1k3/8/8/8/8/8/8/R3K2R w KQ", "O-O-O", "c1 is attacked", "c1 正受到攻击"),
        (CASTLES, "o-o", "Write o-o as O-O.", "应写成 O-O。"),
        (CASTLES, "OOO", "Write OOO as O-O-O.", "应写成 O-O-O。"),
        (CASTLES, "Kg1", "Write Kg1 as O-O.", "应写成 O-O。"),
        (None, "o-o", "f1 is not", "应写成 O-O。"),
        (None, "nf3", "Write nf3 as Nf3.", "应写成 Nf3。"),
        (None, "NF3", "Write NF3 as Nf3.", "应写成 Nf3。"),
        (None, "E4", "Write E4 as e4.", "应写成 e4。"),
        (None, "B4", "Write B4 as b4.", "应写成 b4。"),
        (None, "Pe4", "Write Pe4 as e4.", "应写成 e4。"),
        ("4k3/8/8/8/8/8/8/4KB1R w", "bc4", "Write bc4 as Bc4.", "应写成 Bc4。"),
        (None, "bxc3", "a pawn moves", "只有吃子时"),
        (None, "Nf4", "a knight moves", "马走“日”字"),
        (None, "g1g3", "a knight moves", "马走“日”字"),
        (None, "Bc4", "the piece on e2 is in the way", "e2 上的棋子"),
        (None, "Bc3", "a bishop moves", "象沿斜线走"),
        (None, "Qe3", "a queen moves", "后沿横线"),
        (None, "Rb3", "a rook moves", "车沿横线"),
        (None, "Ke3", "the king moves", "只走一格"),
        (None, "e5", "a pawn moves", "第一步可以走两格"),
        (None, "Nd2", "a piece of yours stands on d2", "d2 上是你自己的"),
        (None, "e7e5", "no piece of yours on e7", "e7 上没有"),
        (None, "Ncd4", "no knight on the c-file", "c 线上没有你的马"),
        (None, "N3d4", "no knight on rank 3", "第 3 横线上没有你的马"),
        (None, "Bg1f3", "no bishop on g1", "g1 上没有你的象"),
        (CASTLES, "Qd4", "you have no queen", "你没有后"),
        (CASTLES, "e4", "no pawn on the e-file", "e 线上没有你的兵"),
        ("4k3/4r3/8/8/8/8/4N3/1N2K3 w", "Nd4", "would be in check", "会被将军"),
        ("4k3/4r3/8/8/8/8/8/1N2K3 w", "Nc3", "would still be", "没有解将"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w", "exd6", "en passant only", "吃过路兵"),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a8=K", "to a queen", "只能变成"),
        (None, "e4=Q", "reaches the last rank", "到达底线"),
        (None, "hello", "Write one as in e4", "应写成 e4"),
    ],
)
def test_a_refused_chess_move_gets_its_reason_or_a_hint(fen, move, english, chinese):
    game = ai.Chess(fen)
    assert english in refusal(game, move)
    ai.set_language("zh")
    assert chinese in refusal(game, move)


def test_a_move_that_is_typed_on_the_board_gets_the_same_reason_as_its_clicks():
    board = ai.board(ai.Xiangqi())
    reasons = []
    for words in "马二进四", "h0f1":
        with pytest.raises(ValueError, match="not legal") as caught:
            board.move(words)
        reasons.append(str(caught.value).removeprefix(words))
    assert reasons[0] == reasons[1]


FOUR_ON_A_FILE = "3k5/4P4/4P4/4P4/4P4/9/9/9/9/4K4 w"
TWO_FILES = "4k4/3P1P3/4P4/3P1P3/9/9/9/9/9/4K4 w"


@pytest.mark.parametrize(
    ("fen", "moves", "written"),
    [
        (FOUR_ON_A_FILE, "e8f8 e7f7 e6d6 e5f5", "一兵平四 二兵平四 三兵平六 四兵平四"),
        ("P2k5/P8/P8/P8/P8/9/9/9/9/4K4 w", "a9b9 a5b5", "一兵平八 五兵平八"),
        (TWO_FILES, "f8e8 f6e6 d8e8 d6e6 e7e8", "一兵平五 二兵平五 三兵平五 四兵平五 兵五进一"),
        ("3k5/9/2P3P2/2P3P2/2P6/9/9/9/9/4K4 w", "g6f6 c7c8 c5d5", "二兵平四 三兵进一 五兵平六"),
        ("4k4/9/9/9/9/p1p6/p1p6/9/9/3K5 b", "a3a2 a4b4 c4d4", "一卒进１ 二卒平２ 四卒平４"),
        ("3k5/9/P8/P8/P8/9/9/9/9/4K4 w", "a7b7 a6b6 a5b5", "前兵平八 中兵平八 后兵平八"),
        ("5k3/9/9/9/9/9/9/3A5/9/3AK4 w", "d2e1 d0e1", "仕六退五 仕六进五"),
    ],
)
def test_pieces_that_share_a_file_are_written_and_read(fen, moves, written):
    game = ai.Xiangqi(fen)
    assert [game.notation(game.start, move) for move in moves.split()] == written.split()
    assert [game.read_move(game.start, words) for words in written.split()] == moves.split()
    for move in game.moves(game.start):
        assert game.read_move(game.start, game.notation(game.start, move)) == move


@pytest.mark.parametrize(
    ("fen", "written", "move"),
    [
        (FOUR_ON_A_FILE, "前兵平四", "e8f8"),
        (FOUR_ON_A_FILE, "後兵平四", "e5f5"),
        (FOUR_ON_A_FILE, "二五平四", "e7f7"),
        (TWO_FILES, "前六平五", "d8e8"),
        (TWO_FILES, "后兵四平五", "f6e6"),
        (TWO_FILES, "前兵平三", "f8g8"),
        (TWO_CHARIOTS, "+R=8", "a6b6"),
        (TWO_CHARIOTS, "r--2", "a3a1"),
    ],
)
def test_other_ways_to_tell_pieces_on_a_file_apart(fen, written, move):
    assert ai.Xiangqi(fen, written).start.last == move


@pytest.mark.parametrize(
    "record",
    [
        "1、炮二平五 马８进７ 2、马二进三 车９平８",
        "1. 炮二平五 马8进7\n2. 马二进三 车9平8 1-0",
        "１．炮二平五　马８进７\r\n２．马二进三　车９平８　（红胜）",
        "1.炮二平五马8进72.马二进三车9平8红先胜",
        "1 炮二平五 马8进7\n2 马二进三 车9平8\n和棋",
        "(1) 炮二平五，马8进7；2) 马二进三！车9平8？。 0:1",
        "1. 炮二平五 ……\n1. …… 馬８進７ 2. 傌二進三 車９平８ ½–½",
        "第1回合：红：炮 2 平 5 黑：马 8 进 7\n第二回合：红方：马二进三 黑方：车9平8 黑方认输",
        "红方: 甲\n日期: 2020-01-01\n【主变】\n1. 炮二平五 马8进7 2. 马二进三 车9平8",
        '[Game "Chinese Chess"]\n[Result "*"]\n1. H2-E2 {中炮} H9-G7 2. H0-G2 I9-H9 *',
        "棋谱：炮二平五、马８进７、马二进三、车９平８",  # as the board lists them
        "Moves: h2e2, h9g7, h0g2, i9h9",
        "1. C2=5 H8+7 2. N2+3! R9.8 1/2-1/2",
    ],
)
def test_a_pasted_xiangqi_record(record):
    assert ai.board(ai.Xiangqi(), "both", moves=record).moves == ["h2e2", "h9g7", "h0g2", "i9h9"]
    assert ai.Xiangqi(moves=record).start == ai.Xiangqi(moves="h2e2 h9g7 h0g2 i9h9").start


@pytest.mark.parametrize(
    "record",
    [
        "1、e4 Nf6 2、e5 d5 3、exd6 e6 4、Nf3 Bxd6 5、Be2 0-0 1-0",
        """[Event "A (short) game"]

        1. e4 {[%clk 0:03:00]} 1... Nf6 $1 2. e5 (2. Nc3 d5 (2... e5)) 2... d5?! 3. exd6 e.p. e6
        4. Nf3 Bxd6 +- 5. Be2 O-O 0-1""",
        "1.e4 ♞f6 2.e5 d5 3.e×d6 e6 4.♘f3 ♝xd6 5.♗e2 O–O ½–½",
        "1．e4 马f6 2．e5 d5 3．exd6 e6 4．马f3 象xd6 5．象e2 0-0 白胜",
    ],
)
def test_a_pasted_chess_record(record):
    plain = ai.Chess(moves="e4 Nf6 e5 d5 exd6 e6 Nf3 Bxd6 Be2 O-O")
    assert ai.Chess(moves=record).start == plain.start


def test_a_record_begins_at_the_position_of_its_tag():
    game = ai.Xiangqi(moves=f'[FEN "{TWO_CHARIOTS}"]\n1. 前车平八 *')
    assert game.start == ai.Xiangqi(TWO_CHARIOTS, "a6b6").start


@pytest.mark.parametrize("stray", ["马8进", "1-0", "好棋"])
def test_what_is_no_part_of_a_record_is_not_dropped(stray):
    with pytest.raises(ValueError, match=f"Move 2: '{stray}' is not a move"):
        ai.Xiangqi(moves=f"1. 炮二平五 {stray} 2. 马二进三")


def test_the_rolls_of_a_die_are_not_taken_for_a_records_numbers():
    assert ai.AeroplaneChess(moves="6、A、2").start == ai.AeroplaneChess(moves=[6, "A", 2]).start


@pytest.mark.parametrize(
    ("bottom", "rows"),
    [
        ("Red", ["123456789", "九八七六五四三二一", "abcdefghi"]),
        ("Black", ["一二三四五六七八九", "987654321", "ihgfedcba"]),
    ],
)
def test_each_side_has_its_file_numbers_along_its_own_edge(bottom, rows):
    game = ai.Xiangqi()
    labels = game_view_of(game).game_board(game.start, Marks(bottom=bottom)).labels
    by_height = {}
    for label in sorted(labels, key=lambda label: label.points[0][::-1]):
        x, y = label.points[0]
        if x >= 0:  # the ranks are on the left
            by_height[y] = by_height.get(y, "") + normalize("NFKC", label.text)
    assert list(by_height.values()) == rows
