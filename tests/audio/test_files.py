import io

import av
import numpy as np
import pytest
import soundfile

from assistant.audio.files import FileSource, read_audio
from assistant.audio.samples import RATE
from assistant.errors import ArbitreError
from tests.support.signals import seconds_of, sine


def wav(samples):
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, format="WAV")
    return file.getvalue()


def piped(path, samples, container, codec, **options):
    """Written with no way back to the header, which so never gets the length."""

    class Pipe:
        def write(self, data):
            file.write(data)

    frame = av.AudioFrame.from_ndarray(np.float32([samples]), format="flt", layout="mono")
    frame.sample_rate = RATE
    with path.open("wb") as file, av.open(Pipe(), "w", format=container, options=options) as output:
        stream = output.add_stream(codec, rate=RATE, layout="mono")
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(
    ("container", "codec", "options"),
    [
        ("flac", "flac", {}),
        ("mp3", "libmp3lame", {}),
        ("ipod", "aac", {"movflags": "empty_moov+frag_keyframe"}),
        ("webm", "libopus", {}),
    ],
)
def test_what_phones_and_pipes_record_is_heard_whole(tmp_path, container, codec, options):
    samples = read_audio(piped(tmp_path / "memo", sine(440, 2), container, codec, **options))
    assert seconds_of(440, samples) == pytest.approx(2, abs=0.15)


def test_an_mp3_of_variable_rate_and_no_stated_length_is_heard_whole(tmp_path):
    path = tmp_path / "a.mp3"
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, RATE)
    soundfile.write(path, [*noise, *np.zeros(4 * RATE), *sine(440, 1)], RATE, bitrate_mode="VARIABLE")
    data = path.read_bytes()
    path.write_bytes(data[data.index(data[:2], 4) :])
    samples = read_audio(path)
    assert len(samples) / RATE == pytest.approx(6, abs=0.2)


def test_a_wav_whose_recorder_never_wrote_its_length_is_heard_whole(tmp_path):
    data = wav(sine(440, 1))
    (tmp_path / "a.wav").write_bytes(data[:4] + b"\x24\0\0\0" + data[8:40] + bytes(4) + data[44:])
    assert len(read_audio(tmp_path / "a.wav")) == RATE


def test_a_recording_past_the_limit_is_refused_whether_or_not_it_states_its_length(tmp_path):
    silence = np.zeros(61 * RATE)
    soundfile.write(tmp_path / "a.flac", silence, RATE)
    for path in (tmp_path / "a.flac", piped(tmp_path / "b.flac", silence, "flac", "flac")):
        with pytest.raises(ArbitreError, match="over the limit"):
            FileSource(path, max_minutes=1)


def test_ten_hours_are_refused(tmp_path):
    size = 10 * 3600 * RATE * 2
    with (tmp_path / "a.wav").open("wb") as file:
        file.write(wav([0.0])[:40] + size.to_bytes(4, "little"))
        file.truncate(44 + size)
    with pytest.raises(ArbitreError, match="360 minutes"):
        FileSource(tmp_path / "a.wav")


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
        (lambda path: path.write_bytes(wav(sine(440, 1))[:44]), "empty"),
        (lambda path: path.write_bytes(wav(sine(440, 1))[:36]), "empty"),
        (lambda path: path.write_text("ffconcat version 1.0\nfile b.wav\n"), "not an audio file"),
        (lambda path: soundfile.write(path, np.zeros(9), 1), "1 Hz, outside the limits"),
        (lambda path: soundfile.write(path, np.zeros(9), 10**9), "outside the limits"),
        (lambda path: path.write_text("level,opening,ending\n" * 50), "not an audio file"),
    ],
)
def test_what_is_not_a_recording_is_named(tmp_path, make, message):
    (tmp_path / "b.wav").write_bytes(wav(sine(440, 1)))
    make(tmp_path / "a.wav")
    with pytest.raises(ArbitreError, match=message) as error:
        read_audio(tmp_path / "a.wav")
    assert "a.wav" in error.value.cause


def test_impossible_samples_are_tamed(tmp_path):
    soundfile.write(tmp_path / "a.wav", [np.nan, np.inf, -7.0, 0.5, 0], RATE, subtype="FLOAT")
    assert list(read_audio(tmp_path / "a.wav")) == pytest.approx([0, 1, -1, 0.5, 0], abs=1e-3)
