"""Putting the notebooks' pages into the site's folder."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aisearch.core.messages import LANGUAGES, say
from aisearch.core.writing import write_files
from aisearch.site.links import Links, stays_inside
from aisearch.site.live.building import fill_cache, live_files
from aisearch.site.live.contents import LIVE, live_contents
from aisearch.site.pages import MARK, as_page, front_page
from aisearch.site.running import copy_for_running, run_notebooks
from aisearch.site.sources import FOR_TEACHERS, is_lesson, read_sources

FRONT = Path("index.html")
RECORD = Path(".aisearch-site.json")  # has the hash of each file that the latest build wrote
NO_JEKYLL = Path(".nojekyll")  # without it, GitHub Pages leaves out some of the live course
MARK_WITHIN = 500  # bytes from the beginning of a page


class Site(NamedTuple):
    """What a build has done."""

    pages: int
    withheld: list[str]  # the notebooks that are for teachers
    removed: list[str]  # the files of an earlier build that the course no longer has
    set_aside: list[str]  # the pages without a hash on record that were replaced or removed
    backup: Path  # where their old files are
    strays: list[str]  # the other pages without a hash on record
    dead_links: list[str]
    data_files: list[str]  # those that the live course has because a notebook reads them


def write_site(folder: Path, lessons: Path, course: Path, live: bool = False) -> Site:
    """Write the site of `lessons` into `folder`. `course` has the blank homework."""
    sources = read_sources(lessons, course)
    if not any(map(is_lesson, sources.published)):
        raise ValueError(say("site.no_lessons", folder=lessons))
    record = read_record(folder)
    unchanged = {place for place, digest in record.items() if has_hash(folder / place, digest)}
    unrecorded: set[Path] = set()
    # Version 2 recorded no pages, and a record can be lost when a site is copied.
    if FRONT not in record:
        unrecorded = pages_with_our_mark(folder)
    replaceable = unchanged | unrecorded
    # The pages are checked now, since running the notebooks takes long.
    refuse_to_overwrite(folder, {*sources.published, FRONT} - replaceable)
    if live:
        fill_cache()

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy_for_running(lessons, Path(scratch), folder)
        may_read_files = live and lessons != course  # our own lessons read none
        read = run_notebooks(sources.published, Path(scratch), lessons, may_read_files)
        links = Links(Path(scratch), list(sources.published), sources.withheld)
        pages = {FRONT: front_page(list(sources.published))}
        for page, notebook in sources.published.items():
            pages[page] = as_page(notebook, page, links, live)
    files = {page: html.encode(errors="replace") for page, html in pages.items()}

    data_files = {}
    if live:
        data_files = original_files(lessons, read - links.files.keys())
        linked = {place: data for place, data in links.files.items() if not is_hidden(place)}
        files |= live_files(live_contents(sources.published) | linked | data_files)
        if NO_JEKYLL in unchanged or not (folder / NO_JEKYLL).exists():
            files[NO_JEKYLL] = b""
    for place, data in links.files.items():
        # If the user already has the same file there, do not write it, and do not remove it later.
        if place in unchanged or content(folder / place) != data:
            files[place] = data
    refuse_to_overwrite(folder, files.keys() - replaceable)

    # A page without a hash may have been edited, so its old file is kept. It is kept outside the
    # site, since it may be a teacher's page.
    private = {page for page in unrecorded if page in sources.withheld or page.stem == FOR_TEACHERS}
    set_aside = (unrecorded & files.keys()) | private
    backup = folder.with_name(f"{folder.name}-before-{datetime.now():%Y-%m-%d_%H-%M-%S}")
    written = {backup / page: (folder / page).read_bytes() for page in set_aside}
    # A file that stays the same keeps its date, so that no browser fetches it again.
    changed = {place: data for place, data in files.items() if content(folder / place) != data}
    written |= {folder / place: data for place, data in changed.items()}
    written[folder / RECORD] = record_of(files)
    write_files(written)

    removed = unchanged - files.keys()
    remove_files(folder, removed | private)
    return Site(
        pages=len(pages),
        withheld=names(page.with_suffix(".ipynb") for page in sources.withheld),
        removed=names(as_users_know_them(removed, live)),
        set_aside=names(set_aside),
        backup=backup,
        strays=names(unrecorded - set_aside),
        dead_links=links.dead,
        data_files=names(data_files),
    )


def is_hidden(place: Path) -> bool:
    """Say whether it is a file such as ".env", which may hold a secret."""
    return any(part.startswith(".") for part in place.parts)


def original_files(lessons: Path, places: Iterable[Path]) -> dict[Path, bytes]:
    """Return those of the files that the user has. Notebooks may hold answers, and are left out."""
    found = [place for place in places if (lessons / place).is_file() and not is_hidden(place)]
    allowed = [place for place in found if place.suffix.lower() != ".ipynb"]
    return {place: (lessons / place).read_bytes() for place in allowed}


def as_users_know_them(removed: set[Path], live: bool) -> set[Path]:
    """Return the removed files, with the live course's hundreds as one folder, if all are gone."""
    of_live = {place for place in removed if place.is_relative_to(LIVE) or place == NO_JEKYLL}
    if of_live and not live:
        return (removed - of_live) | {LIVE}
    return removed - of_live


def remove_files(folder: Path, places: Iterable[Path]) -> None:
    """Remove these files of the site, and the folders that they leave empty."""
    for place in places:
        (folder / place).unlink()
        for parent in place.parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()


def names(places: Iterable[Path]) -> list[str]:
    return sorted(place.as_posix() for place in places)


def content(path: Path) -> bytes | None:
    """Return the bytes of a file, or None if there is no such file."""
    return path.read_bytes() if path.is_file() else None


def has_hash(path: Path, digest: str) -> bool:
    return path.is_file() and sha256(path.read_bytes()).hexdigest() == digest


def record_of(files: dict[Path, bytes]) -> bytes:
    hashes = {place.as_posix(): sha256(data).hexdigest() for place, data in files.items()}
    return json.dumps(hashes, indent=1).encode()


def read_record(folder: Path) -> dict[Path, str]:
    """Return the hashes of the files of the latest build."""
    try:
        stored = dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
    # A build removes files that are on record, so a name that leads out of the site is ignored.
    return {Path(name): digest for name, digest in stored.items() if stays_inside(Path(name))}


def pages_with_our_mark(folder: Path) -> set[Path]:
    """Return the pages that a build wrote, whether or not they have been edited or copied since."""
    pages = [folder / FRONT]
    for language in LANGUAGES:
        pages += (folder / language).rglob("*.html")
    return {page.relative_to(folder) for page in pages if has_our_mark(page)}


def has_our_mark(page: Path) -> bool:
    data = content(page)
    return data is not None and MARK.encode() in data[:MARK_WITHIN]


def refuse_to_overwrite(folder: Path, places: Iterable[Path]) -> None:
    for place in sorted(places):
        if (folder / place).exists():
            raise ValueError(say("site.foreign", path=folder / place))
