"""Unpack a zip archive without letting it write anywhere else, or without end."""

import shutil
import stat
import zipfile
from pathlib import Path, PurePosixPath

from assistant.languages.messages import say

_MOST_GROWTH = 20


def unpack(archive: Path, folder: Path) -> None:
    """Unpack into `folder`, leaving out the one top folder that holds everything, if there is one."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = [member for member in zipped.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > _MOST_GROWTH * archive.stat().st_size:
                raise zipfile.BadZipFile(say("store.archive_too_large"))
            names = [_safe_parts(member) for member in members]
            wrapped = len({parts[0] for parts in names}) == 1 and all(len(parts) > 1 for parts in names)
            for member, parts in zip(members, names, strict=True):
                target = folder.joinpath(*parts[wrapped:])
                target.parent.mkdir(parents=True, exist_ok=True)
                with zipped.open(member) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except zipfile.BadZipFile as error:
        raise say.error("store.archive_refused", name=archive.name, reason=error) from error


def _safe_parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    path = PurePosixPath(member.filename.replace("\\", "/"))
    escapes = path.is_absolute() or ".." in path.parts or ":" in member.filename
    if escapes or not path.parts or stat.S_ISLNK(member.external_attr >> 16):
        raise zipfile.BadZipFile(say("store.archive_escapes", filename=member.filename))
    return path.parts
