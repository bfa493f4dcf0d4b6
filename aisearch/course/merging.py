"""Merging a user's edits of a notebook into its newer version, cell by cell."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import uuid4

import nbformat


class Added(NamedTuple):
    """A cell that the original did not have."""

    place: float  # among the original's cells; 2.5 is between cells 2 and 3
    cell: Any
    replaces: range  # the original's cells that it stands in place of


def fingerprint(cell: Any) -> str:
    """Tells whether a cell's text has changed. Its outputs do not count."""
    text = f"{cell.cell_type}\n{cell.source}"
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


def fingerprints(notebook: Any) -> list[str]:
    return [fingerprint(cell) for cell in notebook.cells]


def changes(original: Sequence[str], notebook: Any) -> tuple[dict[int, Any], list[Added]]:
    """The original's cells that the notebook still has, by their places; and those that it adds."""
    kept, added = {}, []
    matcher = SequenceMatcher(None, original, fingerprints(notebook), autojunk=False)
    for kind, first, end, a, b in matcher.get_opcodes():
        for n, cell in enumerate(notebook.cells[a:b]):
            if kind == "equal":
                kept[first + n] = cell
            else:
                place = first + n * (end - first) / (b - a) if end > first else first - 0.5
                added.append(Added(place, cell, range(first, end)))
    return kept, added


def grade_id(cell: Any) -> str | None:
    name: str | None = cell.metadata.get("nbgrader", {}).get("grade_id")
    return name


def merge(original: Sequence[str], users: Any, newer: Any, note: str) -> tuple[Any, int]:
    """The newer notebook with the user's edits, and the number of places that both changed.

    `original` has the fingerprints of the cells that the user began with. Where both changed a
    cell, the newer one comes first, then the `note`, and then the user's.
    """
    users_kept, users_added = changes(original, users)
    newer_kept, newer_added = changes(original, newer)
    edited = fingerprints(users) != list(original)
    placed: list[tuple[float, Any]] = []
    for n in users_kept.keys() & newer_kept.keys():
        own, fresh = users_kept[n], newer_kept[n]
        fresh.metadata.update(own.metadata | fresh.metadata)  # such as a teacher's slide types
        placed.append((n, own if edited else fresh))  # whose outputs go with the rest

    # nbgrader refuses two cells for one question, so there the student's is the only one.
    answered = {grade_id(added.cell) for added in users_added} - {None}
    newer_added = [added for added in newer_added if grade_id(added.cell) not in answered]
    placed += ((added.place, added.cell) for added in newer_added)
    already = {fingerprint(added.cell) for added in newer_added}
    rewritten = {place for added in newer_added for place in added.replaces}
    clashes: set[range] = set()
    for place, cell, replaces in users_added:
        if fingerprint(cell) in already:
            continue
        if not grade_id(cell) and rewritten & set(replaces):
            place = replaces[-1] + 0.25
            if replaces not in clashes:
                placed.append((place, nbformat.v4.new_markdown_cell(note)))
            clashes.add(replaces)
        placed.append((place, cell))

    cells, ids = [cell for _, cell in sorted(placed, key=lambda pair: pair[0])], set[str]()
    for cell in cells:
        if cell.get("id") in (None, *ids):
            cell.id = uuid4().hex[:8]
        ids.add(cell.id)
    return nbformat.v4.new_notebook(cells=cells, metadata=users.metadata), len(clashes)
