"""Looks lines up in the word files.

A key is `file.table.name`. The file lies in the language's folder, or in a game's `words/<language>`.
Its entry is one of:

- a string, with `{placeholders}`;
- a list of such strings, used in turn so that the narrator varies;
- a table with `one` and `other`, and optionally `zero`, chosen by the value `n`;
- a table with `plain`, and optionally `brief`, `detailed` and `child`, each again an entry. It may also have
  `later`, which stands for `plain` once the value `later` is true.

`{program}` is always the command that starts the program. A line names one only where nothing can be said instead.
"""

import ctypes
import functools
import importlib.util
import itertools
import locale
import os
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from assistant.dialogue import Phrases, Problem, Worded, in_language
from assistant.words.program import PROGRAM

_HERE = Path(__file__).parent
DEFAULT_LANGUAGE = "en"
LANGUAGES = (
    DEFAULT_LANGUAGE,
    *sorted({file.parent.name for file in _HERE.glob("*/language.toml")} - {DEFAULT_LANGUAGE}),
)
Manner = Literal["plain", "brief", "detailed", "child"]
_PLURALS: dict[object, str] = {0: "zero", 1: "one"}
_ALTERNATIVES = re.compile(r"\(([^()]*)\)")


def _display_language() -> str:
    if sys.platform == "win32":  # where `locale` knows only the format of dates and numbers
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return locale.getlocale()[0] or ""


def language_named(name: str) -> str | None:
    """By its code, a locale such as "de-DE", or what people call it."""
    first = re.split(r"[\W_]", name.strip().casefold())[0]
    for lang in LANGUAGES:
        about = Words(lang).data("language")
        if first in (lang, *about["locales"], *map(str.casefold, about["names"])):
            return lang
    return None


def system_language() -> str:
    names = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return language_named(next(filter(None, names), None) or _display_language()) or DEFAULT_LANGUAGE


def word_files(lang: str, name: str = "*") -> list[Path]:
    games = importlib.util.find_spec("assistant.games")
    roots = [Path(root) for root in (games and games.submodule_search_locations) or ()]
    of_games = (file for root in roots for file in root.glob(f"*/words/{lang}/{name}.toml"))
    return [*(_HERE / lang).glob(f"{name}.toml"), *of_games]


@functools.cache
def _file(lang: str, name: str) -> dict[str, Any]:
    files = word_files(lang, name)
    if not files:
        raise KeyError(f"{lang}/{name}.toml")
    return tomllib.loads(files[0].read_text("utf-8").replace("{program}", PROGRAM.replace("\\", "\\\\")))


@functools.cache
def spelled_out(template: str) -> tuple[str, ...]:
    """Expands "(open|) door" to "open door" and "door"."""
    parts = [part.split("|") if n % 2 else [part] for n, part in enumerate(_ALTERNATIVES.split(template))]
    return tuple(" ".join("".join(picks).split()) for picks in itertools.product(*parts))


def _filled(template: str, fillings: Mapping[str, Sequence[object]]) -> Iterator[str]:
    """A slot that the template lacks must not multiply it."""
    names = [name for name in fillings if f"{{{name}" in template]
    for picks in itertools.product(*(fillings[name] for name in names)):
        yield template.format_map(dict(zip(names, picks, strict=True)))


class Words:
    def __init__(self, lang: str, manner: Manner = "plain") -> None:
        self.lang = lang
        self.manner = manner  # the host changes it as the turn passes
        self.uses: Counter[str] = Counter()  # of each line that has several wordings

    def __call__(self, key: str, /, **values: object) -> str:
        entry = self.data(key)
        while not isinstance(entry, str):
            if isinstance(entry, list):
                entry = entry[self.uses[key] % len(entry)]
                self.uses[key] += 1
            elif "plain" in entry:
                entry = entry.get(
                    "later" if self.manner == "plain" and values.get("later") else self.manner, entry["plain"]
                )
            else:
                entry = entry.get(_PLURALS.get(values["n"], "other"), entry["other"])
        text, manner = entry.format_map({name: self._value(value) for name, value in values.items()}), self.manner
        return Worded(text, lambda lang: Words(lang, manner)(key, **in_language(values, lang)), self.lang)

    def _value(self, value: object) -> object:
        return self.explain(value) if isinstance(value, Problem) else value

    def data(self, key: str) -> Any:
        """An entry as it stands in its file."""
        name, *path = key.split(".")
        return functools.reduce(lambda table, part: table[part], path, _file(self.lang, name))

    def item(self, key: str, at: int) -> str:
        """Of a list."""
        return Worded(self.data(key)[at], lambda lang: Words(lang).item(key, at), self.lang)

    def explain(self, problem: Problem) -> str:
        return self(problem.key, **problem.values)

    def phrases(self, key: str, /, **slots: object) -> tuple[str, ...]:
        """Every way to say a command, from a list of templates such as "(open|) door {door}".

        A slot that is given a tuple or a list is filled with each of its items.
        """
        fillings = {name: value if isinstance(value, tuple | list) else (value,) for name, value in slots.items()}
        said = (way for entry in self.data(key) for one in spelled_out(entry) for way in _filled(one, fillings))
        ways = dict.fromkeys(filter(None, said))
        return Phrases(ways, lambda lang: Words(lang).phrases(key, **in_language(slots, lang)), self.lang)

    def join(self, items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
        *most, final = map(str, (listed := list(items)) or [""])
        text = f"{', '.join(most)} {self(f'language.{last}')} {final}" if most else final
        return Worded(text, lambda lang: Words(lang).join(in_language(listed, lang), last), self.lang)
