from assistant.audio.microphone import Muting


def news_of(*stretches):
    """Each stretch is whether it is silent, and its seconds. Gives the time of each news, and if it is good."""
    news, blocks = [], [silent for silent, seconds in stretches for _ in range(round(seconds * 50))]
    told = []
    muting = Muting(told.append)
    for n, silent in enumerate(blocks):
        muting.hear(silent, 0.02)
        news += [(round(n / 50, 1), told.pop().problem is None)] if told else []
    return news


def test_each_muting_is_told_within_three_seconds_and_so_is_its_end():
    news = news_of((False, 1), (True, 10), (False, 9), (True, 4), (False, 2))
    assert news == [(3.4, False), (12.5, True), (22.4, False), (25.5, True)]


def test_a_noise_gate_is_reported_once():
    assert [good for _, good in news_of(*[(True, 6), (False, 1)] * 5)] == [False, True]
