"""The `aisearch` command."""

import argparse
import locale
import re
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from aisearch.core.conventions import COURSES
from aisearch.core.messages import LANGUAGES, catalogue, listing, say, set_language
from aisearch.course import copying
from aisearch.course.copying import COURSE

DEFAULT_FOLDER = "aisearch-course"
STRATEGY_NAME = re.compile(r"\w+")  # in a list with any separators
INTERRUPTED = 130  # the exit status that shells give for Ctrl-C


def computers_language() -> str:
    locale_name, _encoding = locale.getlocale()
    locale_name = (locale_name or "").lower()
    for language in LANGUAGES:
        beginnings = catalogue(language)["language.locales"].split()
        if locale_name.startswith(tuple(beginnings)):
            return language
    return "en"


# The arguments


class PrintVersion(argparse.Action):
    """Looks the version up only when it is asked for, since no command needs it."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("aisearch", version("aisearch"))
        parser.exit()


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aisearch", description=say("cli.about"))
    parser.add_argument("--version", action=PrintVersion, nargs=0, help=say("cli.version"))
    commands = parser.add_subparsers(dest="command", required=True)

    def add_command(name: str, about: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=about, description=about)

    copy = add_command("copy", say("cli.copy"))
    copy.add_argument("folder", metavar="FOLDER", help=say("cli.folder"))

    # FOLDER is not declared, since argparse would take a value of JupyterLab's options for it.
    lab = commands.add_parser(
        "lab",
        help=say("cli.lab"),
        usage=f"aisearch lab [FOLDER] [--lang {'|'.join(LANGUAGES)}] ...",
        description=say("cli.folder_default"),
        epilog=say("cli.passed_on"),
        allow_abbrev=False,
    )
    add_language_option(lab)

    add_update_arguments(add_command("update", say("cli.update")))
    add_site_arguments(add_command("site", say("cli.site")))
    add_sheets_arguments(add_command("sheets", say("cli.sheets")))
    add_grade_arguments(add_command("grade", say("cli.grade")))
    return parser


def add_language_option(command: argparse.ArgumentParser) -> None:
    command.add_argument("--lang", choices=LANGUAGES, type=str.lower, help=say("cli.lang"))


def add_update_arguments(update: argparse.ArgumentParser) -> None:
    update.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default=DEFAULT_FOLDER,
        help=say("cli.folder_default"),
    )
    update.add_argument("--homework", action="store_true", help=say("cli.homework"))


def add_site_arguments(site: argparse.ArgumentParser) -> None:
    site.add_argument("folder", metavar="FOLDER", help=say("cli.site_folder"))
    site.add_argument(
        "--from", dest="source", default=COURSE, metavar="COURSE", help=say("cli.source")
    )
    site.add_argument("--live", action="store_true", help=say("cli.live"))


def add_sheets_arguments(sheets: argparse.ArgumentParser) -> None:
    sheets.add_argument("roster", metavar="ROSTER", help=say("cli.roster"))
    sheets.add_argument("--out", default=".", metavar="FOLDER", help=say("cli.out"))
    sheets.add_argument("--seed", help=say("cli.seed"))
    sheets.add_argument(
        "--strategies", default="breadth_first,depth_first", help=say("cli.strategies")
    )
    sheets.add_argument(
        "--convention", default="lecture", choices=COURSES, help=say("cli.convention")
    )
    add_column_options(sheets)
    add_language_option(sheets)


def add_grade_arguments(grade: argparse.ArgumentParser) -> None:
    grade.add_argument("master", metavar="MASTER", help=say("cli.master"))
    grade.add_argument("submissions", metavar="SUBMISSIONS", help=say("cli.submissions"))
    grade.add_argument("--roster", required=True, metavar="FILE", help=say("cli.roster"))
    grade.add_argument("--out", required=True, metavar="FOLDER", help=say("cli.site_folder"))
    add_column_options(grade)
    grade.add_argument("--lang", choices=LANGUAGES, type=str.lower, help=say("cli.grade_lang"))


def add_column_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--id-column", default="", metavar="COLUMN", help=say("cli.id_column"))
    command.add_argument("--name-column", default="", metavar="COLUMN", help=say("cli.name_column"))


def full_path(typed: str | Path) -> Path:
    return Path(typed).expanduser().resolve()


# The commands. Each imports what only it needs, so that the others start quickly.


def print_sheets(args: argparse.Namespace) -> None:
    from aisearch.homework.exercises.create import with_exercises
    from aisearch.homework.exercises.printing import sheets
    from aisearch.homework.exercises.roster import read_roster

    set_language(args.lang or computers_language())
    known = with_exercises()
    names = STRATEGY_NAME.findall(args.strategies.lower())
    if not names or not set(names) <= known.keys():
        sys.exit(say("exercise.strategy", known=listing(known, most=30)))
    options = {}
    if args.convention != "lecture":
        options["convention"] = args.convention
    try:
        students = read_roster(args.roster, args.id_column, args.name_column)
        print(students.summary, flush=True)
        questions = [partial(known[name], **options) for name in names]
        printed = sheets(students, questions, args.out, args.seed or None)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    print(say("cli.written", **printed._asdict()))


def grade_class(args: argparse.Namespace) -> None:
    set_language(args.lang or computers_language())
    if not find_spec("nbgrader"):
        sys.exit(say("grade.needs_extra", python=sys.executable))
    from aisearch.homework.exercises.roster import read_roster
    from aisearch.homework.grading.grader import grade
    from aisearch.homework.grading.master import Master

    out = full_path(args.out)
    try:
        master = Master(existing_path(args.master))
        set_language(args.lang or master.language or computers_language())
        students = read_roster(args.roster, args.id_column, args.name_column)
        print(students.summary, flush=True)
        download, copies = grade(master, existing_path(args.submissions), students, out)
    except (ValueError, OSError) as error:
        sys.exit(str(error))

    noted = [each for each in download.hand_ins if each.notes]
    print_list("cli.noted", [" ".join([*each.student, *each.notes]) for each in noted])
    print_list("cli.strays", [f"{path}: {reason}" for path, reason in download.strays.items()])
    print_list("cli.by_hand", [each.name for each in master.questions if not each.check])
    print_list("cli.changed_marks", [str(path) for path in copies])
    graded = sum(each.marked is not None for each in download.hand_ins)
    print(say("grade.graded", n=graded, of=len(students)), say("cli.graded", folder=out))


def existing_path(typed: str) -> Path:
    path = full_path(typed)
    if not path.exists():
        raise FileNotFoundError(say("grade.not_there", path=path))
    return path


def build_site(args: argparse.Namespace) -> None:
    from aisearch.site.building import write_site

    folder = full_path(args.folder)
    try:
        site = write_site(folder, lessons=full_path(args.source), course=COURSE, live=args.live)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    print(say("cli.site_written", n=site.pages, path=folder / "index.html"))
    if args.live:
        print(say("cli.live_written", folder=folder))
    print_list("cli.data_files", site.data_files)
    print_list("cli.site_withheld", site.withheld)
    print_list("cli.site_removed", site.removed)
    print_list("cli.site_set_aside", site.set_aside, backup=site.backup)
    print_list("cli.site_strays", site.strays)
    print_list("cli.dead_links", site.dead_links)


def print_list(heading: str, names: list[str], **values: object) -> None:
    """Print the message `heading` and the names under it, unless there are none."""
    if names:
        print(say(heading, **values), *names, sep="\n  ")


def copy_into(folder: Path) -> None:
    try:
        copied, kept = copying.copy_course(folder)
        outdated = [old.name for old in copying.outdated(folder) if not old.is_answered_homework]
    except OSError as error:
        sys.exit(say("cli.cannot_copy", folder=folder, reason=error))
    print(say("cli.copied", folder=folder, copied=copied, kept=kept))
    print_list("cli.outdated", outdated)
    if outdated:
        print(say("cli.how_to_update", folder=folder))


def update_folder(args: argparse.Namespace) -> None:
    folder = full_path(args.folder)
    if not any((folder / language).is_dir() for language in LANGUAGES):
        sys.exit(say("site.no_lessons", folder=folder))
    try:
        update = copying.update_course(folder, args.homework)
    except OSError as error:
        sys.exit(str(error))
    print_list("cli.updated", update.names, backup=update.backup)
    print_list("cli.clashes", update.clashes)
    copy_into(folder)  # the lessons that are new
    if update.answered:
        print_list("cli.answered", update.answered)
        print(say("cli.how_to_update_homework", folder=folder))
    else:
        print(say("cli.up_to_date"))


def take_folder(arguments: list[str]) -> tuple[str, list[str]]:
    """Return FOLDER and the arguments for JupyterLab. In `--port 8899`, 8899 is not a folder."""
    from jupyterlab.labapp import LabApp

    value_comes_next = False
    for place, word in enumerate(arguments):
        is_option = word.startswith("-")
        if not is_option and not value_comes_next:
            return word, arguments[:place] + arguments[place + 1 :]
        # A flag, such as --no-browser, takes no value.
        value_comes_next = is_option and "=" not in word and word.lstrip("-") not in LabApp.flags
    return DEFAULT_FOLDER, arguments


def start_lab(language: str, arguments: list[str]) -> None:
    """Copy what the course's folder lacks, and then open it in JupyterLab."""
    from jupyterlab.labapp import LabApp

    set_language(language)
    name, arguments = take_folder(arguments)
    folder = full_path(name)
    copy_into(folder)
    copying.trust_our_notebooks()
    sys.stdout.flush()  # before the server's log
    index = f"--LabApp.default_url=/lab/tree/{language}/index.ipynb"
    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", index, *arguments])


def main(argv: list[str] | None = None) -> None:
    set_language(computers_language())
    try:
        run_command(argv)
    except KeyboardInterrupt:
        print(say("cli.interrupted"), file=sys.stderr)
        sys.exit(INTERRUPTED)


def run_command(argv: list[str] | None) -> None:
    parser = make_parser()
    args, unknown = parser.parse_known_args(argv)
    if args.command == "lab":
        start_lab(args.lang or computers_language(), unknown)
        return

    args = parser.parse_args(argv)  # which refuses the arguments that are unknown
    if args.command == "copy":
        copy_into(full_path(args.folder))
    elif args.command == "update":
        update_folder(args)
    elif args.command == "site":
        build_site(args)
    elif args.command == "grade":
        grade_class(args)
    else:
        print_sheets(args)
