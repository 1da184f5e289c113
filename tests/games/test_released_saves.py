"""Games of random moves that commit 425722d saved, and what it asked on resuming each and after an undo."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.program import events_of, of

FOLDER = Path(__file__).with_name("format-1")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "questions"), json.loads((FOLDER / "questions.json").read_text()).items())
def test_a_released_save_resumes_at_the_same_question_and_can_be_undone(home, name, questions):
    (home / "games").mkdir(parents=True)
    shutil.copy(FOLDER / f"{name}.jsonl", home / "games")
    asked = of(events_of("resume", lines=["undo"]), "ask")
    assert [{key: ask[key] for key in ("player", "expect", "options")} for ask in asked] == questions
