"""Re-execute the notebooks (all, or those named), and store them as they are committed.

Each player is stored as a picture and its text, which are small, and which any viewer shows.
The students' copies of the homework are made afresh from their masters.
"""

import base64
import io
import sys
from pathlib import Path

import nbformat
from IPython.display import display
from matplotlib.figure import Figure
from nbclient import NotebookClient
from PIL import Image

TESTS = Path(__file__).resolve().parent
COURSE = TESTS.parent / "notebooks"
MASTERS = sorted(COURSE.glob("instructor/source/*/*.ipynb"))
TEMPLATES = sorted(COURSE.glob("instructor/*.ipynb"))
NOTEBOOKS = sorted([*COURSE.glob("??/*.ipynb"), *COURSE.glob("??/homework/*.ipynb")])
SHARPNESS = 1.5
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def poster(widget):
    from aisearch.core.text_table import as_html
    from aisearch.view.figures.draw import layouts_of
    from aisearch.view.figures.look import COLOURED, PIXELS, Page, figure_size
    from aisearch.view.figures.mpl_files import png_of
    from aisearch.view.figures.painters import show_still
    from aisearch.view.scene.page_layout import FigureOptions, layout_of
    from aisearch.view.widgets.users_widgets import PlainControl

    def still(layers):
        drawn, figure = io.BytesIO(), Figure(figsize=(6, 3))
        show_still(layers, repr(widget), figure.add_axes((0, 0, 1, 1)))
        figure.savefig(drawn)
        return {"text/plain": repr(widget), "image/png": drawn.getvalue()}, {}

    if isinstance(widget, PlainControl):
        return {"text/plain": repr(widget)}, {}
    if hasattr(widget, "layers"):  # a game's board
        return still(widget.layers())
    if hasattr(widget, "cells"):  # the cost table, without the rate of whichever computer this is
        return {"text/plain": repr(widget), "text/html": as_html(widget.cells())}, {}
    player = getattr(widget, "player", widget)
    if not player:  # an empty drawing board
        return still([widget.drawing.board.items])
    step = player.pictured_step()
    animation = player.animation
    if animation.predict:  # its scenes hide what would give the answers away
        layouts = [
            layout_of(scene, step, FigureOptions(animation.shown)) for scene in animation.scenes
        ]
    else:
        layouts = layouts_of(animation.runs, step, animation.show)
    page = Page(layouts, figure_size(layouts))
    png = png_of(page, COLOURED, dpi=PIXELS * SHARPNESS * min(1, 11 / page.size[0]))
    size = {"image/png": {"width": round(Image.open(io.BytesIO(png)).width / SHARPNESS)}}
    return {"text/plain": repr(widget), "image/png": png}, size


def packed(png):
    """In few colours, which makes it a third of the size."""
    from aisearch.view.export.painted_steps import few_colours

    image, smaller = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
    few_colours(image.convert("RGB"), 48).save(smaller, "png", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def show_posters():
    """Runs in the notebook's kernel."""
    from aisearch.view.widgets.saved_copy import WithSavedCopy

    def show(widget):
        data, metadata = poster(widget)
        display(data, metadata=metadata, raw=True)

    WithSavedCopy._ipython_display_ = show


def copy_of(master):
    """Where the students' copy goes: hw1_en/name.ipynb gives en/homework/name.ipynb."""
    return COURSE / master.parent.name[-2:] / "homework" / master.name


def released(master):
    """The students' copy, by the steps of `nbgrader generate_assignment` that need no gradebook."""
    from nbgrader import preprocessors as steps
    from traitlets.config.loader import PyFileConfigLoader

    config = PyFileConfigLoader(str(COURSE / "instructor/nbgrader_config.py")).load_config()
    notebook = nbformat.read(master, as_version=4)
    clearing = steps.LockCells, steps.ClearSolutions, steps.ClearOutput, steps.ClearHiddenTests
    for step in (*clearing, steps.ComputeChecksums):
        notebook, _ = step(config=config).preprocess(notebook, {})
    return notebook


def is_personal(path, cell):
    """Whether it shows a homework question, which depends on the id that the student will enter."""
    is_homework = path.parent.name == "homework"
    return is_homework and cell.cell_type == "code" and "ai.exercise(" in cell.source


def refresh(path, notebook):
    setup = f"__import__('runpy').run_path({str(Path(__file__).resolve())!r})['show_posters']()"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
    NotebookClient(
        notebook,
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    del notebook.cells[0]
    for count, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), 1):
        for counted in (cell, *cell.outputs):
            if "execution_count" in counted:
                counted.execution_count = count
            if "image/png" in counted.get("data", ()):
                counted.data["image/png"] = packed(counted.data["image/png"])
    for cell in notebook.cells:
        if is_personal(path, cell):
            cell.outputs = []
            cell.execution_count = None
    notebook.metadata = nbformat.from_dict(METADATA)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(f"{path.parent.name}/{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    lessons = [path for path in NOTEBOOKS if path.parent.name != "homework"]
    for path in [Path(name).resolve() for name in sys.argv[1:]] or lessons + MASTERS + TEMPLATES:
        refresh(path, nbformat.read(path, as_version=4))
        if path in MASTERS:
            copy_of(path).parent.mkdir(exist_ok=True)
            refresh(copy_of(path), released(path))
