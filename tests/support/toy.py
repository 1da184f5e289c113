"""A tiny game for testing the host: open doors until told to end."""

from assistant.dialogue import Ask, Choice, Event, Offer, Restart, Say, Turn


def door(n):
    return Choice(f"door {n}", f"door {n}", (str(n), f"open door {n}"))


def doors(stage, chain=False):
    opened = []

    def undo():
        opened.pop()
        yield Say("Taken back.")
        raise Restart

    def status():
        yield Say(f"{len(opened)} open.")

    yield Turn("Ada")
    yield Offer(status, undo)
    while True:
        closed = tuple(door(n) for n in range(1, 14) if f"door {n}" not in opened)
        try:
            answer = yield Ask(
                "door",
                "Which door?",
                closed,
                "Ada",
                near_misses=tuple(map(door, range(1, 14))),
                why_not=lambda command: f"{command} is open.",
                chain=chain,
            )
        except Restart:
            continue
        opened.append(answer.command)
        yield Event("opened", {"command": answer.command})
        yield Say(f"Behind {answer.command}: the owl.")


def opened(driver):
    return [event["command"] for event in driver.of("opened")]
