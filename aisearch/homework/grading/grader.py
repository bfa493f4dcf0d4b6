"""Grading a whole class on all cores, and going on where an earlier run was interrupted."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import psutil

from aisearch.core.formatting import number_text
from aisearch.core.messages import get_language, listing, say
from aisearch.core.progress import bar
from aisearch.core.writing import write_files
from aisearch.homework.exercises.roster import Student
from aisearch.homework.grading import sessions
from aisearch.homework.grading.causes import anonymous_cells, causes_of
from aisearch.homework.grading.downloads import Download
from aisearch.homework.grading.hand_ins import HandIn, Notebook, Sorted, sort_files, total_of
from aisearch.homework.grading.marking import Mark, Marked, Marker, own_cells
from aisearch.homework.grading.master import Master
from aisearch.homework.grading.results import PROGRESS, write_results

PACKAGE = Path(__file__).parents[2]
MOST_EXAMPLES = 5  # for each question
WITHOUT_EXAMPLE = "blank", "time", "memory", "ended"


class Job(NamedTuple):
    """One run of a notebook."""

    notebook: Notebook
    example: str = ""  # the question whose player is wanted


class Graded(NamedTuple):
    """What a run of the command has done."""

    download: Sorted
    copies: list[Path]  # of the files that the teacher had changed


def grade(master: Master, submissions: Path, students: Sequence[Student], out: Path) -> Graded:
    """Grade the folder or zip file of submissions, and write the results into `out`."""
    files = Download(submissions, left_out=out).files
    download = sort_files(files, students, master)
    grader = Grader(master, out / PROGRESS)
    if master.has_solutions:
        grader.check_master()
    grader.mark_class(download.hand_ins)
    examples = grader.examples(download.hand_ins)
    return Graded(download, write_results(out, download, master, examples))


class Grader:
    """Runs notebooks against one master, and keeps each result in a folder."""

    def __init__(self, master: Master, folder: Path) -> None:
        self.master = master
        self.folder = folder
        self.files = master.files()
        sessions.processes()
        sessions.time_factor()  # it is measured before the cores are busy

    def check_master(self) -> None:
        """Refuse a master whose own solutions lose points, since every student's would too."""
        notebook = Notebook(self.master.path.name, own_cells(self.master.cells, self.master), {})
        marks = self.run(Job(notebook)).marks
        for question in self.master.questions:
            mark = marks.get(question.name)
            if mark and mark.points < question.points:
                raise ValueError(say("grade.master_fails", name=question.name, text=mark.text))

    def mark_class(self, hand_ins: list[HandIn]) -> None:
        jobs = [Job(notebook) for hand_in in hand_ins for notebook in hand_in.notebooks]
        results = iter(self.run_all(jobs, say("grade.progress")))
        for hand_in in hand_ins:
            if hand_in.notebooks:
                take_best(hand_in, [next(results) for _ in hand_in.notebooks])

    def examples(self, hand_ins: list[HandIn]) -> dict[tuple[str, str], Mark]:
        """Run one notebook of each common cause again, without its name, for its player."""
        jobs = {}
        for question in self.master.questions:
            causes = causes_of(question, hand_ins) if question.check else []
            shown = [cause for cause in causes if cause.name not in WITHOUT_EXAMPLE]
            for cause in shown[:MOST_EXAMPLES]:
                jobs[question.name, cause.name] = example_job(cause.hand_ins, question.name)
        results = self.run_all(list(jobs.values()), say("grade.progress_examples"))
        examples = {}
        for (name, cause_name), marked in zip(jobs, results, strict=True):
            mark = marked.marks[name]
            if mark.cause == cause_name:  # a cell with a syntax error is lost with the comments
                examples[name, cause_name] = mark
        return examples

    def run_all(self, jobs: list[Job], description: str) -> list[Marked]:
        sessions.cancelled.clear()
        with ThreadPoolExecutor(worker_count()) as pool:
            try:
                return list(bar(pool.map(self.run, jobs), desc=description, total=len(jobs)))
            except BaseException:
                sessions.cancelled.set()
                pool.shutdown(cancel_futures=True)
                raise

    def run(self, job: Job) -> Marked:
        """Run the job, unless its result is kept and nothing that it depends on has changed."""
        files = job.notebook.files | self.files
        cells = [(cell.source, cell.metadata.get("nbgrader")) for cell in self.master.cells]
        inputs = (cells, job.notebook.own, files, job.example, get_language(), package_hash())
        path = self.folder / f"{sha256(ascii(inputs).encode()).hexdigest()[:24]}.json"
        try:
            marks, errors = json.loads(path.read_bytes())
            return Marked({name: Mark(*fields) for name, fields in marks.items()}, errors)
        except (FileNotFoundError, ValueError, TypeError):
            marked = Marker(self.master, job.notebook.own, files, job.example).mark()
        write_files({path: json.dumps(marked).encode()})
        return marked


def take_best(hand_in: HandIn, results: list[Marked]) -> None:
    """Give a student the best result of their notebooks, and say so if there are several."""
    totals = list(map(total_of, results))
    best = totals.index(max(totals))
    hand_in.graded = hand_in.notebooks[best]
    hand_in.marked = results[best]
    if len(results) > 1:
        pairs = zip(hand_in.notebooks, totals, strict=True)
        each = listing(f"{notebook.path} ({number_text(total)})" for notebook, total in pairs)
        hand_in.notes.append(say("grade.note_twice", n=len(results), notebooks=each))


def example_job(hand_ins: list[HandIn], question: str) -> Job:
    """Choose the notebook that is quickest to read, of those whose every cell runs."""
    jobs = []
    for hand_in in hand_ins:
        assert hand_in.graded
        assert hand_in.marked
        own = anonymous_cells(hand_in.graded.own, hand_in.student)
        effort = len(hand_in.marked.errors), sum(map(len, own))
        jobs.append((effort, Job(hand_in.graded._replace(own=own), question)))
    _effort, job = min(jobs, key=lambda pair: pair[0])
    return job


def worker_count() -> int:
    """Return the number of cores, or fewer if the memory would not do for a hog on each."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().total // sessions.MOST_BYTES))


@cache
def package_hash() -> str:
    """Return a hash of our own code and words, since another version may give other marks."""
    paths = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.toml")])
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
