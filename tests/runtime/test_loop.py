import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from assistant.audio.trouble import Trouble
from assistant.decks.cards import identities, identity
from assistant.decks.seen import load_seen
from assistant.referee.referee import Referee
from assistant.rules.actions import Action
from assistant.rules.evidence import Voice
from assistant.rules.game import Game
from assistant.runtime.audio_io import live_audio_io
from assistant.runtime.loop import GameLoop
from assistant.runtime.preparing import Request, prepare, remember_cards
from assistant.runtime.recognition import Hearing
from assistant.settings import Settings
from tests.support.game_loop import DECK, Scene
from tests.support.virtual_audio import wait_until

SHORT = {"rules.konito.turn_seconds": 12}
START, FOUND = Action("start"), Action("found")


def notices(scene):
    return [caption.text for caption in scene.captions if caption.notice]


def test_a_word_said_before_the_bell_counts_however_late_it_is_recognised():
    scene = Scene(settings=SHORT)

    def script():
        for action in (START, FOUND, FOUND):
            scene.game_loop.submit(action)
        yield 9
        scene.say("la nuit porte")
        yield 2.9
        scene.delay = 6
        scene.say("conseil")
        yield 0.2
        assert [effect.at for effect in scene.told("time_up")] == [12]
        yield 5
        assert not scene.told("turn_over")
        yield 2

    scene.run(script())
    assert [effect.fields["won"] for effect in scene.told("turn_over")] == [1]


def test_a_word_said_after_the_bell_does_not_count():
    scene = Scene(settings=SHORT)

    def script():
        scene.game_loop.submit(START)
        yield 9
        scene.say("jeux de mains jeux de")
        yield 3.8
        scene.say("vilain")
        yield 3

    scene.run(script())
    assert scene.told("turn_over")
    assert not scene.told("found")


def test_the_quiz_clock_stops_while_the_referee_speaks():
    scene = Scene(mode="quiz")

    def script():
        scene.game_loop.submit(START)
        yield 0.1
        scene.game_loop.submit(Action("rules"))
        yield 4
        assert scene.audio_io.speaker.busy
        assert scene.view.clock.left > 59.7
        yield from scene.until_quiet()
        yield 2
        assert scene.view.clock.left == pytest.approx(57.4, abs=0.3)

    scene.run(script())


def test_stop_cuts_an_announcement():
    scene = Scene()

    def script():
        scene.game_loop.submit(Action("rules"))
        yield 2
        assert scene.audio_io.speaker.busy
        scene.say("arbitre stop")
        yield 0.2
        assert not scene.audio_io.speaker.busy

    scene.run(script())


def test_it_does_not_obey_its_own_voice_but_a_guess_over_a_time_call_counts():
    scene = Scene(settings=SHORT)

    def script():
        yield from scene.until_quiet()
        scene.game_loop.tell("Dites : Arbitre, c'est parti.")
        yield 0.7
        scene.say("arbitre c'est parti")
        yield from scene.until_quiet()
        assert not scene.told("turn_started")
        yield 1
        scene.say("arbitre c'est parti")
        yield 1
        scene.say("jeux de mains jeux de")
        while not scene.told("time_call"):
            yield 0.1
        yield 0.2
        assert scene.audio_io.speaker.busy
        scene.say("vilain", seconds=0.2)
        yield 0.2

    scene.run(script())
    assert [effect.fields["answer"] for effect in scene.told("found")] == ["vilain"]


def test_a_suspect_is_replayed_after_the_turn_and_the_replay_answers_nothing(monkeypatch):
    scene = Scene(settings={"rules.konito.turn_seconds": 40})

    def script():
        scene.game_loop.submit(START)
        yield 5
        with monkeypatch.context() as patch:
            patch.setattr(Referee, "weigh", lambda *_: [Action("suspect", at=4.9, since=4.0)])
            scene.say("vilain")
            yield 0.1
        while not scene.told("review"):
            yield 1
        clip = scene.loudspeaker.sounds[-1]
        heard_at = clip.samples * 1000
        assert heard_at[0] < 4.0 < 4.9 < heard_at[-1] < 6
        assert np.all(np.diff(heard_at) >= 0)
        while clip.end is None:
            yield 0.1
        yield clip.end - scene.now()
        scene.say("oui")
        yield 2
        assert not scene.told("reviewed")
        scene.say("oui")
        yield 0.1

    scene.run(script())
    assert scene.told("reviewed")[0].fields["upheld"]


@pytest.mark.parametrize("paused_by_hand", [False, True])
@pytest.mark.parametrize("trouble", Trouble)
def test_losing_the_microphone_pauses_play_until_it_returns(trouble, paused_by_hand):
    scene = Scene()

    def script():
        scene.game_loop.submit(START)
        yield 5
        if paused_by_hand:
            scene.game_loop.submit(Action("pause"))
        scene.trouble = trouble
        yield 20
        assert scene.view.clock.left == pytest.approx(55, abs=0.2)
        assert notices(scene)[0] in scene.loudspeaker.lines
        scene.trouble = None
        yield 1
        assert scene.view.clock.running != paused_by_hand

    scene.run(script())
    assert len(notices(scene)) == 2


def test_a_noise_gate_stops_pausing_play():
    scene = Scene()

    def script():
        scene.game_loop.submit(START)
        for scene.trouble in [Trouble.SILENT, None] * 8 + [Trouble.UNPLUGGED]:
            yield 1

    scene.run(script())
    assert len(scene.told("paused")) == 3 + 1


def test_sound_lost_in_a_stall_pauses_play_once_and_people_resume_it():
    scene = Scene()

    def script():
        scene.game_loop.submit(START)
        yield 5
        for scene.dropped in (2, 4, 6):
            yield 1
        assert scene.view.clock.paused and scene.view.clock.left == pytest.approx(55, abs=0.2)

    scene.run(script())
    assert notices(scene) == [scene.game_loop.catalogue.text("runtime.stalled")]


def test_a_long_silence_that_may_be_a_noise_gate_is_told_once_and_pauses_nothing():
    scene = Scene()

    def script():
        scene.game_loop.submit(START)
        for scene.silent_seconds in (10, 30, 0, 30):
            yield 1

    scene.run(script())
    assert len(notices(scene)) == 1 and not scene.told("paused")


def test_falling_behind_is_said_once():
    scene = Scene()

    def script():
        for scene.state in [Hearing.BEHIND, Hearing.LISTENING] * 3:
            yield 0.2

    scene.run(script())
    assert notices(scene) == [scene.game_loop.catalogue.text("runtime.engine_behind")]


def test_a_secret_goes_to_the_earpiece_alone_and_losing_it_pauses():
    scene = Scene()

    def script():
        scene.game_loop.submit(START)
        scene.game_loop.whisper("vilain")
        yield 1
        scene.earpiece.trouble = Trouble.UNPLUGGED
        yield 1
        scene.game_loop.whisper("conseil")
        yield 1

    scene.run(script())
    assert "vilain" in scene.earpiece.lines
    assert not {"vilain", "conseil"} & {*scene.loudspeaker.lines}
    assert scene.view.clock.paused


def test_a_change_of_wall_clock_leaves_the_timers_alone(monkeypatch):
    settings = Settings().overridden({"language": "fr", "rules.konito.turn_seconds": 3000})
    with live_audio_io(settings, "fr", print) as audio_io, ThreadPoolExecutor() as threads:
        game_loop = GameLoop(
            Game(prepare(Request("konito", decks=(DECK,), in_order=True), settings)), audio_io, settings
        )
        game_loop.begin()
        game_loop.submit(START)
        threads.submit(game_loop.run)
        try:
            for wall_clock in (4e9, 0):
                monkeypatch.setattr(time, "time", lambda now=wall_clock: now)
                before = game_loop.snapshot().view.clock.left
                wait_until(lambda left=before: game_loop.snapshot().view.clock.left < left - 0.1)
                assert game_loop.snapshot().view.clock.left > 2800
        finally:
            game_loop.leave()


def test_the_clock_starts_when_a_spoken_start_is_understood_and_not_before():
    scene = Scene()

    def script():
        yield from scene.until_quiet()
        yield 3
        scene.delay = 1
        scene.say("arbitre c'est parti", seconds=1.5)
        yield 1.2
        assert scene.view.clock.left > 59.7

    scene.run(script())


def test_a_printed_face_is_known_by_its_opening():
    scene = Scene(mode="coop", settings={"rules.printed": True}, decks=(), in_order=False)
    first = [face for face in scene.game.setup.deal.faces if face.level == "easy"][7].expressions[0]

    def script():
        scene.game_loop.submit(START)
        for words in (first.opening, first.ending):
            yield 2
            scene.say(words)
        yield 0.1

    scene.run(script())
    assert [effect.fields["answer"] for effect in scene.told("found")] == [first.ending]


def test_greetings_learn_each_voice_and_skip_the_silent(monkeypatch):
    met = {}
    monkeypatch.setattr(
        Referee, "meet", lambda _, player, greeting: met.update({player: greeting.voice.pitch})
    )
    scene = Scene(mode="coop", players=("Léa", "Max", "Zoé"), settings={"hearing.greetings": True})

    def greet(pitch):
        yield 1
        scene.say("bonjour à tous", seconds=1, voice=Voice((1.0,), pitch, 1))
        yield 0.1

    def script():
        yield from greet(1)  # The echo of the referee's own call.
        yield from scene.until_quiet()
        yield from greet(200)
        while "Zoé ?" not in scene.loudspeaker.lines:
            yield 1
        yield from scene.until_quiet()
        assert not scene.told("game_started")
        yield from greet(250)

    scene.run(script())
    assert met == {"Léa": 200, "Zoé": 250}
    assert scene.told("game_started")


def test_a_key_skips_the_greetings():
    scene = Scene(settings={"hearing.greetings": True})
    scene.game_loop.begin()
    scene.game_loop.submit(START)
    assert [effect.type for effect in scene.effects] == ["game_started", "next_turn", "turn_started"]


@pytest.mark.parametrize("game", ["konito", "watzit"])
def test_the_cards_of_one_game_come_last_in_the_next(game, monkeypatch):
    scene = Scene(game, decks=(), in_order=False)
    remember_cards(scene.game_loop)
    scene.game_loop.begin()
    while not scene.game.listening().targets:
        scene.game_loop.submit(scene.game.choices()[0].action)
    shown = scene.game.listening().targets[0]
    assert load_seen() == []
    scene.game_loop.submit(Action("finish"))
    seen = set(load_seen())
    assert len(seen) in (2, 3)

    assert any(
        shown.answer.endswith(row.parts[-1]) for row in scene.game.setup.deal.rows if identity(row) in seen
    )

    # With the same shuffle, they would come first again were they not remembered.
    monkeypatch.setattr("assistant.runtime.preparing.secrets.randbelow", lambda _: scene.game.setup.seed)
    rows = prepare(Request(game), Settings(language="fr")).deal.rows
    assert seen.isdisjoint(identities(rows[: len(rows) * 9 // 10]))
