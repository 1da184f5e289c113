"""What is left to agree on once the table is set."""

from assistant.dialogue import Dialogue
from assistant.games.base import Options
from assistant.games.ghost.talk.ring import known_ring, learn_ring
from assistant.stage import Stage
from assistant.stage.questions import confirm


def arrange(stage: Stage, options: Options) -> Dialogue[Options]:
    words, chosen = stage.words, {"checklist": True, **options}
    printed = bool(chosen.get("printed"))
    if chosen.get("camera") is False and chosen.get("table") != "virtual":
        chosen["table"] = "told"
    if chosen.get("table") != "virtual" and (chosen.get("table") or chosen.get("keep_clock") or printed):
        # A real box is as it is.
        chosen = {name: value for name, value in chosen.items() if name not in ("cards", "picture_set")}
    if chosen.get("keep_clock") and chosen.get("table") != "virtual":
        if not known_ring(stage, printed):
            yield from learn_ring(stage)
        return chosen | {"table": "told", "keep_clock": bool(known_ring(stage, printed))}
    if chosen.get("table") == "told" and "keep_clock" not in chosen and known_ring(stage, printed):
        return chosen | {"keep_clock": (yield from confirm(words, words("ghost_arrange.keep_clock.prompt")))}
    return chosen | {"keep_clock": False}
