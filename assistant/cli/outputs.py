"""The files named by --output and --events, checked before anything is loaded or written."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from assistant.audio.playback import is_our_wav
from assistant.cli.options import Hosting
from assistant.languages.messages import say
from assistant.runtime.events import is_events_file
from assistant.writing import check_replaceable


def check_outputs(how: Hosting, force: bool, read: Iterable[Path | None] = ()) -> None:
    """Not even `force` lets one of them take the place of the other, or of a file that is `read`."""
    taken = list(filter(None, read))
    for path in filter(None, (how.output, how.events)):
        if any(would_collide(path, other) for other in taken):
            raise say.error("files.named_twice", path=path)
        taken.append(path)
    if how.output:
        check_replaceable(how.output, say("kinds.sound"), is_our_wav, force)
    if how.events:
        check_replaceable(how.events, say("kinds.events"), is_events_file, force)


def would_collide(one: Path, other: Path) -> bool:
    """Whether both lead to one file, by any kind of link. A device such as /dev/null can be shared."""
    with suppress(OSError):
        return one.samefile(other) and not one.is_char_device()
    return os.path.realpath(one) == os.path.realpath(other)
