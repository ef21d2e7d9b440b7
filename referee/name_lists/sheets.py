"""A file or some text as rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from referee.errors import RefereeError, cause_of
from referee.language import Message, later, number, tr
from referee.name_lists.cells import NUMBERING, name_in
from referee.name_lists.headings import holds
from referee.text import decode_text

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
MOST_CHARACTERS = 200_000
MOST_ROWS, MOST_COLUMNS = 2_000, 200
MOST_BYTES = 20_000_000
_LONGEST_CELL = 400
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_SEPARATORS = "\t;|,"  # Of two that fit equally, the later is likelier to be part of a name.
_PLAIN = str.maketrans("\u060c\u3001\uff0c\uff1b", ",,,;", "\ufeff\u200b\u2060")
_NEXT_NUMBER = re.compile(r"\s(?=\d{1,2}[.)]\s+\S)")

Row = tuple[str, ...]
_TOO_LONG = later(
    "That list is over the limit of {most} characters. Copy only the names.",
    most=partial(number, MOST_CHARACTERS),
)
_TOO_HIGH = later(
    "That list is over the limit of {most} rows. Copy only the names.", most=partial(number, MOST_ROWS)
)
_TOO_LARGE = later("That list is over the limit of {most} MB. Copy only the names.", most=MOST_BYTES // 10**6)
_TOO_WIDE = later(
    "That list is over the limit of {most} columns. Copy only the names.", most=partial(number, MOST_COLUMNS)
)


class ListError(RefereeError):
    """A list of names cannot be read."""


@dataclass(frozen=True)
class Sheet:
    """Its rows are all of one length. Blank ones are kept, since they set a title apart."""

    rows: tuple[Row, ...]
    name: str = ""


def sheets_in(path: Path) -> list[Sheet]:
    """What a file is, is told from its content: people rename files to convert them."""
    try:
        if not path.is_file():
            raise ListError(
                tr("{path} is not a file. Name a spreadsheet or a text file of players.", path=path)
            )
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ListError(
            tr("Cannot read {path}: {cause}. Copy it to another folder.", path=path, cause=cause_of(error))
        ) from error
    try:
        if content.startswith(_WORKBOOKS):
            return _workbook(content)
        _check_size(len(content), 4 * MOST_CHARACTERS + 4, _TOO_LONG)
        if re.match(r"\s*(%PDF|\{\\rtf|<[?!a-zA-Z])", text := decode_text(content)):
            raise ValueError("it is a document")
        return [sheet_of(text)]
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise ListError(
            tr(
                "{name} cannot be read as a list. Save it as .xlsx, .ods, .csv or .txt, with no password.",
                name=path.name,
            )
        ) from error


def sheet_of(text: str) -> Sheet:
    _check_size(len(text), MOST_CHARACTERS, _TOO_LONG)
    lines = re.sub(r"\Asep=.[\r\n]", "\n", text.translate(_PLAIN)).splitlines()
    if len(filled := [line for line in lines if line.strip()]) == 1:
        label, colon, rest = filled[0].partition(":")
        lines = [rest if colon and holds(label) else filled[0]]
        if ";" in lines[0] and "," in lines[0]:
            lines = lines[0].split(";")
    lines = [
        part for line in lines for part in (_NEXT_NUMBER.split(line) if re.match(NUMBERING, line) else [line])
    ]
    _check_size(sum(bool(line.strip(f" {_SEPARATORS}")) for line in lines), MOST_ROWS, _TOO_HIGH)
    ways = [_cut(lines, each) for each in _SEPARATORS if each in "".join(lines)] or [_cut(lines, ",")]
    if len(filled) > 1 and "   " in text and sum("  " in line.strip() for line in filled) > len(filled) / 2:
        ways.append([re.split(" {2,}", line.strip()) for line in lines])
    return _sheet(max(ways, key=_fit))


def _workbook(content: bytes) -> list[Sheet]:
    # Only here, so that the home screen neither waits for this library nor depends on its loading.
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    size = len(content)
    if size <= MOST_BYTES and content.startswith(b"PK"):
        size = sum(each.file_size for each in ZipFile(io.BytesIO(content)).infolist())
    _check_size(size, MOST_BYTES, _TOO_LARGE)
    try:
        book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), []
        for each in book.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
                cells = book.get_sheet_by_name(each.name, load_merged_cells=False)
                _check_size(cells.height, MOST_ROWS, _TOO_HIGH)
                _check_size(cells.width, MOST_COLUMNS, _TOO_WIDE)
                sheets.append(_sheet([[*map(_as_shown, row)] for row in cells.to_python()], each.name))
    except CalamineError as error:
        raise ValueError("it is no workbook") from error
    return sheets


def _as_shown(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).translate(_PLAIN)


def _cut(lines: Sequence[str], separator: str) -> list[list[str]]:
    """Quotes that are not a spreadsheet's, as round a nickname, are part of the name."""

    def parsed(some: Iterable[str]) -> list[list[str]]:
        return list(csv.reader(some, delimiter=separator, skipinitialspace=True, strict=True))

    def parsed_alone(line: str) -> list[str]:
        with suppress(csv.Error):
            return parsed([line])[0]
        return line.split(separator)

    with suppress(csv.Error):
        return parsed(f"{line}\n" for line in lines)
    return [*map(parsed_alone, lines)]


def _fit(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The right separator cuts out the most headings, or else cuts the most rows."""
    cut = [row for row in rows if sum(bool(cell.strip()) for cell in row) > 1]
    headings = (sum(bool(holds(cell[:_LONGEST_CELL])) for cell in row) for row in cut)
    return max(headings, default=0), len(cut)


def _sheet(rows: Sequence[Sequence[str]], name: str = "") -> Sheet:
    kept: list[list[str]] = []
    for row in rows:
        cells = [" ".join(cell.split())[:_LONGEST_CELL] for cell in row]
        is_blank = not any(name_in(cell) or "@" in cell for cell in cells)  # A rule counts as a blank line.
        if not is_blank or (kept and kept[-1]):
            kept.append([] if is_blank else cells[: max(n for n, cell in enumerate(cells) if cell) + 1])
    _check_size(max(map(len, kept), default=0), MOST_COLUMNS, _TOO_WIDE)
    columns = [column for column in zip_longest(*kept, fillvalue="") if any(column)]
    return Sheet(tuple(zip(*columns, strict=True)), name)


def _check_size(size: int, most: int, complaint: Message) -> None:
    if size > most:
        raise ListError(complaint())
