import pytest

from assistant.audio.devices.muting import Muting

SPEECH, HISS = (0.01, 0.05, 0.2, 0.1, 0.02), (0.001, 0.0012)


def news_of(*stretches, sound=SPEECH):
    """Each stretch is whether it is silent, and its seconds. Gives the time of each news, and if it is good."""
    news, blocks = [], [silent for silent, seconds in stretches for _ in range(round(seconds * 50))]
    told = []
    muting = Muting(told.append)
    for n, silent in enumerate(blocks):
        muting.hear(0 if silent else sound[n % len(sound)], 0.02)
        news += [(round(n / 50, 1), told.pop().problem is None)] if told else []
    return news


def test_each_muting_is_told_within_three_seconds_and_so_is_its_end():
    news = news_of((False, 1), (True, 10), (False, 9), (True, 4), (False, 2))
    assert news == [(3.4, False), (12.5, True), (22.4, False), (25.5, True)]


def test_a_noise_gate_is_reported_once():
    assert [good for _, good in news_of(*[(True, 6), (False, 1)] * 5)] == [False, True]


def test_a_gate_that_long_talk_holds_open_is_soon_left_in_peace():
    assert [good for _, good in news_of(*[(True, 6), (False, 4)] * 30)] == [False, True] * 2


@pytest.mark.parametrize("sound", [SPEECH, HISS])
def test_a_second_mute_soon_after_the_first_is_told(sound):
    news = news_of((True, 4), (False, 2), (True, 4), sound=sound)
    assert news == [(2.4, False), (5.5, True), (8.4, False)]


def test_every_one_of_many_quick_mutes_is_told():
    assert [good for _, good in news_of(*[(True, 3), (False, 2.5)] * 9, sound=HISS)] == [False, True] * 9


def test_a_microphone_that_is_muted_again_at_once_is_not_called_back():
    assert news_of((True, 4), (False, 1), (True, 9), (False, 2), sound=HISS) == [(2.4, False), (15.5, True)]
