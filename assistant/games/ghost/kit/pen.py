"""Draws on a PDF page in millimetres, from the page's middle and with y down, as the kit's measures are."""

import functools
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from xml.etree import ElementTree

import cv2
from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import HexColor
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from assistant.vision.pictures import Point

INK, WHITE, BLACK = "#231f45", "#ffffff", "#000000"
_PLAIN, _BOLD = "Helvetica", "Helvetica-Bold"
_CAPITAL = 0.72  # its height, in font sizes
_SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><defs>{used}</defs>
<use href="#{name}" width="100" height="100" fill="{ink}" stroke="{ink}" stroke-width="3" stroke-linecap="round"
stroke-linejoin="round"/></svg>"""


@functools.cache
def _symbols() -> dict[str, str]:
    folders = (files(package) / "page" for package in ("assistant.screen", "assistant.games.ghost"))
    sheets = (file.read_text("utf-8") for folder in folders for file in folder.iterdir() if file.name.endswith(".svg"))
    named = ElementTree.fromstring(f"<svg>{''.join(sheets)}</svg>").iterfind(".//*[@id]")
    return {element.attrib["id"]: ElementTree.tostring(element, "unicode") for element in named}


@functools.cache
def _drawing(name: str) -> Drawing:
    """It gets only the symbols that it uses, since svglib takes its time over each."""
    used = "".join(_symbols()[each] for each in {name, *re.findall(r'href="#([^"]+)', _symbols()[name])})
    drawing = svg2rlg(io.BytesIO(_SVG.format(used=used, name=name, ink=INK).encode()))
    assert drawing
    return drawing


class Pen:
    """Everything is placed by its middle, but for paragraphs."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    @contextmanager
    def at(self, x: float, y: float, turn: float = 0, scale: float = 1) -> Iterator[None]:
        """`turn` is clockwise."""
        self._canvas.saveState()
        self._canvas.translate(x, -y)
        self._canvas.rotate(-turn)
        self._canvas.scale(scale, scale)
        yield
        self._canvas.restoreState()

    def shape(
        self, corners: Sequence[Point], fill: str | None = None, edge: str | None = INK, width: float = 0.3
    ) -> None:
        self.line([*corners, *corners[:2]], edge, width, fill=fill)

    def line(
        self,
        places: Sequence[Point],
        colour: str | None = INK,
        width: float = 0.3,
        dash: float = 0,
        fill: str | None = None,
    ) -> None:
        path = self._canvas.beginPath()
        for n, (x, y) in enumerate(places):
            (path.lineTo if n else path.moveTo)(x, -y)
        self._canvas.drawPath(path, *self._inked(fill, colour, width, dash))

    def box(
        self,
        x: float,
        y: float,
        size: Point,
        fill: str | None = None,
        edge: str | None = INK,
        width: float = 0.3,
        radius: float = 0,
    ) -> None:
        self._canvas.roundRect(x - size[0] / 2, -y - size[1] / 2, *size, radius, *self._inked(fill, edge, width))

    def circle(
        self, x: float, y: float, radius: float, fill: str | None = None, edge: str | None = INK, width: float = 0.3
    ) -> None:
        self._canvas.circle(x, -y, radius, *self._inked(fill, edge, width))

    def cross(self, x: float, y: float, colour: str = INK) -> None:
        """Where a pencil goes through."""
        self.line([(x - 2, y), (x + 2, y)], colour, 0.5)
        self.line([(x, y - 2), (x, y + 2)], colour, 0.5)

    def arrow(self, start: Point, end: Point, colour: str = INK, width: float = 1) -> None:
        tip, along = complex(*end), complex(*end) - complex(*start)
        back, aside = 3.5 * width * along / abs(along), 2j * width * along / abs(along)
        head = [(place.real, place.imag) for place in (tip - back, tip - back + aside, tip, tip - back - aside)]
        self.line([start, head[0]], colour, width)
        self.shape(head, colour, None)

    def label(self, text: str, x: float, y: float, size: float, colour: str = INK) -> None:
        self._canvas.setFillColor(HexColor(colour))
        self._canvas.setFont(_BOLD, size)
        self._canvas.drawCentredString(x, -y - _CAPITAL * size / 2, text)

    def paragraph(self, text: str, left: float, top: float, width: float, size: float, bold: bool = False) -> float:
        """Gives its lower edge."""
        font = _BOLD if bold else _PLAIN
        self._canvas.setFillColor(HexColor(BLACK))
        self._canvas.setFont(font, size)
        for line in simpleSplit(text, font, size, width):
            self._canvas.drawString(left, -top - 0.9 * size, line)
            top += 1.22 * size
        return top

    def picture(self, name: str, x: float, y: float, size: float) -> None:
        """One of the page's own."""
        drawing = _drawing(name)
        with self.at(x - size / 2, y + size / 2, scale=size / drawing.width):
            renderPDF.draw(drawing, self._canvas, 0, 0)

    def mark(self, number: int, x: float, y: float, size: float) -> None:
        """A square for the camera. It is one path, since a printer may leave seams between several."""
        cells = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50).generateImageMarker(number, 6)
        with self.at(x - size / 2, y - size / 2, scale=size / len(cells)):
            path = self._canvas.beginPath()
            for row, column in zip(*(cells == 0).nonzero(), strict=True):
                path.rect(int(column), -int(row) - 1, 1, 1)
            self._canvas.drawPath(path, *self._inked(BLACK, None, 0))

    def _inked(self, fill: str | None, edge: str | None, width: float, dash: float = 0) -> tuple[bool, bool]:
        self._canvas.setFillColor(HexColor(fill or WHITE))
        self._canvas.setStrokeColor(HexColor(edge or WHITE))
        self._canvas.setLineWidth(width)
        self._canvas.setLineJoin(1)
        self._canvas.setDash([dash] if dash else [])
        return edge is not None, fill is not None
