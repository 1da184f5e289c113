"""Second thoughts, from the ears' results and from synthetic speech through the real recogniser."""

import pytest

from assistant.dialogue import Heard, Overheard
from assistant.dialogue.meanings import Meant
from assistant.games.ghost.game import GAME as game
from assistant.host.answers.acknowledging import acknowledgements
from assistant.words import Words
from tests.support import gifts
from tests.support.ghost import Game
from tests.support.speech import VoicePlayer


def doors(table):
    return [event["door"] for event in table.of("door")]


def test_a_move_is_acknowledged_at_once_and_revealed_after_the_quiet():
    table = Game()
    table.send(Heard("five", may_go_on=True))
    assert table.said[-1].startswith("Door 5") and not doors(table)
    table.send(Heard("five, no six", may_go_on=True), Heard("five, no six"))
    assert doors(table) == [6]


@pytest.mark.parametrize("ending", [Heard("five, never mind"), Overheard()])
def test_a_move_that_is_called_off_or_withdrawn_changes_nothing(ending):
    table = Game()
    table.send(Heard("five", may_go_on=True), ending)
    assert not doors(table) and table.question[:2] == ("Ada", "door")


def test_a_held_move_never_answers_the_next_question():
    table = Game()
    table.send(Heard("five", may_go_on=True))
    asked = table.ask
    table.miss()
    table.send(Heard("five", meaning=Meant(asked.moves[4]), asked=asked))
    assert len(doors(table)) == 1 and table.question[0] == "Ben"


def test_a_correction_mends_only_the_last_placement_and_an_illegal_one_is_refused():
    table = gifts.start(dice="told")
    table.send("2 4 5 5", "five on Astrid and the two on Leif, no, the four")
    assert [event["command"] for event in table.of("move")] == ["recruit Astrid 5", "recruit Leif 4"]
    table.send("harbour north", "two on Leif, no, on Astrid")
    assert len(table.of("move")) == 3 and table.of("refused")


def after_a_roll(lang, *lines):
    """The moves that the lines make, and how often the narrator says that it leaves something out."""
    table = gifts.start(lang=lang, dice="told")
    table.send("1 1 3 6", *lines)
    return [event["command"] for event in table.of("move")], table.said.count(Words(lang)("host.left_out"))


FOUR = "1 Magnus, 1 Freya, 6 Freya, 3 Olaf"


@pytest.mark.parametrize(
    ("lang", "lines", "made"),
    [
        ("en", ["ones on Magnus and Olaf", "yes"], 1),
        ("de", ["Einsen auf Magnus und Olaf", "ja"], 1),
        ("en", ["Magnus and Olaf", "the six"], 1),
        ("en", ["five on Helga, one on Magnus"], 0),
        ("de", ["fertig, die Eins auf Magnus", "nein"], 0),
        ("en", ["done, one on Magnus", "undo", "1 1 3 6"], 0),
        ("en", [f"{FOUR}, harbour North, the bridge"], 5),
    ],
)
def test_no_part_of_a_breath_is_dropped_in_silence(lang, lines, made):
    moves, told = after_a_roll(lang, *lines)
    assert (len(moves), told) == (made, 1)


@pytest.mark.parametrize(
    ("lang", "line", "made"),
    [
        ("en", "one on Magnus, done", 1),
        ("de", "die Eins auf Magnus und fertig", 1),
        ("en", "one on Magnus then hint", 1),
        ("en", f"{FOUR}, harbour North, done", 5),
        ("en", "five on Helga", 0),
        ("en", "one on Magnus, no, on Astrid", 0),
    ],
)
def test_a_breath_that_is_dealt_with_in_full_gets_no_such_word(lang, line, made):
    moves, told = after_a_roll(lang, line)
    assert (len(moves), told) == (made, 0)


@pytest.mark.parametrize(("lang", "line"), [("en", "Olaf is done"), ("de", "mach Olaf fertig")])
def test_two_words_of_one_thought_are_not_two_commands(lang, line):
    assert not after_a_roll(lang, line)[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("parts", "opened"),
    [(("door eleven", 0.5, "no", 0.4, "door thirteen"), [13]), (("door eleven", 0.6, "never mind"), [])],
)
def test_spoken_second_thoughts_stay_in_their_turn(parts, opened):
    player = VoicePlayer(lambda stage: game.play(stage, game.begin(stage, ("Ada", "Ben"), 1, {})))
    player.utter(1.3, *parts, 4.0)
    assert doors(player) == opened


@pytest.mark.slow
def test_the_quiet_grows_with_the_players_pace():
    def make(stage):
        stage.home.change_needs("Ada", pace=3)
        return game.play(stage, game.begin(stage, ("Ada", "Ben"), 1, {}))

    player = VoicePlayer(make)
    player.utter(1.3, "door eleven", 2.0, "no door thirteen", 5.0)
    assert doors(player) == [13]


def test_the_acknowledgement_is_among_those_rendered_ahead():
    table = Game()
    ahead = acknowledgements(table.ask)
    table.send(Heard("five", may_go_on=True))
    assert len(ahead) == 13 and table.said[-1] in ahead
