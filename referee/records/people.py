"""People who are remembered: how they look, what they have built, and how their games went."""

import zlib
from collections import Counter
from dataclasses import asdict, dataclass

from referee.language import sort_key
from referee.language.stand_ins import is_stand_in
from referee.records.hall import Board, HallOfFame
from referee.records.names import MAX_NAME_LENGTH, members_of, name_key
from referee.records.notes import Note

COLOURS = 7
AVATARS = (  # Cards' ids. Their order and number fix the looks of whoever has not chosen.
    *("cat", "rabbit", "fox", "camel", "giraffe", "elephant", "squirrel", "butterfly"),
    *("whale", "tortoise", "swan", "duck", "goldfish", "parrot", "rooster", "shark"),
    *("rocket", "house", "sailing-boat", "fir-tree", "heart", "star", "runner", "dancer"),
)


@dataclass(frozen=True)
class Profile:
    """`avatar` is a card's id, and `colour` counts from 0."""

    name: str
    avatar: str
    colour: int

    @classmethod
    def unchosen(cls, name: str) -> "Profile":
        """A name has the same looks on every computer, until its owner picks others."""
        lot = zlib.crc32(name_key(name).encode())
        return cls(name, AVATARS[lot % len(AVATARS)], lot % COLOURS)


@dataclass(frozen=True)
class Build:
    """A card finished on the journey, with `stars` and at a `step` of help, or in a run, with neither."""

    card_id: str
    card_name: str
    seconds: float
    stars: int = 0
    step: int = 0


@dataclass(frozen=True)
class Games:
    """`against` has, for each rival, how many games this player won and how many the rival did."""

    played: int
    won: int
    against: dict[str, tuple[int, int]]


class People:
    """Everything here is an entry, so it is backed up, merged and forgotten as scores are.

    Every method raises StorageError if the records cannot be read or written.
    """

    def __init__(self, hall: HallOfFame) -> None:
        self._hall, self._rows = hall, hall.database.rows

    def everyone(self, *more: str) -> list[str]:
        """Every name in the records but a café's visitors, and `more`, in the order of the alphabet."""
        query = "SELECT name, max(played_at) AS at FROM entries WHERE board != ? GROUP BY name ORDER BY at"
        names = (*more, *(row["name"] for row in self._rows(query, (Board.CAFE,))))
        people = {name_key(each): each for name in names for each in members_of(name[:MAX_NAME_LENGTH])}
        return sorted((name for name in people.values() if not is_stand_in(name)), key=sort_key)

    def profile(self, name: str) -> Profile:
        query = "SELECT avatar, colour FROM entries WHERE board = ? AND name_key = ? ORDER BY played_at DESC"
        for avatar, colour in self._rows(query, (Note.LOOKS, name_key(name))):
            if avatar in AVATARS and colour in range(COLOURS):
                return Profile(name, avatar, colour)
        return Profile.unchosen(name)

    def save(self, profile: Profile) -> None:
        with self._hall.database.transaction() as change:
            earlier = "DELETE FROM entries WHERE board = ? AND name_key = ?"
            change.execute(earlier, (Note.LOOKS, name_key(profile.name)))
            self._hall.add(Note.LOOKS, score=0, **asdict(profile))

    def save_build(self, name: str, build: Build) -> int:
        return self._hall.add(Note.BUILD, name, **asdict(build))

    def builds(self, name: str) -> list[Build]:
        """Oldest first."""
        query = """SELECT card_id, card_name, seconds, stars, step FROM entries
            WHERE board = ? AND name_key = ? ORDER BY played_at, id"""
        return [Build(*row) for row in self._rows(query, (Note.BUILD, name_key(name)))]

    def games(self, name: str) -> Games:
        """A team's game is each member's."""
        query = "SELECT name, board, occasion FROM entries WHERE board IN (?, ?)"
        rows, key = self._rows(query, (Board.FURY_WINS, Note.GAME_PLAYED)), name_key(name)
        own = [row for row in rows if key in map(name_key, members_of(row["name"]))]
        results = {row["occasion"]: row["board"] for row in own if row["occasion"] is not None}
        rivals, beat = dict[str, str](), Counter[tuple[str, bool]]()
        for row in rows:
            if results.get(row["occasion"], row["board"]) != row["board"]:
                for rival in members_of(row["name"]):
                    beat[rivals.setdefault(name_key(rival), rival), row["board"] == Note.GAME_PLAYED] += 1
        against = {rival: (beat[rival, True], beat[rival, False]) for rival in rivals.values()}
        return Games(len(own), sum(row["board"] == Board.FURY_WINS for row in own), against)
