"""One way to read a sheet: which rows are players, and which columns are their names."""

from dataclasses import dataclass
from functools import cached_property

from referee.name_lists.cells import could_be_a_name, name_in
from referee.name_lists.sheets import Sheet


@dataclass(frozen=True)
class Reading:
    """The `columns` are joined in their order, unless `each_is_a_player`.

    With a `doubt`, which says what is unclear, it is only a guess, for someone to confirm.
    """

    sheet: Sheet
    columns: tuple[int, ...]
    left_out: frozenset[int] = frozenset()
    each_is_a_player: bool = False
    has_headings: bool = False
    doubt: str = ""

    @property
    def names(self) -> list[str]:
        return [name for names in self.names_by_row for name in names]

    @property
    def is_plain(self) -> bool:
        """Every cell became a player, so there is nothing to check."""
        return not self.doubt and len(self.names) == sum(
            bool(cell) for row in self.sheet.rows for cell in row
        )

    @cached_property
    def names_by_row(self) -> list[list[str]]:
        rows = [
            [] if number in self.left_out else self._names_in([row[column] for column in self.columns])
            for number, row in enumerate(self.sheet.rows)
        ]
        # A bare number is numbering only if every line has the next one: 50 Cent keeps his.
        named = [row for row in rows if row]
        if len(named) > 1 and all(row[0].startswith(f"{number} ") for number, row in enumerate(named, 1)):
            for row in named:
                row[0] = row[0].split(maxsplit=1)[1]
        return rows

    def _names_in(self, cells: list[str]) -> list[str]:
        if self.each_is_a_player:
            return [name_in(cell) for cell in cells if could_be_a_name(cell)]
        return [name] if (name := " ".join(filter(None, map(name_in, cells)))) else []
