"""Speaks the open question: once when it is new, again on request, and gently to a child who says nothing."""

from assistant.dialogue import Ask, Say
from assistant.host.output import Output
from assistant.host.pacing.preferences import Preferences
from assistant.stage import Stage

_NUDGE_SECONDS, _NUDGES = 15.0, 2


class Prompter:
    def __init__(self, stage: Stage, output: Output, preferences: Preferences) -> None:
        self._stage, self._output, self._preferences = stage, output, preferences
        self._prompted: Ask[object] | None = None
        self._again = False
        self._nudges, self._active_at = 0, 0.0

    def prompt(self, question: Ask[object], in_aside: bool) -> None:
        # Coming back from an aside, the facts that led to the question are still worth repeating.
        self._output.close_paragraph(new_question=question is not self._prompted and not in_aside)
        if question is not self._prompted or self._again:
            self._output.say(Say(question.prompt, passing=True, recordings=question.recordings))
            self._output.owe_ask()
            self._prompted, self._again, self._nudges = question, False, 0
            self.note_activity()

    def prompt_again(self) -> None:
        self._again = True

    def note_activity(self) -> None:
        self._active_at = self._stage.now()

    def nudge_time(self, question: Ask[object]) -> float | None:
        if question.brisk or self._nudges >= _NUDGES or not self._preferences.needs(question).child:
            return None
        return max(self._output.quiet_at(), self._active_at) + _NUDGE_SECONDS * self._preferences.patience(question)

    def nudge(self, question: Ask[object]) -> None:
        self._nudges += 1
        self.note_activity()
        nudge = self._stage.words("host.nudge", player=self._preferences.asked(question))
        self._output.say(Say(f"{nudge} {question.prompt}", passing=True, recordings=question.recordings))
