"""What a table says is either met or answered, and never dropped in silence."""

import itertools
from functools import partial

import pytest

from assistant.menu.main import menu
from tests.support.hosting import Driver


def after(lines):
    lang, *said = lines.split(" / ")
    driver = Driver(partial(menu, tools={}, seed=1), lang)
    driver.send(*said)
    return driver


def reply(driver, line):
    known = len(driver.said)
    driver.send(line)
    return " ".join(driver.said[known:])


TEAM = {
    "en": "ghost game for Mia and Tom as a team, no box, with only five doors",
    "de": "Gespensterspiel für Mia und Tom, ohne Schachtel, zusammen gegen die Nacht, mit nur fünf Türen",
}


@pytest.mark.parametrize(
    ("lang", "questions", "told"),
    [
        ("en", ("how much time is left", "how long until morning?"), "7 turns until dawn"),
        ("de", ("wie viel Zeit bleibt", "wie lange ist die Nacht noch"), "7 Züge"),
    ],
)
def test_a_team_in_the_small_castle_has_time_until_dawn(lang, questions, told):
    driver = after(f"{lang} / {TEAM[lang]} / no")
    assert driver.home.games.in_play.settings["options"]["cards"] == 5
    assert all(told in reply(driver, question) for question in questions)


@pytest.mark.parametrize(
    ("lines", "option", "value"),
    [
        (
            "en / I'm Sam, I'm blind, and I want to play gifts against a middling computer for three minutes",
            "minutes",
            3,
        ),
        ("en / gift game for Kim and Jo, half an hour / no", "minutes", 30),
        ("de / Geschenkebringer für Kim und Tom, fünfundzwanzig Minuten / nein", "minutes", 25),
        ("en / gift game for Kim and Jo, both adults, on island 293722", "sheet", "293722"),
        ("de / Geschenkebringer für Kim und Tom auf der Insel 293722 / nein", "sheet", "293722"),
        ("en / gift game for Kim and Jo on island 2937221 / no / 293722", "sheet", "293722"),
        ("en / ghost game for Kim and Jo, no box, only five doors to win / no", "doors", 5),
    ],
)
def test_a_number_in_a_wish_is_taken(lines, option, value):
    assert after(lines).home.settings.last_table.options[option] == value


@pytest.mark.parametrize(
    ("lines", "told", "untold"),
    [
        ("en / ghost game for Kim and Jo as a team, no box, three doors / no", "does not count", "3 doors"),
        ("en / ghost game for Kim and Jo, our own box, the small castle / no", "Only my virtual", "5 doors"),
        ("de / Geschenkebringer für Kim und Tom im Team / nein", "Im Team geht dieses Spiel nicht", "Morgen"),
        ("en / gift game for Kim and Jo, make it easier / no", "small island", "does not count"),
    ],
)
def test_a_wish_that_cannot_be_met_is_answered(lines, told, untold):
    transcript = after(lines).transcript
    assert told in transcript and untold not in transcript


@pytest.mark.parametrize(
    ("lines", "seated"),
    [
        ("en / gift game / Tom / no, just Sam / no", ["Sam"]),
        ("de / Geschenkebringer / Tom / nein, nur Sam / nein", ["Sam"]),
        ("en / gift game / what is the code? / roll / 293722 / Sam / no", ["Sam"]),
        ("de / Geschenkebringer / wie lautet der Code? / würfle / Sam / nein", ["Sam"]),
        ("en / gift game for Kim alone, I'm blind", ["Kim:blind"]),
        ("en / gift game for Tom by himself / no", ["Tom"]),
        ("de / Geschenkebringer, Tom spielt allein / nein", ["Tom"]),
        ("de / Gespensterspiel für Lena, fünf Jahre, und Mama. Wir haben keine Kamera / ja / nein", ["Lena", "Mama"]),
    ],
)
def test_those_who_were_named_are_seated_and_nobody_else(lines, seated):
    [table] = after(lines).of("table")
    assert [one["name"] + ":blind" * one["blind"] for one in table["players"]] == seated


MIA = {
    "en": "en / ghost game for Mia and Tom, no box, Mia is five / no",
    "de": "de / Gespensterspiel für Mia und Tom, ohne Schachtel, Mia ist fünf / nein",
}


@pytest.mark.parametrize(
    ("lang", "question", "wish"),
    [("en", "how did Mia do?", "he wants to go again"), ("de", "wie hat Mia gespielt?", "Tom will noch mal")],
)
def test_play_again_takes_a_parents_words(lang, question, wish):
    driver = after(MIA[lang].replace(", Mia", {"en": ", one door, Mia", "de": ", 1 Tür, Mia"}[lang]))
    for door in itertools.islice(itertools.cycle(range(1, 14)), 200):
        if not driver.of("end"):
            driver.send(f"door {door}")
    assert "Mia ha" in reply(driver, question)
    driver.send(wish)
    assert len(driver.of("table")) == 2 and not driver.of("refused")


@pytest.mark.parametrize(
    ("lang", "wish"),
    [
        *(("en", wish) for wish in ("with hints please", "can we have hints", "Tom needs hints", "turn hints on")),
        *(("de", wish) for wish in ("Tipps einschalten", "kann Tom einen Tipp haben")),
    ],
)
def test_hints_are_turned_on_in_mid_game(lang, wish):
    driver = after(f"{MIA[lang]} / door 2 / {wish} / hint")
    assert not driver.of("refused") and len(driver.of("table")) == 1


@pytest.mark.parametrize(
    "said", ["hint", "no hints please", "we don't want hints", "hints on / undo", "hints on / turn hints off"]
)
def test_hints_stay_off_unless_they_are_wanted(said):
    driver = after(f"{MIA['en']} / door 2 / {said}")
    assert "hint" not in [one.command for one in driver.ask.choices] and len(driver.of("table")) == 1


@pytest.mark.parametrize(
    ("lang", "question", "secret"),
    [("en", "where was {}?", "forbid"), ("en", "which door was {} behind?", "forbid"), ("de", "wo war {}?", "Regeln")],
)
def test_where_a_picture_was_is_told_only_with_hints(lang, question, secret):
    driver = after(f"{MIA[lang]} / door 2")
    picture = driver.of("door")[0]["motif"]
    assert secret in reply(driver, question.format(picture))
    driver.send("hints on")
    assert f"2: {picture}" in reply(driver, question.format(picture))


@pytest.mark.parametrize(
    ("lines", "unsure", "helped", "place"),
    [
        (
            "en / ghost game for Mia and Anna, own box, Mia is five, Anna is blind / skip / owl / cat",
            *("I don't know", "Look at the clock", "the one at the bottom"),
        ),
        (
            "de / Gespenst für Mia und Anna, eigene Schachtel, Mia ist fünf, Anna ist blind / skip / Eule / Katze",
            *("weiß ich nicht", "Schau auf die Uhr", "die da unten"),
        ),
    ],
)
def test_a_child_who_is_to_compare_may_not_know_or_tell_the_place(lines, unsure, helped, place):
    driver = after(lines)
    assert helped in reply(driver, unsure)
    assert place.split()[-1] in reply(driver, place)
    driver.send("wrong")
    assert [(one["door"], one["right"]) for one in driver.of("door")] == [(None, False)] and not driver.of("refused")


@pytest.mark.parametrize(
    "lines",
    [
        "de / Gespensterspiel für Lena allein, ohne Schachtel, Lena ist fünf / sie will gegen das Gespenst spielen",
        "en / ghost game for Mia alone, no box, Mia is five / she wants to play against the ghost",
    ],
)
def test_a_wish_to_play_against_the_ghost_takes_up_its_offer(lines):
    options = after(lines).home.settings.last_table.options
    assert (options["cards"], options["computer"]) == (5, "matching")


def seats(driver):
    return {p["name"] + ":child" * p["child"] + ":blind" * p["blind"] for p in driver.of("table")[-1]["players"]}


def after_a_game(lang):
    opening = {"en": "gift game for Miriam, she's blind", "de": "Geschenkebringer für Miriam, sie ist blind"}[lang]
    driver = after(f"{lang} / {opening} / start")
    while not driver.of("end"):
        driver.send(next((one for one in ("done", "yes") if one in driver.options), driver.options[0]))
    return driver


@pytest.mark.parametrize(
    ("lang", "line", "game", "seated"),
    [
        ("en", "Now the ghost game. My nephew Oscar joins me, he's five. We have no box.", "ghost", "Oscar:child"),
        (
            "en",
            "No, I want to play the ghost game with no box, with my nephew Oscar, who is six",
            "ghost",
            "Oscar:child",
        ),
        ("en", "Yes, and Tom, who is forty, plays too", "gifts", "Tom"),
        ("de", "Jetzt lieber das Gespenst ohne Schachtel, mit Ole, er ist vier", "ghost", "Ole:child"),
    ],
)
def test_play_again_takes_another_table_and_reads_it_back(lang, line, game, seated):
    driver = after_a_game(lang)
    driver.send(line)
    assert len(driver.of("table")) == 1 and driver.ask.expect == "yes-no" and "Miriam" in driver.ask.prompt
    driver.send("yes")
    assert (driver.of("table")[-1]["game"], seats(driver)) == (game, {"Miriam:blind", seated})


@pytest.mark.parametrize(
    ("lang", "line", "tables"),
    [
        ("en", "No, Grandma is waiting", 1),
        ("en", "No, not the ghost game either", 1),
        ("en", "Miriam wants another go", 2),
        ("de", "Das hat Spaß gemacht, wir möchten gern noch einmal spielen.", 2),
    ],
)
def test_a_plain_answer_to_play_again_sets_no_other_table(lang, line, tables):
    driver = after_a_game(lang)
    driver.send(line)
    if tables == 2 and len(driver.of("table")) == 1:  # it may ask back
        driver.send("yes")
    assert len(driver.of("table")) == tables and seats(driver) == {"Miriam:blind"}
    assert tables == 2 or driver.ask.expect == "menu"


FAMILY = {
    "en": "en / ghost game with no box. I'm Miriam and I'm blind, and Oscar is five",
    "de": "de / Gespenst ohne Schachtel. Ich bin Miriam und blind, und Oscar ist fünf",
}


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "I want number five because I'm five!"),
        ("de", "Ich will die Fünf, weil ich fünf bin!"),
        ("en", "Don't forget that I'm blind."),
        ("de", "Vergiss nicht, dass ich blind bin."),
    ],
)
def test_what_is_known_already_changes_no_player_at_the_first_question(lang, line):
    driver = after(FAMILY[lang])
    answer = reply(driver, line)
    assert "Miriam" not in answer and driver.ask.expect != "change"
    assert len(driver.of("table")) == 1


@pytest.mark.parametrize(
    ("lang", "line"), [("de", "Es soll gar nichts anders sein, wir wollen einfach weiterspielen."), ("en", "nothing")]
)
def test_whoever_wants_no_change_after_all_keeps_their_table(lang, line):
    after(f"{lang} / gifts / Ada / start / none").send("quit")
    driver = after(f"{FAMILY[lang]} / change the table / {line}")
    if driver.ask.expect == "yes-no":
        driver.send("yes")
    assert driver.ask.expect == "door" and seats(driver) == {"Miriam:blind", "Oscar:child"}


@pytest.mark.parametrize(
    ("lines", "doors"),
    [
        ("de / Frieda und ich möchten heute nur ein kurzes Gespensterspiel machen, diesmal ohne Schachtel", 3),
        ("en / The ghost game, please, for me and my niece Frieda, and we have no box", 6),
    ],
)
def test_whoever_speaks_of_themselves_beside_another_player_is_asked_their_name(lines, doors):
    driver = after(lines)
    assert driver.ask.prompt.startswith(driver.stage.words("menu.table.your_name", names="|").partition("|")[0])
    driver.send("Matthias", "none")
    assert seats(driver) == {"Frieda", "Matthias"} and driver.home.games.in_play.settings["options"]["doors"] == doors
