"""What `look` says of a photo, and of each frame of a video."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from assistant.dialogue import Frame, Problem
from assistant.vision.eyes import video_frames
from assistant.vision.picture_files import is_picture, read_scaled
from assistant.vision.pictures import Image


@dataclass(frozen=True)
class Report:
    data: Mapping[str, object]
    text: str
    marked: Callable[[], Image]
    t: float | None = None  # in a video


class Reporter(Protocol):
    def photo(self, image: Image, scale: float) -> Report:
        """`scale` turns a place in the image into one in its file."""

    def video(self) -> Callable[[Frame], Report]:
        """For the frames of one video, in their order."""


def reports(reporter: Reporter, file: Path) -> Iterator[Report]:
    if is_picture(file):
        yield reporter.photo(*read_scaled(file))
        return
    try:
        frames, report = video_frames(file), reporter.video()
    except Problem as problem:
        raise (
            Problem("vision.file.neither", file=file.name) if problem.key.endswith("undecodable") else problem
        ) from None
    yield from (replace(report(frame), t=frame.t) for frame in frames)
