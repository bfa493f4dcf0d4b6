"""A student's work in the live course: it is kept, it travels, and no accident takes it."""

import json
import re
import shutil
import time
from functools import partial

import nbformat
from firefox import FIREFOX, running_firefox
from lab import need
from live_site import CELLS, KERNEL, RUN_ALL, Student, differences, live_address, serving
from playwright.sync_api import expect
from screen import Screen

from aisearch.cli import main
from aisearch.course.copying import COURSE

LESSON = "en/04_breadth_first.ipynb"
HOMEWORK = "en/homework/hw2_blind_search.ipynb"
SAVED = re.compile("Saved|已保存")
MOST_BYTES = 30_000_000


def test_from_the_link_to_a_player_and_back_for_almost_nothing(student, host, bfs):
    page = student.page
    page.goto(student.site)
    page.get_by_role("link", name="Search: the lessons").click()
    page.get_by_role("link", name="04 Breadth-first search").first.click()
    host.sent.clear()
    page.get_by_role("link", name="Run this notebook").click()
    student.wait_for_notebook().run_all()
    cell = page.locator(".jp-CodeCell", has_text="ai.play(bfs)").first
    cell.scroll_into_view_if_needed()
    screen = Screen(cell.locator(".ais-player"))
    screen.click("forward")
    screen.expect_tables(bfs, 1)
    assert sum(size for _, size in host.sent) < MOST_BYTES
    assert not [name for name, _ in host.sent if re.search("chess|lark|openpyxl", name)]

    host.sent.clear()
    student.open(LESSON).run("import aisearch")
    assert sum(size for _, size in host.sent) < 10_000


def test_a_lesson_is_readable_without_python_and_a_failed_download_is_told(student):
    student.page.context.route("**/pyodide.bin*", lambda route: route.abort())
    student.open(LESSON)
    expect(student.notice("kernel")).to_contain_text("Python could not be loaded")
    cell = student.page.locator(".jp-CodeCell", has_text="ai.play(bfs)").first
    cell.scroll_into_view_if_needed()
    expect(cell.locator(".ais-without-frame img")).to_be_visible()


def test_an_edit_outlives_its_tab_and_travels_to_another_computer(student, new_student, host):
    student.open(HOMEWORK)
    expect(student.notice("storage")).to_contain_text("only in this browser")
    student.press("OK")
    student.type("  # 李雷")
    expect(student.page.locator(".ais-status")).to_have_text(SAVED, timeout=5000)
    time.sleep(1)  # for the last letters
    later = Student(student.page.context.new_page(), student.site)
    student.page.close()
    assert "李雷" in json.dumps(later.open(HOMEWORK).cells(), ensure_ascii=False)
    expect(later.notice("storage")).to_have_count(0)

    file = later.download()
    assert file.suggested_filename == "hw2_blind_search.ipynb"
    notebook = nbformat.read(file.path(), 4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    handed_out = nbformat.read(COURSE / HOMEWORK, 4)
    grading = [[cell.metadata.get("nbgrader") for cell in n.cells] for n in (notebook, handed_out)]
    assert grading[0] == grading[1]

    elsewhere = new_student(host, "teachers/search/").open(LESSON)
    elsewhere.upload("broken.ipynb", b"{")
    expect(elsewhere.notice("error")).to_contain_text("broken.ipynb is damaged")
    elsewhere.upload_notebook("2026001 (1).ipynb", file.path().read_bytes())
    assert elsewhere.page.url == live_address(elsewhere.site, HOMEWORK)
    assert "李雷" in json.dumps(elsewhere.cells(), ensure_ascii=False)


def test_two_tabs_lose_neither_edit(student):
    first = student.open(LESSON)
    with first.page.context.expect_page() as opened:
        first.page.evaluate(
            "path => jupyterapp.commands.execute('docmanager:open', {path})", HOMEWORK
        )
    assert "/notebooks/index.html?path=en%2Fhomework" in opened.value.url
    second = Student(opened.value, student.site).open(LESSON)
    second.type("#")
    expect(second.page.locator(".ais-status")).to_have_text(SAVED)
    first.type("?")
    kept = re.search(r"04_.*\.ipynb", first.notice("copy").inner_text())[0]
    first.page.keyboard.press("Enter")
    assert second.open(f"en/{kept}").first_code().endswith("#")


def test_an_uploaded_notebook_runs_no_script(student):
    html = '<b id="bold">x</b><img src="x" onerror="window.hasRun = true">'
    output = nbformat.v4.new_output("display_data", {"text/html": html})
    cell = nbformat.v4.new_code_cell("1", outputs=[output], metadata={"trusted": True})
    content = json.dumps(nbformat.v4.new_notebook(cells=[cell])).encode()
    page = student.page
    page.goto(f"{student.site}live/tree/index.html?folder=en")
    expect(page.locator(".jp-DirListing-item", has_text="04_breadth")).to_be_visible()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": "a.ipynb", "mimeType": "text/plain", "buffer": content})
    expect(page.locator(".jp-DirListing-item", has_text=re.compile(r"^a\.ipynb"))).to_be_visible()
    by_our_button = partial(student.upload_notebook, "b.ipynb", content)
    for visit in partial(student.open, "en/a.ipynb"), by_our_button:
        visit()
        expect(page.locator(".jp-OutputArea b")).to_be_visible()
        assert page.locator(".jp-OutputArea img[onerror]").count() == 0


def stop(student):
    student.page.wait_for_function(f"{KERNEL}.status === 'busy'")
    time.sleep(0.5)
    student.page.locator('[data-command="notebook:interrupt-kernel"]').click()


def test_endless_loops_and_hogs_leave_the_work(student):
    student.open(LESSON).run("kept = 42")
    for loop in "while True: pass", "while True: print('on', kept)":
        student.start(loop)
        stop(student)
        assert "KeyboardInterrupt" in student.finish()
    assert student.run("kept") == "42"
    assert student.run("print('x' * 10**7)").endswith("the rest is not shown.)")

    student.start("while True:\n    try:\n        while True: pass\n    except: pass")
    stop(student)
    expect(student.notice("kernel")).to_contain_text("did not stop")
    assert student.first_code().endswith("except: pass")
    student.page.wait_for_function(f"{KERNEL}.status === 'idle'")

    student.start("hog = []\nwhile True: hog.append([0] * 10_000)")
    expect(student.notice("kernel")).to_contain_text("memory was full")
    student.page.wait_for_function(f"{KERNEL}.status === 'idle'")
    assert student.run("'hog' in dir()") == "False"


def test_a_board_is_played(student):
    student.open(LESSON).run("import aisearch as ai; ai.board(ai.ConnectFour(), depth=2)")
    board = student.page.locator(".ais-game")
    board.locator('[data-key$=":0"]').click()
    expect(board.locator(".ais-board").locator(".p-pen-stone, .p-pen-shell")).to_have_count(2)


def test_python_shares_the_students_files(student, page, bfs, tmp_path):
    student.open("zh/04_breadth_first.ipynb")
    student.upload("地图.csv", "起点,终点,代价\n甲,乙,3\n".encode("gbk"))
    expect(student.notice("file")).to_contain_text("地图.csv")
    read = "import aisearch as ai\nlist(ai.read_graph('地图.csv').edges)"
    assert student.run(read) == "[('甲', '乙')]"
    student.run("ai.save(ai.solve(ai.examples.eight_puzzle(), ai.breadth_first), 'run.html')")
    with student.page.expect_download() as caught:
        student.notice("file").get_by_role("button", name="下载").click()
    caught.value.save_as(tmp_path / "run.html")
    page.goto((tmp_path / "run.html").as_uri())
    screen = Screen(page.locator(".ais-player"))
    screen.click("forward")
    screen.expect_tables(bfs, 1)
    assert student.reload().run("import os\nsorted(os.listdir())") == "['run.html', '地图.csv']"


def test_a_memory_stick_is_told_to_use_the_link(whole_site, browser):
    page = browser.new_page()
    page.goto((whole_site / "en/04_breadth_first.html").as_uri())
    page.get_by_role("link", name="Run this notebook").click()
    expect(page.locator(".ais-notice")).to_contain_text("your teacher's link")
    page.close()


def test_it_holds_no_solutions_and_no_teachers_notebook(whole_site):
    files = [path for path in whole_site.rglob("*") if path.is_file()]
    assert not [path for path in files if re.search("teachers|instructor", path.name)]
    notebooks = sorted((whole_site / "live/files").rglob("*.ipynb"))
    assert len(notebooks) == 2 * (1 + 18 + 8)
    for path in notebooks:
        assert not re.search(
            "BEGIN SOLUTION|HIDDEN TESTS|for_teachers.ipynb\\)", path.read_text("utf-8")
        )


def write_lesson(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "3", "language": "python"}
    nbformat.write(notebook, path)


def test_a_teachers_own_course_is_renewed_and_shares_nothing(tmp_path, new_student, capsys):
    need(shutil.which("npm"), "npm")
    course, host_folder = tmp_path / "course", tmp_path / "host"
    reads = "from lib import helper\nprint(helper.WORD, open('../数据.txt', encoding='gbk').read())"
    write_lesson(course / "en/edited.ipynb", "version = 1")
    write_lesson(course / "en/read.ipynb", reads, "open('marks.csv', 'w').close()")
    (course / "en/lib").mkdir()
    (course / "en/lib/helper.py").write_text("WORD = 'from'", encoding="utf-8")
    (course / "数据.txt").write_text("北京", encoding="gbk")
    (course / "en/marks.csv").write_text("private", encoding="utf-8")
    command = ["site", str(host_folder / "a"), "--from", str(course), "--live"]
    main(command)
    listed = capsys.readouterr().out.partition("the lessons read them:")[2]
    assert listed.split() == ["en/lib/helper.py", "数据.txt"]
    shutil.copytree(host_folder / "a", host_folder / "b")

    with serving(host_folder) as server:
        student = new_student(server, "a/")
        assert "from 北京" in json.dumps(
            student.open("en/read.ipynb").run_all(), ensure_ascii=False
        )
        student.open("en/edited.ipynb").type("  # mine")
        expect(student.page.locator(".ais-status")).to_have_text(SAVED)
        time.sleep(1)
        other_course = Student(student.page, server.url + "b/")
        assert other_course.open("en/edited.ipynb").first_code() == "version = 1"

        runtime = host_folder / "a/live/python/aisearch.bin"
        written_at = runtime.stat().st_mtime_ns
        write_lesson(course / "en/edited.ipynb", "version = 2")
        write_lesson(course / "en/read.ipynb", "version = 2")
        main(command)
        assert runtime.stat().st_mtime_ns == written_at
        assert not (host_folder / "a/live/files/数据.txt").exists()
        assert student.open("en/read.ipynb").first_code() == "version = 2"
        assert student.open("en/edited.ipynb").first_code() == "version = 1  # mine"
        with student.page.expect_navigation():
            student.notice("newer").get_by_role("button", name="Fresh copy").click()
        assert student.wait_for_notebook().first_code() == "version = 2"
        kept = re.search(r"edited \(.*\)\.ipynb", student.notice("copy").inner_text())[0]
        assert student.open(f"en/{kept}").first_code() == "version = 1  # mine"


def test_firefox(host, tmp_path):
    need(FIREFOX, "Firefox")
    site = f"http://127.0.0.1:{host.server_port}/teachers/search/"
    with running_firefox(tmp_path) as firefox:
        firefox.visit(live_address(site, LESSON))
        firefox.wait_for(KERNEL)
        cells = firefox.value(f"{RUN_ALL}.then(() => {CELLS})")
        assert differences(cells, COURSE / LESSON) == []
        assert firefox.value("document.querySelectorAll('.ais-player').length") > 0

        firefox.value(f"void (window.endless = {KERNEL}.requestExecute({{code: 'while 1: 0'}}))")
        time.sleep(1)
        reply = firefox.value(f"{KERNEL}.interrupt().then(() => endless.done)")
        assert "KeyboardInterrupt" in reply["content"]["ename"]
