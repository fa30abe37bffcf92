"""The name, type and default of each setting. config.toml explains them."""

from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import Field

from assistant.languages.language import Language
from assistant.languages.system_language import system_language
from assistant.settings.rules import NAMES, Options, Section, all_options

_Percent = Annotated[int, Field(ge=100, le=400)]
_Rate = Annotated[float, Field(ge=0.5, le=2.5)]


def fields_of(kind: Any) -> dict[str, Any]:
    """The type of each setting of a table. Empty for what is no table."""
    fields = getattr(all_options() if kind is Options else kind, "model_fields", {})
    return {name: field.annotation for name, field in fields.items()}


def in_lower_case(values: Any, kind: Any) -> Any:
    """`values` for a setting or table of that `kind`, with keys and choices in lower case. Names stay."""
    if get_origin(kind) is Literal and isinstance(values, str):
        return values.lower() if values.lower() in get_args(kind) else values
    fields = fields_of(kind)
    if not fields or not isinstance(values, dict):
        return values
    lowered = {}
    for key, value in values.items():
        # A second spelling of one key is left to be refused.
        name = key if key.lower() in values or key.lower() in lowered else key.lower()
        lowered[name] = in_lower_case(value, fields[name]) if name in fields else value
    return lowered


class HearingSettings(Section):
    engine: Literal["auto", "parakeet", "vosk", "whisper"] = "auto"
    profile: Literal["default", "light"] = "default"
    strictness: Literal["lenient", "normal", "strict"] = "normal"
    model_folder: str = ""
    greetings: bool = False


class SoundSettings(Section):
    microphone: str = ""
    loudspeaker: str = ""
    earpiece: str = ""
    volume: Annotated[float, Field(ge=0, le=2)] = 1.0
    cancel_echo: bool = True
    pause_on_dead_silence: bool = True


class VoiceSettings(Section):
    speak: bool = True
    synthesiser: Literal["auto", "kokoro", "system", "piper"] = "auto"
    rate: _Rate = 1.0


class TerminalSettings(Section):
    plain: bool = False


class HandsfreeSettings(Section):
    decks: tuple[str, ...] = ()


class TableSettings(Section):
    phones: bool = False
    port: Annotated[int, Field(ge=0, le=65535)] = 8642
    address: str = ""
    browser: bool = True
    text_size: Annotated[dict[str, _Percent], NAMES] = Field(default_factory=dict)
    speech_rate: Annotated[dict[str, _Rate], NAMES] = Field(default_factory=dict)


class Settings(Section):
    language: Literal["auto", Language] = "auto"
    hearing: HearingSettings = HearingSettings()
    sound: SoundSettings = SoundSettings()
    voice: VoiceSettings = VoiceSettings()
    terminal: TerminalSettings = TerminalSettings()
    handsfree: HandsfreeSettings = HandsfreeSettings()
    table: TableSettings = TableSettings()
    rules: Options = Field(default_factory=Options)

    @property
    def spoken_language(self) -> Language:
        return system_language() if self.language == "auto" else self.language

    def overridden(self, changes: Mapping[str, object]) -> "Settings":
        """With these dotted keys changed, such as "hearing.engine". A value of None changes nothing."""
        values = self.model_dump()
        for key, value in changes.items():
            *tables, name = key.split(".")
            if value is not None:
                reduce(getitem, tables, values)[name] = value
        return Settings.model_validate(values)
