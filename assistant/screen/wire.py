"""The board's parts as the JSON that the page reads."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from assistant.dialogue import Choice

_ASPECT = 1.4


def messages(changes: Iterator[dict[str, Any]]) -> Iterator[str]:
    """Server-sent events. A large map takes a moment to lay out, so it follows the rest."""
    for parts in changes:
        data = dict(parts)
        if "question" in parts:
            number, choices, free_text = parts["question"]
            data["question"] = {"id": number, "choices": _buttons(choices), "freeText": free_text}
        if "standing" in parts:
            data["standing"] = _buttons(parts["standing"])
        if "sheet" in parts:
            data["map"] = None
        closed = data.pop("closed", False)
        yield _message(data)
        if parts.get("sheet"):
            yield _message({"map": _map(parts["sheet"])})
        if closed:
            yield _message({"closed": True})


def _message(data: Mapping[str, object]) -> str:
    return f"data: {json.dumps(data, separators=(',', ':'))}\n\n"


def _buttons(choices: Sequence[Choice]) -> list[dict[str, object]]:
    return [{"command": c.command, "label": c.label, "group": c.group, "aside": bool(c.then)} for c in choices]


def _map(sheet: Mapping[str, Any]) -> dict[str, object] | None:
    from assistant.screen.layout import MAX_PLACES, lay_out
    from assistant.screen.wall import TILE

    if len(sheet["places"]) > MAX_PLACES:
        return None
    next_to = {harbour["name"]: harbour["next_to"] for harbour in sheet["harbours"]}
    layout = lay_out(next_to | {place["number"]: place["next_to"] for place in sheet["places"]}, _ASPECT)
    return {
        "size": (layout.width, layout.height),
        "tile": TILE,
        "land": layout.land(),
        "harbours": [layout.centres[harbour["name"]] for harbour in sheet["harbours"]],
        "places": [layout.centres[place["number"]] for place in sheet["places"]],
        "links": [{"ends": ends, "path": path} for ends, path in layout.paths.items()],
    }
