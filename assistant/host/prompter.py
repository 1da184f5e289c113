"""Speaks the open question: once when it is new, again on request, and ever more rarely while nobody answers."""

from assistant.dialogue import Ask, Say
from assistant.host.output import Output
from assistant.host.pacing.preferences import Preferences
from assistant.stage import Stage

_NUDGE_SECONDS, _FOR_A_CHILD = 25.0, 15.0  # of quiet; each further time takes twice as long


class Prompter:
    def __init__(self, stage: Stage, output: Output, preferences: Preferences) -> None:
        self._stage, self._output, self._preferences = stage, output, preferences
        self._prompted: Ask[object] | None = None
        self._again = False
        self._nudges, self._active_at = 0, 0.0

    def prompt(self, question: Ask[object], text: str, in_aside: bool) -> None:
        # Coming back from an aside, the facts that led to the question are still worth repeating.
        self._output.close_paragraph(new_question=question is not self._prompted and not in_aside)
        if question is not self._prompted or self._again:
            self._output.say(Say(text, passing=True, recordings=question.recordings))
            self._output.owe_ask()
            self.note_asked(question)

    def note_asked(self, question: Ask[object]) -> None:
        """Also for a refusal that asks something itself, which no prompt may talk over."""
        self._prompted, self._again, self._nudges = question, False, 0
        self.note_activity()

    def prompt_again(self) -> None:
        self._again = True

    def note_activity(self) -> None:
        self._active_at = self._stage.now()

    def nudge_time(self, question: Ask[object]) -> float | None:
        """Where the question stays in view and nobody listens, only a child is reminded."""
        if not (question.moves or question.free_text) or question.brisk or self._stage.on_phone:
            return None
        child = self._preferences.needs(question).child
        if not (child or self._stage.has_microphone or self._output.narrator.live):
            return None
        seconds = (_FOR_A_CHILD if child else _NUDGE_SECONDS) * 2.0**self._nudges * self._preferences.patience(question)
        return max(self._output.quiet_at(), self._active_at) + seconds

    def nudge(self, question: Ask[object], text: str) -> None:
        self._nudges += 1
        self.note_activity()
        player = self._preferences.asked(question)
        nudge = self._stage.words("host.nudge", player=player) if self._preferences.needs(question).child else ""
        self._output.say(Say(f"{nudge} {text}".strip(), passing=True, recordings=question.recordings))
