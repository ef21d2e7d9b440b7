"""The faults that a user can put right. Each message is one line that names the cause and the cure."""

import errno
import re

from referee.language import later, tr

_CAUSES = {
    errno.EACCES: later("Permission denied"),
    errno.EPERM: later("Operation not permitted"),
    errno.ENOENT: later("No such file or directory"),
    errno.ENOSPC: later("No space left on device"),
    errno.EROFS: later("Read-only file system"),
    errno.EISDIR: later("Is a directory"),
    errno.ENOTDIR: later("Not a directory"),
    errno.EIO: later("Input/output error"),
    # os.strerror knows none of Windows' socket errors.
    errno.EADDRINUSE: later("that port is already in use"),
    errno.EADDRNOTAVAIL: later("this computer has no such address"),
}


class RefereeError(Exception):
    """Base of every error that is shown to the user without a traceback."""


class CardError(RefereeError):
    """A card or deck is unknown, unreadable or not seven legal pieces."""


class PictureError(RefereeError):
    """A picture or video is unreadable, or a region lies off it."""


class CameraError(RefereeError):
    """A camera or stream cannot be opened."""


class StorageError(RefereeError):
    """Records, settings or an output file cannot be read or written."""


class DisplayError(RefereeError):
    """There is no screen to open a window on."""


def without_secrets(url: str) -> str:
    """An address as it may be shown: cameras take passwords before the host, in the path and in the query."""
    scheme, _, rest = url.partition("://")
    host, *later = re.split(r"[/?#;\\]", rest)
    # After a slash, an @ may end a password or lie in a path, so no part is sure to be the host.
    return f"{scheme}://{'...' if '@' in ''.join(later) else host.rpartition('@')[2]}"


def secrets_masked(text: str) -> str:
    """Any text, with each address in it cut to its host. The rest of that line goes too."""
    text = re.sub("://.*", lambda address: without_secrets(address[0]), text)
    return re.sub(r"(?<!\S)[^\s:]+:\S+@(?=\w)\S*", "...", text)  # One typed without its scheme.


def cause_of(error: Exception) -> str:
    """The system's reason for a refusal. Python gives it in English, whatever the user reads."""
    return str(_CAUSES.get(getattr(error, "errno", 0)) or getattr(error, "strerror", None) or error)


def newer_version(path: object) -> StorageError:
    return StorageError(
        tr("{path} was saved by a newer version. Update tangram-referee to use it.", path=path)
    )


def unreadable(path: object, error: OSError) -> StorageError:
    """Of one of the program's own files, which it can do without."""
    return StorageError(tr("Cannot read {path}: {cause}. Move it away.", path=path, cause=cause_of(error)))
