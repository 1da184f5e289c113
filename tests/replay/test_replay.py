import dataclasses
import gzip
import itertools
import json
import shutil
import typing
from pathlib import Path

import cv2
import numpy as np
import pytest

from assistant import dialogue as d
from assistant.audio import wav
from assistant.cli.demo import demo
from assistant.cli.replaying import replay
from assistant.games.ghost.game import GAME as GHOST
from assistant.games.ghost.vision.calibration import Calibration
from assistant.games.ghost.vision.photo import NO_BOX
from assistant.games.ghost.vision.track.tracker import Tracker
from assistant.hearing.taught.store import TaughtSounds
from assistant.replay import file, values
from assistant.replay.entries import Footage, Shot, Sound, Turn
from assistant.replay.log import Log
from assistant.replay.playback import Playback
from assistant.store import paths
from assistant.store.home import Home
from assistant.vision.eyes import video_frames
from tests.support.program import Conversation, events_of, of, tableghost
from tests.support.sample import named_sample
from tests.support.speech import track

SAMPLE = Path(__file__).with_name("format-1.recording")
VIRTUAL = ("play", "ghost", "--players", "Ada,Ben", "--table", "virtual")
GIFTS = ("play", "gifts", "--players", "Ada")


def replayed(path):
    return list(replay(path, demo))


def recorded(*words, typed=""):
    done = tableghost(*words, "--json", typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def as_printed(events):
    return json.loads(json.dumps(events))


@pytest.mark.slow
def test_a_replay_needs_nothing_but_the_file_and_prints_the_same_events(home, tmp_path):
    Home(home).change_needs("Ada", child=True)
    sheet, recording = tmp_path / "mine.toml", tmp_path / "game"
    shutil.copy(next(paths.PACKAGE.rglob("small.toml")), sheet)
    events = events_of(*GIFTS, "--sheet", sheet, "--record", recording, lines=["roll", "nonsense", "status", "quit"])
    shutil.rmtree(home)
    sheet.unlink()
    assert "I am recording" in events[0]["text"] and of(events, "roll") and of(events, "refused")
    assert recorded("replay", recording) == events and not home.exists()


@pytest.mark.slow
def test_the_menu_records_one_game_and_none_unasked(home):
    lines = ["resume", "main menu", "record this game", "resume", "roll", "main menu", "resume", "status"]
    events_of(*GIFTS)
    events_of(lines=lines)
    ((game,),) = map(replayed, home.glob("recordings/*"))
    assert (game.differences, game.cut_off, len(of(game.events, "roll"))) == ([], False, 1)


@pytest.mark.slow
def test_what_came_before_a_kill_is_replayed(tmp_path):
    with Conversation(*VIRTUAL, "--record", tmp_path / "game") as killed:
        killed.send("door 7")
        killed.send("status")
    (game,) = replayed(tmp_path / "game")
    assert (game.differences, game.cut_off, as_printed(of(game.events, "door"))) == (
        [],
        True,
        of(killed.events, "door"),
    )


@pytest.mark.slow
def test_sound_is_heard_anew_or_else_taken_as_it_was_heard(tmp_path, monkeypatch):
    wav.write(tmp_path / "mic.wav", track(1.0, "door seven", 2.0))
    events = recorded(*VIRTUAL, "--mic", tmp_path / "mic.wav", "--speaker", "off", "--record", tmp_path / "game")
    heard = next(say for say in of(events, "say") if say["text"].startswith("Door 7"))
    assert as_printed(replayed(tmp_path / "game")[0].events) == events

    monkeypatch.setattr("assistant.hearing.listener.Listener.feed", lambda *_: [])
    assert heard in replayed(tmp_path / "game")[0].differences[0].recorded

    def missing(*_):
        raise d.Problem("hearing.no_model", why="")

    monkeypatch.setattr("assistant.hearing.ears.load_engine", missing)
    (game,) = replayed(tmp_path / "game")
    assert (game.unheard, game.differences) == (True, [])


@pytest.mark.slow
def test_frames_are_read_anew_with_the_recorded_calibration(home, tmp_path, monkeypatch):
    named_sample().save(Calibration.path(home))
    frames = [frame.image for frame in itertools.islice(video_frames(GHOST.demo_video), 66)]
    film = cv2.VideoWriter(str(tmp_path / "start.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, frames[0].shape[1::-1])
    for image in frames:
        film.write(image)
    film.release()
    flags = ("--table", "camera", "--camera", tmp_path / "start.avi", "--record", tmp_path / "game")
    events = events_of("play", "ghost", "--players", "Ada", *flags)
    home.rename(tmp_path / "kept")
    assert of(events, "target") and as_printed(replayed(tmp_path / "game")[0].events) == events
    assert (tmp_path / "game").stat().st_size < 15e6 * len(frames) / 15 / 60 + len(
        Calibration.path(tmp_path / "kept").read_bytes()
    )
    monkeypatch.setattr(Tracker, "__call__", lambda *_: NO_BOX)
    assert replayed(tmp_path / "game")[0].differences


@pytest.mark.slow
def test_what_is_said_while_it_is_not_listening_is_not_kept(tmp_path):
    said = track(0.5, "stop listening", 2.0, "my secret is a green giraffe", 3.0, "start listening", 2.0, "roll", 2.0)
    wav.write(tmp_path / "talk.wav", said)
    events = recorded(*GIFTS, "--mic", tmp_path / "talk.wav", "--speaker", "off", "--record", tmp_path / "game")
    sound = b"".join(data for entry, data in file.read(tmp_path / "game") if isinstance(entry, Sound))
    assert of(events, "roll") and as_printed(replayed(tmp_path / "game")[0].events) == events
    assert len(sound) / 2 < len(said) - 7 * 16000 and b"giraffe" not in gzip.decompress(
        (tmp_path / "game").read_bytes()
    )


@pytest.mark.slow
def test_stop_recording_keeps_nothing_more_of_this_game_or_the_next(tmp_path):
    lines = ["roll", "stop recording", "a secret", "main menu", "resume", "a secret"]
    said = " ".join(event["text"] for event in of(events_of(*GIFTS, "--record", tmp_path / "game", lines=lines), "say"))
    (game,) = replayed(tmp_path / "game")
    assert said.count("I am recording") == said.count("I have stopped recording") == 1
    assert (game.differences, len(of(game.events, "roll"))) == ([], 1)
    assert b"secret" not in gzip.decompress((tmp_path / "game").read_bytes())


@pytest.mark.slow
def test_only_the_players_needs_and_sounds_are_kept_and_no_path(home, tmp_path):
    for name, seconds in (("Ada", 1.111), ("Cleo", 2.222), ("Oma", 3.333)):
        Home(home).change_needs(name, scan_seconds=seconds, child=True)
        TaughtSounds(home, print).save(name, {"yes": [np.full(4000, seconds / 10, np.float32)]})
    shutil.copy(next(paths.PACKAGE.rglob("small.toml")), sheet := tmp_path / "mine.toml")
    events_of(*GIFTS, "--sheet", sheet, "--record", tmp_path / "gifts", lines=["roll"])
    kept = gzip.decompress((tmp_path / "gifts").read_bytes())
    assert b"1.111" in kept and b'"ada"' in kept and b"mine.toml" in kept
    assert not any(secret in kept for secret in (b"2.222", b"3.333", b'"oma"', b"Oma", tmp_path.name.encode()))
    events_of(*VIRTUAL, "--record", tmp_path / "ghost", lines=["add a player", "Cleo", "yes", "status"])
    kept = gzip.decompress((tmp_path / "ghost").read_bytes())
    assert b"2.222" in kept and b"3.333" not in kept and not replayed(tmp_path / "ghost")[0].differences


@pytest.mark.parametrize("number", [1, 2])
def test_the_frames_of_each_format_come_back(number):
    sample, seen = SAMPLE.with_name(f"format-{number}-frames.recording"), []
    playback = Playback(sample, itertools.chain([(Turn(None), b"")], file.read(sample)), None, None)
    playback.look = d.Look(seen.append)
    assert playback.next(0, False, False) == d.Closed()
    assert [frame.t for frame in seen] == [0, 1, 2, 3]
    assert [frame.image[24, 32].tolist() for frame in seen] == [
        pytest.approx(colour, abs=4) for colour in ([200, 90, 20], [200, 90, 20], [20, 90, 200], [90, 200, 20])
    ]


def test_a_recording_ends_where_a_clip_was_lost_in_a_kill_and_a_damaged_clip_is_refused(tmp_path):
    entries = [(Turn(None), b""), (Shot(0, True), b""), (Turn(None, events=[{"event": "door"}]), b"")]
    playback = Playback(tmp_path, iter(entries), None, None)
    assert playback.next(0, False, False) == d.Closed()
    playback.skip_the_rest()
    assert (playback.events, playback.whole) == ([], False)
    with pytest.raises(d.Problem, match=r"replay\.damaged"):
        Playback(tmp_path, iter([*entries, (Footage(), b"no film")]), None, None).next(0, False, False)


def test_a_recording_of_format_1_gives_the_same_game():
    (game,) = replayed(SAMPLE)
    assert [roll["dice"] for roll in as_printed(of(game.events, "roll"))] == [[1, 2, 5, 6]]
    assert not any(of(found.recorded, "roll") or of(found.recorded, "move") for found in game.differences)


def altered(path, old, new):
    whole = gzip.decompress(SAMPLE.read_bytes())
    assert old in whole
    path.write_bytes(gzip.compress(whole.replace(old, new, 1)))
    return path


@pytest.mark.slow
def test_a_difference_is_shown_and_fails(tmp_path):
    done = tableghost("replay", altered(tmp_path / "game", b'"round": 1', b'"round": 9'))
    found = [event for event in map(json.loads, done.stdout.splitlines()) if of(event.get("recorded", ()), "roll")]
    assert [of(found[0][side], "roll")[0]["round"] for side in ("recorded", "replayed")] == [9, 1]
    assert done.returncode == 1 and "differs from the recording" in done.stderr


def extra(**entry):
    return b'{"entry": "End"', json.dumps({"bytes": 0, **entry}).encode() + b'\n{"entry": "End"'


def turn(**fields):
    first = b'{"entry": "Turn", "input": {"type": "Typed"'
    return first, json.dumps({"entry": "Turn", "input": None, "bytes": 0, **fields}).encode() + b"\n" + first


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ((b'"format": 1', b'"format": 3'), "newer"),
        ((b'"recording"', b'"x"'), "foreign"),
        ((b'"name": "settings.json"', b'"name": "../escaped.json"'), "damaged"),
        ((b'"lang": "en", "demo', b'"lang": "../en", "demo'), "damaged"),
        ((b'"game": "gifts"', b'"game": "gifty"'), "damaged"),
        (extra(entry="Sound", bytes=10**12), "too_large"),
        (extra(entry="Picture", t=0, width=10**6, height=10**6, left=0, top=0), "damaged"),
        (extra(entry="Profile", name="Ada", needs=7), "damaged"),
        (extra(entry="Turn", input=None, padding="x" * 4_000_000), "damaged"),
        (turn(input={"type": "Typed", "text": 7}), "damaged"),
        (turn(input={"type": "Say", "text": "no input"}), "damaged"),
        (turn(input={"type": "wait", "question": None}), "damaged"),
        (turn(input={"type": "DeviceNews", "device": "camera", "problem": "text"}), "damaged"),
        (turn(readings={"now": ["noon"]}), "damaged"),
        (turn(readings={"now": [float("nan")]}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_strangers_file_is_refused(tmp_path, change, key):
    with pytest.raises(d.Problem, match=f"replay.{key}"):
        replayed(altered(tmp_path / "game", *change))


def test_a_file_cut_anywhere_is_replayed_as_far_as_it_goes_or_refused(tmp_path):
    whole, outcomes = SAMPLE.read_bytes(), set()
    for size in range(0, len(whole) - 20, len(whole) // 9):
        (tmp_path / "cut").write_bytes(whole[:size])
        try:
            outcomes |= {game.cut_off for game in replayed(tmp_path / "cut")}
        except d.Problem as problem:
            outcomes.add(problem.key)
    assert outcomes == {"replay.foreign", "replay.empty", True}


@pytest.mark.slow
def test_no_file_is_overwritten_and_a_failed_start_leaves_none(tmp_path):
    (tmp_path / "precious").write_text("mine")
    assert "will not overwrite" in tableghost(*GIFTS, "--record", tmp_path / "precious").stderr
    assert "none.wav" in tableghost(*GIFTS, "--mic", "none.wav", "--record", tmp_path / "game").stderr
    assert (tmp_path / "precious").read_text() == "mine" and not (tmp_path / "game").exists()


def test_at_the_size_limit_recording_stops_with_one_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "MAX_MEGABYTES", 1)
    log = Log((warnings := []).append)
    log.start(file.Writer(tmp_path / "game"))
    log.end_turn()
    for _ in range(5):
        log.perceived(Footage(), bytes(300_000))
    assert [warning.key for warning in warnings] == ["replay.full"] and not log.recording
    assert len(list(file.read(tmp_path / "game"))) == 4


def test_no_address_code_or_token_is_kept(tmp_path):
    @dataclasses.dataclass(frozen=True)
    class Press:
        token: str = dataclasses.field(repr=False)

    log = Log(print)
    log.event({"event": "join", "url": "http://192.0.2.1/s3cret", "code": "4711"})
    log.start(writer := file.Writer(tmp_path / "game"))
    log.event({"event": "join", "url": "http://192.0.2.1/s3cret"})
    log.event({"event": "say", "text": "The code is 4, 7, 1, 1. Go to http://192.0.2.1/s3cret."})
    for item in (Press("s3cret"), d.Typed("4711")):
        log.end_turn()
        log.begin_turn(item)
    log.stop()
    writer.close()
    kept = gzip.decompress((tmp_path / "game").read_bytes()).decode()
    assert "The code is" in kept and not any(secret in kept for secret in ("s3cret", "4711", "4, 7"))


def example(field):
    written = str(field.type)
    samples = {"str": "text", "float": 1.5, "int": 2, "bool": True, "object": None, "Device": "camera"}
    if "Problem" in written:
        return d.Problem("hearing.no_model", why=d.Problem("store.huge_game", file="x", most=1))
    return np.full(3, 0.5, np.float32) if "NDArray" in written else samples.get(written, "left")


@pytest.mark.parametrize("kind", typing.get_args(d.Input))
def test_every_kind_of_input_comes_back_as_it_was(kind):
    needed = (field for field in dataclasses.fields(kind) if field.default is dataclasses.MISSING)
    item = kind(**{field.name: example(field) for field in needed})
    assert repr(values.decoded_input(as_printed(values.encoded(item)))) == repr(item)


def test_a_button_whose_question_was_gone_is_still_so():
    as_once_kept = {"type": "Typed", "text": "door 7", "current": {"type": "call", "gives": False}, "goes_on": False}
    for kept in (values.encoded(d.Press("door 7", current=lambda: False)), as_once_kept):
        press = values.decoded_input(kept)
        assert press == d.Press("door 7") and press.current() is False
