"""Any input of the host as JSON, and back. A new kind of input needs nothing here.

A field with `repr=False` is left out: that is where a token belongs.
"""

import base64
import dataclasses
import functools
import operator
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, get_args

from assistant import dialogue
from assistant.dialogue import Problem, Seen
from assistant.words import LANGUAGES, Words


def encoded(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Seen):
        return {"type": "Seen", "t": value.t, "sight": None}  # a replay looks for itself
    if isinstance(value, Problem):
        return {"type": "Problem", "key": value.key, "values": encoded(value.values)}
    if dataclasses.is_dataclass(value):
        shown = (field.name for field in dataclasses.fields(value) if field.repr)
        return {"type": type(value).__name__} | {name: encoded(getattr(value, name)) for name in shown}
    if isinstance(value, Mapping):
        return {"type": "dict", "items": {str(key): encoded(item) for key, item in value.items()}}
    if isinstance(value, tuple | list | set | frozenset):
        return [encoded(item) for item in value]
    if callable(value):
        return {"type": "call", "gives": encoded(value())}
    if hasattr(value, "dtype"):
        return {"type": "samples", "base64": base64.b64encode(value.astype("<f4").tobytes()).decode()}
    return str(value)


def decoded_input(data: dict[str, Any]) -> dialogue.Input:
    """Raises a `ValueError`, `TypeError`, `LookupError` or `AttributeError` for anything that is none."""
    if data["type"] == "Typed" and data.get("current"):  # as a button was once kept
        data = {"type": "Press", "item": data["text"], "current": data["current"]}
    item: dialogue.Input = _any_input().validate_python({name: decoded(value) for name, value in data.items()})
    return item


@functools.cache
def _any_input() -> Any:
    import numpy as np
    from numpy.typing import NDArray
    from pydantic import ConfigDict, Discriminator, Tag, TypeAdapter

    def kind_of(data: dict[str, Any]) -> str:
        return str(data["type"])

    annotated: Any = Annotated  # the union is made at run time, which a type checker cannot follow
    tagged = functools.reduce(operator.or_, (annotated[kind, Tag(kind.__name__)] for kind in get_args(dialogue.Input)))
    checker = TypeAdapter(annotated[tagged, Discriminator(kind_of)], config=ConfigDict(arbitrary_types_allowed=True))
    checker.rebuild(_types_namespace={"np": np, "NDArray": NDArray, "Understanding": None, "Ask": Sequence})
    return checker


def decoded(data: Any) -> Any:
    if not isinstance(data, dict):
        return tuple(map(decoded, data)) if isinstance(data, list) else data
    match data["type"]:
        case "dict":
            return {key: decoded(item) for key, item in data["items"].items()}
        case "call":
            return lambda gives=data["gives"]: gives
        case "samples":
            import numpy as np

            return np.nan_to_num(np.frombuffer(base64.b64decode(data["base64"]), "<f4")).clip(-1, 1)
        case "Problem":
            problem = Problem(data["key"], **decoded(data["values"]))
            Words(LANGUAGES[0]).explain(problem)
            return problem
    return decoded_input(data)
