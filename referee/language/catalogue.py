"""A language's .po file, read as it stands: there is nothing to compile."""

import gettext
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "catalogues"
FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


@dataclass(frozen=True)
class Catalogue:
    """`forms` are found by context and English. An empty catalogue is English."""

    forms: dict[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    form_for: Callable[[int], int] = lambda count: int(count != 1)

    def wording(self, context: str, english: tuple[str, ...], count: int | None) -> str:
        """`english` is a message, or its singular and plural."""
        forms = self.forms.get((context, english[0]), ())
        index = 0 if count is None else self.form_for(count)
        return forms[index] if index < len(forms) else english[0 if count == 1 else -1]


def fields_in(wording: str) -> set[str]:
    return {found[0] for found in FIELD.finditer(wording)}


@cache
def catalogue_of(code: str) -> Catalogue:
    """What is unfinished, or asks for a field that the English lacks, stays in English."""
    if not (file := FOLDER / f"{code}.po").exists():
        return Catalogue()
    from babel.messages.pofile import PoFileError, read_po

    try:
        with file.open("rb") as opened:
            messages = read_po(opened, locale=code, abort_invalid=True)
        form_for = gettext.c2py(messages.plural_expr)
    except (OSError, PoFileError, ValueError) as error:
        logging.getLogger("referee").warning("%s cannot be read, so English is used: %s", file, error)
        return Catalogue()
    forms = {}
    for message in messages:
        english, translated = as_forms(message.id), as_forms(message.string)
        is_usable = all(translated) and fields_in("".join(translated)) <= fields_in("".join(english))
        if message.id and is_usable and not message.fuzzy:
            forms[message.context or "", english[0]] = translated
    return Catalogue(forms, form_for)


def as_forms(wording: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(wording) if isinstance(wording, tuple | list) else (wording or "",)
