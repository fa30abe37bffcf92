"""Echo cancellation and device timings, measured through the virtual microphone and loudspeaker.

Run from the project's root: python -m benchmarks.echo
"""

import time
from contextlib import closing

import numpy as np

from assistant.announcer.tones import tone
from assistant.announcer.voice import open_voice
from assistant.audio.loudspeaker import Loudspeaker
from assistant.audio.microphone import Microphone
from assistant.audio.samples import RATE
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from assistant.rules.evidence import YES, Phrase
from tests.support.signals import decibels
from tests.support.speech import clip
from tests.support.virtual_audio import running_virtual_audio, wait_until

LINES = [
    "Il reste trente secondes à l'équipe bleue, dépêchez-vous.",
    "C'est au tour de Camille de lire, les rouges mènent.",
]
SHOUTS = [
    ("other", "le beau temps"),
    ("guesser", "conseil"),
    ("reader", "arbitre stop"),
    ("reader", "arbitre pause"),
    ("guesser", "le beau temps"),
    ("other", "conseil"),
]


def listen(microphones, seconds):
    """What each microphone gives over the next seconds."""
    blocks = [[] for _ in microphones]
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for heard, microphone in zip(blocks, microphones, strict=True):
            heard.append(microphone.read(0.01))
    return [np.concatenate(heard) for heard in blocks]


def accepts(listener, words, samples):
    phrases = [Phrase((words,), "command" if words.startswith("arbitre") else "answer")]
    listener.restart()
    utterances = listener.feed(samples, phrases) + listener.flush(phrases)
    return any(hit.score >= YES for utterance in utterances for hit in utterance.hits)


def measure_echo(milliseconds, lines, listener):
    with (
        running_virtual_audio() as audio,
        closing(Loudspeaker()) as loudspeaker,
        closing(Microphone()) as plain,
        closing(Microphone(echo_of=loudspeaker)) as cancelling,
    ):
        audio.add_echo(milliseconds)
        audio.add_room_noise()
        loudspeaker.volume = 0.6
        both = [plain, cancelling]
        listen(both, 1.5)

        def announce(line, shout=None):
            loudspeaker.play(line)
            if shout is not None:
                audio.speak(np.pad(shout, (RATE + milliseconds * RATE // 1000, 0)), wait=False)
            return listen(both, len(line) / RATE + milliseconds / 1000 + 0.6)

        removed = [decibels(raw) - decibels(clean) for raw, clean in map(announce, lines * 2)]
        shouted = []
        for number, (speaker, words) in enumerate(SHOUTS):
            line, shout = lines[number % 2], clip(speaker, words)
            shout = shout * 10 ** ((decibels(line * loudspeaker.volume) - decibels(shout)) / 20)
            shouted.append((words, announce(line, shout)))
        delay = cancelling.echo_delay

    understood = [sum(accepts(listener, words, takes[index]) for words, takes in shouted) for index in (0, 1)]
    print(
        f"| {milliseconds} ms | {(delay or np.nan) * 1000:.0f} ms | {removed[0]:.0f} dB "
        f"| {min(removed[1:]):.0f} to {max(removed[1:]):.0f} dB "
        f"| {understood[0]}/{len(SHOUTS)} | {understood[1]}/{len(SHOUTS)} |",
        flush=True,
    )


def seconds_until(condition):
    start = time.monotonic()
    while not condition():
        time.sleep(0.001)
    return time.monotonic() - start


def share_of_a_core(microphone, seconds=4):
    start, end = time.process_time(), time.monotonic() + seconds
    while time.monotonic() < end:
        microphone.read()
    return (time.process_time() - start) / seconds


def measure_timings(line):
    with running_virtual_audio() as audio:
        headset = audio.add_microphone("headset")
        audio.add_room_noise()
        with (
            closing(Loudspeaker()) as loudspeaker,
            closing(Microphone("headset", echo_of=loudspeaker)) as mic,
        ):
            print(f"Processor, nothing playing: {share_of_a_core(mic):.1%} of a core")
            loop = audio.add_echo(40)
            for _ in range(2):
                loudspeaker.play(line, in_turn=True)
            print(f"Processor, cancelling: {share_of_a_core(mic):.1%} of a core")
            audio.unplug(loop)
            listen([mic], 4)

            recording, delays = audio.record(), []
            for _ in range(9):
                before = len(recording.samples)
                loudspeaker.play(tone("found"))
                delays.append(seconds_until(lambda first=before: recording.samples[first:].any()))
                time.sleep(0.47)
            print(f"From asking for a tone to recording it: {np.median(delays) * 1000:.0f} ms (median)")

            faults = {
                "muted": (
                    lambda: audio.pactl("set-source-mute", "headset", "1"),
                    lambda: audio.pactl("set-source-mute", "headset", "0"),
                ),
                "zeros": (
                    lambda: audio.pactl("set-sink-mute", "mic", "1"),
                    lambda: audio.pactl("set-sink-mute", "mic", "0"),
                ),
                "unplugged": (lambda: audio.unplug(headset), lambda: audio.add_microphone("headset")),
                "server killed": (audio.stop, lambda: (audio.start(), audio.add_microphone("headset"))),
            }
            for name, (fault, repair) in faults.items():
                wait_until(lambda: mic.trouble is None)
                start = time.monotonic()
                fault()
                seconds_until(lambda: mic.trouble)
                report = f'{name}: reported as "{mic.trouble}" after {time.monotonic() - start:.2f} s'
                repair()
                print(f"{report}, back {seconds_until(lambda: not mic.trouble):.2f} s after the repair")


def main():
    with closing(open_voice("fr", print)) as voice:
        lines = [voice.render(text) for text in LINES]
    listener = open_listener(HearingOptions("fr"), print)
    print("| Loop | Delay found | Removed, first line | Later lines | Shouts, raw | Shouts, cleaned |")
    print("|---|---|---|---|---|---|")
    for milliseconds in (40, 300, 1000):
        measure_echo(milliseconds, lines, listener)
    alone = sum(accepts(listener, words, np.pad(clip(who, words), RATE)) for who, words in SHOUTS)
    print(f"The same shouts, with nothing playing: {alone}/{len(SHOUTS)}")
    measure_timings(lines[0])


if __name__ == "__main__":
    main()
