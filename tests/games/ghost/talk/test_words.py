"""What is said and understood, in both languages."""

import re
import string

import pytest

from assistant.dialogue.meanings import Meant
from assistant.games.ghost.game import GAME as game
from assistant.stage.choice_tree import Branch, choice_tree
from assistant.stage.standing import standing_choices, vocabulary_for
from assistant.words import LANGUAGES, Words
from tests.support.ghost import Box, Game

PHRASES = {
    "en": {
        "door": {"seven": "door 7", "door number seven please": "door 7", "Open door 13!": "door 13"}
        | {"What happened?": "what happened", "Where are we?": "status", "give me a hint": "hint"},
        "verdict": {"correct": "right", "no match": "wrong", "door seven was wrong": "wrong door 7"}
        | {"door two the owl right": "right door 2 picture the owl"},
        "go": {"ready steady go": "go"},
        "balls": {"none": "balls 0", "just one": "balls 1", "two balls": "balls 2", "all of them": "balls 2"},
        "counted": {"it was two balls": "correct 2", "the count is wrong": "recount"},
    },
    "de": {
        "door": {"Tür zwölf": "door 12", "zwo": "door 2", "ich nehme die Sieben": "door 7", "tuer 3 bitte": "door 3"}
        | {"Was ist passiert?": "what happened", "gib mir einen Tipp": "hint"},
        "verdict": {"Treffer": "right", "passt nicht": "wrong", "Tür sieben war falsch": "wrong door 7"}
        | {"richtig, Tür zwei, Eule": "right door 2 picture die Eule"},
        "go": {"los geht's": "go"},
        "balls": {"keine": "balls 0", "eine Kugel": "balls 1", "zwei sind drin": "balls 2", "alle": "balls 2"},
        "counted": {"es waren zwei Kugeln": "correct 2", "falsch gezählt": "recount"},
    },
}


def questions(lang):
    asks = {"door": Game(lang=lang, hints=True, lesson=True).ask}
    told = Game(lang=lang, table="told")
    for name, lines in {"verdict": [], "go": ["right", "right", "wrong"], "balls": ["go"], "counted": ["1"]}.items():
        told.send(*lines)
        asks[name] = told.ask
    return asks


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_kind_of_move_has_natural_phrases(lang):
    for name, ask in questions(lang).items():
        vocabulary = vocabulary_for(lang, ask)
        assert {text: vocabulary.understand(text).choice.command for text in PHRASES[lang][name]} == PHRASES[lang][name]


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_phrase_means_its_own_choice_and_no_other(lang, calibration):
    box = Box()
    box.play(lang=lang)
    box.earn(2), box.rumble(2, 1)
    for ask in (*questions(lang).values(), box.game.ask):
        vocabulary = vocabulary_for(lang, ask)
        for choice in (*ask.choices, *vocabulary.standing):
            assert [way for way in (choice.label, *choice.phrases) if vocabulary.understand(way) != Meant(choice)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_sample_question_is_that_of_a_live_game(lang):
    def heard(ask):
        return [(choice.command, choice.label, choice.phrases) for choice in (*ask.choices, *ask.near_misses.choices)]

    assert heard(game.sample_question(Words(lang), "door")) == heard(Game(lang=lang).ask)


def lines(entry):
    if isinstance(entry, str):
        return [entry]
    return [line for part in (entry.values() if isinstance(entry, dict) else entry) for line in lines(part)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sentence_of_a_game_has_more_than_twelve_words(lang):
    words = Words(lang)
    told = {topic: entry for topic, entry in words.data("ghost").items() if topic != "problem"}
    longest = {"motif": "the owl", "doors": "1, 2, 3 and 4", "players": "Ada, Ben, Cy, Dee and Eve"}
    for line in lines([told, words.data("ghost_box")]):
        slots = {name: longest.get(name, "Ada") for _, name, _, _ in string.Formatter().parse(line) if name}
        for sentence in re.split(r"[.!?]", line.format_map(slots)):
            assert len(sentence.split()) <= 12, line


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_child_hears_a_storyteller_and_an_adult_does_not(lang):
    table = Game("Mia,Ben", lang=lang, needs={"Mia": {"child": True}})
    verdicts = {"Mia": [], "Ben": []}
    for player in ("Mia", "Ben") * 3:
        verdicts[player].append(next(e["text"] for e in table.miss() if e["event"] == "say").partition(". ")[2])
    assert len(set(verdicts["Mia"])) == 3 and len(set(verdicts["Ben"])) == 1
    assert any("Mia" in verdict for verdict in verdicts["Mia"])
    assert not re.search(r"wrong|falsch|miss", table.transcript, re.IGNORECASE)


def scan_costs(items, selections=1, steps=0):
    for n, item in enumerate(items, 1):
        if isinstance(item, Branch):
            yield from scan_costs(item.items, selections + 1, steps + n)
        else:
            yield item.command, selections + item.final, steps + n + item.final


def test_every_choice_is_within_four_selections_and_twenty_scan_steps(calibration):
    box = Box()
    box.play(hints=True, lesson=True)
    box.earn(5), box.rumble(5, 1)
    picture = Game(table="told", needs={"Ben": {"blind": True}})
    picture.send("wrong door 7")
    for ask in (*questions("en").values(), picture.ask, box.game.ask):
        costs = list(scan_costs(choice_tree(Words("en"), ask.offered, standing_choices("en", True))))
        assert {choice.command for choice in ask.offered} <= {command for command, _, _ in costs}
        assert [cost for cost in costs if cost[1] > 4 or cost[2] > 20] == []
