"""Turns what was learned into a calibration, and back, so that one part can be learned again."""

import numpy as np

from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.layout import CARDS, WINDOWS, BoxLayout, Layout, flat
from assistant.games.ghost.vision.learn.box import Box, LearnedFigure, Window
from assistant.games.ghost.vision.learn.holes import Holes
from assistant.vision import geometry as geo
from assistant.vision.pictures import Image, decode, encode


def assemble(box: Box | None, lid: Holes | None) -> Calibration:
    pictures: dict[str, Image] = {}
    if box:
        pictures |= {"box.jpg": box.top.plane.reference, **dict(zip(CARDS, box.cards, strict=False))}
        pictures |= dict(zip(WINDOWS, box.window.pictures, strict=True)) if box.window else {}
        pictures |= {"ghost.png": box.ghost.picture} if box.ghost else {}
    if lid:
        pictures |= {"lid-empty.jpg": lid.empty, "lid-full.jpg": lid.full}
    layout = Layout(box=box_layout(box) if box else None, lid=lid.layout if lid else None)
    return Calibration(layout, {name: encode(picture, name[-4:]) for name, picture in pictures.items()})


def box_of(calibration: Calibration | None) -> Box | None:
    if not (calibration and (layout := calibration.layout.box)):
        return None
    pictures = {name: decode(data) for name, data in calibration.pictures.items()}
    return Box(
        pictures["box.jpg"],
        np.eye(3),
        np.reshape(layout.pose, (3, 3)),
        geo.size_of(pictures["box.jpg"]),
        layout.centre,
        list(layout.doors),
        [pictures[name] for name in CARDS if layout.doors],
        layout.turns,
        layout.upright,
        Window(layout.window, [pictures[name] for name in WINDOWS]) if layout.window else None,
        LearnedFigure(pictures["ghost.png"], layout.magnet) if layout.magnet else None,
        printed=layout.printed,
    )


def lid_of(calibration: Calibration | None) -> Holes | None:
    if not (calibration and (layout := calibration.layout.lid)):
        return None
    empty, full = (decode(calibration.pictures[name]) for name in ("lid-empty.jpg", "lid-full.jpg"))
    return Holes(layout, empty, full)


def box_layout(box: Box) -> BoxLayout:
    return BoxLayout(
        pose=flat(box.guess),
        centre=box.centre,
        upright=box.upright,
        doors=tuple(box.doors),
        turns=box.turns,
        window=box.window.place if box.window else None,
        magnet=box.ghost.magnet if box.ghost else None,
        printed=box.printed,
    )
