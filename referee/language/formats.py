"""Numbers, times, dates and lists as the user writes them. Babel loads on first use: it takes a while."""

import datetime
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from referee.language.choice import PSEUDO, current, home_locale, spoken_locale
from referee.language.messages import tr
from referee.language.pseudo import accented

_ON_LETTER_PAPER = ("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")


class CsvMarks(NamedTuple):
    separator: str
    decimal: str


_TIME = re.compile(r"(?P<seconds>\d+([.,]\d+)?)\xa0s\b|(?P<minutes>\d+):(?P<rest>\d\d)[.,]\d")


def number(value: float, decimals: int = 0) -> str:
    from babel.numbers import format_decimal

    pattern = f"#,##0.{'0' * decimals}".rstrip(".")
    return _from_babel(format_decimal(round(value, decimals), pattern, spoken_locale()))


def percent(share: float) -> str:
    from babel.numbers import format_percent

    return _from_babel(format_percent(share, locale=spoken_locale()))


def seconds(value: float, decimals: int = 2) -> str:
    """5.34 s, which no line breaks."""
    return tr("{number}\u00a0s", context="seconds", number=number(value, decimals))


def clock(value: float, decimals: int = 0) -> str:
    """Seconds as 1:05, or 1:05.3."""
    minutes, rest = divmod(round(value, decimals), 60)
    return f"{minutes:.0f}:{'0' if rest < 10 else ''}{number(rest, decimals)}"


def times_in_words(text: str) -> str:
    """For a voice, which would spell out the "s" of `seconds` and take a `clock` for the time of day."""

    def in_words(found: re.Match[str]) -> str:
        from babel.units import format_unit

        amounts = {"minute": found["minutes"], "second": found["seconds"] or found["rest"]}
        return " ".join(
            format_unit(float(amount.replace(",", ".")), f"duration-{unit}", locale=spoken_locale())
            for unit, amount in amounts.items()
            if amount
        )

    return _TIME.sub(in_words, text)


def date_text(day: datetime.date, parts: str = "yMMMMd") -> str:
    """`parts` is a CLDR skeleton: yMMMd, MMMd, MMMEd, yMMMM, yMd, or yMMMMEEEEd with the weekday."""
    from babel.dates import format_date, format_skeleton

    if whole := {"yMMMMd": "long", "yMMMMEEEEd": "full"}.get(parts):
        return _from_babel(format_date(day, whole, spoken_locale()))
    return _from_babel(format_skeleton(parts, day, locale=spoken_locale()))


def time_text(moment: datetime.datetime | datetime.time) -> str:
    """Hours and minutes, by the clock that `moment` is given in."""
    from babel.dates import format_time

    return _from_babel(
        format_time(datetime.time(moment.hour, moment.minute), "short", locale=spoken_locale())
    )


def listed(items: Iterable[object], style: Literal["standard", "or", "commas"] = "standard") -> str:
    """A, B and C; or A, B or C; or A, B, C."""
    from babel.lists import format_list

    words = [str(item) for item in items]
    if style == "commas":
        return tr(", ", context="between the items of a list").join(words)
    if current() == PSEUDO:
        return accented(format_list(["{}"] * len(words), style, spoken_locale())).format(*words)
    return format_list(words, style, spoken_locale())


def paper() -> str:
    return "letter" if home_locale().territory in _ON_LETTER_PAPER else "a4"


def csv_marks() -> CsvMarks:
    """Where a comma marks decimals, and in Switzerland, Excel parts columns with a semicolon."""
    home = home_locale()
    decimal = home.number_symbols["latn"]["decimal"]
    return CsvMarks(";" if decimal == "," or home.territory in ("CH", "LI") else ",", decimal)


def _from_babel(text: str) -> str:
    text = text.replace("\u202f", "\u00a0")  # Rubik has no narrow no-break space.
    return accented(text) if current() == PSEUDO else text
