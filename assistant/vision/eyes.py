"""The host's eyes: a live webcam, or a video that plays on the host's clock."""

import logging
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from assistant.dialogue import DeviceNews, Frame, Health, Input, Look, Problem, Seen
from assistant.vision import webcam
from assistant.vision.pictures import Image, check_size, encode
from assistant.vision.video_health import VideoHealth

FRAMES_A_SECOND = 15
LOST_AFTER = 2.0  # seconds with no new picture
CHECK_SECONDS = 0.1
_BACK_AFTER = 0.5  # seconds of pictures that were read
VIDEO_SUFFIXES = (".mp4", ".avi", ".mov", ".mkv", ".webm", ".m4v", ".mpg", ".mpeg", ".wmv", ".ogv")
_TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg plays a text file as a film of a terminal
# The wheel for Intel Macs has no FFmpeg.
_VIDEO_BACKEND = cv2.CAP_FFMPEG if cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG) else cv2.CAP_AVFOUNDATION
# Each further thread holds frames of its own, and costs more CPU than it spares.
_DECODING = (cv2.CAP_PROP_N_THREADS, 1) if _VIDEO_BACKEND == cv2.CAP_FFMPEG else ()
_WHOLE = 0.9  # of the length that a file claims, which is only a guess where the frame rate varies
_PAGE_WIDTH = 960


def open_eyes(source: str | None, clock: Callable[[], float], put: Callable[[Input], None]) -> "VideoEyes | LiveEyes":
    """`source` is a video's path, a camera's index or a part of its name; None takes the first camera."""
    if source is not None and _names_a_file(source):
        return VideoEyes(Path(source), clock)
    return LiveEyes(webcam.find(source), clock, put)


def video_frames(path: Path) -> Iterator[Frame]:
    """Every frame, with its time from the start. A bad file raises here, and one that is cut short at its end."""
    return (Frame(t, picture()) for t, picture in _open_video(path))


class _Decoded(NamedTuple):
    t: float
    picture: Callable[[], Image]  # holds until the next frame is decoded; a frame that is skipped is never coloured


def _open_video(path: Path) -> Iterator[_Decoded]:
    webcam.configure_opencv()
    try:
        if not path.is_file():
            raise Problem("camera.video.missing", file=str(path))
        path.open("rb").close()
    except OSError:
        raise Problem("camera.video.unreadable", file=str(path)) from None
    # An absolute path cannot be taken for one of FFmpeg's protocols.
    capture = cv2.VideoCapture(str(path.resolve()), _VIDEO_BACKEND, _DECODING)
    decoded, image = capture.read()
    if not decoded or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC:
        capture.release()
        raise Problem("camera.video.undecodable", file=path.name)
    check_size(image.shape[1], image.shape[0], path.name)
    return _decode(capture, _Decoded(0.0, lambda: np.asarray(image, np.uint8)), path.name)


def _decode(capture: cv2.VideoCapture, frame: _Decoded, name: str) -> Iterator[_Decoded]:
    def picture() -> Image:
        retrieved, image = capture.retrieve()
        if not retrieved:
            raise _cut_short(name, frame.t)
        return np.asarray(image, np.uint8)

    rate = capture.get(cv2.CAP_PROP_FPS)
    gap = 1 / (rate if 0 < rate < 1000 else FRAMES_A_SECOND)
    first = capture.get(cv2.CAP_PROP_POS_MSEC)
    try:
        while True:
            yield frame
            if not capture.grab():
                if frame.t < _WHOLE * gap * capture.get(cv2.CAP_PROP_FRAME_COUNT) - 1:
                    raise _cut_short(name, frame.t)
                return
            # A phone varies its frame rate, and some files have no time stamps.
            stamp = (capture.get(cv2.CAP_PROP_POS_MSEC) - first) / 1000
            frame = _Decoded(stamp if stamp > frame.t else frame.t + gap, picture)
    finally:
        capture.release()


def _cut_short(name: str, t: float) -> Problem:
    return Problem("camera.video.cut_short", file=name, seconds=round(t))


def _names_a_file(source: str) -> bool:
    if source.isdecimal():
        return False
    try:
        return source.lower().endswith(VIDEO_SUFFIXES) or (source != "" and Path(source).is_file())
    except OSError:
        return False


class _Eyes:
    def __init__(self) -> None:
        self._look = Look(None)
        self._newest: tuple[Frame, Look, object] | None = None
        self._pace = webcam.Pace(FRAMES_A_SECOND)

    def look(self, look: Look) -> None:
        self._look = look

    def picture(self) -> bytes | None:
        if (newest := self._newest) is None:
            return None
        frame, look, sight = newest
        image = frame.image
        if look.draw is not None and sight is not None:
            image = look.draw(Frame(frame.t, image.copy()), sight)
        scale = min(1.0, _PAGE_WIDTH / image.shape[1])
        return encode(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), quality=75)

    def _read(self, frame: Frame, look: Look) -> list[Input]:
        sight = look.reader(frame) if look.reader else None
        self._newest = frame, look, sight
        return [Seen(frame.t, sight)] if look.reader and look is self._look else []


class VideoEyes(_Eyes):
    """Starts to play when it is first given a reader."""

    live = False

    def __init__(self, path: Path, clock: Callable[[], float]) -> None:
        super().__init__()
        self._clock, self._name, self._health = clock, path.name, VideoHealth()
        self._frames = (frame for frame in _open_video(path) if self._pace.due(frame.t))
        self._next = next(self._frames, None)
        self._start: float | None = None

    def look(self, look: Look) -> None:
        super().look(look)
        if self._start is None and look.reader is not None:
            self._start = self._clock()

    def next_time(self) -> float | None:
        return None if self._start is None or self._next is None else self._start + self._next.t

    def advance(self) -> list[Input]:
        due, decoded = self.next_time(), self._next
        if due is None or decoded is None:
            return []
        try:
            frame = Frame(decoded.t, decoded.picture())
        except Problem as problem:
            self._next = None
            return [DeviceNews("camera", problem)]
        was_frozen = self._health.frozen
        self._health.see(frame)
        inputs: list[Input] = []
        if self._health.frozen != was_frozen:
            inputs.append(DeviceNews("camera", None if was_frozen else Problem("camera.video.frozen", file=self._name)))
        if not self._health.frozen:
            inputs += self._read(Frame(due, frame.image), self._look)
        try:
            self._next = next(self._frames, None)
            if self._next is None and self._health.in_mid_act:
                raise _cut_short(self._name, frame.t)
        except Problem as problem:
            self._next = None
            inputs.append(DeviceNews("camera", problem))
        return inputs

    def close(self) -> None:
        self._frames.close()
        self._next = None


class _Failing(NamedTuple):
    """A reader that has raised for every frame since a time."""

    since: float
    look: Look
    problem: Problem


class LiveEyes(_Eyes):
    """One thread reads the newest frame. Another watches the camera, so that a slow reader delays no news."""

    live = True

    def __init__(self, camera: webcam.Webcam, clock: Callable[[], float], put: Callable[[Input], None]) -> None:
        super().__init__()
        self._clock, self._put = clock, put
        self._feed = webcam.Feed(camera, clock, self._pace, LOST_AFTER)
        self._closed = threading.Event()
        self._health = Health("camera", put, clock, _BACK_AFTER)
        self._failing: _Failing | None = None
        self._threads = [threading.Thread(target=job, name="eyes", daemon=True) for job in (self._work, self._watch)]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closed.set()
        self._feed.close()
        for thread in self._threads:
            thread.join(1.0)

    def _work(self) -> None:
        while (frame := self._feed.take()) is not None:
            # Frames that nobody reads would not show that a reader's fault is over.
            look = self._failing.look if self._failing and not self._look.reader else self._look
            try:
                inputs = self._read(frame, look)
            except Exception as error:  # Players who cannot see must hear that nobody is watching.
                logging.getLogger(__name__).exception("A frame could not be read")
                problem = error if isinstance(error, Problem) else Problem("camera.reader_failed")
                self._failing = _Failing(self._failing.since if self._failing else frame.t, look, problem)
                continue
            self._failing = None
            self._health.worked()
            for seen in inputs:
                self._put(seen)

    def _watch(self) -> None:
        while not self._closed.wait(CHECK_SECONDS):
            if problem := self._feed.check():
                self._newest = None
                self._health.failed(problem)
            elif (failing := self._failing) and self._clock() - failing.since > LOST_AFTER:
                self._health.failed(failing.problem)
