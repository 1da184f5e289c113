"""Where things lie in a calibration's own pictures. Each part that was not learned is left out."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from assistant.games.ghost.rules.box import CHEST, DOORS

DOOR_PIXELS = 64  # the width of a door in every picture of a calibration; of a square as large, if it has another shape
MAX_SIDE = 2000  # of a picture inside the file

Part = Literal["doors", "clock", "magnet", "lid"]
PARTS: tuple[Part, ...] = get_args(Part)
CARDS = tuple(f"card-{motif:02}.png" for motif in range(DOORS))
WINDOWS = tuple(f"window-{motif:02}.png" for motif in range(CHEST))

_Number = Annotated[float, Field(ge=-MAX_SIDE, le=MAX_SIDE)]
_Place = tuple[_Number, _Number]


def _invertible(m: tuple[float, ...]) -> tuple[float, ...]:
    determinant = sum(
        m[i] * (m[3 + (i + 1) % 3] * m[6 + (i + 2) % 3] - m[3 + (i + 2) % 3] * m[6 + (i + 1) % 3]) for i in range(3)
    )
    if not 1e-12 < abs(determinant) < 1:
        raise ValueError("no pose")
    return m


def flat(pose: Any) -> tuple[float, ...]:
    """A matrix as it is stored."""
    return tuple((pose / pose[2, 2]).ravel().tolist())


def _has_area(corners: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
    if abs(sum(x * b - y * a for (x, y), (a, b) in zip(corners, corners[1:] + corners[:1], strict=True))) < DOOR_PIXELS:
        raise ValueError("no floor")
    return corners


# Into the set-up photo, in picture widths: only a first guess of where to look.
_Pose = Annotated[tuple[float, ...], Field(min_length=9, max_length=9), AfterValidator(_invertible)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class BoxLayout(_Frozen):
    pose: _Pose
    centre: _Place  # of the clock, in box.jpg
    upright: bool = True  # 12 is up, and the doors are numbered from there; else from the top of the set-up photo
    doors: tuple[tuple[_Number, _Number, _Number], ...] = ()  # x, y, °
    turns: Literal[4, 24] = 4  # the ways round in which a card or a door is looked for
    window: _Place | None = None  # the middle of the window pictures, in box.jpg
    magnet: _Place | None = None  # in ghost.png
    printed: bool = False  # our own edition, which is read by its marks and without colour

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if len(self.doors) != DOORS and (self.doors or self.magnet or self.printed or not self.window):
            raise ValueError("doors")
        return self

    def on_box(self, pixel: tuple[float, float]) -> tuple[float, float]:
        x, y = self.centre
        return (pixel[0] - x) / DOOR_PIXELS, (y - pixel[1]) / DOOR_PIXELS


class LidLayout(_Frozen):
    pose: _Pose
    aspect: Annotated[float, Field(ge=0.01, le=100)]  # the set-up photo's height over its width
    floor: Annotated[tuple[_Place, ...], Field(min_length=3, max_length=100), AfterValidator(_has_area)]  # that showed
    wall: Annotated[float, Field(ge=0, le=MAX_SIDE)]  # its height
    holes: Annotated[tuple[_Place, ...], Field(min_length=1, max_length=100)]  # in lid-empty.jpg
    balls: Annotated[tuple[_Place, ...], Field(min_length=1, max_length=100)]  # in lid-full.jpg
    ball_radius: Annotated[float, Field(ge=2, le=DOOR_PIXELS)]
    seat: Annotated[float, Field(ge=0.1, le=2)]  # how high the centre of a ball in a hole lies, in its radii
    counted: bool = False  # the owner has told the same number of holes

    @model_validator(mode="after")
    def _a_ball_for_each_hole(self) -> Self:
        if len(self.balls) != len(self.holes):
            raise ValueError("holes and balls differ in number")
        return self


class Layout(_Frozen):
    box: BoxLayout | None
    lid: LidLayout | None

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.parts:
            raise ValueError("no part")
        return self

    @property
    def parts(self) -> tuple[Part, ...]:
        box = self.box
        learned = (box and box.doors, box and box.window, box and (box.magnet or box.printed), self.lid)
        return tuple(part for part, there in zip(PARTS, learned, strict=True) if there)

    @property
    def pictures(self) -> dict[str, tuple[_Place, ...]]:
        """Those that belong to it, each with the places that must lie in it."""
        pictures: dict[str, tuple[_Place, ...]] = {}
        if box := self.box:
            pictures["box.jpg"] = (box.centre, box.window or box.centre, *(door[:2] for door in box.doors))
            pictures |= dict.fromkeys((*(CARDS if box.doors else ()), *(WINDOWS if box.window else ())), ())
            pictures |= {"ghost.png": (box.magnet,)} if box.magnet else {}
        return pictures | ({"lid-empty.jpg": self.lid.holes, "lid-full.jpg": self.lid.balls} if self.lid else {})


def from_format_1(layout: Mapping[str, Any]) -> dict[str, Any]:
    """It had every part, and all their fields side by side."""
    return {thing: {**layout, "pose": layout[f"{thing}_pose"]} for thing in ("box", "lid")}


def from_format_2(lid: Mapping[str, Any], width: int, height: int) -> dict[str, Any]:
    """Its floor was the picture less a margin, and its walls were not measured: these are no lower than real ones."""
    near, right, low = DOOR_PIXELS // 2, width - DOOR_PIXELS // 2, height - DOOR_PIXELS // 2
    floor = [(near, near), (right, near), (right, low), (near, low)]
    return {**lid, "aspect": 9 / 16, "floor": floor, "wall": 1.2 * DOOR_PIXELS}
