"""One phone at a time in a real browser: joining, what it announces and speaks, and coming back."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from assistant.dialogue import ask
from assistant.games.ghost.match import Match
from assistant.stage.questions import yes_no
from assistant.store.home import Home
from tests.support.page import PATIENCE, violations, visiting
from tests.support.phone_browser import BlindBrowsing, Browsing
from tests.support.phones import Table
from tests.support.tabletop import CLOCK, DESKTOP

expect.set_options(timeout=PATIENCE * 1000)
# As an iPhone lists them. Only a browser can make a real one, so an utterance takes any here.
APPLES_VOICES = """() => {
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.speak = (line) => spoken.push([line.voice.voiceURI, line.text]);
    speechSynthesis.getVoices = () => ["com.apple.eloquence.de-DE.Eddy", "com.apple.voice.compact.de-DE.Anna"]
        .map((voiceURI) => ({ voiceURI, lang: "de-DE", localService: true }));
}"""


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.mark.slow
def test_a_childs_phone_speaks_what_is_its_own_and_a_guest_only_watches(browser, home, stack):
    Home(home).change_needs("Mia", child=True, hints=True)
    table = stack.enter_context(Table("ghost", "Mia,Ben", table="virtual", driver={"speaks": True}))
    mia = Browsing(stack, browser, table, "Mia")
    assert violations(mia.page) == []
    mia.join()
    guest = Browsing(stack, browser, table, "guest", viewport=DESKTOP, locale="de").join()
    said = len(table.said)
    mia.play("hint")
    mia.drawn()
    hint = mia.page.evaluate("spoken.at(-1)")
    assert "door" in hint.lower() and table.said[said:] == []
    mia.play("door 3")
    mia.drawn()
    guest.drawn()
    (shown,) = [line for line in table.said[said:] if table.of("door")[-1]["motif"] in line][:1]
    assert shown not in " ".join(mia.page.evaluate("spoken"))
    assert "Tür 3: die Truhe." in (followed := guest.page.text_content("#earlier")) and "Tipp" not in followed
    assert guest.page.get_attribute("html", "lang") == "de" and not guest.page.locator("[data-command]").count()
    assert violations(mia.page) == violations(guest.page) == []
    table.send("remove a phone", "Mia")
    mia.until(lambda: mia.page.locator("#code").count())


@pytest.mark.slow
def test_the_tables_page_shows_the_invitation_while_it_is_good(browser, screen):
    screen.event({"event": "join", "url": "http://192.168.1.20:4040/", "code": "0815"})
    with visiting(browser, screen.url, CLOCK) as page:
        expect(page.locator("#invitation strong")).to_have_text(["192.168.1.20:4040", "0815"])
        assert page.get_by_role("img", name="QR code").is_visible() and violations(page) == []
        page.evaluate("skip(600000)")
        expect(page.locator("#invitation")).to_be_hidden()


@pytest.mark.slow
def test_joining_at_the_menu_and_being_removed_are_announced_in_the_chosen_language(browser, home, stack):
    Home(home).change_needs("Ben", blind=True)
    table = stack.enter_context(Table(make=lambda stage: ask(yes_no(stage.words, "Play?"))))
    ben = Browsing(stack, browser, table, "Ben")
    for wrong in (1, 2):
        ben.page.fill("#code", "1")
        ben.page.keyboard.press("Enter")
        ben.until(lambda: ben.heard.count("That is not the code.") == wrong)  # noqa: B023
    ben.page.goto(f"{table.url}#{table.code}")  # as the QR code has it
    ben.hears("Please wait")
    ben.page.get_by_role("link", name="Deutsch").click()
    ben.hears("Bitte warte")
    table.wait(0.1)
    table.send("Ben")
    ben.hears("Hier spielt Ben.")
    table.send("remove a phone", "Ben")
    ben.hears("nicht mehr dabei")


@pytest.mark.slow
@pytest.mark.parametrize("speaker", [True, False])
def test_a_screen_reader_gets_its_own_lines_and_once_what_the_narrator_does_not_say(browser, stack, speaker):
    table = stack.enter_context(Table("gifts", sheet="small", dice="told", driver={"speaks": speaker}))
    ada = Browsing(stack, browser, table, "Ada").join()
    table.send("roll 1 2 5 5")
    ada.play("undo")
    for face in (1, 2, 5):
        ada.tap(f'[data-act="tell"][data-value="{face}"]')
    ada.play("roll 1 2 5 6")
    ada.play("recruit Astrid 5")
    ada.hears("Choose a harbour")
    assert ada.heard.count("1, 2, 5 and 6") == ada.heard.count("The roll is taken back.") == (not speaker)


@pytest.mark.slow
def test_news_and_a_tap_that_was_lost_are_announced_under_more_and_the_page_comes_back(browser, stack):
    table = stack.enter_context(Table("ghost", table="virtual"))
    ben = Browsing(stack, browser, table, "Ben").join()
    ben.page.tap("#open-more")
    table.send("door 3")
    ben.hears("Door 3: ")
    with ben.cut_off():
        assert "The table does not answer." in ben.heard
    ben.hears("The table answers again.")
    ben.page.keyboard.press("Escape")
    ben.ready()
    ben.page.route("**/input", lambda request: request.abort(), times=1)
    ben.page.tap('[data-command="door 4"]')
    ben.until(lambda: ben.heard.count("The table answers again.") == 2)
    ben.play("door 4")
    assert [one["door"] for one in table.of("door")] == [3, 4] and not ben.page.text_content("#notice")


@pytest.mark.slow
def test_a_phone_asks_for_a_tap_then_speaks_with_a_natural_voice_and_stays_awake(browser, home, stack):
    Home(home).change_needs("Mia", child=True)
    table = stack.enter_context(Table("ghost", "Mia,Ben", table="virtual"))
    mia = Browsing(stack, browser, table, "Mia", locale="de").join()
    mia.until(lambda: "Hier spielt Mia." in mia.page.text_content("#earlier"))
    mia.page.evaluate(APPLES_VOICES)
    assert mia.page.is_visible("#tap-to-hear") and mia.page.evaluate("spoken") == []
    mia.page.tap("h1")
    ((voice, text),) = mia.page.evaluate("spoken")
    assert voice.endswith("Anna") and "Tür" in text and not mia.page.is_visible("#tap-to-hear")
    expect(mia.page.locator("#awake")).to_have_js_property("paused", False)


@pytest.mark.slow
def test_a_blind_player_steers_the_timed_lid_by_the_phones_beeps_and_one_button(browser, home, stack):
    Home(home).change_needs("Ben", blind=True)
    table = stack.enter_context(Table("ghost", "Ben,Ada", table="virtual", driver={"live": True}))
    ben = BlindBrowsing(stack, browser, table, "Ben").join()
    state = Match(table.stage, table.home.games.in_play).state
    table.send(*(f"door {state.cards.index((state.target + n) % 12) + 1}" for n in (0, 6)))
    ben.play()
    ben.until(lambda: table.ask and table.ask.expect == "steer")
    ben.drawn()
    expect(ben.page.get_by_role("button", name="tip the lid")).to_be_focused()
    answered = ben.beeps()
    while not table.of("sunk"):
        table.wait(0.2)
        ben.drawn()
        if answered < (answered := ben.beeps()) and table.ask.expect == "steer":
            table.wait(0.2)
            ben.double_tap()
    ben.drawn()
    assert re.search("Tap twice.*Steer now! (left|right|forward|back).*One ball in a hole", ben.heard)


@pytest.mark.slow
def test_a_seat_gets_no_hint_of_anothers_and_after_a_reload_its_yes_and_no_with_their_question(browser, home, stack):
    Home(home).change_needs("Ada", child=True, hints=True)
    table = stack.enter_context(Table("gifts", sheet="small"))
    ben = Browsing(stack, browser, table, "Ben").join()
    ben.hears("It is Ada's roll.")
    told = ben.heard.count("It is Ada's roll.")
    ben.play("repeat")
    ben.until(lambda: ben.heard.count("It is Ada's roll.") > told)
    table.send("roll", "Ada: hint")
    hint = next(line for line in table.said[::-1] if line != table.ask.prompt)
    ben.play("done")
    ben.hears("End your turn anyway?")
    assert hint not in ben.page.text_content("#earlier")
    ben.page.reload()
    ben.until(lambda: re.search("End your turn anyway.*Round 1 of 10.*End your turn anyway", ben.heard))
    assert list(ben.reader.controls("Moves")) == ["yes", "no"] and "does not answer" not in ben.heard
    assert ben.page.get_by_text("End your turn anyway?").filter(visible=True).count()
