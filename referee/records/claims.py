"""What a café's staff decide about its times: which typed names may show, and which prizes were given."""

from datetime import date

from referee.records.database import Database
from referee.records.hall import Board
from referee.records.names import name_key


def days_with_times(database: Database) -> list[date]:
    """Oldest first."""
    query = """SELECT DISTINCT daily FROM entries
        WHERE board = ? AND daily > '1' AND date(daily, '+0 days') = daily ORDER BY daily"""
    return [date.fromisoformat(day) for (day,) in database.rows(query, (Board.CAFE,))]


def latest_cards(database: Database, count: int) -> list[str]:
    """The ids of the cards that were finished last, oldest first."""
    query = "SELECT card_id FROM entries WHERE board = ? ORDER BY played_at DESC, id DESC LIMIT ?"
    return [card_id for (card_id,) in reversed(database.rows(query, (Board.CAFE, count)))]


def waiting_names(database: Database) -> list[str]:
    """Those that staff have neither allowed nor refused, the latest first."""
    query = "SELECT name FROM entries WHERE alias IS NOT NULL GROUP BY name ORDER BY max(played_at) DESC"
    return [name for (name,) in database.rows(query)]


def allow_name(database: Database, name: str) -> None:
    with database.transaction() as change:
        change.execute("UPDATE entries SET alias = NULL WHERE name = ? AND alias IS NOT NULL", (name,))


def refuse_name(database: Database, name: str) -> None:
    """Each of its times keeps the made-up name that it has been shown under."""
    with database.transaction() as change:
        for entry_id, alias in change.rows(
            "SELECT id, alias FROM entries WHERE name = ? AND alias IS NOT NULL", (name,)
        ):
            update = "UPDATE entries SET name = alias, name_key = ?, alias = NULL WHERE id = ?"
            change.forget(update, (name_key(alias), entry_id))


def mark_prize(database: Database, entry_id: int, is_given: bool) -> None:
    with database.transaction() as change:
        change.execute("UPDATE entries SET prize_given = ? WHERE id = ?", (is_given, entry_id))
