"""What the host is told of an utterance that has been judged."""

from dataclasses import replace

from assistant.dialogue import Heard, Key, Overheard, Recorded, Switch
from assistant.dialogue.meanings import CalledOff, Likely, Meant, Several
from assistant.hearing.judge import Judge, Setting, Utterance
from assistant.hearing.sound import cuts
from assistant.hearing.sound.bursts import BurstFinder, Bursts, is_speech, loudest, seconds_of
from assistant.hearing.soundscape import Soundscape
from assistant.hearing.trust import FAINT

Result = Heard | Overheard | Recorded | Switch | Key
_LATE_THOUGHT = 5.0  # seconds for which "no, six" may belong to a move that has been carried out
_A_FEW_WORDS, _A_SENTENCE, _LONGEST_DICTATION = 0.8, 5.0, 15.0  # seconds


def is_stop(utterance: Utterance) -> bool:
    return bool(utterance.judgement.best and utterance.judgement.best.gist == ("stop",))


def _is_strained(utterance: Utterance) -> bool:
    best = utterance.judgement.best
    return bool(best and isinstance(utterance.lexicon.meaning(best.text), Likely | Several))


def _is_plain_command(utterance: Utterance) -> bool:
    """A sentence that only holds one, as "the ghost game against the computer" does, may say more."""
    return utterance.judgement.sure and not _is_strained(utterance)


class Outcome:
    def __init__(self, judge: Judge, finder: BurstFinder, around: Soundscape, setting: Setting) -> None:
        self._judge, self._finder, self._around, self._setting = judge, finder, around, setting

    def of(self, utterance: Utterance) -> tuple[Utterance, Result | None]:
        """With the utterance as it was judged in the end."""
        setting, bursts, ask = self._setting, utterance.bursts, utterance.lexicon.vocabulary.ask
        if setting.attention.record:
            return utterance, self._recorded(self._judge.anew(utterance, utterance.lexicon))
        invited, dictation = setting.invites(bursts), bool(ask and ask.dictation)
        # A question or a complaint would only feed the echo, the shouting or the talk that caused it.
        attended = (invited or setting.attention.mode == "open") and not setting.against_the_clock
        alone = attended and is_speech(bursts) and not self._around.is_narrated(bursts)
        alone &= seconds_of(bursts) < (_LONGEST_DICTATION if dictation else _A_SENTENCE)
        words = ""
        if alone and not (_is_plain_command(utterance) if dictation else utterance.judgement.promising):
            words, judgement = self._judge.last_look(utterance)
            utterance = replace(utterance, judgement=judgement)
        if dictation and (dictated := self._dictated(utterance, words)):
            return utterance, dictated
        if self._leaves_words_out(utterance):
            utterance = self._judge.with_words_left_out(utterance)
        if command := self._command(utterance, alone):
            return utterance, command
        if not alone:
            return utterance, Overheard() if is_speech(bursts) and not self._around.is_narrated(bursts) else None
        ours = bool(words) and utterance.lexicon.grammar.words.issuperset(words.split())
        aimed = invited or ours or utterance.judgement.chance >= FAINT or seconds_of(bursts) < _A_FEW_WORDS
        return utterance, Overheard(alone=True, aimed=aimed, invited=invited, ago=self._finder.now - bursts[0].start)

    def of_sequel(self, sequel: Utterance, held: Heard) -> Heard | Switch | None:
        """What was said first still counts where the rest only adds to it, and so does any doubt of it."""
        best, lexicon = sequel.judgement.best, sequel.lexicon
        if not (best and sequel.judgement.promising) or best.switch:
            return self._pressed(sequel)
        text = lexicon.in_full(best.text)
        stands_alone = text == best.text or lexicon.after("").gist(best.text) == best.gist
        doubtful = not sequel.judgement.sure or (held.doubtful and not stands_alone)
        return self._heard(sequel, doubtful)

    def unless_clipped(self, heard: Heard, span: Bursts) -> Heard:
        """Words may be missing where the computer dropped sound."""
        clipped = self._around.last_gap > span[0].start - cuts.LEAD_IN
        return replace(heard, doubtful=True, clipped=True) if clipped else heard

    def _command(self, utterance: Utterance, alone: bool) -> Result | None:
        judgement, lexicon, mode = utterance.judgement, utterance.lexicon, self._setting.attention.mode
        if not ((best := judgement.best) and judgement.promising) or best.switch:
            return self._pressed(utterance)
        addressed = self._setting.invites(best.span) or best.called
        if mode in ("wake", "push") and not (addressed or best.taught):
            return None
        if not judgement.sure and (mode == "asleep" or self._may_be_an_echo(utterance)):
            return None
        if best.called and not best.text:
            return None if mode == "asleep" else Key("talk")
        meaning = lexicon.meaning(best.text)
        worth_an_answer = judgement.sure or addressed or (alone and best.span == utterance.bursts)
        if not (isinstance(meaning, Meant | Likely | CalledOff) or (meaning and worth_an_answer)):
            return None
        late = best.span[0].start < self._around.command_end + _LATE_THOUGHT
        return self._heard(utterance, not judgement.sure or (late and lexicon.opens_with_second_thought(best.text)))

    def _leaves_words_out(self, utterance: Utterance) -> bool:
        """Before the command, as talk or as false starts."""
        best = utterance.judgement.best
        if not (best and utterance.judgement.promising) or best.taught or self._setting.against_the_clock:
            return False
        before = (one for one in utterance.bursts if one.start < best.span[0].start)
        return "stammered" in best.features or any(
            one.is_speech and not self._around.is_narrated((one,)) for one in before
        )

    def _may_be_an_echo(self, utterance: Utterance) -> bool:
        """A move that is far louder than the narrator's echo is not, and "stop" does no harm."""
        best = utterance.judgement.best
        if not (best and self._around.is_narrated(best.span)) or is_stop(utterance) or self._setting.against_the_clock:
            return False
        return not (utterance.lexicon.is_move(best.text) and self._around.narration.is_outspoken(loudest(best.span)))

    def _pressed(self, utterance: Utterance) -> Switch | None:
        best = utterance.judgement.best
        return best.switch if best and utterance.judgement.sure else None

    def _heard(self, utterance: Utterance, doubtful: bool) -> Heard:
        best, rival, lexicon = utterance.judgement.best, utterance.judgement.rival, utterance.lexicon
        assert best
        # Two taught words that sound alike would sound alike again, so only the player's yes or no can settle them.
        other = lexicon.in_full(rival.text) if rival and doubtful and not best.taught else None
        meaning, asked = lexicon.meaning(best.text), lexicon.vocabulary.ask
        doubtful |= isinstance(meaning, Likely)
        heard = Heard(lexicon.in_full(best.text), doubtful, other, meaning=meaning, asked=asked, confirm=best.confirm)
        return self.unless_clipped(heard, best.span)

    def _dictated(self, utterance: Utterance, words: str) -> Heard | None:
        """Any words, where the question takes them. One that may have been an answer, as "Ness" for yes, is that."""
        judgement, lexicon = utterance.judgement, utterance.lexicon
        if _is_plain_command(utterance) or set(lexicon.noises).issuperset(words.split()):
            return None
        best = judgement.best
        if (
            best
            and judgement.chance >= FAINT
            and len(words.split()) <= len(best.text.split())
            and not _is_strained(utterance)
        ):
            return self._heard(utterance, doubtful=True) if isinstance(lexicon.meaning(best.text), Meant) else None
        return Heard(words, doubtful=True, dictated=True)

    def _recorded(self, utterance: Utterance) -> Result | None:
        """A clear command is obeyed, unless it is the very word that the question asks to hear."""
        best, lexicon, bursts = utterance.judgement.best, utterance.lexicon, utterance.bursts
        ask = lexicon.vocabulary.ask
        is_command = best and utterance.judgement.sure and isinstance(lexicon.meaning(best.text), Meant)
        if best and is_command and not (ask and ask.to_record and best.gist == lexicon.gist(ask.to_record)):
            return self._heard(utterance, doubtful=False)
        return None if self._around.is_narrated(bursts) else Recorded(cuts.trimmed(self._finder, bursts))
