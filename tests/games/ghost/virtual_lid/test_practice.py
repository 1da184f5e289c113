from assistant.games.ghost.virtual_lid.practice import practise
from assistant.store.home import Home
from tests.support.hosting import Driver


def test_anyone_can_practise_and_no_game_is_saved():
    driver = Driver(practise, live=True)
    assert len(driver.views[-1]["lid"]["balls"]) == 3
    driver.send("go", "left", "pause", "continue", "go")
    driver.wait(12)
    assert driver.of("count")[-1]["n"] == 0 and driver.ask.prompt == "Say go for another try, or done."
    driver.send("done")
    assert not driver.running and not any(driver.home.games.paths()) and not driver.of("refused")


def test_a_player_practises_with_their_own_countdown(home):
    Home(home).change_needs("Mia", countdown="off")
    driver = Driver(practise, live=True)
    driver.send("Mia", "go")
    assert "moves to go" in driver.ask.prompt and not driver.of("count")
