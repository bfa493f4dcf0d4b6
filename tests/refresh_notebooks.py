"""Re-execute the notebooks (all, or those named), and store them as they are committed.

A stored widget reopens as an error message, so each player is stored as a picture and its text.
"""

import io
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

TESTS = Path(__file__).resolve().parent
NOTEBOOKS = sorted((TESTS.parent / "notebooks").glob("*/*.ipynb"))
SHARPNESS = 1.5
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def poster(widget, **_):
    from aisearch.view.figure import PIXELS, figure_of

    player = getattr(widget, "player", widget)
    too_large = any(scene.notice for scene in player.film.scenes)
    figure = figure_of(player.film.runs, player.step or (4 if too_large else None))
    drawn, packed = io.BytesIO(), io.BytesIO()
    figure.savefig(drawn, format="png", dpi=PIXELS * SHARPNESS * min(1, 11 / figure.get_figwidth()))
    image = Image.open(drawn).convert("RGB").quantize(48, Image.Quantize.FASTOCTREE)
    image.save(packed, "png", optimize=True)
    size = {"image/png": {"width": round(image.width / SHARPNESS)}}
    return {"text/plain": repr(widget), "image/png": packed.getvalue()}, size


def show_posters():
    """Runs in the notebook's kernel."""
    from aisearch.view.player import Panel

    Panel._repr_mimebundle_ = poster


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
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
    notebook.metadata = nbformat.from_dict(METADATA)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(f"{path.parent.name}/{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    for path in [Path(name).resolve() for name in sys.argv[1:]] or NOTEBOOKS:
        refresh(path)
