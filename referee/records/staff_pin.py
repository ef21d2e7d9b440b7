"""The PIN of a café's staff menu. Its hash has a file of its own, which no export or report takes."""

import hashlib
import hmac
import secrets
from pathlib import Path
from typing import Annotated

import msgspec

from referee.errors import StorageError
from referee.language import tr
from referee.paths import delete, patiently, user_folder, write_whole

FILE_NAME = "staff-pin.json"
VERSION = 1
FEWEST_DIGITS, MOST_DIGITS = 4, 8
_ROUNDS = 200_000


class _Kept(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(le=VERSION)]
    salt: bytes
    digest: bytes


def has_pin() -> bool:
    return _file().is_file()


def set_pin(pin: str) -> None:
    salt = secrets.token_bytes(16)
    write_whole(_file(), msgspec.json.encode(_Kept(VERSION, salt, _digest(pin, salt))), private=True)


def is_the_pin(pin: str) -> bool:
    """A file that cannot be read lets nobody in."""
    try:
        kept = msgspec.json.decode(patiently(_file().read_bytes), type=_Kept)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise StorageError(tr("The saved PIN cannot be read. Reset it, as the manual describes.")) from error
    return hmac.compare_digest(kept.digest, _digest(pin, kept.salt))


def reset_pin() -> None:
    delete(_file())


def _digest(pin: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", pin.encode(), salt, _ROUNDS)


def _file() -> Path:
    return user_folder() / FILE_NAME
