import pytest

from tests.support import gifts
from tests.support.ghost import Game, spoken


@pytest.mark.parametrize("start", [lambda lang: Game(lang=lang), lambda lang: gifts.start(("Ada", "Ben"), lang)])
@pytest.mark.parametrize(
    ("lang", "question", "answer"),
    [
        ("en", "whose turn?", "Ada"),
        ("en", "who's winning?", "Ben"),
        ("en", "what are the rules?", "win"),
        ("en", "how much time is left?", "no time limit"),
        ("de", "wie lange spielen wir noch?", "ohne Zeitgrenze"),
        ("de", "wer ist denn dran?", "Ada"),
        ("de", "wie steht's?", "Ben"),
        ("de", "erklär mal die Regeln", "gewinn"),
    ],
)
def test_both_games_answer_the_same_questions_and_nothing_moves(start, lang, question, answer):
    table = start(lang)
    if table.ask.expect == "roll":
        table.send("roll")
    events = table.send(question)
    assert answer in spoken(events) and {event["event"] for event in events} == {"say", "ask"}
