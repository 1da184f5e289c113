"""Real streams on virtual devices."""

import os
import time

import numpy as np
import pytest

from assistant.audio.devices.kept_stream import device_names
from assistant.audio.devices.room import Room
from assistant.audio.echo.canceller import Canceller
from assistant.audio.mixing.clip import CLIP_RATE, Clip
from assistant.dialogue import DeviceNews, Problem, Say
from assistant.store.settings import Settings
from assistant.voice import open_narrator
from assistant.words import Words
from tests.support.pulse import children, virtual_devices, wait_for

pytestmark = pytest.mark.live

# The virtual devices take any format. This makes them as fussy as a sound card.
FUSSY_CARD = """
import sounddevice
query = sounddevice.query_devices
sounddevice.query_devices = lambda *which: query(*which) | dict(
    default_samplerate={rate}, max_input_channels={channels}, max_output_channels={channels}
)
def fussy(stream):
    def open(rate, block, device, channels, *more, **named):
        if (rate, channels) != ({rate}, {channels}):
            raise sounddevice.PortAudioError("Invalid format")
        return stream(rate, block, device, channels, *more, **named)
    return open
sounddevice.RawInputStream = fussy(sounddevice.RawInputStream)
sounddevice.RawOutputStream = fussy(sounddevice.RawOutputStream)
"""


@pytest.fixture
def pulse():
    with virtual_devices(channels=2) as devices:
        yield devices


@pytest.fixture
def news():
    return []


@pytest.fixture
def room(pulse, news):
    room = Room(time.perf_counter, news.append)
    yield room
    room.close()
    assert not children("assistant.audio.devices.playing") + children("assistant.audio.devices.capturing")


def tone(seconds, rate):
    return (0.3 * np.sin(2 * np.pi * 500 * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


def sounds_in(recorder, speaker, pan=0.0):
    since = time.perf_counter()
    speaker.add(Clip(tone(0.3, CLIP_RATE), "fact", pan=pan))
    wait_for(lambda: len(recorder.loud(since)) > 2000)
    return recorder.frames(since)[0]


def hears(microphone, pulse):
    """The pitch that the microphone gives for a 500 Hz tone."""
    pulse.speak(tone(0.5, 16_000))
    block = wait_for(lambda: (block := microphone.read()) and block.samples.std() > 0.08 and block)
    return np.abs(np.fft.rfft(block.samples)).argmax() * 50


def told(news, device):
    return [item.problem and item.problem.key for item in news if item.device == device]


def test_a_speaker_is_chosen_by_a_part_of_its_name_and_pans(pulse, room):
    assert device_names("speaker")[:3] == ["default", "Table speaker", "Shelf speaker"]
    table, shelf = pulse.record(), pulse.record("shelf")
    left, right = np.abs(sounds_in(shelf, room.speak("SHELF"), pan=-1)).max(axis=0)
    assert left > 0.25 > 0.01 > right
    assert not len(table.loud())


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (96000, 4)])
def test_devices_of_any_rate_and_channel_count_work(pulse, room, tmp_path, monkeypatch, rate, channels):
    (tmp_path / "sitecustomize.py").write_text(FUSSY_CARD.format(rate=rate, channels=channels))
    monkeypatch.syspath_prepend(tmp_path)
    left = sounds_in(pulse.record(), room.speak(None))[:, 0]
    assert np.abs(np.fft.rfft(left, 64_000)).argmax() / 4 == pytest.approx(500, abs=10)
    assert hears(room.listen(None), pulse) == 500


@pytest.mark.parametrize(("name", "key"), [("Kitchen", "unknown"), ("speaker", "ambiguous")])
def test_a_wrong_name_is_answered_with_the_right_ones(room, name, key):
    with pytest.raises(Problem, match=f"audio.speaker.{key}") as refusal:
        room.speak(name)
    for lang in ("en", "de"):
        assert "Table speaker, Shelf speaker" in Words(lang).explain(refusal.value)


def test_an_idle_speaker_is_kept_awake_by_a_hum_too_low_and_faint_to_hear(pulse, room):
    recorder = pulse.record()
    room.speak(None)
    since = time.perf_counter()
    wait_for(lambda: len(recorder.loud(since, level=0.0002)) > 16_000)
    left = recorder.frames(since)[0][:, 0]
    assert np.abs(left).max() < 0.001
    assert np.abs(np.fft.rfft(left, 16_000)).argmax() == pytest.approx(20, abs=2)


def test_no_device_at_all(pulse, room):
    pulse.stop()
    with pytest.raises(Problem, match=r"audio\.microphone\.none"):
        room.listen(None)


def test_a_device_that_opens_but_does_not_run(pulse, room):
    pulse.pactl("suspend-sink", "mic", "1")
    with pytest.raises(Problem, match=r"audio\.microphone\.busy"):
        room.listen(None)


def test_a_missing_portaudio(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Problem, match=r"audio\.no_portaudio"):
        Room(time.perf_counter, print).speak(None)


def test_lost_devices_are_announced_and_taken_back(pulse, room, news):
    pulse.hiss()
    speaker, microphone = room.speak(None), room.listen("Table microphone")
    speaker.add(Clip(tone(60, CLIP_RATE), "fact"))
    pulse.stop()
    wait_for(
        lambda: "audio.speaker.lost" in told(news, "speaker") and "audio.microphone.lost" in told(news, "microphone")
    )
    speaker.add(Clip(tone(60, CLIP_RATE), "fact"))
    assert speaker.remaining() == 0, "the game must not wait for a speaker that is gone"
    pulse.start()
    wait_for(lambda: DeviceNews("speaker", None) in news and DeviceNews("microphone", None) in news)
    assert hears(microphone, pulse) == 500
    assert sounds_in(pulse.record(), speaker).max() > 0.25


def test_the_default_speaker_stands_in_for_one_that_is_unplugged(pulse, room, news):
    table, shelf = pulse.record(), pulse.record("shelf")
    speaker = room.speak("Shelf speaker")
    pulse.plug({})
    (stream,) = children("assistant.audio.devices.playing")
    stream.suspend()  # a driver that hangs
    wait_for(lambda: told(news, "speaker") == ["audio.speaker.lost"])
    wait_for(lambda: speaker.add(Clip(tone(0.005, CLIP_RATE), "overlay")) or len(table.loud()))
    pulse.plug({"Shelf speaker": "shelf"})
    wait_for(lambda: told(news, "speaker") == ["audio.speaker.lost", None])
    assert sounds_in(shelf, speaker).max() > 0.25


def test_a_muted_microphone_is_announced_and_taken_back(pulse, room, news):
    room.listen(None)
    wait_for(lambda: news)
    pulse.hiss()
    wait_for(lambda: len(news) > 1)
    assert told(news, "microphone")[:2] == ["audio.microphone.silent", None]


@pytest.mark.parametrize("by_default", [False, True])
def test_the_speakers_monitor_is_not_taken_for_a_removed_microphone(pulse, room, news, by_default):
    if by_default:
        del os.environ["PULSE_SOURCE"]  # the fixture puts it back
        pulse.pactl("set-default-source", "mic.monitor")
    pulse.hiss()
    speaker, microphone = room.speak(None), room.listen(None)
    speaker.add(Clip(tone(60, CLIP_RATE), "fact"))
    pulse.unplug_microphone()
    wait_for(lambda: news)
    time.sleep(3)
    speaker.drop("fact")
    assert told(news, "microphone") == ["audio.microphone.lost"]
    pulse.plug_microphone()
    if by_default:
        pulse.pactl("set-default-source", "mic.monitor")
    pulse.hiss()
    wait_for(lambda: told(news, "microphone") == ["audio.microphone.lost", None])
    while microphone.read(0):
        pass
    assert hears(microphone, pulse) == 500


def test_a_fault_in_the_microphones_thread_is_logged_told_once_and_mended(pulse, room, news, monkeypatch, caplog):
    pulse.hiss()
    microphone = room.listen(None)
    with monkeypatch.context() as broken:
        broken.setattr(Canceller, "clean", lambda *_: 1 / 0)
        wait_for(lambda: len(caplog.records) > 1)
        assert told(news, "microphone") == ["audio.microphone.fault"]
    assert caplog.records[0].exc_info[0] is ZeroDivisionError
    wait_for(lambda: told(news, "microphone") == ["audio.microphone.fault", None])
    assert hears(microphone, pulse) == 500


def test_a_fault_in_the_speakers_process_is_logged_told_and_mended(pulse, room, news, caplog):
    speaker = room.speak(None)
    speaker.add(Clip(tone(1, CLIP_RATE), "fact", pan="no number"))
    wait_for(lambda: told(news, "speaker") == ["audio.speaker.fault", None])
    assert "TypeError" in caplog.text and "mixer.py" in caplog.text
    assert sounds_in(pulse.record(), speaker).max() > 0.25


def test_a_late_speaker_is_measured_and_its_beats_are_sent_early(pulse, room, news):
    pulse.hiss()
    pulse.echo(0.5, late=0.85)
    speaker, heard = room.speak(None), pulse.record("mic")
    room.listen(None)
    noise = np.random.default_rng(0).normal(0, 0.05, 30 * CLIP_RATE).astype(np.float32)
    speaker.add(Clip(noise, "fact"))
    wait_for(lambda: speaker.lead > 0.7)
    speaker.drop("fact")
    wait_for(lambda: speaker.remaining() == 0)
    due = time.perf_counter() + speaker.lead + 0.3
    speaker.add(Clip(tone(0.2, CLIP_RATE) * 2, "beat", at=due))
    assert wait_for(lambda: heard.loud(level=0.2)[:1].tolist())[0] == pytest.approx(due, abs=0.3)


def test_the_narrators_echo_is_cancelled_and_labelled(pulse, room, news):
    pulse.hiss(0.0003)
    pulse.echo(0.5)
    microphone = room.listen(None)
    narrator = open_narrator(None, "en", Settings(), room, time.perf_counter, news.append)
    narrator.say(Say("Door five shows the owl. The clock now shows the bell. Which door do you want to open next?"))
    blocks = [wait_for(lambda: (block := microphone.read()) and block.narration and block, 60)]
    while not ((block := wait_for(microphone.read)) and not block.echo and any("next" in b.narration for b in blocks)):
        blocks.append(block)
    narrator.close()
    assert blocks[0].narration == "Door five shows the owl."
    assert block.narration == ""
    echo = [block for block in blocks if block.raw.std() > 0.01]
    assert len(echo) > 100
    assert np.median([block.samples.std() / block.raw.std() for block in echo]) < 0.1
