import tomli_w

from assistant.games.gifts.game import GAME as gifts
from assistant.games.gifts.sheets import load_sheet
from assistant.store.home import Home
from tests.support.gifts import PEBBLE, saved_game, start
from tests.support.hosting import Driver


def arranged(players, *lines, lang="en"):
    result = []

    def make(stage):
        result.append((yield from gifts.arrange(stage, players)))

    driver = Driver(make, lang)
    driver.send(*lines)
    assert not driver.of("refused")
    return result[0]


def test_the_usual_way_takes_one_answer_and_suits_the_table(home):
    Home(home).change_needs("Mia", child=True)
    assert arranged(("Ada", "Mia"), "the usual way") == {"sheet": "standard", "lesson": False}
    assert arranged(("Mia",), "wie immer", lang="de") == {"sheet": "small", "lesson": False}
    assert arranged(("Ada",), "with a lesson") == {"sheet": "small", "lesson": True}


def test_everything_can_be_chosen_including_a_stored_sheet(home):
    (home / "sheets").mkdir(parents=True)
    (home / "sheets" / "mine.toml").write_text(tomli_w.dumps(PEBBLE))
    lines = ("let me choose", "island three", "real dice", "strong", "some of us", "no", "yes", "no", "thirty minutes")
    options = arranged(("Ada", "Ben"), *lines)
    assert load_sheet(options["sheet"]).name == "Pebble Island"
    assert options | {"sheet": None} == {
        "sheet": None,
        "dice": "told",
        "computer": "strong",
        "paper": ["Ben"],
        "hints": False,
        "minutes": 30,
    }
    assert [seat.kind for seat in saved_game(start(("Ada", "Ben"), **options)).seats] == ["speaking", "paper", "strong"]
