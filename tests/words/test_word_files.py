import re
import string
import tomllib
from pathlib import Path

import pytest

import assistant.words
from assistant.words import LANGUAGES, Words
from assistant.words.catalogue import word_files

FOLDER = Path(assistant.words.__file__).parent
FILES = sorted({path.stem for lang in LANGUAGES for path in word_files(lang)} - {"catalogue"})
FORMS = {"plain", "brief", "detailed", "child", "later", "zero", "one", "other"}


def lines(entry, path=()):
    if isinstance(entry, str):
        yield path, entry
    elif isinstance(entry, list):
        for item in entry:
            yield from lines(item, path)
    elif isinstance(entry, dict):
        for name, item in entry.items():
            yield from lines(item, (*path, name))


def load(lang, name):
    return list(lines(tomllib.loads(word_files(lang, name)[0].read_text("utf-8"))))


def placeholders(lang, name):
    """By key. A language may do without a manner, a plural form or further phrases."""
    found = {}
    for path, text in load(lang, name):
        if path[-1] not in ("phrases", "cues") and not {"other_spellings", "letters"} & set(path):
            names = found.setdefault(tuple(part for part in path if part not in FORMS), set())
            names.update(field for _, field, _, _ in string.Formatter().parse(text) if field)
    return found


@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(("language", "understanding"))])
@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_language_has_the_same_lines_and_placeholders(lang, name):
    assert placeholders(lang, name) == placeholders("en", name)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_childs_sentences_have_at_most_twelve_words(lang):
    texts = [text for name in FILES for path, text in load(lang, name) if "child" in path[1:] and path[-1] != "prompt"]
    assert texts
    assert [s for text in texts for s in re.split(r"[.!?]", text) if len(s.split()) > 12] == []


def test_every_problem_that_the_source_raises_has_its_line():
    source = "".join(path.read_text("utf-8") for path in FOLDER.parent.rglob("*.py"))
    keys = set(re.findall(r'(?:Problem|words)\(\s*"(\w+\.[\w.]+)"', source))
    assert len(keys) > 50
    for lang in LANGUAGES:
        assert all(Words(lang).data(key) is not None for key in keys)


def test_a_name_with_braces_stays_text():
    assert "{name} {0}" in Words("en")("host.name_taken", name="{name} {0}")
