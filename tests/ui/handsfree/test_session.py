"""The dialogue joined to real games, the real table server and the saved files."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from assistant.audio.trouble import Trouble
from assistant.errors import ArbitreError
from assistant.runtime.recognition import Hearing
from assistant.runtime.unfinished import reopen, unfinished_games
from assistant.settings import load_settings
from assistant.ui.handsfree import session
from assistant.ui.handsfree.keypad import Key
from assistant.ui.web import network
from tests.support.printed_sets import print_two_sets
from tests.ui.handsfree.scene import LOOPBACK, Scene, ScriptOverError

pytestmark = pytest.mark.slow

TWO = ("Arbitre", "Konito", "deux", "ensemble", "Léa", "Max")


def saved():
    journal = reopen()
    journal.close()
    return journal.saved


def test_a_game_is_played_then_played_again():
    scene = Scene()

    def script():
        yield from scene.hears("Bonjour !")
        yield from scene.says(*TWO, "la boîte", "oui")
        yield from scene.hears("Je reconnais la plupart des expressions")
        yield from scene.says("Arbitre, termine la partie")
        yield from scene.until(lambda: scene.said[-1] == "Une revanche ?", pace=0.1)
        yield from scene.says("oui")
        yield from scene.hears("Place au Konito")
        yield from scene.hears("Place au Konito")

    scene.run(script())
    assert (saved().setup.players, saved().setup.box) == (("Léa", "Max"), True)


def test_a_game_that_was_cut_short_is_offered_at_the_next_start():
    first, second = Scene(), Scene()

    def before():
        yield from first.says(*TWO, "la boîte", "oui", "Arbitre, c'est parti", "Arbitre, carte gagnée")
        yield from first.hears("1 point")

    def after():
        yield from second.says("Arbitre")
        yield from second.hears("Konito en coopération, avec Léa et Max. Score : 1. Enregistrée le")
        yield from second.says("oui")
        yield from second.hears("On reprend la partie")
        yield from second.hears("1 point")
        yield from second.says("Arbitre, quitte le jeu", "oui")
        yield from second.hears("Dites « Arbitre »")

    first.run(before())
    second.run(after())


def test_phones_get_an_address_a_code_and_a_name():
    scene = Scene()

    def script():
        yield from scene.says(*TWO, "les téléphones", "oui")
        invitation = scene.table.invitation
        assert scene.advert.shown == ((LOOPBACK,), invitation.port)
        yield from scene.hears("Place au Konito")
        yield from scene.says("Arbitre, les téléphones")
        for words in ("127 point 0 point 0 point 2", ", ".join(invitation.code), "arbitre point local"):
            assert " ".join(scene.said).count(words) == 2

    scene.run(script())


def test_a_way_for_secrets_that_is_lacking_is_explained(monkeypatch):
    scene = Scene({"table.address": ""})
    monkeypatch.setattr(network, "home_addresses", lambda: ())

    def script():
        yield from scene.says(*TWO, "les téléphones")
        yield from scene.hears("aucun réseau")
        yield from scene.says("l'oreillette")
        yield from scene.hears("pas d'oreillette")
        yield from scene.says("des cartes imprimées", "oui", "oui")
        yield from scene.hears("Prenez les cartes imprimées, édition")

    scene.run(script())
    assert scene.advert.shown is None
    assert saved().setup.options.printed


def test_the_earbud_follows_a_konito_reader():
    scene = Scene(earbud=True)

    def script():
        yield from scene.says(*TWO, "l'oreillette", "oui")
        yield from scene.hears("L'oreillette va à")
        assert scene.earpiece.lines == []
        yield from scene.says("Arbitre, c'est parti")
        yield from scene.until(lambda: scene.earpiece.lines)
        yield from scene.says("Arbitre, trouvé")
        yield from scene.until(lambda: len(scene.earpiece.lines) == 2)
        yield from scene.says("Arbitre, pause")
        # Once these keys are read, the earbud has seen the pause.
        yield from scene.press("9", "9")
        yield from scene.says("Arbitre, reprends")
        yield from scene.until(lambda: len(scene.earpiece.lines) == 3)
        assert scene.earpiece.lines.pop() == scene.earpiece.lines[1]

    scene.run(script())
    faces = saved().setup.deal.faces
    face = next(one for one in faces if one.expressions[0].opening.rstrip(" ,.") in scene.earpiece.lines[0])
    for row, line in zip(face.expressions, scene.earpiece.lines, strict=False):
        assert f"Réponse : {row.ending}" in line
        assert row.opening not in " ".join(scene.loudspeaker.lines + scene.said)


def test_each_watzit_player_asks_the_earbud_for_their_own_sign():
    scene = Scene(earbud=True)

    def script():
        yield from scene.says("Arbitre", "Watzit", "deux", "Léa", "Max", "l'oreillette", "oui")
        yield from scene.hears("Passez-vous l'oreillette")
        assert scene.earpiece.lines == []
        for count, player in enumerate(("Max", "Léa"), 1):
            yield from scene.says(f"Arbitre, la carte de {player}")
            yield from scene.hears(f"pour {player}")
            yield from scene.until(lambda count=count: len(scene.earpiece.lines) == count)

    scene.run(script())
    game = saved().replayed()
    for player, line in zip(("Max", "Léa"), scene.earpiece.lines, strict=True):
        sign = game.secret_view(player).cards[0].lines[0].answer.replace("**", "")
        assert sign in line
        assert sign not in " ".join(scene.loudspeaker.lines + scene.said)


def test_each_of_twelve_players_has_their_card_within_two_presses():
    scene = Scene(earbud=True)
    presses = {1: ("1", Key.ENTER), 7: ("7", Key.ENTER), 10: ("1", "0"), 12: ("1", "2")}

    def script():
        yield from scene.says(
            "Arbitre", "Watzit", "douze", "en équipes", "des surnoms", "l'oreillette", "oui"
        )
        yield from scene.hears("Passez-vous l'oreillette")
        yield from scene.say("Arbitre, Panda change d'équipe")
        for count, keys in enumerate(presses.values(), 1):
            yield from scene.press(*keys)
            yield from scene.until(lambda count=count: len(scene.earpiece.lines) == count)
        # An Enter out of habit starts nothing.
        yield from scene.press(Key.ENTER)
        yield from scene.say("Arbitre, Koala change de sujet")
        yield from scene.press(Key.STAR)
        yield from scene.hears("pour Koala")

    scene.run(script())
    game = saved().replayed()
    assert game.table_view(0).phase == "prepare"
    for number, line in zip(presses, scene.earpiece.lines, strict=False):
        card = game.secret_view(game.setup.players[number - 1]).cards[0]
        assert card.lines[0].answer.replace("**", "") in line


def test_it_does_not_answer_its_own_question_but_can_be_stopped():
    scene = Scene()

    def script():
        yield from scene.says("Arbitre", "bof")
        yield from scene.say("Watzit", patiently=False)
        assert scene.audio_io.speaker.busy
        yield from scene.say("Arbitre, stop", patiently=False)
        assert not scene.audio_io.speaker.busy
        assert "Combien êtes-vous ?" not in scene.said
        yield from scene.says("Watzit")
        assert scene.said[-1] == "Combien êtes-vous ?"

    scene.run(script())


def test_an_empty_room_is_asked_twice_and_then_left_in_peace():
    scene = Scene()

    def script():
        yield from scene.says("Arbitre")
        yield 120

    scene.run(script())
    assert len(scene.said) == 4
    assert scene.said[-1].startswith("Dites « Arbitre »")


def test_volume_and_rate_are_set_by_voice_and_remembered():
    scene = Scene()
    scene.run(scene.says("Arbitre, baisse le son", "Arbitre, plus vite"))
    settings = load_settings()
    assert settings.sound.volume == scene.loudspeaker.volume < 1
    assert settings.voice.rate == scene.audio_io.speaker.rate > 1
    assert not any("Konito" in line for line in scene.said)


@pytest.mark.parametrize("by_key", [False, True])
def test_once_told_to_stop_listening_it_heeds_only_its_phrase_or_a_key(by_key):
    scene = Scene()

    def script():
        yield from scene.says("Arbitre", "Arbitre, arrête d'écouter")
        before = list(scene.said)
        yield from scene.says("Arbitre", "Konito", "Arbitre, plus fort", "Arbitre, éteins-toi")
        yield 60
        assert scene.said == before
        yield from scene.press("5") if by_key else scene.says("Arbitre, réveille-toi")
        yield from scene.hears("Je vous écoute")
        assert "Konito" in scene.said[-1]

    scene.run(script())


def test_shutting_down_needs_a_yes(system):
    scene = Scene()

    def script():
        yield from scene.says("Arbitre", "quiz", "Arbitre, éteins-toi", "non", "Arbitre, éteins-toi")
        assert system.calls == []
        yield from scene.says("oui")
        yield 20

    assert scene.run(script()) is False
    assert system.calls == ["systemctl --no-ask-password poweroff"]
    assert reopen() is None


def test_shutting_down_in_a_game_keeps_it(system):
    system.write("systemctl", "exit 1")
    scene = Scene()

    def script():
        yield from scene.says(*TWO, "la boîte", "oui", "Arbitre, c'est parti", "Arbitre, éteins-toi", "oui")
        yield 20

    assert scene.run(script()) is False
    assert system.calls[-1] == "sudo --non-interactive systemctl poweroff"
    assert saved().log


def test_a_refusal_to_shut_down_is_said_and_the_evening_goes_on(system):
    system.write("systemctl", "exit 1")
    system.write("sudo", "exit 1")
    scene = Scene()

    def script():
        yield from scene.says("Arbitre, éteins-toi", "oui")
        yield 2
        yield from scene.hears("pas le droit d'éteindre")
        yield from scene.says("Arbitre")
        yield from scene.hears("À quoi joue-t-on")

    assert scene.run(script()) is None


def test_a_keypad_alone_sets_up_and_plays():
    scene = Scene()

    def script():
        yield from scene.press("7")
        yield from scene.hears("Touche 1 : Konito. Touche 2 : Watzit.")
        yield from scene.press("1", "3", Key.ENTER, "1", "1", "4", Key.PLUS)
        yield from scene.hears("Place au Konito")
        yield from scene.press(Key.ENTER, Key.PLUS)
        yield from scene.hears("1 point")

    scene.run(script())
    assert (saved().setup.mode, len(saved().setup.players)) == ("coop", 3)


def test_a_clicker_with_two_buttons_sets_up_and_plays():
    scene = Scene()

    def script():
        yield from scene.press(Key.FORWARD, Key.BACK, Key.BACK, Key.BACK)
        assert scene.said[-1] == "Le quiz"
        yield from scene.press(Key.FORWARD, Key.BACK, Key.FORWARD)
        yield from scene.hears("rien n'est secret")
        yield from scene.press(Key.FORWARD, Key.FORWARD)
        yield from scene.hears("Trouvé")

    scene.run(script())


def test_a_lost_microphone_is_reported_once_and_a_late_loudspeaker_gets_the_greeting():
    scene = Scene()

    def script():
        for trouble in (Trouble.SILENT, None) * 2:
            scene.trouble = trouble
            yield 20
        for trouble in (Trouble.NO_DEVICE, None):
            scene.loudspeaker.trouble = trouble
            yield 1

    scene.run(script())
    assert sum("ne capte rien" in line for line in scene.said) == 1
    assert sum("Bonjour" in line for line in scene.said) == 2


def test_a_dead_engine_ends_the_process_so_that_the_service_restarts_it():
    scene = Scene()

    def script():
        scene.state = Hearing.OFF
        yield 1

    with pytest.raises(ArbitreError, match="nobody can call"):
        scene.run(script())


@pytest.mark.parametrize(
    ("has_model", "language", "line"), [(True, "en", "What shall"), (False, "fr", "manque")]
)
def test_another_language_gets_another_room_and_is_remembered(monkeypatch, has_model, language, line):
    scene, opened = Scene({"hearing.engine": "vosk"}), []

    @contextmanager
    def live_audio_io(settings, language, *_, **__):
        opened.append((language, settings.hearing.engine))
        if language == "en" and not (has_model and settings.hearing.engine == "auto"):
            raise ArbitreError("No model.", "Fetch it.")
        yield scene.audio_io

    def script():
        yield from scene.says("Arbitre", "en anglais")
        yield from scene.hears(line)

    monkeypatch.setattr(session, "live_audio_io", live_audio_io)
    with pytest.raises(ScriptOverError):
        scene.run(script(), whole=True)
    assert opened[:3] == [("fr", "vosk"), ("en", "vosk"), ("en", "auto")]
    assert load_settings().language == language


def test_one_saved_game_is_discarded_and_another_resumed_by_voice(arbitre_home):
    (arbitre_home / "games").mkdir()
    for number in (1, 2, 3):
        shutil.copy(
            Path(__file__).parents[2] / "runtime/saved-format-1.jsonl", arbitre_home / f"games/{number}.jsonl"
        )
    scene = Scene()

    def script():
        yield from scene.says("Arbitre", "la suivante", "efface-la", "supprime pour de bon")
        yield from scene.hears("Elle est effacée")
        yield from scene.says("la suivante", "oui", "les téléphones")
        yield from scene.hears("On reprend la partie")
        assert [(game.number, game.in_play) for game in unfinished_games()] == [(1, True), (3, False)]

    scene.run(script())


def test_it_asks_which_printed_set_is_on_the_table(tmp_path):
    _, family = print_two_sets(tmp_path, "fr")
    scene = Scene()

    def script():
        yield from scene.says(*TWO, "les cartes imprimées", "oui")
        yield from scene.hears("Est-ce l'édition")
        while str(family.number) not in scene.said[-1]:
            yield from scene.says("non")
            yield from scene.hears("Est-ce l'édition")
        yield from scene.says("oui")
        yield from scene.hears(f"cartes imprimées, édition {family.number}.")

    scene.run(script())
    assert saved().setup.deal.faces == family.deal.faces
