"""A fixed slice of the real recordings. The trust model has learned from them, so this only notices a fall."""

import csv

import numpy as np
import pytest
import soundfile

from assistant.audio import wav
from assistant.cli.listen import commands_in
from tests.support.speech import asking, listening

pytestmark = pytest.mark.slow


def in_a_quiet_room(file):
    samples, rate = soundfile.read(file, dtype="float32")
    samples = np.pad(0.4 * samples / np.abs(samples).max(), rate)
    samples = wav.resample(
        samples + np.random.default_rng(0).normal(0, 0.001, len(samples)).astype(np.float32), rate, wav.RATE
    )
    return samples[: len(samples) // wav.BLOCK * wav.BLOCK].reshape(-1, wav.BLOCK)


def heard_in(folder, group, every):
    rows = [row for row in csv.DictReader((folder / "cases.csv").read_text().splitlines()) if row["group"] == group]
    for row in rows[::every]:
        vocabulary = asking(row["expect"])
        yield row["want"], list(commands_in(in_a_quiet_room(folder / row["file"]), listening(vocabulary), vocabulary))


@pytest.mark.parametrize(
    ("group", "every", "least"), [("adults", 12, 26), ("adults-8khz", 8, 9), ("children", 4, 3), ("rolls", 15, 2)]
)
def test_real_commands_are_understood_and_none_is_taken_for_another(shared, group, every, least):
    cases = list(heard_in(shared / "speech", group, every))
    assert not [(want, one) for want, heard in cases for one in heard if one.text != want and not one.confirm]
    assert sum([one.text for one in heard] == [want] for want, heard in cases) >= least


def test_the_end_of_a_word_does_not_steer_a_second_time(shared):
    file, steer = shared / "speech-words" / "commands" / "left-189cbabe_nohash_0.wav", asking("steer")
    assert [one.text for one in commands_in(in_a_quiet_room(file), listening(steer), steer)] == ["left"]


def test_real_talk_makes_no_move(shared):
    heard = [one for _, commands in heard_in(shared / "speech", "talk", 40) for one in commands]
    assert len(heard) <= 1 and all(one.confirm for one in heard)
