"""Compare the installed Parakeet graphs with the reference implementation, on a few seconds of speech.

It needs PyTorch and 4 GB of memory, so it has an environment of its own, and is no part of the tests:

    python3 -m venv /tmp/reference
    /tmp/reference/bin/pip install torch transformers librosa onnxruntime platformdirs
    /tmp/reference/bin/python -m tools.check_parakeet

The publisher's weights are downloaded again, unless --weights names a copy of model.safetensors.
It exits 1 if the two disagree by more than the rounding of the weights explains.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import torch
from huggingface_hub import snapshot_download
from transformers import AutoProcessor, ParakeetForTDT

from assistant.store.manifest import model_named
from assistant.store.models import installed

CLIPS = Path(__file__).resolve().parent.parent / "tests" / "clips"
SPEECH = ("fr/reader/c-est-quand-on-n-est-pas-sage.opus", "en/reader/the-early-bird-catches.opus")
LEAST_COSINE, MOST_PREDICTOR_ERROR, MOST_JOINT_ERROR = 0.97, 1e-3, 0.03


def reference(weights):
    repository, revision = model_named("parakeet").addresses[0].split("/", 3)[3].split("/resolve/")
    wanted = ["*.json"] if weights else ["*.json", "model.safetensors"]
    with tempfile.TemporaryDirectory() as folder:
        snapshot_download(repository, revision=revision, allow_patterns=wanted, local_dir=folder)
        if weights:
            Path(folder, "model.safetensors").symlink_to(weights.resolve())
        return AutoProcessor.from_pretrained(folder), ParakeetForTDT.from_pretrained(folder).eval()


class Graphs:
    def __init__(self, folder):
        self.encoder, self.predictor, self.joint = (
            onnxruntime.InferenceSession(folder / f"{name}.onnx")
            for name in ("encoder", "predictor", "joint")
        )

    def predictions(self, tokens):
        state, predictions = np.zeros((4, 1, 640), np.float32), []
        for token in tokens:
            predicted, state = self.predictor.run(None, {"token": np.array([token]), "state": state})
            predictions.append(predicted[0])
        return np.array(predictions)

    def transcribe(self, frames, blank):
        tokens, at = [blank], 0
        while at < len(frames) and len(tokens) < 100:
            x = frames[at] + self.predictions(tokens)[-1:]
            token, duration = (int(one.argmax()) for one in self.joint.run(None, {"x": x}))
            tokens += [token] * (token != blank)
            at += duration or token == blank
        return tokens


def agree(graphs, processor, model, clip):
    sound, rate = soundfile.read(CLIPS / clip, dtype="float32")
    inputs = processor(np.pad(sound, rate // 4), sampling_rate=rate, return_tensors="pt")
    mel = inputs["input_features"][:, : int(inputs["attention_mask"].sum())]
    blank = model.config.blank_token_id

    [frames] = graphs.encoder.run(
        ["frames"], {"mel": mel[0].numpy(), "context": np.zeros((24, 16, 0, 128), "f")}
    )
    their_frames = model.get_audio_features(mel).pooler_output[0]
    cosines = torch.cosine_similarity(torch.from_numpy(frames), their_frames)

    tokens = graphs.transcribe(frames, blank)
    text = processor.decode(tokens[1:], skip_special_tokens=True)
    their_text = processor.decode(model.generate(**inputs).sequences[0], skip_special_tokens=True)

    their_predictions = model.decoder(torch.tensor([tokens]))[0]
    predictor_error = np.abs(graphs.predictions(tokens) - their_predictions.numpy()).max()

    x = (their_frames[:, None] + their_predictions).flatten(0, 1)
    logits = model.joint(torch.zeros_like(x), x).split(blank + 1, dim=-1)
    joint_error = max(
        np.abs(np.exp(ours) - theirs.softmax(-1).numpy()).max(axis=-1).mean()
        for ours, theirs in zip(graphs.joint.run(None, {"x": x.numpy()}), logits, strict=True)
    )

    print(f"{clip}, {len(sound) / rate:.1f} s\n  ours:      {text}\n  reference: {their_text}")
    print(f"  encoder: cosine {cosines.mean():.4f} on average, {cosines.min():.4f} at worst")
    print(f"  predictor: {predictor_error:.1e} apart at most")
    print(f"  joint: the most changed probability moves by {joint_error:.4f} on average")
    return (
        text == their_text
        and cosines.mean() > LEAST_COSINE
        and predictor_error < MOST_PREDICTOR_ERROR
        and joint_error < MOST_JOINT_ERROR
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--weights", type=Path)
    weights = parser.parse_args().weights
    graphs = Graphs(installed("parakeet") or sys.exit("Run `arbitre models fetch parakeet` first."))
    processor, model = reference(weights)
    with torch.no_grad():
        results = [agree(graphs, processor, model, clip) for clip in SPEECH]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
