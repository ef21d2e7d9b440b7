"""What was read from each of the user's card files, so that only new and changed ones are read again."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from referee.cards.card import Card, Deck
from referee.cards.svg import read_svg
from referee.cards.svg_document import MAX_BYTES
from referee.errors import StorageError
from referee.geometry.pieces import Kind, Pose
from referee.paths import user_folder, write_whole

VERSION = 2  # Raise it whenever a file would be read differently.


class _Reading(msgspec.Struct, array_like=True):
    name: str
    difficulty: float | None
    pieces: list[tuple[Kind, float, float, float, bool]]


class CardCache:
    """A file is known by its name and content. The cache may be lost or damaged at no cost but time."""

    def __init__(self, deck: Deck) -> None:
        self._deck, self._path = deck, user_folder() / "cache" / f"{deck}-cards-{VERSION}"
        self._saved: dict[bytes, _Reading] = {}
        self._used: dict[bytes, _Reading] = {}
        with suppress(OSError, msgspec.DecodeError):
            digest, content = msgspec.msgpack.decode(self._path.read_bytes(), type=tuple[bytes, bytes])
            if sha256(content).digest() == digest:
                self._saved = msgspec.msgpack.decode(content, type=dict[bytes, _Reading])

    def read(self, file: Path, card_id: str) -> Card:
        key = _key(file)
        reading = self._saved.get(key) or _reading_of(read_svg(file))
        if key:
            self._used[key] = reading
        pieces = tuple(Pose(*pose) for pose in reading.pieces)
        return Card(card_id, reading.name, pieces, self._deck, reading.difficulty)

    def save(self) -> None:
        """Files that were not asked for are gone, and are forgotten."""
        if self._used.keys() != self._saved.keys():
            content = msgspec.msgpack.encode(self._used)
            with suppress(StorageError):
                write_whole(self._path, msgspec.msgpack.encode((sha256(content).digest(), content)))


def _reading_of(card: Card) -> _Reading:
    pieces = [(p.kind, float(p.x), float(p.y), float(p.angle), bool(p.flipped)) for p in card.pieces]
    return _Reading(card.name, card.difficulty, pieces)


def _key(file: Path) -> bytes:
    """Empty for a file that `read_svg` will refuse in its own words."""
    with suppress(OSError):
        if file.is_file() and file.stat().st_size <= MAX_BYTES:
            return sha256(ascii(file.name).encode() + file.read_bytes()).digest()
    return b""
