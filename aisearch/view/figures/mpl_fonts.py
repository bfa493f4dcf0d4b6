"""The fonts of matplotlib's figures, and the outlines of their letters."""

import pathlib
from functools import cache, lru_cache
from io import BytesIO

import noto_cjk_sans_otc
import numpy as np
from matplotlib import font_manager, get_cachedir
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from aisearch.core.writing import write_files

CHINESE = "Noto Sans CJK SC"
FIRST_CHINESE = "\u2e80"  # Unicode's Chinese characters begin here


def font_of(words: str, bold: bool) -> font_manager.FontProperties:
    """Return the font for a text. Chinese is never bold, since its font has only one weight."""
    if bold and all(letter < FIRST_CHINESE for letter in words):
        return font_manager.FontProperties(family=fonts()[:1], weight="bold")
    return font_manager.FontProperties(family=fonts())


@lru_cache(maxsize=20_000)
def unit_outline(words: str, bold: bool, centred: bool) -> Path:
    """Return the outline of a text in a font of size 1, which begins or is centred at x = 0."""
    points, codes = text_to_path.get_text_path(font_of(words, bold), words, ismath=False)
    # These conversions give the right shape and type even to a text without letters.
    vertices = np.reshape(points, (-1, 2)) / text_to_path.FONT_SCALE
    if centred and len(vertices) > 0:
        xs = vertices[:, 0]
        xs -= (xs.min() + xs.max()) / 2
    return Path(vertices, np.array(codes, Path.code_type))


@cache
def fonts() -> list[str]:
    """Return the fonts that matplotlib tries for each glyph, so Chinese needs no system font."""
    manager = font_manager.fontManager
    manager.addfont(str(noto_cjk_sans_otc.FONT_PATH))
    if CHINESE not in manager.get_font_names():
        manager.addfont(str(chinese_face()))
    return ["DejaVu Sans", CHINESE]


def chinese_face() -> pathlib.Path:
    """Save the collection's Chinese face as a font of its own, in matplotlib's cache.

    Before 3.11, matplotlib sees only a collection's first face, which has Japanese letterforms.
    """
    from fontTools.ttLib import TTCollection

    path = pathlib.Path(get_cachedir(), "aisearch", "NotoSansCJKsc-Regular.otf")
    if not path.exists():
        with TTCollection(noto_cjk_sans_otc.FONT_PATH, lazy=True, recalcBBoxes=False) as faces:
            # A font's name number 1 is that of its family.
            face = next(face for face in faces if face["name"].getDebugName(1) == CHINESE)
            buffer = BytesIO()
            face.save(buffer)
        write_files({path: buffer.getvalue()})
    return path
