"""Whatever the narrator or the manual tells someone to type or say works as it is written."""

import re
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

import click
import pytest

import assistant
from assistant.cli.entry import _tableghost
from assistant.cli.tools import TOOLS
from assistant.dialogue.meanings import Illegal, Meant
from assistant.menu.main import menu
from assistant.words import LANGUAGES, Words
from assistant.words.catalogue import word_files
from assistant.words.vocabulary import Vocabulary
from tests.support.hosting import Driver
from tests.words.test_word_files import load

ROOT = Path(assistant.__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "calibration/README.md", ROOT / "models/README.md"]
FLAG = re.compile(r"--[a-z][a-z-]*")
COMMAND = re.compile(r"\{program\}((?: [a-z-]+| [A-Z]+\b)*)")
TO_SAY = {"en": r"in the menu say: ([^.,;]+)", "de": r"im Menü: ([^.,;]+)"}
# Only someone who has typed a command meets these, so they may speak of its flags.
ANSWERS_TO_TYPING = (
    *("cli.usage", "ghost_setup.files.", "phones.bad_address", "phones.cannot_listen", "screen.no_port"),
    *("sheet.summary.", "sheet.print.", "vision.see."),
)


def all_lines(lang):
    names = {file.stem for file in word_files(lang)}
    return [(".".join((name, *path)), text) for name in names for path, text in load(lang, name)]


def faults(words):
    """What the command line would not know of these words."""
    command, context = _tableghost, click.Context(_tableghost)
    for word in words:
        if not isinstance(command, click.Group) or not word.isalpha() or not word.islower():
            break
        if not (command := command.get_command(context, word)):
            return [word]
    known = {flag for option in command.get_params(context) for flag in (*option.opts, *option.secondary_opts)}
    return [flag for flag in FLAG.findall(" ".join(words)) if flag not in known]


def test_an_unknown_command_or_flag_would_be_noticed():
    assert faults(["sheet", "chek"]) == ["chek"] and faults(["play", "gifts", "--table", "told"]) == ["--table"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_command_in_a_line_is_the_one_of_this_install_and_exists(lang):
    assert [key for key, text in all_lines(lang) if re.search(r"tableghost [a-z-]|\./play|play\.cmd", text)] == []
    named = [found for _, text in all_lines(lang) for found in COMMAND.findall(text)]
    assert named and [words for words in named if not words or faults(words.split())] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_listener_is_not_told_to_add_a_flag(lang):
    flagged = [key for key, text in all_lines(lang) if FLAG.search(COMMAND.sub("", text))]
    assert [key for key in flagged if not key.startswith(ANSWERS_TO_TYPING)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_what_a_remedy_says_to_say_is_understood_in_the_menu(lang):
    vocabulary = Vocabulary(lang, Driver(partial(menu, tools=TOOLS), lang).ask, ())
    phrases = {found for _, text in all_lines(lang) for found in re.findall(TO_SAY[lang], text)}
    assert len(phrases) > 3
    # With no game to finish, "resume" is understood and answered with the reason.
    assert [said for said in phrases if not isinstance(vocabulary.understand(said), Meant | Illegal)] == []


def test_a_checkout_names_its_launcher_and_a_wheel_its_command(tmp_path):
    assert "; ./play games" in Words("en")("cli.no_such_game", number=9)
    (tmp_path / "assistant").symlink_to(ROOT / "assistant")
    script = "from assistant.words import Words; print(Words('en')('cli.no_such_game', number=9))"
    assert "; tableghost games" in subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_manuals_commands_work_after_the_launcher(page):
    text = page.read_text("utf-8")
    assert re.findall(r"(?:^|`)tableghost [a-z-].*", text, re.MULTILINE) == []
    named = re.findall(r"(?:^|`)\./play (.*?)(?:`|  |$)", text, re.MULTILINE)
    assert [line for line in named if faults(shlex.split(line))] == []
