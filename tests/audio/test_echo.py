import numpy as np

from assistant.audio.echo import Canceller, Reference
from assistant.audio.messages import Played
from assistant.audio.wav import BLOCK, RATE
from tests.support.speech import track


def test_a_voice_as_loud_as_the_echo_survives_although_both_streams_jitter():
    played = track(*["The clock shows the crown. Which door do you want to open?"] * 4)
    chance = np.random.default_rng(0)
    room = np.concatenate([np.zeros(1600), [0.5], chance.normal(0, 0.015, 800) * np.linspace(1, 0, 800)])
    heard = np.convolve(played, room)[: len(played)].astype(np.float32)
    voice = 0.5 * track("stop talking")
    alone, together = slice(7 * RATE, 10 * RATE), slice(10 * RATE, 10 * RATE + len(voice))
    heard[together] += voice

    reference = Reference()
    canceller, blocks = Canceller(reference), []
    for n, (far, near) in enumerate(zip(played.reshape(-1, BLOCK), heard.reshape(-1, BLOCK), strict=True)):
        late, later = n * BLOCK / RATE + chance.uniform(0, 0.015, 2)
        reference.append(Played(late, far, (), 0, 0))
        blocks.append(canceller.clean(near, later)[0])
    cleaned = np.concatenate(blocks)
    assert cleaned[alone].std() < heard[alone].std() / 10
    assert cleaned[together].std() > voice.std() * 0.7
