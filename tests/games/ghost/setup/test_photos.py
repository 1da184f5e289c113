import pytest

from assistant.games.ghost.setup.guided import calibrate
from assistant.games.ghost.setup.photos import photograph
from assistant.games.ghost.setup.viewfinder import Viewfinder
from tests.support.filming import FilmEyes, play_on
from tests.support.hosting import Driver
from tests.support.scenes import Scene

ALL = frozenset(range(1, 14))


def photographing(film):
    def dialogue(stage):
        finder = Viewfinder(stage)
        yield finder.watch(film.scene.shoot().image)
        yield from photograph(finder, film.scene.shoot().image)

    film.cut(open_doors=ALL).wait(2).cut(open_doors=frozenset()).wait(2)
    return Driver(dialogue, eyes=FilmEyes(film))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hand", "ring", "advice", "hours"),
    [(1, 0, "One picture came twice", 1), (2, 2, "Turn hand and ring 5 hours clockwise", 5)],
    ids=["slipped", "skipped"],
)
def test_a_wrong_hour_that_shows_only_in_the_last_check_costs_one_picture(monkeypatch, hand, ring, advice, hours):
    monkeypatch.setattr("assistant.games.ghost.setup.photos.check_hour", lambda *_: None)  # as when it cannot tell
    film = Scene.plain(0, size=(854, 480), margin=0.12).film(fps=2)
    driver = photographing(film)

    def turn(hand, ring):
        return film.cut(hour=(film.table.hour + hand) % 12, ring=(film.table.ring + ring) % 12).wait(2)

    for step in range(1, 12):
        turn(*((hand, ring) if step == 5 else (1, 1)))
    assert advice in play_on(driver, film)
    assert play_on(driver, turn(hours, hours).wait(7)).startswith("That's all twelve.")


@pytest.mark.slow
def test_a_wrong_card_repeats_the_doors_but_not_the_clock():
    scene = Scene.plain(0, size=(854, 480), margin=0.12)
    cards = scene.table.cards
    film = scene.film(fps=2, cards=tuple(12 if card == 4 else card for card in cards))
    driver = photographing(film)
    for hour in range(1, 12):
        film.cut(ring=hour - 1, hour=hour).wait(2)
    assert "I can't match every card" in play_on(driver, film)
    assert play_on(driver, film.cut(open_doors=ALL).wait(3).cut(cards=cards).wait(2)) == ""
    driver.send("ready")
    assert play_on(driver, film.cut(open_doors=frozenset()).wait(2)).startswith("That's all twelve.")
    assert driver.said[-2] == "Good. Put all the doors back on."


@pytest.mark.slow
def test_a_player_who_began_with_the_doors_off_starts_that_step_again():
    scene = Scene.plain(0, size=(854, 480), margin=0.12)
    film = scene.film(fps=2, open_doors=ALL)
    driver = Driver(calibrate, eyes=FilmEyes(film))
    assert "The doors were off" in play_on(driver, film.wait(2).cut(open_doors=frozenset()).wait(6))
    driver.send("start again", "ready")
    assert "Put all the doors back on" in play_on(driver, film.wait(2).cut(open_doors=ALL).wait(2))
