"""Writing PowerPoint files."""

from collections.abc import Sequence
from functools import cache
from html import escape
from io import BytesIO
from itertools import count
from typing import Any, NamedTuple

from PIL import Image

from aisearch.core.messages import say
from aisearch.view.scene.shapes import Bounds, printable, text_width
from aisearch.view.scene.style import colour

POINT = 12_700  # in PowerPoint's units
WIDTH, HEIGHT = 960, 540  # points
PLAIN_GRID = "{5940675A-B579-460E-94D1-54222C63F5DA}"  # PowerPoint's name for that table style
TITLE_ONLY = 5  # the place of that layout in python-pptx's template
SMALLEST_TEXT = 9  # points
CHINESE = "Microsoft YaHei"  # Windows has it, and so has Office on a Mac
SHARPNESS = 2.5  # pixels to the point

# Text and tables are written as XML. To set each property through python-pptx takes seconds.
PARAGRAPH = (
    '<a:p><a:pPr algn="{align}"/><a:r><a:rPr sz="{size}" lang="{language}">'
    '<a:solidFill><a:srgbClr val="{ink}"/></a:solidFill></a:rPr><a:t>{words}</a:t></a:r></a:p>'
)
CELL = (
    "<a:tc {span}><a:txBody><a:bodyPr/><a:lstStyle/>{paragraph}</a:txBody>"
    '<a:tcPr marB="{margin}" marT="{margin}" marR="{margin}" marL="{margin}" anchor="ctr">'
    '<a:solidFill><a:srgbClr val="{fill}"/></a:solidFill></a:tcPr></a:tc>'
)
ROW = '<a:tr h="{height}">{cells}</a:tr>'


class SlideTableRow(NamedTuple):
    """A row of a table on a slide."""

    cells: Sequence[str]  # just one, if it spans the table
    fill: str = "paper"


def new_deck(title: str) -> Any:
    """Return a 16:9 presentation that has no slides yet."""
    try:
        from pptx import Presentation
    except ImportError:
        raise ImportError(say("export.extra")) from None
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = WIDTH * POINT, HEIGHT * POINT
    # The template of python-pptx needs some mending.
    widen_layouts(deck)
    remove_old_format(deck)
    list_notes_master(deck)
    make_notes_theme_writable(deck)
    set_chinese_font(deck)
    properties = deck.core_properties
    properties.title = printable(title)
    properties.author = ""
    properties.last_modified_by = ""
    properties.comments = ""
    return deck


def widen_layouts(deck: Any) -> None:
    """Stretch the template's layouts from 4:3 to 16:9."""
    for layout in [deck.slide_master, *deck.slide_layouts]:
        for shape in layout.shapes:
            has_own_place = shape.element.spPr.xfrm is not None  # or else it follows the master
            if has_own_place:
                shape.left = shape.left * 4 // 3
                shape.width = shape.width * 4 // 3


def remove_old_format(deck: Any) -> None:
    """Remove what still says 4:3: the type of the size, the properties and the thumbnail."""
    from pptx.opc.constants import RELATIONSHIP_TYPE

    del deck.element.sldSz.attrib["type"]
    for relation in list(deck.part.package.iter_rels()):
        if relation.reltype in (RELATIONSHIP_TYPE.EXTENDED_PROPERTIES, RELATIONSHIP_TYPE.THUMBNAIL):
            deck.part.package.drop_rel(relation.rId)


def list_notes_master(deck: Any) -> None:
    """List the master of the speaker notes in the presentation, or Keynote refuses the notes."""
    from pptx.opc.constants import RELATIONSHIP_TYPE
    from pptx.oxml import parse_xml
    from pptx.oxml.ns import nsdecls

    master_id = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    entry = f'<p:notesMasterId r:id="{master_id}"/>'
    masters = parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
    deck.element.sldMasterIdLst.addnext(masters)


def make_notes_theme_writable(deck: Any) -> None:
    """Replace the notes' theme, a kind of part whose bytes cannot be set, with a plain part."""
    from pptx.opc.constants import RELATIONSHIP_TYPE
    from pptx.opc.package import Part

    notes_part = deck.notes_master.part
    old = notes_part.part_related_by(RELATIONSHIP_TYPE.THEME)
    old_id = notes_part.relate_to(old, RELATIONSHIP_TYPE.THEME)  # it finds the existing relation
    notes_part.rels.pop(old_id)
    plain = Part(old.partname, old.content_type, old.package, old.blob)
    notes_part.relate_to(plain, RELATIONSHIP_TYPE.THEME)


def set_chinese_font(deck: Any) -> None:
    """Name a font for Chinese in the themes of the slides and of the notes."""
    from pptx.opc.constants import RELATIONSHIP_TYPE
    from pptx.opc.oxml import serialize_part_xml
    from pptx.oxml import parse_xml

    for master in deck.slide_master, deck.notes_master:
        theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
        xml = parse_xml(theme.blob)
        # "ea" is East Asian, and "Hans" is simplified Chinese.
        for font in xml.xpath("//*[local-name()='ea' or @script='Hans']"):
            font.set("typeface", CHINESE)
        theme.blob = serialize_part_xml(xml)


def loose_slide(deck: Any) -> Any:
    """Make a slide that is not in the deck yet.

    For each new picture or note, python-pptx goes through the whole deck. So the slides join it
    only at the end, or the time would grow with the square of their number.
    """
    from pptx.opc.packuri import PackURI
    from pptx.parts.slide import SlidePart

    layout = deck.slide_layouts[TITLE_ONLY]
    slide = SlidePart.new(PackURI("/ppt/slides/slide.xml"), deck.part.package, layout.part).slide
    slide.shapes.clone_layout_placeholders(layout)
    return slide


def file_of(deck: Any, slides: list[Any]) -> bytes:
    """Put the loose slides into the deck, and return it as a file."""
    from pptx.opc.constants import RELATIONSHIP_TYPE
    from pptx.opc.packuri import PackURI

    pictures = count(1)
    for number, slide in enumerate(slides, 1):
        slide_id = deck.part.relate_to(slide.part, RELATIONSHIP_TYPE.SLIDE)
        deck.element.get_or_add_sldIdLst().add_sldId(slide_id)
        # The parts of loose slides were all given the same names.
        slide.part.partname = PackURI(f"/ppt/slides/slide{number}.xml")
        slide.notes_slide.part.partname = PackURI(f"/ppt/notesSlides/notesSlide{number}.xml")
        for relation in slide.part.rels.values():
            if relation.reltype == RELATIONSHIP_TYPE.IMAGE:
                relation.target_part.partname = PackURI(f"/ppt/media/image{next(pictures)}.png")
    buffer = BytesIO()
    deck.save(buffer)
    return buffer.getvalue()


class Writer:
    """Puts text, tables and pictures on a new slide."""

    def __init__(self, deck: Any, grey: bool) -> None:
        self.slide = loose_slide(deck)
        self.grey = grey
        self._language = say("language.tag")

    def title(self, room: Bounds, words: str) -> None:
        title = self.slide.shapes.title
        title.left, title.top, title.width, title.height = units(room)
        self._write(title, words, size=24)

    def notes(self, words: str) -> None:
        self.slide.notes_slide.notes_text_frame.text = printable(words)

    def picture(self, room: Bounds, image: Image.Image, description: str) -> None:
        """Put a picture in the middle of the room."""
        width, height = (pixels / SHARPNESS for pixels in image.size)
        left = room.left + (room.width - width) / 2
        top = room.top + (room.height - height) / 2
        png = BytesIO()
        image.save(png, "PNG", compress_level=2)
        picture = self.slide.shapes.add_picture(png, *units(Bounds(left, top, width, height)))
        picture.element.nvPicPr.cNvPr.set("descr", printable(description))

    def table(
        self,
        name: str,
        rows: list[SlideTableRow],
        *,
        left: float,
        top: float,
        widths: list[float],
        size: float,
        row_height: float = 0,
    ) -> None:
        """Add a table. Without a `row_height`, the rows are as high as the font's `size` needs."""
        if not row_height:
            row_height = 1.5 * size
        room = Bounds(left, top, sum(widths), row_height * len(rows))
        shape = self.slide.shapes.add_table(1, len(widths), *units(room))
        shape.name = printable(name)
        (style,) = shape.element.xpath(".//a:tableStyleId")
        style.text = PLAIN_GRID
        shape.table.horz_banding = False
        for column, width in zip(shape.table.columns, widths, strict=True):
            column.width = round(width * POINT)
        (empty_row,) = shape.element.xpath(".//a:tr")
        table = empty_row.getparent()
        table.remove(empty_row)
        for row in rows:
            cells = self._cells(row, len(widths), size)
            table.append(element(ROW.format(height=round(row_height * POINT), cells=cells)))

    def _cells(self, row: SlideTableRow, columns: int, size: float) -> str:
        texts = list(row.cells) + [""] * (columns - len(row.cells))
        spans = [""] * columns
        if len(row.cells) == 1 and columns > 1:
            spans = [f'gridSpan="{columns}"'] + ['hMerge="1"'] * (columns - 1)
        fill = rgb(row.fill, self.grey)
        cells = []
        for words, span in zip(texts, spans, strict=False):
            paragraph = self._paragraph(words, size, align="ctr")
            cells.append(CELL.format(span=span, paragraph=paragraph, margin=POINT, fill=fill))
        return "".join(cells)

    def text(self, room: Bounds, words: str, size: float, ink: str = "ink") -> None:
        """Add a text, in a smaller size if it would not fit in the room."""
        box = self.slide.shapes.add_textbox(*units(room))
        box.text_frame.word_wrap = True
        box.text_frame.margin_top = box.text_frame.margin_bottom = 0
        self._write(box, words, fitting_size(room, words, size), ink)

    def _write(self, shape: Any, words: str, size: float, ink: str = "ink") -> None:
        (empty,) = shape.element.xpath(".//a:p")
        empty.getparent().replace(empty, element(self._paragraph(words, size, ink=ink)))

    def _paragraph(self, words: str, size: float, align: str = "l", ink: str = "ink") -> str:
        one_line = printable(words).replace("\n", " ") or " "  # an empty one would lose its size
        return PARAGRAPH.format(
            align=align,
            size=50 * round(2 * size),  # to half a point, in hundredths of one
            language=self._language,
            ink=rgb(ink, self.grey),
            words=escape(one_line),
        )


def element(xml: str) -> Any:
    """Read a piece of XML whose tags begin with "a:"."""
    from pptx.oxml import parse_xml
    from pptx.oxml.ns import nsdecls

    return parse_xml(f"<a:any {nsdecls('a')}>{xml}</a:any>")[0]


@cache
def rgb(name: str, grey: bool) -> str:
    from matplotlib.colors import to_hex

    return to_hex(colour(name, grey)).removeprefix("#").upper()


def fitting_size(room: Bounds, words: str, size: float) -> float:
    """Return the size, at most `size`, in which the words fit in the room."""
    lines = max(1, room.height // (1.2 * size))
    needed_width = text_width(words, size) or 1
    share_that_fits = lines * room.width / needed_width
    # The area of a text goes with the square of its size.
    fitting: float = size * share_that_fits**0.5
    return max(SMALLEST_TEXT, min(size, fitting))


def units(room: Bounds) -> list[int]:
    """Return the room's left, top, width and height in PowerPoint's units."""
    return [round(length * POINT) for length in room]
