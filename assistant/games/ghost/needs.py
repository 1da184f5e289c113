"""What the game keeps in a player's profile and in the settings, the questions that set it, and its variants."""

from dataclasses import dataclass
from typing import Literal

from assistant.dialogue import Needs
from assistant.games.base import LESSON, Changes, Topic, computer_topic, minutes_topic, yes_or_no
from assistant.games.ghost.rules.box import DOORS, FEWEST_DOORS, RING
from assistant.games.ghost.rules.house import MATCHING, MEMORIES, PICTURE_SETS, House
from assistant.store.settings import Settings


@dataclass(frozen=True)
class GhostNeeds(Needs):
    countdown: Literal["5", "10", "2x10", "3x10", "off"] | None = None  # None follows the game's setting
    lid: Literal["own", "steered", "helper"] = "own"  # "steered" is the virtual lid, at any table
    names_doors: bool = False  # names a door, and someone else opens it
    clock_kept: bool = False  # cannot turn the pin, so the narrator keeps the clock
    doors: int | None = None  # a goal of their own
    knows_the_box: bool = False  # has played at a told table, and heard how its doors are numbered
    cards: int | None = None  # of the latest small box that this child played with


def goal_for(house: House, needs: GhostNeeds) -> int:
    """A goal of their own is an easing, so it never asks for more. Together it would only cost them balls."""
    return house.goal if house.cooperative else max(1, min(needs.doors or house.goal, house.goal))


@dataclass(frozen=True)
class GhostSettings(Settings):
    referee: bool = False  # a disputed count is taken again, and overruling needs another player's yes
    seat: float = 180.0  # the bearing of the player, in degrees clockwise from the clock's 12
    ring: tuple[str, ...] = ()  # its pictures in order, as players told them
    pictures: tuple[str, ...] = ()  # the players' own words for them, at a told table
    own_box: bool = False  # stands in the files of earlier releases, and has no effect


_GOALS, _GAME = (2, 3, 4), "ghost.menu.title"
PROFILE_TOPICS = (
    Topic(
        "ghost.profile.hands",
        {
            "yes": {"lid": "own", "names_doors": False, "clock_kept": False},
            "no": {"lid": "steered", "names_doors": True, "clock_kept": True},
        },
        offered="no",
        heading=_GAME,
    ),
    Topic(
        "ghost.profile.countdown",
        {"usual": {"countdown": None}} | {name: {"countdown": name} for name in ("5", "2x10", "3x10", "off")},
        heading=_GAME,
    ),
    Topic("ghost.profile.lid", {name: {"lid": name} for name in ("own", "steered", "helper")}, heading=_GAME),
    Topic("ghost.profile.clock", yes_or_no("clock_kept"), heading=_GAME),
    Topic(
        "ghost.profile.goal",
        {"usual": {"doors": None}} | {str(n): {"doors": n} for n in _GOALS},
        heading=_GAME,
        icons={str(n): f"die-{n}" for n in _GOALS},
    ),
)
SETTING_TOPICS = (Topic("ghost.settings.referee", yes_or_no("referee"), heading="menu.heading.other"),)


def variants(calibrated: bool, watched: bool) -> tuple[Topic, ...]:
    """Whether a calibrated box is here, the camera sees for itself. A box that was printed here is `watched` too."""
    boxes: dict[str, Changes] = {
        "virtual": {"table": "virtual"},
        "own": {"table": "camera" if watched else "told", "printed": False},
        "printed": {"table": "camera", "printed": True},
    }
    return (
        Topic(
            "ghost_arrange.box",
            boxes,
            asked=not calibrated,
            icons={"virtual": "ghost", "own": "chest"},
        ),
        Topic("ghost_arrange.camera", yes_or_no("camera")),
        computer_topic(*MEMORIES, MATCHING),
        Topic("ghost_arrange.cooperative", yes_or_no("cooperative")),
        Topic("ghost_arrange.cards", {str(n): {"cards": n} for n in (DOORS, *range(FEWEST_DOORS, DOORS))}),
        Topic(
            "ghost_arrange.picture_set",
            {name: {"picture_set": name} for name in PICTURE_SETS},
            icons={"castle": "owl", "garden": "apple"},
        ),
        Topic("ghost_arrange.doors", {str(n): {"doors": n} for n in dict.fromkeys((House.doors, *range(1, RING + 1)))}),
        Topic("ghost_arrange.countdown", {name: {"countdown": name} for name in ("10", "5", "2x10", "off")}),
        minutes_topic(),
        LESSON,
        Topic("menu.variant.hints", yes_or_no("hints")),
        *(Topic(f"ghost_arrange.{name}", yes_or_no(name)) for name in ("preview", "name_first", "keep_clock")),
    )
