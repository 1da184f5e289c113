"""Which presses on the page count, and for which question."""

import pytest
from playwright.sync_api import expect

from assistant.dialogue import Key, Press, Switch
from assistant.store.home import Home
from tests.support.page import PATIENCE
from tests.support.tabletop import DESKTOP, playing, tabletop

expect.set_options(timeout=PATIENCE * 1000)
GHOST = playing("ghost", table="virtual")
BESIDE_THE_BUTTONS = "h1"
ON_ONE_LINE = """(one) => {
    const range = new Range();
    range.selectNodeContents(document.querySelector(one));
    return range.getClientRects().length === 1;
}"""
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


def door_under(table, point):
    return table.page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('.door')?.dataset.command", point)


def to_the_lid(table):
    table.send(table.door(), table.door(right=False), "go")
    table.until(lambda: table.ask)
    table.wait(0.1)
    table.drawn(after=0)
    return table.middle(".arrow.left")


@pytest.mark.slow
def test_a_relaxed_players_late_taps_open_no_door_for_the_next(browser, home):
    Home(home).change_needs("Ada", pace=2.0)
    with tabletop(browser, GHOST) as table:
        page, (x, y) = table.page, to_the_lid(table)
        assert page.text_content("#countdown") == "10" and page.evaluate(ON_ONE_LINE, "#countdown")
        page.mouse.move(180, 300)
        page.mouse.down()
        page.mouse.move(120, 305)
        page.mouse.up()
        assert sent(table) == Press("left")
        table.until(lambda: table.of("sunk"), 0.1)
        table.wait(1.7)
        table.drawn(after=0)
        assert table.ask.player == "Ben" and door_under(table, (x, y + 20))
        table.drum((x, y + 20), 4, apart=1.0)
        assert len(table.of("door")) == 2

        table.drawn()
        table.play(wrong := table.door(right=False), after=0)
        assert table.ask.player == "Ada" and page.locator(".door.open .behind use").count() == 1
        table.drum(table.middle(f'[data-command="{wrong}"]'), 3, apart=1.0)
        table.drawn()
        assert len(table.of("door")) == 3 and page.locator(".door.open").count() == 0


@pytest.mark.slow
def test_with_no_countdown_the_moves_are_counted_and_one_too_many_opens_no_door(browser):
    with tabletop(browser, playing("ghost", seed=4, table="virtual", countdown="off")) as table:
        x, y = to_the_lid(table)
        for left in "4321":
            assert table.page.text_content(".tips") == left
            table.play("left", after=10 if left > "1" else 0.8)
        assert table.ask.player == "Ben"
        assert door_under(table, (x, y + 20))
        table.drum((x, y + 20), 1, apart=0)
        assert len(table.of("door")) == 2


@pytest.mark.slow
def test_a_switch_players_tremor_places_no_die_on_the_next_sheet(browser, home):
    Home(home).change_needs("Ada", input="one-switch")
    with tabletop(browser, playing("gifts")) as table:
        table.send("roll", "done")
        table.page.wait_for_selector(".island")
        viking = table.middle(".viking")
        table.until(lambda: table.on_offer == ("yes",))
        table.drawn()
        table.drum(viking, 5, apart=0.55)
        assert table.ask.player == "Ben" and not table.of("move")
        table.drawn()
        table.press(".viking.fits")
        table.press(".viking.lit")
        assert table.of("move")[0]["player"] == "Ben"


@pytest.mark.slow
def test_a_double_tap_on_buttons_presses_none_and_a_child_gets_the_scan_back(browser, home):
    Home(home).change_needs("Ada", input="one-switch", child=True)
    with tabletop(browser, playing("gifts")) as table:
        table.send("roll")
        table.until(lambda: table.on_offer)
        table.drawn()
        question = table.ask
        table.drum(table.middle("#release"), 2, apart=0.2)
        assert table.ask is question and table.page.is_visible('[data-command="done"]') and table.flaws() == []
        table.drawn()
        table.press("#rescan")
        assert table.page.is_visible("#scan")


@pytest.mark.slow
def test_a_held_tap_counts_though_the_finger_drifts(browser, home):
    def hold(x, y):
        touch = table.page.context.new_cdp_session(table.page).send
        for kind, drift in (("touchStart", 0), ("touchMove", 12), ("touchMove", 24)):
            touch("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + drift - 8, "y": y}]})
        table.drawn(after=2)
        touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    Home(home).change_needs("Ben", input="one-switch", hold_seconds=1)
    with tabletop(browser, GHOST) as table:
        hold(*table.middle(f'[data-command="{table.door(right=False)}"]'))
        table.take_press()
        table.drawn()
        assert table.ask.player == "Ben"
        hold(*table.middle("h1"))
        assert table.all_sent() == [Switch(held=1)]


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

        for key in ("Alt", "Control", "1"):
            page.set_viewport_size(DESKTOP)
            table.touch("#open-more")
            page.evaluate("document.querySelector('details:has(#keys)').open = true")
            page.click('[data-role="choose"]')
            page.keyboard.press(key)
            page.keyboard.press("Escape")
            assert sent(table) == Key("other")
            page.focus("#text")
            page.keyboard.press(key)
            assert sent(table) == Switch() and page.input_value("#text") == ""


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
        assert sent(table) == Press("quit")


@pytest.mark.slow
def test_told_dice_are_tapped_and_the_heading_names_the_owner_of_the_sheet_in_view(browser):
    with tabletop(browser, playing("gifts", dice="told")) as table:
        page = table.page
        assert table.flaws() == []
        for key in (*(f".faces > :nth-child({n})" for n in (6, 2)), '[data-act="untell"]'):
            table.press(key, after=0)
        table.drum(table.middle(".faces > :nth-child(3)"), 2, apart=0.15)
        table.press(".faces > :nth-child(1)")
        assert table.of("roll")[0]["dice"] == [1, 3, 3, 6]
        expect(page.locator("h1")).to_have_text("Ada’s turn")
        table.press('[data-act="look"][data-value="Ben"]')
        expect(page.locator("h1")).to_have_text("Ben’s sheet")
        assert page.locator("#table [data-command]").count() == 0
        table.send(table.options[0])
        table.drawn()
        expect(page.locator("h1")).to_have_text("Ada’s turn")

        table.send("done", "yes", "done")
        table.drawn()
        table.drum(table.middle('[data-command="yes"]'), 3, apart=0.3)
        assert table.ask.expect == "roll" and page.locator(".told-dice .unrolled").count() == 4
