import json
import stat
import zipfile

import ctranslate2
import numpy as np
import pytest
from safetensors.numpy import save_file

from assistant.errors import ArbitreError
from assistant.hearing.mel import mel_power
from assistant.store.archives import unpack
from assistant.store.manifest import known_models
from assistant.store.models import ensure, from_folder
from tests.support.publisher import zipped
from tests.support.speech import clip

pytestmark = pytest.mark.slow

LINK = zipfile.ZipInfo("link")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16


def test_every_published_file_has_a_checksum_and_a_secure_address():
    for model in known_models():
        assert model.licence and model.training_data
        assert all(address.startswith("https://") for address in model.addresses)
        assert all(len(bytes.fromhex(file.sha256)) == 32 and file.size for file in model.files)


@pytest.mark.parametrize("name", ["../out", "model/../../out", "{root}/out", "..\\out", "C:out", LINK])
def test_an_archive_cannot_write_outside_its_folder(tmp_path, name):
    member = name.format(root=tmp_path) if isinstance(name, str) else name
    (tmp_path / "model.zip").write_bytes(zipped({"model/fine": b"1", member: b"2"}))

    with pytest.raises(ArbitreError, match="points outside"):
        unpack(tmp_path / "model.zip", tmp_path / "built")
    assert [path.name for path in tmp_path.iterdir()] == ["model.zip"]


@pytest.mark.parametrize(
    "content", [zipped({"zeros": bytes(10**6)}), b"no zip"], ids=["swelling", "not a zip"]
)
def test_a_senseless_archive_is_refused(tmp_path, content):
    (tmp_path / "model.zip").write_bytes(content)

    with pytest.raises(ArbitreError, match="was refused"):
        unpack(tmp_path / "model.zip", tmp_path / "built")


def test_converted_whisper_transcribes_and_aligns():
    whisper = ctranslate2.models.Whisper(str(ensure("whisper-tiny", print)), intra_threads=1)
    power = mel_power(np.pad(clip("reader", "better late than never", "en"), (3200, 48000)), 80)
    mel = np.log10(np.maximum(power.T[None], power.max() / 1e8)) / 4 + 1
    encoded = whisper.encode(ctranslate2.StorageView.from_array(np.ascontiguousarray(mel, np.float32)))
    english = [50258, 50259, 50359]

    [result] = whisper.generate(encoded, [[*english, 50363]], beam_size=1, max_length=16)
    [aligned] = whisper.align(encoded, english, [result.sequences_ids[0][:4]], mel.shape[-1])

    assert "".join(result.sequences[0]).lower().replace("ġ", " ").startswith(" better late than never")
    assert min(aligned.text_token_probs) > 0.1


def published_whisper(folder):
    """The smallest model in the publisher's layout: no layers, and three tokens."""
    shapes = {"encoder.conv1.weight": (4, 80, 3), "encoder.conv2.weight": (4, 4, 3)}
    shapes |= {"encoder.conv1.bias": 4, "encoder.conv2.bias": 4, "decoder.embed_tokens.weight": (3, 4)}
    for side in ("encoder", "decoder"):
        shapes |= {f"{side}.embed_positions.weight": (8, 4)}
        shapes |= {f"{side}.layer_norm.weight": 4, f"{side}.layer_norm.bias": 4}
    folder.mkdir()
    tensors = {f"model.{name}": np.ones(shape, np.float16) for name, shape in shapes.items()}
    save_file(tensors, folder / "model.safetensors")
    sizes = {"encoder_layers": 0, "decoder_layers": 0, "vocab_size": 3}
    for name, content in {
        "config": sizes | {"encoder_attention_heads": 1, "decoder_attention_heads": 1},
        "generation_config": {
            "suppress_tokens": [],
            "begin_suppress_tokens": [],
            "alignment_heads": [[0, 0]],
        },
        "tokenizer": {"model": {"vocab": {"a": 0}}, "added_tokens": [{"content": "<|end|>", "id": 1}]},
    }.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


def test_a_users_whisper_is_converted_once_and_left_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setenv("ARBITRE_MODELS", str(tmp_path / "models"))
    folder, notices = published_whisper(tmp_path / "mine"), []

    model = from_folder(folder, notices.append)

    assert model == from_folder(folder, notices.append) == from_folder(model.folder)
    assert (model.engine, len(notices), len(list(folder.iterdir()))) == ("whisper", 1, 4)
    assert json.loads((model.folder / "vocabulary.json").read_text()) == ["a", "<|end|>", "<|0.00|>"]
    assert json.loads((model.folder / "config.json").read_text())["alignment_heads"] == [[0, 0]]


@pytest.mark.parametrize("name", ["model.safetensors", "config.json"])
def test_a_users_damaged_whisper_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setenv("ARBITRE_MODELS", str(tmp_path / "models"))
    (published_whisper(tmp_path / "mine") / name).write_text("{}")

    with pytest.raises(ArbitreError, match="damaged or of an unknown kind"):
        from_folder(tmp_path / "mine")


def test_a_users_folder_is_recognised_or_explained(tmp_path):
    with pytest.raises(ArbitreError, match="There is no folder"):
        from_folder(tmp_path / "absent")
    with pytest.raises(ArbitreError, match="holds no model"):
        from_folder(tmp_path)

    (tmp_path / "am").mkdir()
    (tmp_path / "am" / "final.mdl").touch()

    assert from_folder(tmp_path).engine == "vosk"
