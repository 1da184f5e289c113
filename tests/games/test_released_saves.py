"""Games of random moves that commits 425722d and 71b9144 saved, and what each asked on resuming and after an undo."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.program import events_of, of

HERE = Path(__file__).parent
SAVES = {
    f"{folder}/{name}.jsonl": questions
    for folder in ("format-1", "format-2")
    for name, questions in json.loads((HERE / folder / "questions.json").read_bytes()).items()
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SAVES)
def test_a_released_save_resumes_at_the_same_question_and_can_be_undone(home, name):
    (home / "games").mkdir(parents=True)
    shutil.copy(HERE / name, home / "games")
    asked = of(events_of("resume", lines=["undo"]), "ask")
    assert [{key: ask[key] for key in ("player", "expect", "options")} for ask in asked] == SAVES[name]
