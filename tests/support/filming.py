"""Lets a dialogue watch a rendered film, which can be scripted on as the narrator speaks."""

from assistant.dialogue import Frame, Look, Seen


class FilmEyes:
    """Stands in for the camera. It draws each frame when it is due, and has none once the script has run out."""

    def __init__(self, film):
        self.film, self._shown, self._look = film, 0, Look(None)

    def look(self, look):
        self._look = look

    def picture(self):
        return None

    def next_time(self):
        return self._shown / self.film.fps if self._shown < len(self.film.tables) else None

    def advance(self):
        t, image = self.next_time(), self.film.scene.shoot(self.film.tables[self._shown], grain=self._shown).image
        self._shown += 1
        return [Seen(t, self._look.reader(Frame(t, image)))] if self._look.reader else []


def play_on(driver, film):
    """Plays what was scripted since the last call, and gives what was said meanwhile as one text."""
    events = driver.wait(film.seconds - driver.clock() - 1e-6)
    return " ".join(event["text"] for event in events if event["event"] == "say")
