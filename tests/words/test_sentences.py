"""Everyday sentences at the real questions of both games."""

from pathlib import Path

import pytest

from assistant.cli.listen import sample_ask
from assistant.dialogue.meanings import Likely, Meant, Partial
from assistant.stage.standing import vocabulary_for
from assistant.words import LANGUAGES, Words


def sections(lang):
    found = {}
    for line in Path(__file__).with_name(f"sentences-{lang}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            cases = found.setdefault(line.strip("[]"), [])
        elif not line.startswith("#"):
            sentences, _, command = line.rpartition(" = ")
            cases += [(sentence, command) for sentence in sentences.split(" | ")]
    return found


def outcome(vocabulary, sentence):
    match vocabulary.understand(sentence, typed=True):
        case Meant(choice) | Partial((choice,)):
            return choice, choice.command
        case Likely(choice):
            return None, f"?{choice.command}"
    return None, None


@pytest.mark.parametrize(("lang", "expect"), [(lang, expect) for lang in LANGUAGES for expect in sections(lang)])
def test_each_sentence_gives_its_command_and_a_remark_gives_none(lang, expect):
    question = sample_ask(Words(lang), expect)
    vocabulary, amiss = vocabulary_for(lang, question), []
    for sentence, wanted in sections(lang)[expect]:
        choice, command = outcome(vocabulary, sentence)
        changes = choice is not None and (choice in question.moves or choice.final)
        if changes if wanted == "nothing" else command not in (wanted, wanted.removeprefix("?")):
            amiss.append(f"{sentence}: {command}, not {wanted}")
    assert not amiss, "\n".join(amiss)
