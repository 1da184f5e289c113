"""The real speech engine on a virtual speaker."""

import contextlib
import time

import pytest

from assistant.audio.devices.room import Room
from assistant.dialogue import DeviceNews, Say
from assistant.store.settings import Settings
from assistant.voice import open_narrator, studio
from assistant.voice.synthesiser import Synthesiser
from assistant.words import Words
from tests.support.pulse import children, virtual_devices, wait_for

pytestmark = pytest.mark.live

LONG = "This sentence goes on for a while. " * 40


@pytest.fixture
def live():
    news = []
    with virtual_devices() as pulse, contextlib.closing(Room(time.perf_counter, news.append)) as room:
        narrator = open_narrator(None, "en", Settings(), room, time.perf_counter, news.append)
        with contextlib.closing(narrator):
            yield narrator, pulse.record(), news
    assert not children("assistant.voice.rendering")


def test_silence_ends_a_long_speech(live):
    narrator, recorder, _ = live
    narrator.say(Say(LONG))
    wait_for(lambda: len(recorder.loud()))
    assert narrator.remaining() > 40
    narrator.silence()
    wait_for(lambda: narrator.remaining() == 0, timeout=10)
    wait_for(lambda: not len(recorder.loud(time.perf_counter() - 0.6)), timeout=10)


def test_an_engine_that_hangs_is_announced_aloud_and_replaced_and_no_fact_is_lost(live):
    narrator, recorder, news = live
    narrator.say(Say("Hello."))
    wait_for(lambda: len(recorder.loud()) and narrator.remaining() == 0)
    news.clear()
    (engine,) = children("assistant.voice.rendering")
    engine.suspend()
    since = time.perf_counter()
    narrator.say(Say("Door five shows the owl."))
    assert not news, "say() must not wait for the engine"
    wait_for(lambda: DeviceNews("voice", None) in news)
    assert news[0].problem.key == "audio.voice.stuck"
    assert not engine.is_running()
    wait_for(lambda: len(recorder.loud(since)) > 8000)


def test_an_engine_that_stays_away_can_still_say_so(live, tmp_path, monkeypatch):
    narrator, recorder, news = live
    narrator.say(Say("Hello."))
    narrator.count(["zero"])
    wait_for(lambda: len(loud := recorder.loud()) and time.perf_counter() - loud[-1] > 1)
    news.clear()
    (tmp_path / "pyttsx3.py").write_text("import time; time.sleep(600)")
    monkeypatch.syspath_prepend(tmp_path)
    children("assistant.voice.rendering")[0].kill()
    narrator.say(Say(LONG))
    problem = wait_for(lambda: news)[0].problem
    assert narrator.remaining() == 0, "the game must not wait for an engine that hangs"
    since = time.perf_counter()
    narrator.say(Say(Words("en").explain(problem)))
    wait_for(lambda: len(recorder.loud(since)) > 8000)
    assert len(news) == 1


def test_what_is_prepared_is_rendered_ahead_and_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(studio, "CACHE_BYTES", 300_000)
    kept, *takes = (studio.Take(f"Door number {n}.", 1.0) for n in range(9))
    with contextlib.closing(studio.Studio(Synthesiser("en", None, print), 20, print, lambda: None)) as rendering:
        rendering.keep([kept])
        rendering.prepare(takes)
        wait_for(lambda: rendering.get(takes[-1]) is not None)
        assert rendering.get(kept) is not None
        assert rendering.get(takes[0]) is None
