from assistant.setup.camera import calibrate
from assistant.setup.photographing import photograph
from assistant.setup.viewfinder import Viewfinder
from tests.support.filming import FilmEyes, play_on
from tests.support.hosting import Driver
from tests.support.scenes import Scene

ALL = frozenset(range(1, 14))


def test_a_wrong_card_repeats_the_doors_but_not_the_clock():
    scene = Scene.plain(0, size=(854, 480), margin=0.12)
    cards = scene.table.cards
    film = scene.film(fps=2, cards=tuple(12 if card == 4 else card for card in cards))

    def dialogue(stage):
        finder = Viewfinder(stage)
        yield finder.watch(scene.shoot().image)
        yield from photograph(finder, scene.shoot().image)

    driver = Driver(dialogue, eyes=FilmEyes(film), has_camera=True)
    film.cut(open_doors=ALL).wait(2).cut(open_doors=frozenset()).wait(2)
    for hour in range(1, 12):
        film.cut(ring=hour - 1, hour=hour).wait(2)
    assert "I can't match every card" in play_on(driver, film)
    assert play_on(driver, film.cut(open_doors=ALL).wait(3).cut(cards=cards).wait(2)) == ""
    driver.send("ready")
    assert play_on(driver, film.cut(open_doors=frozenset()).wait(2)).startswith("That's all twelve.")
    assert driver.said[-2] == "Good. Put all the doors back on."


def test_a_player_who_began_with_the_doors_off_starts_that_step_again():
    scene = Scene.plain(0, size=(854, 480), margin=0.12)
    film = scene.film(fps=2, open_doors=ALL)
    driver = Driver(calibrate, eyes=FilmEyes(film), has_camera=True)
    assert "The doors were off" in play_on(driver, film.wait(2).cut(open_doors=frozenset()).wait(6))
    driver.send("start again", "ready")
    assert "Put all the doors back on" in play_on(driver, film.wait(2).cut(open_doors=ALL).wait(2))
