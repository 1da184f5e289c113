import numpy as np
import pytest

from assistant.audio.echo.canceller import Canceller, Played, Reference
from assistant.audio.wav import BLOCK, RATE
from tests.support.room import PaperRoom, Script, reverberation
from tests.support.speech import track


@pytest.mark.slow
def test_a_voice_as_loud_as_the_echo_survives_although_both_streams_jitter():
    played = track(*["The clock shows the crown. Which door do you want to open?"] * 4)
    chance = np.random.default_rng(0)
    room = np.concatenate([np.zeros(1600), [0.5], chance.normal(0, 0.015, 800) * np.linspace(1, 0, 800)])
    heard = np.convolve(played, room)[: len(played)].astype(np.float32)
    voice = 0.5 * track("stop talking")
    alone, together = slice(7 * RATE, 10 * RATE), slice(10 * RATE, 10 * RATE + len(voice))
    heard[together] += voice

    reference = Reference()
    canceller, blocks = Canceller(reference), []
    for n, (far, near) in enumerate(zip(played.reshape(-1, BLOCK), heard.reshape(-1, BLOCK), strict=True)):
        late, later = n * BLOCK / RATE + chance.uniform(0, 0.015, 2)
        reference.append(Played(late, far, ()))
        blocks.append(canceller.clean(near, later)[0])
    cleaned = np.concatenate(blocks)
    assert cleaned[alone].std() < heard[alone].std() / 10
    assert cleaned[together].std() > voice.std() * 0.7


def test_the_reference_gives_back_its_last_twelve_seconds_and_silence_around_them():
    chance, reference = np.random.default_rng(0), Reference()
    played = chance.uniform(-1, 1, 30 * RATE).astype(np.float32)
    for piece in np.split(played, np.sort(chance.integers(0, len(played), 400))):
        reference.append(Played(0.0, piece, ()))
    kept = np.concatenate([np.zeros(18 * RATE), played[18 * RATE :], np.zeros(RATE)])
    for start in (17 * RATE + 1, 20 * RATE, 23 * RATE + 7, 29 * RATE):
        assert np.array_equal(reference.samples(start, 2 * RATE), kept[start : start + 2 * RATE])


def test_the_reference_tells_what_sounded_between_two_times():
    reference = Reference()
    periods = [(0.1, ("one",))] * 25 + [(0.0, ())] * 25 + [(0.1, ())] * 25 + [(0.1, ("two",))]
    for n, (level, texts) in enumerate(periods):
        reference.append(Played(n * 0.04, np.full(2 * BLOCK, level, np.float32), texts))
    spans = (0.4, 0.5), (1.2, 1.8), (2.2, 2.4), (0.9, 3.1), (3.2, 4)
    assert [reference.sounding(*span) for span in spans] == [("one",), None, (), ("one", "two"), None]


STORY = ("The clock shows the crown.", "Push the hand back to the top.", "Which door do you want to open?")


@pytest.mark.parametrize(
    "room",
    [PaperRoom(0.25), PaperRoom(2.0, response=reverberation()), PaperRoom(0.85, response=reverberation(), drift=1e-4)],
)
def test_a_late_echo_is_measured_labelled_and_cancelled(room):
    reference = Reference()
    blocks = list(room.blocks(Script().wait(0.3).narrate(*STORY, "Well done, Ada.").wait(room.delay), reference))
    last = [block for block in blocks if block.raw.std() > 0.01][-30:]
    assert reference.late == pytest.approx(room.delay - 0.22, abs=0.01)
    assert last[-1].narration == "Well done, Ada."
    assert sum(block.samples.var() for block in last) < sum(block.raw.var() for block in last) / 30


def test_with_headphones_the_narrators_words_are_soon_free_for_the_players():
    script = Script().wait(0.5).narrate(*STORY)
    blocks = list(PaperRoom(gain=0).blocks(script.wait(2)))
    assert blocks[-105].narration and not any(block.narration for block in blocks[-70:])


@pytest.mark.slow
@pytest.mark.parametrize("drift", [0, 5e-5])
def test_the_echo_is_still_cancelled_after_a_long_silence(drift):
    script = Script().wait(0.3).narrate(*STORY).wait(40).narrate("Well done, Ada.")
    last = list(PaperRoom(response=reverberation(), drift=drift).blocks(script))[-70:]
    assert sum(block.samples.var() for block in last) < sum(block.raw.var() for block in last) / 20
