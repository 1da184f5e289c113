"""Runs long work on a thread of its own, so that the host still listens, and says how far it is."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from assistant.dialogue import Ask, Chosen, Dialogue, Problem, Say, wait
from assistant.stage import Stage
from assistant.stage.questions import choice
from assistant.store.download import Progress

T = TypeVar("T")
_POLL_SECONDS = 0.25
_NEWS_SECONDS = 20.0  # a longer silence sounds like a crash


class _Errand(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share, self.wanted = 0.0, True
        self.outcome: Future[T] = Future()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.outcome.set_result(work(self._note))
        except Exception as error:
            self.outcome.set_exception(error)

    def _note(self, share: float) -> None:
        if not self.wanted:
            raise Problem("ghost_naming.offer.cancelled")
        self.share = share


def run_errand(stage: Stage, work: Callable[[Progress], T], prompt: str, news: str) -> Dialogue[T]:
    """`news` is the key of a line that may hold `{percent}`. Being cancelled is a `Problem`, like any failure."""
    if not stage.live:  # simulated time would race ahead of the work
        yield Say(prompt)
        return work(lambda share: None)
    errand = _Errand(work)
    question = Ask("wait", prompt, (choice(stage.words, "cancel", "ghost_naming.choice.cancel"),))
    told_at = stage.now()
    try:
        while not errand.outcome.done():
            if isinstance((yield from wait(question, until=stage.now() + _POLL_SECONDS)), Chosen):
                raise Problem("ghost_naming.offer.cancelled")
            if stage.now() - told_at >= _NEWS_SECONDS:
                told_at = stage.now()
                yield Say(stage.words(news, percent=int(100 * errand.share)), passing=True)
    finally:
        errand.wanted = False
    return errand.outcome.result()
