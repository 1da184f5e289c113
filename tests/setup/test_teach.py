import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from assistant.audio import wav
from assistant.cli.listen import sample_ask
from assistant.dialogue import Attention, Heard, Switch, ask
from assistant.hearing.listener import Listener
from assistant.hearing.taught.likeness import distances, features
from assistant.hearing.taught.store import TaughtSounds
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


def live(sounds, player, recogniser=None, lang="en", expect="yes-no"):
    listener = Listener(lang, recogniser, sounds)
    listener.expect(vocabulary_for(lang, sample_ask(Words(lang), expect)), Attention(player=player))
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
    for line in ("like your word for yes", "sounded different", "your words for yes and no.", "may I keep"):
        assert line in transcript
    player.utter(0.6, take("moo", 3), 1.3)
    assert answers == [False]


@pytest.mark.slow
@pytest.mark.parametrize("recogniser", [lambda: None, engine], ids=["no model", "vosk"])
def test_each_sound_does_its_job_and_other_words_do_nothing(home, recogniser):
    parts = [part for sound in (*SOUNDS.values(), "window") for part in (1.2, take(sound, 3))]
    results = feed(live(taught(home), "mia", recogniser()), *parts, 1.0)
    assert results == [Heard("yes"), Heard("no"), Switch("next"), Switch("choose")]


def test_sounds_belong_to_their_player_and_speak_the_games_language(home):
    assert feed(live(taught(home), "Ben"), 0.6, take("aha", 3), 1.0) == []
    assert feed(live(taught(home), None, lang="de"), 0.6, take("aha", 3), 1.3) == [Heard("ja")]


def test_a_cancelled_lesson_keeps_the_old_sounds(home):
    taught(home)
    before = (home / "sounds.json").read_bytes()
    driver = Driver(partial(teach, player="Mia"), has_microphone=True)
    driver.send("cancel")
    assert not driver.running and (home / "sounds.json").read_bytes() == before


def test_with_no_microphone_it_says_so():
    assert "microphone" in Driver(partial(teach, player="Mia")).said[0]


@pytest.mark.parametrize(
    "content", ['{"format": 3}', "{torn", json.dumps({"format": 1, "players": {"mia": {"yes": ["?"]}}})]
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
    assert json.loads((home / "sounds.json").read_text()) == {"format": 2, "players": {}, "learning": []}
    assert "no words" in tableghost("teach", "mia", "--forget").stderr


@pytest.mark.parametrize("sample", ["format-1.json", "format-2.json"])
def test_sounds_of_each_format_still_open(home, sample):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "sounds" / sample, home / "sounds.json")
    parts = [part for sound in SOUNDS.values() for part in (1.3, take(sound, 3))]
    results = feed(live(TaughtSounds(home, pytest.fail), "Mia"), *parts, 1.3)
    assert results == [Heard("yes"), Heard("no"), Switch("next"), Switch("choose")]


def test_a_sound_that_is_drawn_out_lies_further_off_than_one_that_is_not():
    frames = features(track(0.2, take("moo", 0), 0.2))
    same, drawn_out = distances(frames, [frames, frames.repeat(2, axis=0)])
    assert same == pytest.approx(0, abs=1e-6) and drawn_out > 0.05


@pytest.mark.parametrize(("word", "others"), [("nine", ("none", "lime")), ("moo", ("two", "boom"))])
def test_a_lone_taught_sound_does_not_catch_every_word_that_shares_a_part_of_it(home, word, others):
    sounds = TaughtSounds(home, pytest.fail)
    sounds.save("Mia", {"yes": [take(word, n) for n in range(3)]})
    results = [feed(live(sounds, "Mia"), 0.6, take(said, 3), 2.0) for said in (word, *others)]
    assert [[one for one in heard if not one.doubtful] for heard in results] == [[Heard("yes")], [], []]


OWN_NUMBERS = {"1": "wah", "3": "fwee", "6": "zick", "7": "nebbo"}


@pytest.fixture
def lesson(tmp_path):
    for word, sound in OWN_NUMBERS.items():
        (tmp_path / "lesson" / word).mkdir(parents=True)
        for n in range(3):
            wav.write(tmp_path / "lesson" / word / f"{n}.wav", track(0.3, take(sound, n), 0.3))
    return tmp_path / "lesson"


@pytest.mark.slow
def test_words_taught_from_files_open_a_door_and_make_a_roll_with_no_speech_model(lesson, tmp_path):
    assert tableghost("teach", "Mia", "--from", str(lesson)).returncode == 0
    dice = (part for word in "6316" for part in (take(OWN_NUMBERS[word], 3), 0.6))
    for expect, parts, command in (("door", [take("nebbo", 3)], "door 7"), ("roll", dice, "roll 1 3 6 6")):
        wav.write(said := tmp_path / "said.wav", track(0.6, *parts, 1.5))
        done = tableghost("listen", "--expect", expect, "--player", "Mia", "--engine", "none", "--json", str(said))
        assert [(one["text"], one["confirm"]) for one in json.loads(done.stdout)["commands"]] == [(command, False)]


@pytest.mark.slow
def test_a_lesson_with_a_fault_names_it_and_teaches_nothing(home, lesson):
    (lesson / "7").rename(lesson / "banana")
    done = tableghost("teach", "Mia", "--from", str(lesson))
    assert done.returncode and "banana" in done.stderr and not (home / "sounds.json").exists()


@pytest.mark.parametrize("consents", [True, False])
def test_a_confirmed_take_is_kept_only_with_consent(home, consents):
    sounds = taught(home)
    sounds.let_learn("Mia", consents)
    (heard,) = feed(live(sounds, "Mia"), 0.6, take("aha", 3), 2.0)
    heard.confirm()
    assert len(TaughtSounds(home, pytest.fail).takes("Mia")["yes"]) == 2 + consents
