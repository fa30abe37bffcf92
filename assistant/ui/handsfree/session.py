"""From the greeting to the last game: devices, dialogues and games, one after another."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.voice import open_voice
from assistant.announcer.wording import announce
from assistant.decks.editions import WhichEditionError
from assistant.errors import ArbitreError
from assistant.languages.language import LANGUAGES, Language
from assistant.languages.messages import say, set_host_language
from assistant.rules.checks import SetupError, TooFewCards
from assistant.rules.game import Game
from assistant.rules.setup import Setup
from assistant.runtime.audio_io import AudioIO, live_audio_io
from assistant.runtime.loop import GameLoop
from assistant.runtime.preparing import remember_cards
from assistant.runtime.printed import digits_on_cards, edition_label
from assistant.runtime.saved import Journal, SavedGame
from assistant.runtime.unfinished import discard, on_offer, reopen
from assistant.runtime.updates import Update
from assistant.settings import Settings, save_settings
from assistant.ui.handsfree import power
from assistant.ui.handsfree.dialogue import Dialogue
from assistant.ui.handsfree.dialogue_loop import DialogueLoop
from assistant.ui.handsfree.keypad import reading_keypads
from assistant.ui.handsfree.own_cards import Cards, own_cards
from assistant.ui.handsfree.phones import Phones
from assistant.ui.handsfree.plan import Plan
from assistant.ui.handsfree.playing import HandsfreeGame
from assistant.ui.handsfree.setups import setup_for

_FAREWELL_SECONDS = 10


class HandsfreeSession:
    """`show` prints what is said, and `notify` what is wrong with the machine."""

    def __init__(
        self, settings: Settings, phones: Phones, show: Callable[[str], None], notify: Callable[[str], None]
    ) -> None:
        self._settings = settings
        self._phones = phones
        self._show = show
        self._notify = notify
        self.pressed: SimpleQueue[str] = SimpleQueue()
        self._remembered: dict[str, object] = {"language": settings.language}
        self._can_save = True
        # What is to be said first in the next dialogue, by its key.
        self._news = ["greeting"]
        self._reported: set[str] = set()
        plan = Plan(settings.spoken_language, saved=on_offer()).afresh()
        self._begin_dialogue(replace(plan, stage="language") if settings.language == "auto" else plan)

    def run(self, wav: Path | None = None) -> None:
        """Returns only once the machine is shutting down."""
        working: Language | None = None
        with reading_keypads(self.pressed.put):
            while True:
                with ExitStack() as stack:
                    try:
                        audio_io = self._open_audio_io(stack, wav, first=working is None)
                    except ArbitreError as error:
                        if working in (None, self._dialogue.plan.language):
                            raise
                        self._fall_back(working, error)
                        continue
                    working = self._dialogue.plan.language
                    if not self.host(audio_io):
                        return

    def host(self, audio_io: AudioIO) -> bool:
        """Dialogues and games on these devices. Returns True if another language needs them reopened."""
        catalogue = self._dialogue.catalogue
        audio_io.system.on_phones = lambda: " ".join(self._phones.invite(catalogue))
        if power.can_power_off():
            audio_io.system.on_shut_down = lambda: None
        while True:
            self._talk(audio_io)
            if self._dialogue.plan.language != catalogue.language:
                audio_io.speaker.say(catalogue.text("handsfree.switching"))
                return True
            if self._dialogue.plan.stage == "discarding":
                self._discard()
            elif not audio_io.system.shutting_down:
                self._play(audio_io)
            self._remember(audio_io)
            if audio_io.system.shutting_down and self._shut_down(audio_io):
                return False

    def _begin_dialogue(self, plan: Plan, waiting: bool = True) -> None:
        self._dialogue = Dialogue(plan, waiting, self._own_cards)

    def _own_cards(self) -> tuple[Cards, ...]:
        """A faulty file is reported once."""
        faults: list[str] = []
        cards = own_cards(self._settings.handsfree.decks, faults.append)
        for fault in sorted(set(faults) - self._reported):
            self._notify(fault)
        self._reported.update(faults)
        return cards

    def _open_audio_io(self, stack: ExitStack, wav: Path | None, first: bool) -> AudioIO:
        language, settings = self._dialogue.plan.language, self._settings
        set_host_language(language)
        try:
            return stack.enter_context(live_audio_io(settings, language, self._notify, wav, wait=True))
        except ArbitreError:
            if first or settings.hearing.engine == "auto":
                raise
        # The engine was chosen for another language, and may have no model for this one.
        settings = settings.overridden({"hearing.engine": "auto"})
        return stack.enter_context(live_audio_io(settings, language, self._notify, wav, wait=True))

    def _fall_back(self, language: Language, error: ArbitreError) -> None:
        self._notify(str(error))
        self._news.append("no_language")
        plan = self._dialogue.plan
        stage = "new" if plan.stage == "resuming" else plan.stage
        self._begin_dialogue(replace(plan, language=language, stage=stage), waiting=False)

    def _talk(self, audio_io: AudioIO) -> None:
        dialogue = self._dialogue
        language = dialogue.plan.language

        def review(lines: list[str]) -> list[str]:
            if dialogue.plan.language == language:
                self._remember(audio_io)
            self._phones.advertise()
            return self._refusal(audio_io) or lines

        dialogue_loop = DialogueLoop(audio_io, dialogue, self.pressed, self._show, review)
        news, self._news = self._news, []
        for line in [dialogue.catalogue.text(f"handsfree.{key}") for key in news] + review(dialogue.ask()):
            dialogue_loop.say(line)
        if "greeting" in news and dialogue.plan.stage == "language" and self._settings.voice.speak:
            for other in (code for code in LANGUAGES if code != language):
                line = Catalogue(other).text("handsfree.other_language")
                with closing(open_voice(other, self._notify)) as voice:
                    dialogue_loop.say(line, voice.render(line))
        dialogue_loop.run()

    def _refusal(self, audio_io: AudioIO) -> list[str]:
        """What to say if the way that was chosen for secrets is not to be had."""
        dialogue = self._dialogue
        way = dialogue.plan.secrets
        no_earbud = way == "earbud" and (audio_io.earpiece is None or audio_io.earpiece.output.trouble)
        if not (no_earbud or (way == "phones" and not self._phones.turn_on())):
            return []
        plan = replace(dialogue.plan, secrets="")
        if plan.stage != "resuming":
            plan = replace(plan, stage="new")
        return dialogue.refuse(dialogue.catalogue.text(f"handsfree.lacking.{way}"), plan)

    def _play(self, audio_io: AudioIO) -> None:
        plan = self._dialogue.plan
        try:
            journal = self._journal(plan)
        except WhichEditionError as error:
            editions = tuple(
                (each.number, edition_label(each, self._dialogue.catalogue)) for each in error.editions
            )
            self._begin_dialogue(replace(plan, stage="edition", editions=editions), waiting=False)
            return
        except ArbitreError as error:
            if isinstance(error, TooFewCards) and plan.could_be_filled_out:
                self._begin_dialogue(replace(plan, stage="small_deck"), waiting=False)
            else:
                self._refuse(audio_io, error)
            return
        with closing(journal):
            game = journal.saved.replayed()
            game_loop = GameLoop(game, audio_io, self._settings, journal)
            game_loop.subscribe(self._show_captions)
            remember_cards(game_loop)
            with self._phones.showing(game_loop):
                for line in self._briefing(plan, game.setup):
                    game_loop.tell(line)
                HandsfreeGame(game_loop, self.pressed, earbud=plan.secrets == "earbud").play()
            if game.over:
                journal.discard()
        setup = game.setup
        secrets = "box" if setup.box else "printed" if setup.options.printed else plan.secrets
        players = () if setup.mode_rules.secrets == "none" and not plan.names else game.players
        if game.over:
            if set(players) != set(plan.names):
                plan = replace(plan.ungrouped(), count=len(players), names=players)
            plan = replace(
                plan, stage="again", saved=on_offer(), game=setup.game, mode=setup.mode, secrets=secrets
            )
        else:
            plan = Plan(plan.language, saved=on_offer()).afresh()
            self._news.append("waiting")
        self._begin_dialogue(plan, waiting=not game.over or audio_io.system.asleep)

    def _journal(self, plan: Plan) -> Journal:
        if plan.stage != "resuming":
            return Journal(SavedGame(Game(setup_for(plan, self._settings, self._notify)).setup))
        if journal := reopen(plan.saved[0].number):
            return journal
        raise say.error("saved.gone")

    def _refuse(self, audio_io: AudioIO, error: ArbitreError) -> None:
        self._notify(str(error))
        self._news.append("cannot_play")
        plan, catalogue = self._dialogue.plan, self._dialogue.catalogue
        if isinstance(error, SetupError):
            audio_io.speaker.say(announce(error.refusal, catalogue).text)
        self._begin_dialogue(replace(plan.without_game(), saved=on_offer()), waiting=False)

    def _briefing(self, plan: Plan, setup: Setup) -> Sequence[str]:
        """How secrets will reach the players."""
        catalogue = self._dialogue.catalogue

        def text(key: str, **values: object) -> str:
            return catalogue.text(f"handsfree.secrets.{key}", **values)

        if setup.mode_rules.secrets == "none":
            return [text(setup.mode)]
        if setup.box:
            return [text("box")]
        if setup.options.printed:
            return [text("printed", edition=digits_on_cards(setup, catalogue))]
        if plan.secrets == "earbud":
            return [text("earbud"), *[text("keypad")] * (setup.mode_rules.secrets == "each")]
        return self._phones.briefing(catalogue)

    def _show_captions(self, update: Update) -> None:
        for caption in update.captions:
            (self._notify if caption.notice else self._show)(caption.text)

    def _discard(self) -> None:
        plan = self._dialogue.plan
        try:
            discard(plan.saved[0])
            self._news.append("discarded")
        except ArbitreError as error:
            self._notify(str(error))
            self._news.append("cannot_discard")
        self._begin_dialogue(Plan(plan.language, saved=on_offer()).afresh(), waiting=False)

    def _remember(self, audio_io: AudioIO) -> None:
        """The language, the volume and the speech rate are kept for when the devices are next opened."""
        plan = self._dialogue.plan
        chosen: Mapping[str, object] = audio_io.system.adjusted
        if plan.stage != "language":
            chosen = {**chosen, "language": plan.language}
        changes = {key: value for key, value in chosen.items() if self._remembered.get(key) != value}
        if not changes:
            return
        self._remembered |= changes
        self._settings = self._settings.overridden(changes)
        try:
            save_settings(changes)
        except ArbitreError as error:
            if self._can_save:
                self._notify(str(error))
            self._can_save = False

    def _shut_down(self, audio_io: AudioIO) -> bool:
        deadline = audio_io.now + _FAREWELL_SECONDS
        while (
            audio_io.speaker.busy
            and audio_io.now < deadline
            and (samples := audio_io.source.read()) is not None
        ):
            audio_io.hear(samples, ())
        if power.power_off():
            return True
        audio_io.system.shutting_down = False
        self._news = ["cannot_shut_down"]
        return False
