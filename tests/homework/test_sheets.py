import re

import pytest
from cases import STRATEGIES
from openpyxl import Workbook, load_workbook

import aisearch as ai
from aisearch import cli
from aisearch.homework.exercises.roster import Student, read_roster
from aisearch.view.export import paper

CLASS = [("0012", "王 明"), ("A0013", "李华")]


@pytest.fixture
def roster(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return tmp_path / "class.csv"

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(
    "text",
    [
        "0012,王 明\nA0013,李华",
        "Student ID,Name\r\n0012,王 明\r\n\r\na0013,李华\r\n",
        "2026 级名单\n序号;姓名;学号;班级\n1;王 明;００１２;1\n2;李华;'A0013;1\n;;;\n",
        "名单\n1\t0012\t王 明\n2\tA0013\t李华",
        "id,Student No.,First name,Last name\n7,0012,王,明\n8,A0013,李华,",
        "CS101\n0012,王 明\nA0013,李华\nTotal,2",
        "学生 名单\n0012 王 明\nA0013 李华\n共 2 人",
        "学号,姓,名\n0012\t,王,明\nA0013\t,李华\n2 students",
        "# name,id\n王 明,0012\n李华,A0013",
        "学号,姓名,成绩,\n,,平时,期末\n0012,王 明,80,90\nA0013,李华,70,60\n任课教师：",
        "Student,ID,SIS User ID,SIS Login ID,Section\n,,,,Manual Posting\n    Points Possible,,,,\n"
        '王 明,77,0012,wang,1\n李华,78,A0013,li,1\n"Student, Test",79,,ab12,1',
        "学号 姓名\n0012 王 明\nA0013 李华",
    ],
)
def test_a_class_list_as_people_save_it(roster, text, encoding):
    assert read_roster(roster(text, encoding)) == CLASS


@pytest.mark.parametrize(
    ("text", "columns", "ids"),
    [
        ("NetID,Name\nalee,Ann\nbng2,Bob", (), ["ALEE", "BNG2"]),
        ("Roll No,Name,Marks\n1,Ann,88\n2,Bob,75", (), ["1", "2"]),
        ("2026001,Ann,88\n2026002,Bob,75", (), ["2026001", "2026002"]),
        ("Title\nWho,Key\nAnn,a\nBob,b", ("key", "who"), ["A", "B"]),
        ("ID,Name,Seat\n7,Ann,31\n8,Bob,32", ("3",), ["31", "32"]),
        ("alee,Ann\nbng2,Bob", ("1", "2"), ["ALEE", "BNG2"]),
    ],
)
def test_the_right_columns_are_taken(roster, text, columns, ids):
    assert read_roster(roster(text), *columns) == list(zip(ids, ["Ann", "Bob"], strict=True))


def test_the_command_says_what_it_read(roster, tmp_path, capsys):
    path = str(roster("Who,Key\nAnn,a1\nBob,b2"))
    arguments = ["sheets", path, "--lang", "en", "--out", str(tmp_path), "--name-column", "Who"]
    with pytest.raises(SystemExit, match="no column 'Kye'"):
        cli.main([*arguments, "--id-column", "Kye"])
    cli.main([*arguments, "--id-column", "Key"])
    printed = capsys.readouterr()
    assert printed.out.startswith(
        "Students: 2, from A1 Ann to B2 Bob. "
        "Column of the ids: 2 (Key). Column of the names: 1 (Who)."
    )
    assert printed.err == ""


def test_a_workbook_of_ids_alone(tmp_path):
    book = Workbook()
    for value in "学号", 12, "0013", 202600100014:
        book.active.append([value])
    book.active["A2"].number_format = "0000"
    book.save(tmp_path / "class.xlsx")
    assert [s.id for s in read_roster(tmp_path / "class.xlsx")] == ["0012", "0013", "202600100014"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id\n1\n2\n1", "line 4: The id 1 is also on line 2"),
        ("id,name\n1,A\n,B", "line 3: .* no id"),
        ("id\n2.02601E+11", "line 2: .* Format the column as text"),
        ("1,Ann,88\n2,Bob,75", "line 1: It is not clear which column"),
        ("Ann,88\nBob,75", "line 1: It is not clear which column"),
        ("1,Ann,2026001\n2,Bob,2026002", "line 1: It is not clear which column"),
        ("Name,Phone\nAnn,5550100\nBob,5550101", "line 1: It is not clear which column"),
        ("alee,Ann\nbng2,Bob", "line 1: It is not clear whether the row"),
        ("alee\nbng2\ncwu3", "line 1: It is not clear whether the row"),
        ("CS101\n2026001\n2026002", "line 1: It is not clear whether the row"),
        ("CS101,Fall\n2026001,Ann\n2026002,Bob", "line 1: It is not clear whether the row"),
        ("id,name\n1001,Ann\n1002,Bob\n1003 Cy", "line 4: .* no id"),
        ("id,name\n1001,Ann\n2026-09-01,", "line 3: .* no id"),
        ("1002李四\n1001 张三\n1003 王五", "line 1: It is not clear"),
        ("CS101 Fall 2026\n1001 Ann\n1002 Bob", "line 1: It is not clear"),
        ("id,name\n2026001,Ann\nTeacher,Li", "line 3: .* no id"),
        ("Ann\nBo", "No student ids"),
        ("id\n" + "\n".join(map(str, range(5001))), "limit of 5,000"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_class_list(roster, text, message):
    with pytest.raises(ValueError, match=message):
        read_roster(roster(text))


@pytest.fixture
def printed(monkeypatch):
    """The words on each page."""
    pages, page = [], paper.printed_page

    def noting(layers):
        pages.append(" ".join(s.text for items in layers for item in items for s in item.shapes))
        return page(layers)

    monkeypatch.setattr(paper, "printed_page", noting)
    return pages


@pytest.mark.filterwarnings("error")  # such as a missing glyph
@pytest.mark.parametrize("language", ["en", "zh"])
def test_sheets_and_a_separate_key(roster, tmp_path, printed, language):
    path = roster("学号,姓名\n0012,王明\n0013,$\\nosuch$")
    options = ["--out", str(tmp_path / "out"), "--lang", language, "--seed", "hush"]
    cli.main(["sheets", str(path), *options, "--strategies", "depth_first, a_star"])
    first, second, key, seed_page = printed
    assert ("0012" in first, "王明" in first, "$\\nosuch$" in second) == (True, True, True)
    for strategy in ai.depth_first, ai.a_star:
        order = " ".join(ai.exercise(strategy, "0012", seed="hush").key)
        assert (order in key, order in first) == (True, False)
    assert ["hush" in page for page in printed] == [False, False, False, True]
    assert "0012" not in seed_page
    pages = [
        (tmp_path / "out" / name).read_bytes().count(b"/Type /Page ")
        for name in ("sheets.pdf", "key.pdf")
    ]
    assert pages == [2, 2]


def test_the_seed_stands_once_and_whole_apart_from_the_rows(tmp_path, printed):
    seed = "".join(f"<{n}>" for n in range(60))
    written = ai.sheets(["1", "2"], [ai.breadth_first], tmp_path, seed)
    assert seed in "".join(printed[-1].split())
    keys, apart = load_workbook(written.spreadsheet).worksheets
    assert "<0>" not in str([*keys.values])
    assert str([*apart.values]).count(seed) == 1


def test_the_seed_is_private_by_default_and_nothing_is_overwritten(roster, tmp_path, capsys):
    arguments, seeds = ["sheets", str(roster("0012")), "--lang", "en", "--out"], set()
    for folder in "a", "b":
        cli.main([*arguments, str(tmp_path / folder)])
        seeds.add(re.search(r"--seed (\w{16})", capsys.readouterr().out)[1])
    assert len(seeds) == 2
    key = (tmp_path / "a/key.pdf").read_bytes()
    with pytest.raises(SystemExit, match="already exists"):
        cli.main([*arguments, str(tmp_path / "a")])
    assert (tmp_path / "a/key.pdf").read_bytes() == key


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_sheet_has_the_whole_of_its_conventions(tmp_path, printed, language):
    ai.set_language(language)
    ai.sheets([Student("1", "")], STRATEGIES, tmp_path, "seed")
    on_paper = "".join("".join(printed).split())
    for strategy in STRATEGIES:
        assert "".join(ai.exercise(strategy, "1", "seed").task.split()) in on_paper
    assert "…" not in on_paper.replace("……", "")
