import numpy as np
import pytest

from assistant import paths
from assistant.hearing.speakers.voice_print import VoiceEncoder
from assistant.store import receipt
from assistant.store.models import ensure
from tests.support.speech import clip

pytestmark = pytest.mark.slow

# The largest values of the clip's print, as version 0.1.0 computed them on NumPy.
FIRST_RELEASE = {246: 0.2617, 89: 0.2548, 163: 0.2409, 111: 0.2321, 148: 0.2256, 248: 0.2179}


@pytest.fixture(scope="module")
def weights():
    """Fetched before the publisher takes the manifest's place."""
    with np.load(ensure("voice-encoder", print) / "weights.npz") as file:
        return dict(file)


def test_an_encoder_installed_by_the_first_release_gives_the_same_prints_with_no_download(weights, publisher):
    publisher.offer("voice-encoder", "refusing")
    folder = paths.models() / "voice-encoder"
    folder.mkdir(parents=True)
    lstm = [f"lstm.{part}_{side}_l{n}" for n in "012" for part in ("weight", "bias") for side in ("ih", "hh")]
    unused = dict.fromkeys(["similarity_weight", "similarity_bias"], np.ones(1, np.float32))
    kept = {name: weights[name] for name in [*lstm, "linear.weight", "linear.bias"]}
    np.savez(folder / "weights.npz", **unused, **kept)
    receipt.write(folder)

    voice = VoiceEncoder(ensure("voice-encoder", pytest.fail)).voice(clip("reader", "la nuit porte"))

    assert {at: voice.print[at] for at in FIRST_RELEASE} == pytest.approx(FIRST_RELEASE, abs=1e-3)
    assert not publisher.asked


def test_an_encoder_installed_now_gives_the_same_prints():
    voice = VoiceEncoder(ensure("voice-encoder", print)).voice(clip("reader", "la nuit porte"))
    assert {at: voice.print[at] for at in FIRST_RELEASE} == pytest.approx(FIRST_RELEASE, abs=1e-3)
