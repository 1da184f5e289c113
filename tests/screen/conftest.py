import queue

import pytest

from assistant.games import game_pages
from assistant.screen.table_page import Screen
from assistant.words import Words
from tests.support.page import chromium


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def inputs():
    return queue.Queue()


@pytest.fixture
def pictures():
    """The camera shows the last of these."""
    return [None]


@pytest.fixture
def screen(inputs, pictures):
    screen = Screen(Words("en"), inputs.put, lambda: pictures[-1], narrated=True, games=game_pages())
    yield screen
    screen.close()
