"""Which presses on the page count, and for which question."""

import pytest
from playwright.sync_api import expect

from assistant.dialogue import Key, Switch, Typed
from assistant.store.home import Home
from tests.support.page import PATIENCE
from tests.support.tabletop import playing, tabletop

expect.set_options(timeout=PATIENCE * 1000)
GHOST = playing("ghost", table="virtual")
BESIDE_THE_BUTTONS = "h1"
# The hardware is stood in for.
GAMEPAD = """() => {
    const pad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, pad];
    dispatchEvent(new Event("gamepadconnected"));
    window.push = async (n) => {
      for (const pressed of [true, false]) {
        pad.buttons[n].pressed = pressed;
        await new Promise((resume) => setTimeout(resume, 60));
      }
    };
}"""


def sent(table):
    return table.pressed.get(timeout=PATIENCE)


@pytest.mark.slow
def test_no_tap_that_was_meant_for_one_question_answers_the_next(browser):
    with tabletop(browser, GHOST) as table:
        page = table.page
        table.play(wrong := table.door(right=False), after=0)
        assert table.ask.player == "Ben" and page.locator(".door.open .behind use").count() == 1
        table.touch(f'[data-command="{wrong}"]')
        table.assert_nothing_sent()
        table.drawn()
        assert page.locator(".door.open").count() == 0

        table.send(table.door(), table.door(right=False), "go")
        table.until(lambda: table.ask)
        table.drawn()
        page.mouse.move(180, 300)
        page.mouse.down()
        page.mouse.move(120, 305)
        page.mouse.up()
        assert sent(table) == Typed("left")

        table.until(lambda: table.of("sunk"), 11)
        table.drawn(after=0.6)
        table.touch('[data-command="door 10"]')
        table.assert_nothing_sent()
        table.drawn()
        table.play("door 10")
        assert table.of("door")[-1]["door"] == 10


@pytest.mark.slow
def test_a_switch_must_be_held_as_long_as_its_player_has_set(browser, home):
    Home(home).change_needs("Ada", input="one-switch", hold_seconds=5)
    with tabletop(browser, GHOST) as table:
        table.touch(BESIDE_THE_BUTTONS)
        table.drawn(after=6)
        table.assert_nothing_sent()
        for _ in range(3):  # a held key repeats
            table.page.keyboard.down("Enter")
            table.drawn(after=6)
        assert sent(table) == Switch(held=5)
        table.assert_nothing_sent()


@pytest.mark.slow
def test_enter_starts_a_scan_and_keys_and_gamepad_buttons_are_chosen_by_pressing_them(browser):
    with tabletop(browser, GHOST) as table:
        page = table.page
        page.keyboard.press("Enter")
        assert sent(table) == Switch()
        page.evaluate(GAMEPAD)
        page.evaluate("push(0).then(() => push(14))")
        assert [sent(table), sent(table)] == [Switch(), Key("left")]

        table.touch("#open-more")
        page.get_by_text("Switches and keys").click()
        page.click('[data-role="choose"]')
        page.keyboard.press("F2")
        page.click('[data-role="next"]')
        page.evaluate("push(5)")
        page.reload()
        table.drawn()
        page.keyboard.press("F2")
        page.evaluate(GAMEPAD)
        page.evaluate("push(5)")
        assert [sent(table), sent(table)] == [Switch(), Switch("next")]


@pytest.mark.slow
@pytest.mark.parametrize("child", [True, False])
def test_two_taps_start_a_scan_but_not_a_childs(browser, home, child):
    Home(home).change_needs("Ada", child=child)
    with tabletop(browser, GHOST) as table:
        for _ in range(2):
            table.assert_nothing_sent()
            table.touch(BESIDE_THE_BUTTONS)
            table.drawn(after=0.6)
        if not child:
            assert sent(table) == Switch()
        table.assert_nothing_sent()


@pytest.mark.slow
def test_quitting_asks_first(browser):
    with tabletop(browser, GHOST) as table:
        for answer in ("No, stay", "Yes"):
            table.assert_nothing_sent()
            table.touch("#open-more")
            table.page.click('[data-command="quit"]')
            table.page.get_by_role("button", name=answer, exact=True).click()
        assert sent(table) == Typed("quit")


@pytest.mark.slow
def test_told_dice_are_tapped_and_the_heading_names_the_owner_of_the_sheet_in_view(browser):
    with tabletop(browser, playing("gifts", dice="told")) as table:
        page = table.page
        assert table.flaws() == []
        for act in (
            'tell"][data-value="6',
            'tell"][data-value="2',
            "untell",
            *(f'tell"][data-value="{n}' for n in (3, 3, 1)),
        ):
            table.touch(f'[data-act="{act}"]')
        table.take_press()
        assert table.of("roll")[0]["dice"] == [1, 3, 3, 6]
        table.drawn()
        expect(page.locator("h1")).to_have_text("Ada’s turn")
        table.touch('[data-act="look"][data-value="Ben"]')
        expect(page.locator("h1")).to_have_text("Ben’s sheet")
        assert page.locator("#table [data-command]").count() == 0
