import numpy as np
import pytest

from assistant.audio.devices.playing import interleaved
from assistant.audio.mixing.clip import Clip
from assistant.audio.mixing.mixer import Mixer


def clip(level, frames, role, **more):
    return Clip(np.full(frames, level, np.float32), role, **more).track()


def mixed(mixer, frames, block):
    return np.concatenate([mixer.mix(at / 1000, block).mono for at in range(0, frames, block)])


@pytest.mark.parametrize("block", [1, 7, 100])
def test_clips_wait_their_turn_while_beats_and_overlays_keep_their_own_time(block):
    mixer = Mixer(1000)
    for each in (clip(0.1, 10, "fact"), clip(0.2, 15, "passing"), clip(0.01, 5, "overlay")):
        mixer.add(each)
    mixer.add(clip(0.4, 10, "beat", at=0.02))
    assert mixer.queued() == 0.025
    expected = [0.11] * 5 + [0.1] * 5 + [0.2] * 10 + [0.6] * 5 + [0.4] * 5 + [0] * 5
    assert mixed(mixer, 35, block)[:35] == pytest.approx(expected)
    assert mixer.idle


def test_a_dropped_clip_fades_and_the_next_moves_up():
    mixer = Mixer(1000)
    mixer.add(clip(0.5, 1000, "passing", text="prompt"))
    mixer.add(clip(0.1, 50, "fact", text="fact"))
    assert mixer.mix(0, 10).texts == ("prompt",)
    mixer.drop(("passing",))
    after = mixer.mix(0.01, 20)
    block = after.mono
    assert after.texts == ("fact",)
    assert np.abs(np.diff(block)).max() < 0.1
    assert [block[0], block[-1]] == pytest.approx([0.6, 0.1])


def test_overload_is_bent_under_full_scale():
    mixer = Mixer(1000)
    mixer.add(Clip(np.linspace(0, 1.4, 100, dtype=np.float32), "fact").track())
    left = np.array(mixer.mix(0, 100).mono)
    assert left.max() < 1
    assert (np.diff(left) > 0).all()


def test_a_panned_clip_is_quieter_on_the_other_side_and_further_channels_stay_silent():
    mixer = Mixer(1000)
    mixer.add(clip(0.1, 2, "fact"))
    mixer.add(clip(0.4, 1, "overlay", pan=-0.75))
    block = mixer.mix(0, 2)
    assert list(block.mono) == pytest.approx([0.35, 0.1])
    frames = np.frombuffer(interleaved(block.stereo, 3), np.float32)
    assert frames == pytest.approx([0.5, 0.2, 0, 0.1, 0.1, 0])


def test_quiet_clips_that_overload_together_are_bent_too():
    mixer = Mixer(1000)
    for role in ("fact", "overlay"):
        mixer.add(clip(-0.6, 10, role))
    assert all(-1 < sample < -0.8 for sample in mixer.mix(0, 10).mono)
