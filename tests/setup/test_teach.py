import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from assistant.dialogue import Attention, Heard, Switch, ask
from assistant.hearing.likeness import Repertoire, distance, features
from assistant.hearing.listener import Listener
from assistant.hearing.taught import TaughtSounds
from assistant.setup.teach import teach
from assistant.stage.questions import yes_no
from assistant.stage.standing import vocabulary_for
from assistant.words import Words
from tests.support.hosting import Driver
from tests.support.program import tableghost
from tests.support.speech import VoicePlayer, engine, feed, speak, track

SOUNDS = {"yes": "aha", "no": "moo", "next": "shee", "choose": "tock"}


def take(sound, n):
    """No two takes are the same."""
    return speak(sound, ("en-us", (140, 120, 160, 132)[n]))


def taught(home):
    sounds = TaughtSounds(home, pytest.fail)
    sounds.save("Mia", {role: [take(sound, n) for n in range(2)] for role, sound in SOUNDS.items()})
    return sounds


def live(sounds, player, recogniser=None, lang="en"):
    listener = Listener(lang, recogniser, sounds)
    listener.expect(vocabulary_for(lang, yes_no(Words(lang), "")), Attention(player=player))
    return listener


@pytest.mark.slow
def test_a_lesson_corrects_mishaps_and_the_sounds_work_at_once(home):
    def lesson_then_question(stage):
        yield from teach(stage, "Mia")
        answers.append((yield from ask(yes_no(stage.words, "Again?"))))

    answers = []
    player = VoicePlayer(lesson_then_question)
    for sound, n in [("aha", 0), ("aha", 1), ("aha", 2), ("aha", 3), ("shee", 0), ("moo", 0), ("moo", 1), ("moo", 2)]:
        player.utter(0.6, take(sound, n), 1.0)
    player.wait(50)
    transcript = " ".join(player.said)
    for line in ("like your sound for yes", "sounded different", "We leave next out", "your sounds for yes and no."):
        assert line in transcript
    player.utter(0.6, take("moo", 3), 0.8)
    assert answers == [False]


@pytest.mark.slow
@pytest.mark.parametrize("recogniser", [lambda: None, engine], ids=["no model", "vosk"])
def test_each_sound_does_its_job_and_other_words_do_nothing(home, recogniser):
    parts = [part for sound in (*SOUNDS.values(), "window") for part in (1.2, take(sound, 3))]
    results = feed(live(taught(home), "mia", recogniser()), *parts, 1.0)
    assert results == [Heard("yes"), Heard("no"), Switch("next"), Switch("choose")]


def test_sounds_belong_to_their_player_and_speak_the_games_language(home):
    assert feed(live(taught(home), "Ben"), 0.6, take("aha", 3), 1.0) == []
    assert feed(live(taught(home), None, lang="de"), 0.6, take("aha", 3), 1.0) == [Heard("ja")]


def test_a_cancelled_lesson_keeps_the_old_sounds(home):
    taught(home)
    before = (home / "sounds.json").read_bytes()
    driver = Driver(partial(teach, player="Mia"), has_microphone=True)
    driver.send("cancel")
    assert not driver.running and (home / "sounds.json").read_bytes() == before


def test_with_no_microphone_it_says_so():
    assert "microphone" in Driver(partial(teach, player="Mia")).said[0]


@pytest.mark.parametrize(
    "content", ['{"format": 2}', "{torn", json.dumps({"format": 1, "players": {"mia": {"yes": ["?"]}}})]
)
def test_a_newer_or_damaged_file_is_explained_and_left_alone(home, content):
    home.mkdir()
    (home / "sounds.json").write_text(content)
    warnings = []
    sounds = TaughtSounds(home, warnings.append)
    sounds.save("Ben", {"yes": [take("aha", 0)]})
    assert "sounds.json" in Words("en").explain(warnings[0]) and (home / "sounds.json").read_text() == content


@pytest.mark.slow
def test_sounds_can_be_deleted(home):
    taught(home)
    assert tableghost("teach", "mia", "--forget").returncode == 0
    assert json.loads((home / "sounds.json").read_text()) == {"format": 1, "players": {}}
    assert "no sounds" in tableghost("teach", "mia", "--forget").stderr


def test_sounds_of_format_1_still_open(home):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "sounds" / "format-1.json", home / "sounds.json")
    sounds = TaughtSounds(home, pytest.fail)
    assert {role: sounds.match(take(sound, 3), "Mia") for role, sound in SOUNDS.items()} == {r: r for r in SOUNDS}


def test_a_sound_that_is_drawn_out_lies_further_off_than_one_that_is_not():
    frames = features(track(0.2, take("moo", 0), 0.2))
    assert distance(frames, frames) == pytest.approx(0, abs=1e-9)
    assert distance(frames, frames.repeat(2, axis=0)) > 0.05


@pytest.mark.parametrize(("word", "others"), [("nine", ("none", "lime")), ("moo", ("two", "boom"))])
def test_a_lone_taught_sound_does_not_catch_every_word_that_shares_a_part_of_it(word, others):
    sounds = Repertoire({word: [track(0.2, take(word, n), 0.2) for n in range(3)]})
    assert [sounds.match(track(0.2, take(said, 3), 0.2)) for said in (word, *others)] == [word, None, None]
