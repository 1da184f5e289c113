"""A turn of each game in Firefox."""

import pytest

from tests.support.firefox import firefox
from tests.support.tabletop import CLOCK
from tests.support.turns import play_at_the_table


@pytest.mark.slow
def test_a_turn_of_each_game():
    with firefox(CLOCK) as tab:
        play_at_the_table(tab)
