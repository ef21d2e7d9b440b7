"""The solver on every card, and what ten times the cards and the records cost."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from referee.cards.card import Card, Deck
from referee.cards.library import all_cards, own_folder
from referee.cards.shipped import every_card, shipped_cards
from referee.cards.svg import svg_text
from referee.diagnostics.bench.measuring import Measurement, cpu_timed, mean_cpu_seconds, timed
from referee.diagnostics.bench.tables import some_cards
from referee.geometry.solver import OutOfTime, solve
from referee.records.database import Database
from referee.records.hall import Board, CardTime, HallOfFame

_REPEATS = 5
_NAMES = 50


def _is_solved(card: Card) -> bool:
    with suppress(OutOfTime):
        return solve(card.silhouette) is not None
    return False


def solver(count: int | None = None) -> Iterator[Measurement]:
    cards = some_cards(count) if count else shipped_cards()
    solved, times = zip(*(timed(_is_solved, card) for card in cards), strict=True)
    note = f"slowest {max(times):.2f} s ({cards[times.index(max(times))].id})"
    yield Measurement("Solver, from the outline: median", median(times), "s", 0.5, note=note)
    yield Measurement("  cards solved", sum(solved), f"of {len(cards)}", at_least=len(cards))


def _load_cards() -> int:
    every_card.cache_clear()
    return len(all_cards())


def by_cards(times: int = 10) -> Iterator[Measurement]:
    """The extra cards are files in the user's decks: give it a scratch user folder."""
    folder, shipped = own_folder(Deck.BLUE), shipped_cards()
    folder.mkdir(parents=True)
    for extra in (0, (times - 1) * len(shipped)):
        for number, card in enumerate(islice(cycle(shipped), extra)):
            (folder / f"{number}.svg").write_text(svg_text(card), "utf-8")
        count, first = cpu_timed(_load_cards)
        later = mean_cpu_seconds(_load_cards, repeats=_REPEATS)
        note = f"the first time takes {first:.1f} s"
        yield Measurement(f"{count:,} cards: load them all", 1000 * later, "ms of CPU", 1000, note=note)


def _add_record(hall: HallOfFame, number: int) -> None:
    board, name = list(Board)[number % len(Board)], f"Player {number % _NAMES}"
    if board.is_of_runs or board is Board.FURY_WINS:
        hall.save_run(board, name, 1, number * 7919 % 100_000)
    else:
        hall.save_time(board, CardTime(name, "cat", "Cat", 5 + number * 7919 % 1000 / 10))


def _show_boards(path: Path) -> None:
    with Database(path) as database:
        for board in Board:
            HallOfFame(database).top(board)


def by_records(records: int = 5000) -> Iterator[Measurement]:
    for count in (records, 10 * records):
        with TemporaryDirectory() as folder:
            with Database(path := Path(folder) / "records.sqlite") as database:
                hall = HallOfFame(database)
                with database.transaction():
                    for number in range(count):
                        _add_record(hall, number)
                saving = median(timed(_add_record, hall, number)[1] for number in range(_REPEATS))
            showing = mean_cpu_seconds(_show_boards, path, repeats=_REPEATS)
        note = f"saving one more takes {1000 * saving:.1f} ms"
        yield Measurement(f"{count:,} records: open every board", 1000 * showing, "ms of CPU", 100, note=note)
