"""Questions as a live game asks them, to listen with. Their asides do nothing."""

from assistant.dialogue import Ask, Dialogue
from assistant.games.base import DEMO_PLAYERS
from assistant.games.ghost.motifs import told_pictures
from assistant.games.ghost.rules.box import ALL_DOORS, VIRTUAL
from assistant.games.ghost.talk import questions, recap, verdicts
from assistant.games.ghost.virtual_lid.rumble import steering_ask
from assistant.words import Words

_RUMBLED = 3


def _nothing() -> Dialogue[None]:
    yield from ()


def sample_question(words: Words, expect: str) -> Ask[object]:
    changes = ["join", "leave", "easier", "computer", *["skip turn"] * (expect in ("door", "verdict"))]
    extras = [
        *(questions.aside(words, one, _nothing) for one in ("what happened", "rules", *recap.ANSWERS, "my balls")),
        *(questions.about_door(words, "behind", door, _nothing) for door in ALL_DOORS),
        *(questions.where(words, words(f"ghost_box.{motif}.name"), _nothing) for motif in VIRTUAL),
        *(questions.aside(words, one, _nothing) for one in (*changes, "hints on", "hints off")),
        *(questions.for_player(words, one, name, _nothing) for one in ("rename", "hints for") for name in DEMO_PLAYERS),
    ]
    match expect:
        case "verdict":
            return verdicts.verdict_ask(words, "", "", ALL_DOORS, told_pictures(words), extras)
        case "go":
            return questions.go_ask(words, "", "", extras)
        case "balls":
            return questions.balls_ask(words, "", "", _RUMBLED, extras)
        case "steer":
            return steering_ask(words, "")
    return questions.door_ask(
        words, None, "", ALL_DOORS, [questions.aside(words, "describe", _nothing), *extras], final=True
    )
