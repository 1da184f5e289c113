"""Reads the values of one table as people write them, and notes each fault with the thing that has it."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from pydantic import BeforeValidator, TypeAdapter, ValidationError, ValidationInfo, WrapValidator
from pydantic_core import PydanticOmit

from assistant.dialogue import Problem
from assistant.words.catalogue import LANGUAGES, Words

T = TypeVar("T")
NAME_KEYS = {lang: f"name_{lang}" for lang in LANGUAGES}
MAX_NAME = 40
MAX_NUMBER = 9999
MAX_COUNT = 99
MAX_SYMBOLS = 40  # dice or thanks on one Viking or place
MAX_FAULTS = 20
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "_": " ", "-": " "})
_WHOLE = re.compile(r"[+-]?[0-9]{1,9}(\.0+)?")
_JOINERS = "\u200c\u200d"  # part of some scripts and emoji


class SheetFaults(Problem):
    """Reads as its first fault, and holds the others too."""

    def __init__(self, faults: list[Problem]) -> None:
        super().__init__(faults[0].key, **faults[0].values)
        self.faults = tuple(faults)


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS).split())


@functools.cache
def _spellings(topic: str) -> dict[str, str]:
    return {folded(key): key for key in NAME_KEYS.values() if topic == "keys"} | {
        folded(spelling): meaning
        for lang in LANGUAGES
        for meaning, spellings in Words(lang).data(f"sheet.spellings.{topic}").items()
        for spelling in (meaning, *spellings)
    }


def meaning(topic: str, text: str) -> str | None:
    """What a word of any language stands for, in any letter case."""
    return _spellings(topic).get(folded(text))


def shown(value: object) -> str:
    """A value from a file, made short and safe to print and speak."""
    if isinstance(value, list | dict) or (isinstance(value, int) and abs(value) > 10**12):
        return "[…]" if isinstance(value, list) else "…"
    text = "".join(c if c.isprintable() else "?" for c in str(value)[: MAX_NAME + 1].strip())
    return text if len(text) <= MAX_NAME else f"{text[:MAX_NAME]}…"


def whole(value: object) -> int | None:
    if isinstance(value, str) and _WHOLE.fullmatch(value.strip()):
        return int(float(value))
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def tidy_name(value: object) -> str | None:
    if not isinstance(value, str) and ((number := whole(value)) is None or not 0 <= number < 10_000):
        return None
    name = unicodedata.normalize("NFC", " ".join(str(value).replace("\u200b", "").split()))
    printable = all(c.isprintable() or c in _JOINERS for c in name)
    return name if printable and len(name) <= MAX_NAME and any(c.isalnum() for c in name) else None


def listed(value: object, between: str = "[,;]") -> list[object]:
    """A list may also be written as its only item, or as one string with commas."""
    if isinstance(value, str):
        return [part for part in re.split(between, value) if part.strip()]
    return value if isinstance(value, list) else [] if value is None else [value]


def word(topic: str) -> BeforeValidator:
    return BeforeValidator(lambda value: meaning(topic, value) if isinstance(value, str) else None)


def or_say(fault: str, instead: object = None, **values: object) -> WrapValidator:
    """Our sentence for what pydantic refuses. Reading goes on without the item, or with a value `instead`."""

    def check(value: object, validate: Callable[[object], object], info: ValidationInfo["Fields"]) -> object:
        try:
            return validate(value)
        except ValidationError:
            info.context.fault(fault, key=info.field_name, value=shown(value), **values)
            if instead is None:
                raise PydanticOmit from None
            return instead

    return WrapValidator(check)


_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


class Fields:
    def __init__(self, table: Mapping[str, object], faults: list[Problem], where: Problem) -> None:
        self.where = where  # names the thing, as in "Viking Astrid"
        self._faults = faults
        self._written = [(meaning("keys", key) or key, key) for key in table]
        self.values = {key: table[written] for key, written in self._written if table[written] is not None}

    def fault(self, key: str, /, **values: object) -> None:
        self._faults.append(Problem(f"sheet.fault.{key}", where=self.where, **values))
        if len(self._faults) >= MAX_FAULTS:
            raise SheetFaults(self._faults)

    def read(self, kind: type[T], keys: str, required: str) -> T:
        """The table as a `Named` dataclass, whose annotations say what each of these keys may hold."""
        misspelt = self._check_keys([*keys.split(), *NAME_KEYS.values()])
        for key in required.split():
            if key not in self.values and key not in misspelt:
                self.fault("key_missing", key=key)
        values = {key: self.values[key] for key in keys.split() if key in self.values} | self._names("name" in required)
        thing: T = _adapter(kind).validate_python(values, context=self)
        return thing

    def _check_keys(self, keys: Collection[str]) -> set[str]:
        """Gives those that were misspelt."""
        known = {spelling: key for spelling, key in _spellings("keys").items() if key in keys}
        plain = ", ".join(key for key in keys if key not in NAME_KEYS.values())
        seen, misspelt = set(), set()
        for key, written in self._written:
            if key in seen:
                self.fault("key_twice", key=shown(written))
            elif key not in keys:
                meant = [known[close] for close in difflib.get_close_matches(folded(shown(written)), known, 1, 0.7)]
                misspelt.update(meant)
                self.fault(
                    "key_misspelt" if meant else "key_unknown", key=shown(written), meant=meant and meant[0], keys=plain
                )
            seen.add(key)
        return misspelt

    def _names(self, required: bool) -> dict[str, object]:
        found = {}
        for lang, key in ({"": "name"} | NAME_KEYS).items():
            if name := tidy_name(value := self.values.get(key)):
                found[lang] = name
            elif value is not None and ((required and not lang) or shown(value)):
                self.fault("name", value=shown(value), most=MAX_NAME)
        return {"name": next(iter(found.values()), ""), "translations": [pair for pair in found.items() if pair[0]]}
