"""The course's notebooks, and copying them."""

from pathlib import Path

from aisearch.core.messages import LANGUAGES

PACKAGE = Path(__file__).parent
# A wheel has the notebooks inside the package; a checkout has them beside it.
COURSE = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"


def course_files() -> list[Path]:
    """With the settings that let a teacher test an edited course by `pytest --nbval`."""
    notebooks = (path for code in LANGUAGES for path in sorted((COURSE / code).rglob("*.ipynb")))
    kept = (
        path for path in notebooks if ".ipynb_checkpoints" not in path.relative_to(COURSE).parts
    )
    return [*kept, COURSE / "conftest.py"]


def copy_course(folder: Path) -> tuple[int, int]:
    """Copy the files that `folder` lacks. Gives how many notebooks were copied, and kept."""
    copied = kept = 0
    for source in course_files():
        target, counts = folder / source.relative_to(COURSE), source.suffix == ".ipynb"
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:  # "x" cannot overwrite
                file.write(source.read_bytes())
            copied += counts
        except FileExistsError:
            kept += counts
    return copied, kept
