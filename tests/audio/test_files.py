import numpy as np
import pytest
import soundfile

from assistant.audio.files import FileSource, read_audio
from assistant.audio.samples import RATE
from assistant.errors import ArbitreError
from tests.support.signals import seconds_of, sine


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [("a.wav", 16_000, 1), ("a.wav", 8_000, 6), ("été.flac", 44_100, 2), ("a.ogg", 48_000, 2)],
)
def test_any_format_comes_out_whole_in_ours(tmp_path, name, rate, channels):
    soundfile.write(tmp_path / name, np.tile(sine(440, 2, rate)[:, None], channels), rate)
    samples = read_audio(tmp_path / name)
    assert (samples.dtype, samples.shape) == (np.float32, (2 * RATE,))
    assert seconds_of(440, samples) == 2


def test_a_file_is_streamed_and_keeps_the_time(tmp_path):
    soundfile.write(tmp_path / "a.wav", sine(440, 3), RATE)
    source = FileSource(tmp_path / "a.wav")
    assert len(source.read()) == source.now() * RATE < RATE
    while source.read() is not None:
        pass
    assert source.now() == 3
    source.close()


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.ogg"])
@pytest.mark.parametrize("share", [0.001, 0.1, 0.5, 0.99])
def test_a_truncated_file_is_refused_before_it_is_played(tmp_path, name, share):
    path = tmp_path / name
    soundfile.write(path, np.random.default_rng(0).uniform(-0.5, 0.5, 5 * RATE), RATE)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(ArbitreError, match="damaged"):
        FileSource(path)


def test_an_ogg_whose_last_page_is_not_marked_as_such_is_read(tmp_path):
    path = tmp_path / "a.ogg"
    soundfile.write(path, np.random.default_rng(0).uniform(-0.5, 0.5, 5 * RATE), RATE)
    data = path.read_bytes()
    path.write_bytes(data[: data.rfind(b"OggS\0")])
    assert 3 * RATE < len(read_audio(path)) < 5 * RATE


def test_a_wav_recorded_through_a_pipe_is_not_taken_for_truncated(tmp_path):
    path = tmp_path / "a.wav"
    soundfile.write(path, sine(440, 1), RATE)
    data = path.read_bytes()
    path.write_bytes(data[:40] + b"\xff\xff\xff\xff" + data[44:])
    assert len(read_audio(path)) == RATE


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.mkdir(), "not a file"),
        (lambda path: path.touch(), "empty"),
        (lambda path: soundfile.write(path, np.zeros(0), RATE), "empty"),
        (lambda path: path.write_text("level,opening,ending\n" * 50), "not an audio file"),
    ],
)
def test_what_is_not_a_recording_is_named(tmp_path, make, message):
    make(tmp_path / "a.wav")
    with pytest.raises(ArbitreError, match=message) as error:
        read_audio(tmp_path / "a.wav")
    assert "a.wav" in error.value.cause


def test_impossible_samples_are_tamed(tmp_path):
    soundfile.write(tmp_path / "a.wav", [np.nan, np.inf, -7.0, 0.5], RATE, subtype="FLOAT")
    assert list(read_audio(tmp_path / "a.wav")) == [0, 1, -1, 0.5]
