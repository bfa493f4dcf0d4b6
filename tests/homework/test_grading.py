"""`aisearch grade`, from a download as the platforms make it to the files that it writes."""

import csv
import io
import json
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import PurePosixPath

import nbformat
import openpyxl
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook
from submissions import CELLS, MASTER, MISTAKES, NAME, RIGHT, answered, of_student, place_of

from aisearch import cli
from aisearch.course.copying import COURSE
from aisearch.homework.exercises.roster import Student
from aisearch.homework.grading import downloads, marking, sessions
from aisearch.homework.grading.master import Master
from aisearch.homework.grading.owners import ClassList

CLASS = [
    Student("0012345", "Jane Doe"),
    Student("2026001", "张三"),
    Student("2026002", "张三丰"),
    Student("2026003", "李雷"),
    Student("2026004", "李雷"),
    Student("B2026005", "José García"),
    Student("JSMITH", "Smith, John"),
    Student("2026007", "Li Wei"),
    Student("2026008", "Li Wei Ming"),
    Student("2", "Ann Lee"),
]
PATHS = {
    "Jane Doe_2026001_assignsubmission_file_/hw2.ipynb": "0012345",
    "Jane Doe_77_assignsubmission_file_hw2 (2).ipynb": "0012345",
    "Group A-Jane Doe_77_assignsubmission_file/a.ipynb": "0012345",
    "三 张_78_assignsubmission_file/a.ipynb": "2026001",
    "李雷_79_assignsubmission_file/2026004.ipynb": "2026004",
    "doejane_2026001_2026002_hw2_blind_search-2.ipynb": "0012345",
    "garciajose_LATE_51_9001_hw2.ipynb": "B2026005",
    "liweiming_52_9002_hw2.ipynb": "2026008",
    "_53_9003_张三.ipynb": "2026001",
    "Homework 2_jsmith_attempt_2026-10-01-12-00-00_hw2.ipynb": "JSMITH",
    "计科1班-作业2.zip/2026002-张三丰.zip/作业.ipynb": "2026002",
    "计科1班张三的作业.ipynb": "2026001",
    "张三丰２０２６００２.ipynb": "2026002",
    "李雷_2026003_20261001_作业.ipynb": "2026003",
    "b2026005.IPYNB": "B2026005",
    "submitted/0012345/hw2_en/hw2_blind_search.ipynb": "0012345",
    "Li Wei Ming.ipynb": "2026008",
    "wei_li_hw2.ipynb": "2026007",
    "2/hw2.ipynb": "2",
    "李雷.ipynb": None,
    "2026001-李雷.ipynb": None,
    "2026001_2026002.ipynb": None,
    "2026999-张三.ipynb": None,
    "张三强.ipynb": None,
    "12345.ipynb": None,
    "20260011.ipynb": None,
    "Jane Doe_77_assignsubmission_file/2026001.ipynb": None,
    "Li Wei Dong_80_assignsubmission_file/hw2 (2).ipynb": None,
}


@pytest.mark.parametrize(("path", "student"), PATHS.items())
def test_whose_a_file_is(path, student):
    owner = ClassList(CLASS, "hw2_blind_search").owner(PurePosixPath(path))
    assert ([each.id for each in owner.students] if owner.is_sure else [None]) == [student]


class UnmarkedName(zipfile.ZipInfo):
    """As Chinese Windows writes a name."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits


def zipped(files, entry=zipfile.ZipInfo):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(entry(name), file_of(data), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def file_of(data):
    return data if isinstance(data, bytes) else json.dumps(data).encode()


def arguments(folder, files, students, master=MASTER):
    (folder / "all.zip").write_bytes(zipped(files))
    with (folder / "class.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("id", "name"), *students])
    places = master, folder / "all.zip", "--roster", folder / "class.csv", "--out", folder / "out"
    return ["grade", *map(str, places)]


def marks_in(folder):
    text = (folder / "out/marks.csv").read_text(encoding="utf-8-sig")
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text))}


def grade_each(folder, notebooks, master=MASTER):
    """Give each notebook to a student who is named after it, and return their rows."""
    students = [(f"{7001 + number}", name) for number, name in enumerate(notebooks)]
    files = {f"{number}.ipynb": notebooks[name] for number, name in students}
    cli.main(arguments(folder, files, students, master))
    return {row["name"]: row for row in marks_in(folder).values()}


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.long
def test_every_file_and_every_student_is_accounted_for(tmp_path, capsys):
    stack = answered(bfs="# by 张三 2026001\n" + MISTAKES[1]["bfs"].replace("seen", "张三的表"))
    homework_3 = (COURSE / "instructor/source/hw3_en/hw3_cheapest_paths.ipynb").read_bytes()
    with_module = answered(bfs="from mine import my_bfs")
    attempt = "Homework 2_xy99_attempt_2026-10-01-12-00-00"
    files = {
        f"Jane Doe_77_assignsubmission_file/{NAME}": b"\xef\xbb\xbf" + file_of(answered()),
        f"Jane Doe_77_assignsubmission_file/.ipynb_checkpoints/{NAME}": answered(bfs=""),
        "班级.zip": zipped(
            {
                "2026001-张三.zip": zipped({"作业.ipynb": stack}, UnmarkedName),
                "张三丰.zip": zipped(
                    {"../../a.ipynb": with_module, "mine.py": RIGHT["bfs"].encode()}
                ),
                "李雷.ipynb": answered(),
            },
            UnmarkedName,
        ),
        "garciajose_51_9001_hw2.ipynb": stack,
        "garciajose_51_9002_hw2-1.ipynb.txt": answered(),
        f"{attempt}.txt": b"Name: John Smith (xy99)\n",
        f"{attempt}_hw2.ipynb": homework_3,
        "2026007.ipynb": file_of(answered())[:900],
        "2026008.pdf": b"%PDF",
        "2026008.rar": b"Rar!",
        "2099001 Nobody.ipynb": answered(),
    }
    cli.main(arguments(tmp_path, files, [*CLASS, ("3000000000000000001", "=1+1<b>")]))
    marks = marks_in(tmp_path)
    assert {student: (row["total"], row["note"][:7]) for student, row in marks.items()} == {
        "0012345": ("10", ""),
        "2026001": ("6.5", ""),
        "2026002": ("10", ""),
        "2026003": ("", "A file "),
        "2026004": ("", "A file "),
        "B2026005": ("10", "Twice o"),
        "JSMITH": ("", "Wrong h"),
        "2026007": ("", "Damaged"),
        "2026008": ("", "2026008"),
        "2": ("", "Missing"),
        "3000000000000000001": ("", "Missing"),
    }
    assert [*marks["2"]] == [
        "id",
        "name",
        "bfs_check",
        "dfs_check",
        "mended_check",
        "total",
        "note",
    ]
    assert marks["3000000000000000001"]["name"] == "'=1+1<b>"
    book = openpyxl.load_workbook(tmp_path / "out/marks.xlsx")
    assert [cell.value for cell in book.active[2]][:6] == ["0012345", "Jane Doe", 4, 3, 3, 10]
    assert book.active["B12"].data_type == "s"
    strays = ["班级.zip/李雷.ipynb", "2099001 Nobody.ipynb"]
    assert [cell.value for cell in book.worksheets[1]["A"][1:]] == strays
    printed = capsys.readouterr().out
    assert all(name in printed for name in strays)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all.zip", "class.csv", "out"]

    assert "OPEN is used as a stack" in page(tmp_path / "out/feedback/2026001.html").text
    assert "=1+1<b>" in page(tmp_path / "out/feedback/3000000000000000001.html").text
    (cause,) = page(tmp_path / "out/report.html").select(".cause")
    assert cause["data-cause"] == "stack"
    assert cause.select_one(".names").text.split() == ["2026001", "张三"]
    player = cause.iframe["srcdoc"]
    assert "my_bfs" in player
    for name in "张三", json.dumps("张三").strip('"'), "2026001":
        assert name not in player


def rearranged():
    """Right answers, in notebooks that have been treated as students treat them."""
    notebooks = {name: answered() for name in ("split", "copied", "moved", "deleted", "colab")}
    bfs = place_of(notebooks["split"], "bfs")

    cells = notebooks["split"].cells
    lines = RIGHT["bfs"].splitlines()
    parts = "import os", "\n".join(lines[:3]), "\n".join(lines[3:6]), "\n".join(lines[6:])
    cells[bfs : bfs + 1] = [nbformat.from_dict(cells[bfs] | {"source": part}) for part in parts]

    cells = notebooks["copied"].cells
    cells.insert(bfs + 1, nbformat.from_dict(cells[bfs] | {"source": MISTAKES[1]["bfs"]}))
    notebooks["moved"].cells.reverse()
    cells = notebooks["deleted"].cells
    cells[:] = [new_code_cell(cell.source) for cell in cells if cell.source in RIGHT.values()]

    cells = notebooks["colab"].cells
    colab = "!pip install x\n%pip install y\nfrom google.colab import output\n%matplotlib inline\n"
    cells[bfs].source = colab + RIGHT["bfs"]
    for cell in cells:
        cell.metadata = {"id": "same"}
        del cell["id"]

    helper = "def take(OPEN): return OPEN.pop({})\n"
    notebooks["one helper name"] = answered(
        bfs=helper.format(0) + RIGHT["bfs"].replace("OPEN.pop(0)", "take(OPEN)"),
        dfs=helper.format(-1) + RIGHT["dfs"],
    )
    notebooks["helper below"] = answered(
        bfs=RIGHT["bfs"].replace("OPEN.pop(0)", "take(OPEN)"), dfs=helper.format(0) + RIGHT["dfs"]
    )
    notebooks["given names reused"] = answered(setup="ai = buggy = None", buggy="")
    notebooks["warning"] = answered(bfs="import warnings\nwarnings.warn('x')\n" + RIGHT["bfs"])
    return notebooks


@pytest.mark.long
def test_the_order_and_metadata_of_cells_cost_nothing_and_edited_checks_earn_nothing(tmp_path):
    notebooks = rearranged()
    edited = answered(bfs="def my_bfs(problem): ...", bfs_check="4.0", dfs="def my_dfs(problem)")
    marks = grade_each(tmp_path, notebooks | {"edited": edited})
    assert marks.pop("edited")["total"] == "3"
    assert {name: row["total"] for name, row in marks.items()} == dict.fromkeys(notebooks, "10")
    assert "does not run: SyntaxError" in page(tmp_path / "out/report.html").text


@pytest.mark.long
def test_an_accident_costs_only_its_own_question(tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "CELL_SECONDS", 2)
    monkeypatch.setattr(sessions, "MOST_BYTES", 500_000_000)
    after = {
        "loop": "while True: print('x')",
        "hog": "hog = []\nwhile True: hog.append([0] * 10**6)",
        "exit": "exit()",
        "crash": "import os\nos._exit(1)",
        "input": "input()",
        "files": "import os, shutil\nshutil.rmtree(os.getcwd())",
    }
    notebooks = {name: answered(bfs=f"{RIGHT['bfs']}\n{code}") for name, code in after.items()}
    inside = "def my_bfs(problem):\n    return b'x' * 900_000_000, sum(range(10**15))"
    marks = grade_each(tmp_path, notebooks | {"inside": answered(bfs=inside)})
    assert marks.pop("inside")["total"] == "6"
    assert {name: row["total"] for name, row in marks.items()} == dict.fromkeys(after, "10")
    assert "ran too long" in page(tmp_path / "out/feedback/7001.html").text


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_it_goes_on_after_ctrl_c_and_keeps_a_teachers_changes(tmp_path):
    notebooks = {f"{7001 + number}.ipynb": of_student(number) for number in range(6)}
    for notebook in notebooks.values():
        notebook.cells.append(new_code_cell(f"open({str(tmp_path / 'runs')!r}, 'a').write('x')"))
    command = arguments(tmp_path, notebooks, [(name[:4], "") for name in notebooks])
    first = subprocess.Popen([sys.executable, "-m", "aisearch", *command])
    while len(list(tmp_path.glob("out/.progress/*.json"))) < 3 and first.poll() is None:
        time.sleep(0.02)
    first.send_signal(signal.SIGINT)
    assert first.wait(30) == cli.INTERRUPTED
    kept = {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/.progress/*.json")}

    cli.main(command)
    assert {path: path.stat().st_mtime_ns for path in kept} == kept
    assert len(marks_in(tmp_path)) == 6
    runs = (tmp_path / "runs").read_bytes()
    (tmp_path / "out/marks.csv").write_bytes(b"mine")
    cli.main(command)
    assert (tmp_path / "runs").read_bytes() == runs
    assert [path.read_bytes() for path in tmp_path.glob("out/marks-before-*")] == [b"mine"]


def test_an_oversized_zip_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "LARGEST_ZIP", 10**6)
    monkeypatch.setattr(downloads, "MOST_BYTES", 10**7)
    path = tmp_path / "all.zip"
    path.write_bytes(zipped({"a.zip": zipped({"a.ipynb": bytes(2 * 10**6)}), "b.zip": b"PK"}))
    faults = [file.fault for file in downloads.Download(path, tmp_path).files]
    assert faults == ["too_large", "damaged"]
    path.write_bytes(zipped({"a.ipynb": bytes(2 * 10**7)}))
    with pytest.raises(ValueError, match="which is the limit"):
        downloads.Download(path, tmp_path)


def test_a_wrong_master_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no cell of autograder tests"):
        Master(COURSE / "en/04_breadth_first.ipynb")
    master = nbformat.read(MASTER, 4)
    master.cells[place_of(master, "dfs")].source = CELLS["dfs"].replace("return path", "return 1")
    nbformat.write(master, tmp_path / NAME)
    with pytest.raises(SystemExit, match="own solution loses points in dfs_check"):
        grade_each(tmp_path, {"Ann": answered()}, tmp_path / NAME)


def test_each_master_knows_its_own_homework_from_the_others_and_from_lessons():
    paths = [*COURSE.glob("en/homework/*.ipynb"), *COURSE.glob("en/[0-9]*.ipynb")]
    notebooks = {path.name: downloads.read_cells(path.read_bytes()) for path in paths}
    for path in COURSE.glob("instructor/source/*/*.ipynb"):
        master = Master(path)
        assert [name for name, cells in notebooks.items() if master.fits(cells)] == [path.name]


@pytest.mark.long
@pytest.mark.sweep(every=3)
@pytest.mark.parametrize(
    "master", sorted(COURSE.glob("instructor/**/*.ipynb")), ids=lambda p: p.stem
)
def test_each_homework_gives_its_solutions_all_points_and_a_blank_none(tmp_path, master):
    from refresh_notebooks import released

    marks = grade_each(tmp_path, {"right": master.read_bytes(), "blank": released(master)}, master)
    assert (marks["right"]["total"], marks["blank"]["total"]) == ("10", "0")


@pytest.mark.long
def test_a_teachers_own_master_with_asserts_a_file_and_a_question_by_hand(tmp_path):
    def cell(source, grade_id, points=None, solution=False):
        grading = {"grade_id": grade_id, "solution": solution, "locked": not solution}
        grading |= {"grade": points is not None, "points": points}
        return new_code_cell(source, metadata={"nbgrader": grading})

    hidden = "### BEGIN HIDDEN TESTS\nassert double(SECRET := 21) == 42\n### END HIDDEN TESTS"
    cells = [
        cell("number = int(open('number.txt').read())", "given"),
        cell("def double(x):\n    return 2 * x  ### BEGIN SOLUTION", "answer", solution=True),
        cell("doubled = double(number)", "given_after"),
        cell("doubled == 4", "visible", 1),
        cell(hidden, "hidden", 2),
        cell("why = ''", "why", 5, solution=True),
    ]
    (tmp_path / "number.txt").write_text("2", encoding="utf-8")
    (tmp_path / "own.ipynb").write_bytes(file_of(new_notebook(cells=cells)))
    bodies = {"right": "x + x", "square": "x * x", "wrong": "x"}
    notebooks = {
        name: new_notebook(cells=[new_code_cell(f"def double(x): return {body}")])
        for name, body in bodies.items()
    }
    marks = grade_each(tmp_path, notebooks, tmp_path / "own.ipynb")
    assert [(row["total"], row["why"]) for row in marks.values()] == [
        ("3", ""),
        ("1", ""),
        ("0", ""),
    ]
    assert not [path for path in tmp_path.glob("out/**/*.html") if b"SECRET" in path.read_bytes()]
