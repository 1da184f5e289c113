"""Reads the values of one table as people write them, and notes each fault with the thing that has it."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Collection, Mapping

from assistant.dialogue import Problem
from assistant.words.catalogue import LANGUAGES, Words

MAX_NAME = 40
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
    return {
        folded(spelling): meaning
        for lang in LANGUAGES
        for meaning, spellings in Words(lang).data(f"sheet.spellings.{topic}").items()
        for spelling in (meaning, *spellings)
    }


def meaning(topic: str, text: str) -> str | None:
    """What a word of either language stands for, in any letter case."""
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
    if not isinstance(value, str) and whole(value) not in range(10_000):
        return None
    name = unicodedata.normalize("NFC", " ".join(str(value).replace("\u200b", "").split()))
    printable = all(c.isprintable() or c in _JOINERS for c in name)
    return name if printable and len(name) <= MAX_NAME and any(c.isalnum() for c in name) else None


class Fields:
    def __init__(self, table: Mapping[str, object], faults: list[Problem], where: Problem) -> None:
        self.where = where  # names the thing, as in "Viking Astrid"
        self._faults = faults
        self._written = [(meaning("keys", key) or key, key, value) for key, value in table.items()]
        self._values = {key: value for key, _, value in self._written}
        self._misspelt: set[str] = set()

    def fault(self, key: str, /, **values: object) -> None:
        self._faults.append(Problem(f"sheet.fault.{key}", where=self.where, **values))
        if len(self._faults) >= MAX_FAULTS:
            raise SheetFaults(self._faults)

    def allow(self, *keys: str) -> None:
        seen = set()
        for key, written, _ in self._written:
            if key in seen:
                self.fault("key_twice", key=shown(written))
            elif key not in keys:
                self._unknown(written, keys)
            seen.add(key)

    def _unknown(self, written: str, keys: Collection[str]) -> None:
        known = {spelling: key for spelling, key in _spellings("keys").items() if key in keys}
        if close := difflib.get_close_matches(folded(shown(written)), known, 1, 0.7):
            self._misspelt.add(known[close[0]])
            self.fault("key_misspelt", key=shown(written), meant=known[close[0]])
        else:
            self.fault("key_unknown", key=shown(written), keys=", ".join(k for k in keys if not k.startswith("name_")))

    def get(self, key: str, required: bool = False) -> object:
        if required and key not in self._values and key not in self._misspelt:
            self.fault("key_missing", key=key)
        return self._values.get(key)

    def items(self, key: str, required: bool = False, between: str = "[,;]") -> list[object]:
        """A list, which may also be written as its only item, or as one string with commas."""
        value = self.get(key, required)
        if isinstance(value, str):
            return [part for part in re.split(between, value) if part.strip()]
        return value if isinstance(value, list) else [] if value is None else [value]

    def names(self, required: bool = True) -> dict[str, str]:
        found = {}
        for key in ("name", "name_en", "name_de"):
            needed = required and key == "name"
            value = self.get(key, needed)
            if name := tidy_name(value):
                found[key] = name
            elif value is not None and (needed or shown(value)):
                self.fault("name", value=shown(value), most=MAX_NAME)
        if found and "name" not in found:
            found["name"] = next(iter(found.values()))
        return found

    def count(self, key: str, required: bool = False, least: int = 0, most: int = MAX_COUNT) -> int:
        value = self.get(key, required)
        number = whole(value)
        if number is not None and least <= number <= most:
            return number
        if value is not None:
            self.fault("count", key=key, value=shown(value), least=least, most=most)
        return 0

    def numbers(self, key: str, fault: str, most: int, required: bool = False) -> list[int]:
        found = []
        for value in self.items(key, required, between=r"[,;\s]"):
            number = whole(value)
            if number is not None and 1 <= number <= most:
                found.append(number)
            else:
                self.fault(fault, value=shown(value))
        return found

    def word(self, topic: str, value: object) -> str | None:
        found = meaning(topic, value) if isinstance(value, str) else None
        if found is None:
            self.fault(topic, value=shown(value))
        return found

    def not_empty(self, key: str, fault: str) -> None:
        if key in self._values and not self.items(key):
            self.fault(fault)

    def few(self, key: str, length: int) -> None:
        if length > MAX_SYMBOLS:
            self.fault("too_many", key=key, most=MAX_SYMBOLS)
