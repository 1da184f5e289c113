"""A turn of each game in WebKit, which ./check does not install: xvfb-run pytest tests/screen/try_webkit.py"""

import pytest

from tests.support.tabletop import CLOCK
from tests.support.turns import play_at_the_table, play_on_a_phone
from tests.support.webkit import webkit


@pytest.mark.parametrize("play", [play_at_the_table, play_on_a_phone])
def test_a_turn_of_each_game(play):
    with webkit(CLOCK) as window:
        play(window)
