"""The kinds of entry that are on no board, and so are not scores."""

from enum import StrEnum


class Note(StrEnum):
    LOOKS = "looks"
    BUILD = "builds"
    GAME_PLAYED = "games-played"  # and not won


COUNT_SCORES = f"SELECT count(*) FROM entries WHERE board NOT IN {tuple(map(str, Note))}"
