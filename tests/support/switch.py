"""A player with one switch, who goes by what the scan offers."""

from assistant.dialogue import Switch
from assistant.stage.choice_tree import Branch, choice_tree
from assistant.stage.standing import offered_standing


def paths(items, above=()):
    """Each choice, with its position on every level of the tree."""
    for position, item in enumerate(items):
        if isinstance(item, Branch):
            yield from paths(item.items, (*above, position))
        else:
            yield item, (*above, position)


def all_paths(driver):
    words = driver.stage.words
    return list(paths(choice_tree(words, driver.ask.offered, offered_standing(driver.stage))))


def assert_within_budget(found):
    for choice, path in found:
        assert len(path) + choice.final <= 4, choice
        assert sum(position + 1 for position in path) + choice.final <= 20, choice


def select(driver, command):
    """Waits for each step on the way to `command` and presses the switch on it."""
    found = all_paths(driver)
    assert_within_budget(found)
    choice, path = next((choice, path) for choice, path in found if choice.command == command)
    for position in path:
        for _ in range(200):
            driver.wait(0.8)
            if driver.scanned[1] == position:
                break
        else:
            raise AssertionError(f"the scan never reached {command}")
        driver.send(Switch())
    if choice.final:
        select(driver, "yes")
