import io
import os
import queue
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
import PIL.Image
import pytest

from assistant.dialogue import DeviceNews, Look, Problem, Seen
from assistant.vision import webcam
from assistant.vision.eyes import open_eyes, video_frames
from assistant.words import Words


def write_video(path, fps=30, frames=30):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, (64, 48))
    for n in range(frames):
        video.write(np.full((48, 64, 3), n * 8, np.uint8))
    video.release()
    return path


def problem_of(source):
    with pytest.raises(Problem) as caught:
        open_eyes(source, time.monotonic, print)
    assert all(Words(lang).explain(caught.value) for lang in ("en", "de"))
    return caught.value


def test_a_video_gives_every_frame_with_its_time(tmp_path):
    frames = list(video_frames(write_video(tmp_path / "a.avi").rename(tmp_path / "Tür 100%d.avi")))
    assert [frame.t for frame in frames] == pytest.approx([n / 30 for n in range(30)])
    assert [round(frame.image.mean() / 8) for frame in frames] == list(range(30))


@pytest.mark.parametrize(("fps", "seen"), [(10, 30), (15, 30), (30, 15)])
def test_a_video_plays_from_the_first_look_at_no_more_than_fifteen_frames_a_second(tmp_path, fps, seen):
    eyes = open_eyes(str(write_video(tmp_path / "a.avi", fps)), lambda: 7.0, print)
    assert not eyes.live and eyes.next_time() is None and eyes.picture() is None
    eyes.look(Look(lambda frame: frame.t, lambda frame, _: np.full_like(frame.image, (0, 0, 255))))
    inputs = [item for _ in iter(eyes.next_time, None) for item in eyes.advance()]
    assert len(inputs) == seen and inputs[0].t == inputs[0].sight == 7.0
    assert PIL.Image.open(io.BytesIO(eyes.picture())).getpixel((9, 9))[0] > 240


def test_a_video_that_is_played_with_frames_left_out_shows_each_picture_at_its_own_time(tmp_path):
    eyes = open_eyes(str(write_video(tmp_path / "a.avi", fps=30)), lambda: 0.0, print)
    eyes.look(Look(lambda frame: round(frame.image.mean() / 8)))
    inputs = [item for _ in iter(eyes.next_time, None) for item in eyes.advance()]
    assert [seen.sight for seen in inputs] == [round(seen.t * 30) for seen in inputs] and inputs[-1].sight > 25


def test_bad_files_are_named(tmp_path):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.txt").write_text("Not a film.\n" * 500)
    (tmp_path / "folder.mp4").mkdir()
    keys = [problem_of(str(tmp_path / name)).key for name in ("none.mp4", "folder.mp4", "empty.mp4", "notes.txt")]
    assert keys == ["camera.video.missing"] * 2 + ["camera.video.undecodable"] * 2


def test_damaged_videos_print_nothing(tmp_path):
    data = write_video(tmp_path / "a.avi").read_bytes()
    (tmp_path / "cut.avi").write_bytes(data[:-1500])
    (tmp_path / "junk.mp4").write_bytes(data[-3000:])
    script = (
        "import sys, pathlib; from assistant.dialogue import Problem; from assistant.vision.eyes import *\n"
        "for path in sys.argv[1:]:\n"
        "    try: print(len(list(video_frames(pathlib.Path(path)))) > 0)\n"
        "    except Problem: print('problem')"
    )
    plain = {name: value for name, value in os.environ.items() if not name.startswith("OPENCV")}
    files = [tmp_path / "cut.avi", tmp_path / "junk.mp4"]
    done = subprocess.run([sys.executable, "-c", script, *files], capture_output=True, text=True, env=plain)
    assert (done.stdout.split(), done.stderr) == (["True", "problem"], "")


class Hardware:
    """Stands in for the cameras and their driver. Its time moves one frame whenever a test ticks it."""

    def __init__(self, monkeypatch):
        self.cameras = {0: "Lid camera", 2: "Desk camera"}
        self.state = "working"  # or "busy", "frozen", "hanging", "faulty" or "jpeg"
        self.now, self.open, self.news, self.seen = 0.0, set(), queue.SimpleQueue(), queue.SimpleQueue()
        self.ended = threading.Event()
        self.eyes = None
        monkeypatch.setattr(cv2, "VideoCapture", lambda index, backend: Capture(self, index))
        monkeypatch.setattr(webcam, "enumerate_cameras", self._listed)
        monkeypatch.setattr(webcam, "RETRY_SECONDS", 0.005)
        monkeypatch.setattr("assistant.vision.eyes.CHECK_SECONDS", 0.002)

    def _listed(self, backend):
        return [SimpleNamespace(index=index, name=name) for index, name in self.cameras.items()]

    def start(self, source, reader=lambda frame: frame.image.shape):
        self.eyes = open_eyes(source, lambda: self.now, self._put)
        self.eyes.look(Look(reader))

    def _put(self, item):
        (self.seen if isinstance(item, Seen) else self.news).put(item)

    def run(self, seconds):
        for _ in range(round(seconds * 30)):
            self.now += 1 / 30
            time.sleep(0.002)

    def await_news(self, within):
        """The clock stops at the deadline, so a busy machine cannot fail the test."""
        end = self.now + within
        while self.news.empty() and self.now < end - 0.05:
            self.run(1 / 30)
        return self.news.get(timeout=20)

    def await_return(self):
        assert self.await_news(within=600) == DeviceNews("camera", None)


class Capture:
    def __init__(self, hardware, index):
        self._hardware, self._index, self._name = hardware, index, hardware.cameras.get(index)
        self._rng = np.random.default_rng(0)
        hardware.open.add(self)

    def isOpened(self):
        return self._name is not None

    def set(self, *_):
        return True

    def get(self, _):
        return 0

    def grab(self):
        time.sleep(0.001)
        if self._hardware.state == "hanging":
            self._hardware.ended.wait()
        return self._hardware.state != "busy" and self._hardware.cameras.get(self._index) == self._name

    def retrieve(self):
        if self._hardware.state == "faulty":
            raise MemoryError
        image = np.full((1080, 1920, 3) if self._name == "Lid camera" else (48, 64, 3), 90, np.uint8)
        if self._hardware.state != "frozen":
            image[:48, :64] = self._rng.integers(255, size=(48, 64, 3))
        if self._hardware.state == "jpeg":
            data = cv2.imencode(".jpg", image)[1].tobytes()
            return True, np.frombuffer(data[:-2] + b"\1" * 40 + data[-2:], np.uint8)[None]
        return True, image

    def release(self):
        self._hardware.open.discard(self)


@pytest.fixture
def hardware(monkeypatch):
    hardware = Hardware(monkeypatch)
    yield hardware
    hardware.ended.set()
    if hardware.eyes:
        hardware.eyes.close()


def first_sight(hardware):
    while hardware.seen.empty() and hardware.now < 600:
        hardware.run(0.1)
    return hardware.seen.get_nowait().sight


@pytest.mark.parametrize(("source", "height"), [(None, 720), ("0", 720), ("2", 48), ("desk", 48)])
def test_a_camera_is_chosen_by_index_or_name_and_shrunk_to_720p(hardware, source, height):
    hardware.start(source)
    assert hardware.eyes.live and first_sight(hardware)[0] == height


@pytest.mark.parametrize("other", ["Integrated Camera: Integrated I", "HP IR Camera", "bcm2835-isp", "Intel IPU6 ISYS"])
def test_the_default_camera_is_the_first_that_sees_colours(hardware, other):
    hardware.cameras = {6: "Desk camera", 0: other, 4: "Lid camera", 2: "Lid camera"}
    assert webcam.find(None) == webcam.find("lid") == webcam.Webcam(2, "Lid camera")


def test_on_a_mac_a_camera_that_does_not_open_may_be_waiting_for_permission(hardware, monkeypatch):
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform="darwin"))
    hardware.state = "busy"
    assert problem_of(None).key == "camera.permission"


def test_on_a_mac_a_lost_cameras_return_is_not_promised(hardware, monkeypatch):
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform="darwin"))
    hardware.start("desk")
    first_sight(hardware)
    hardware.cameras = {}
    assert "start me again" in Words("en").explain(hardware.await_news(within=3).problem)


def test_on_windows_a_camera_that_only_directshow_lists_is_found_and_opened_by_it(hardware, monkeypatch):
    def listed(backend):
        names = ["Phone camera", "Lid camera"] if backend == cv2.CAP_DSHOW else ["Lid camera"]
        return [SimpleNamespace(index=index, name=name) for index, name in enumerate(names)]

    opened = []
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(webcam, "enumerate_cameras", listed)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *which: opened.append(which) or Capture(hardware, 0))
    assert webcam.camera_names() == ["Lid camera", "Phone camera"]
    assert webcam.find(None) == webcam.find("0") == webcam.Webcam(0, "Lid camera")
    hardware.start("phone")
    assert opened == [(0, cv2.CAP_DSHOW)]


def test_a_missing_or_busy_camera_is_explained(hardware):
    assert "Lid camera, Desk camera" in Words("en").explain(problem_of("5"))
    assert problem_of("phone").key == problem_of("9" * 5000).key == "camera.unknown"
    hardware.state = "busy"
    assert problem_of("desk").key == "camera.busy"
    hardware.cameras = {}
    assert "plug one in" in Words("en").explain(problem_of(None))
    assert not hardware.open


def test_the_reader_gets_at_most_fifteen_frames_a_second(hardware):
    hardware.start("desk")
    hardware.run(4)
    first_sight(hardware)
    assert hardware.seen.qsize() <= 15 * hardware.now + 1


@pytest.mark.slow
def test_a_slow_reader_gets_the_newest_frame_and_no_backlog(hardware):
    free = threading.Event()
    hardware.start("desk", lambda frame: free.wait())
    hardware.run(10)
    free.set()
    hardware.seen.get(timeout=20)
    assert hardware.seen.get(timeout=20).t > 5


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["unplugged", "frozen", "hanging"])
def test_a_failed_camera_is_told_within_three_seconds_and_taken_back(hardware, fault):
    hardware.start("desk")
    first_sight(hardware)
    if fault == "unplugged":
        hardware.cameras = {2: "Lid camera"}
    else:
        hardware.state = fault
    assert hardware.await_news(within=3).problem.key in ("camera.lost", "camera.frozen")
    hardware.run(15)
    assert hardware.news.empty() and hardware.eyes.picture() is None
    hardware.seen = queue.SimpleQueue()
    hardware.cameras, hardware.state = {2: "Lid camera", 4: "Desk camera"}, "working"
    hardware.await_return()
    assert first_sight(hardware)[0] == 48


def test_a_reader_that_fails_is_logged_told_once_and_back_only_when_it_reads(hardware, caplog):
    divisor = [0]
    hardware.start("desk", lambda frame: 1 / divisor[0])
    assert hardware.await_news(within=600).problem.key == "camera.reader_failed"
    assert caplog.records[0].exc_info[0] is ZeroDivisionError
    hardware.eyes.look(Look(None))
    hardware.run(5)
    assert hardware.news.empty()
    divisor[0] = 1
    hardware.await_return()
    assert hardware.seen.empty()


def test_a_fault_in_the_cameras_thread_is_logged_told_once_and_the_camera_restarts(hardware, caplog):
    hardware.start("desk")
    first_sight(hardware)
    hardware.state = "faulty"
    while not caplog.records and hardware.now < 600:
        hardware.run(1 / 30)
    assert caplog.records[0].exc_info[0] is MemoryError
    assert hardware.await_news(within=3).problem.key == "camera.fault"
    hardware.run(5)
    assert hardware.news.empty()
    hardware.state = "working"
    hardware.await_return()


@pytest.mark.slow
def test_a_driver_that_always_hangs_does_not_pile_up_threads(hardware):
    hardware.start("desk")
    first_sight(hardware)
    hardware.state = "hanging"
    for _ in range(100):
        hardware.now += 10
        time.sleep(0.005)
    assert len(hardware.open) <= 9 and hardware.news.qsize() == 1


def test_padded_jpegs_are_decoded_in_silence_and_closing_frees_the_camera(hardware, capfd):
    hardware.state = "jpeg"
    hardware.start("desk")
    assert first_sight(hardware) == (48, 64, 3)
    hardware.eyes.close()
    assert not hardware.open and capfd.readouterr() == ("", "")


def news_of(path):
    eyes = open_eyes(str(path), lambda: 0.0, print)
    eyes.look(Look(lambda frame: None))
    inputs = [item for _ in iter(eyes.next_time, None) for item in eyes.advance()]
    problems = [item.problem for item in inputs if isinstance(item, DeviceNews)]
    return [problem and Words("en").explain(problem) for problem in problems]


def write_scene(path, moments):
    """Each moment is where a hand is, with a sensor's noise; or None, for the frame before once more."""
    video, rng = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (320, 240)), np.random.default_rng(0)
    for hand in moments:
        if hand is not None:
            frame = cv2.circle(rng.integers(100, 110, (240, 320, 3), np.uint8), (hand, 120), 40, (220, 220, 220), -1)
        video.write(frame)
    video.release()
    return path


def test_a_video_that_freezes_is_named_and_taken_back_but_a_still_table_is_not(tmp_path):
    assert news_of(write_scene(tmp_path / "still.avi", [50] * 90)) == []
    frozen = write_scene(tmp_path / "a.avi", [50] * 30 + [None] * 45 + [50] * 10)
    assert news_of(frozen) == ["The picture in the video a.avi has frozen; record it again.", None]


def test_a_video_that_is_cut_short_is_named(tmp_path):
    (told,) = news_of(write_scene(tmp_path / "mid-act.avi", range(0, 300, 10)))
    assert "mid-act.avi is cut short after 2 seconds" in told
    whole = write_scene(tmp_path / "whole.avi", [50] * 90).read_bytes()
    (tmp_path / "half.avi").write_bytes(whole[: len(whole) // 2])
    assert "half.avi is cut short after 3 seconds" in news_of(tmp_path / "half.avi")[0]
    with pytest.raises(Problem, match="cut_short"):
        list(video_frames(tmp_path / "half.avi"))


def test_an_infrared_camera_is_not_the_first_choice(monkeypatch):
    cameras = [webcam.Webcam(0, "Integrated IR Camera"), webcam.Webcam(2, "First Class Webcam")]
    monkeypatch.setattr(webcam, "_cameras", lambda: cameras)
    assert (webcam.find(None), webcam.find("0")) == (cameras[1], cameras[0])
