"""Writing the marks, the feedback and the report, without losing a teacher's changes to them."""

import json
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from aisearch.core.messages import say, sentences
from aisearch.core.writing import write_files
from aisearch.homework.grading.hand_ins import HandIn, Sorted
from aisearch.homework.grading.marking import Mark
from aisearch.homework.grading.master import Master
from aisearch.homework.grading.pages import feedback_page, feedback_place, report_page
from aisearch.view.export.spreadsheet import Cells, Id, csv_of, workbook

PROGRESS = ".progress"  # the folder in which each result is kept as soon as it is known
RECORD = Path(PROGRESS, "files.json")  # has the hash of each file that the latest run wrote


def write_results(
    out: Path, download: Sorted, master: Master, examples: dict[tuple[str, str], Mark]
) -> list[Path]:
    """Write all files. Return the copies of those that the teacher had changed."""
    header: Cells = ["id", "name", *(each.name for each in master.questions), "total", "note"]
    rows = [header, *(row_of(hand_in, master) for hand_in in download.hand_ins)]
    sheets = [(say("grade.marks"), "", rows)]
    if download.strays:
        strays: list[Cells] = [[say("grade.file"), say("grade.reason")]]
        strays += [[path, reason] for path, reason in download.strays.items()]
        sheets.append((say("grade.strays"), "", strays))

    files = {"marks.xlsx": workbook(sheets), "marks.csv": csv_of(rows)}
    files["report.html"] = report_page(download, master, examples)
    for hand_in in download.hand_ins:
        files[feedback_place(hand_in.student)] = feedback_page(hand_in, master)

    copies = copies_of_changed(out, list(files))
    hashes = {name: sha256(data).hexdigest() for name, data in files.items()}
    written = {out / name: data for name, data in files.items()}
    write_files(copies | written | {out / RECORD: json.dumps(hashes).encode()})
    return list(copies)


def row_of(hand_in: HandIn, master: Master) -> Cells:
    marks = hand_in.marked.marks if hand_in.marked else {}
    row: Cells = [Id(hand_in.student.id), hand_in.student.name]
    for question in master.questions:
        row.append(marks[question.name].points if question.name in marks else "")
    row.append("" if hand_in.total is None else hand_in.total)
    row.append(sentences(*hand_in.notes))
    return row


def copies_of_changed(out: Path, names: list[str]) -> dict[Path, bytes]:
    """Return a dated copy of each file that is there, unless it is just as we wrote it."""
    try:
        hashes = dict(json.loads((out / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        hashes = {}
    copies = {}
    for name in names:
        path = out / name
        data = path.read_bytes() if path.is_file() else None
        if data is not None and sha256(data).hexdigest() != hashes.get(name):
            copies[path.with_stem(f"{path.stem}-before-{datetime.now():%Y-%m-%d_%H-%M-%S}")] = data
    return copies
