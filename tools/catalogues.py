"""Bring the .po files up to date with the source, and list what is left: python -m tools.catalogues [CODE]

A CODE, such as `it` or `pt_BR`, starts a catalogue for that language.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from referee.cards.card import NAME_CONTEXT, OPENING_SQUARE, UNKNOWN_CARD, Deck
from referee.cards.shipped import DECK_FILES, every_card
from referee.language.catalogue import FIELD, FOLDER, as_forms, fields_in
from referee.rules.fury.events import UNREAD_CARD

ROOT = Path(__file__).parents[1]
_WORDINGS = {"tr": 1, "later": 1, "tr_n": 2}


class MarkingError(Exception):
    """A call that could not be translated, or would fail."""


def marked_in(source: str, file: str) -> Iterator[Message]:
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if name not in _WORDINGS:
            continue
        given = {each.arg: each.value for each in call.keywords}
        nodes = given.pop("context", ast.Constant("")), *call.args[: _WORDINGS[name]]
        context, *english = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
        if len(english) < _WORDINGS[name]:
            raise MarkingError(f"{file}:{call.lineno}: give {name} plain literals, and the rest as fields")
        wanted = {field[1] for field in FIELD.finditer("".join(english))} - ({"n"} if english[1:] else set())
        if name != "later" and None not in given and wanted != given.keys():
            raise MarkingError(f"{file}:{call.lineno}: give {name} just these fields: {sorted(wanted)}")
        yield Message(tuple(english) if english[1:] else english[0], "", [(file, 0)], context=context or None)


def template() -> Catalog:
    """Every message in the source, and the cards' names."""
    found = Catalog()
    for path in sorted((ROOT / "referee").rglob("*.py")):
        if "language" in (source := path.read_text("utf-8")):
            for message in marked_in(source, path.relative_to(ROOT).as_posix()):
                found[message.id] = message
    for deck in Deck:
        for card in every_card(deck):
            found.add(card.name, locations=[(f"cards/{DECK_FILES[deck]}", 0)], context=NAME_CONTEXT)
    for name in (OPENING_SQUARE.name, UNKNOWN_CARD, UNREAD_CARD.card_name):
        found.add(name, context=NAME_CONTEXT)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    """What is missing, stale or mismatched."""
    has, needs = ({(m.context, as_forms(m.id)): m for m in each if m.id} for each in (catalogue, wanted))
    yield from (f"stale: {english[0]!r}" for context, english in has if (context, english) not in needs)
    for context, english in needs:
        message = has.get((context, english))
        forms = as_forms(message.string) if message else ("",)
        if not all(forms) or len(forms) != (catalogue.num_plurals if english[1:] else 1):
            yield f"missing: {english[0]!r}"
        elif message and message.fuzzy:
            yield f"to be checked, and its 'fuzzy' mark removed: {english[0]!r}"
        elif not _has_same_fields(forms, english):
            yield f"other fields than the English: {english[0]!r}"


def _has_same_fields(forms: tuple[str, ...], english: tuple[str, ...]) -> bool:
    """One form among several may spell its count out."""
    fields = fields_in("".join(english))
    has_stray_brace = any({"{", "}"} & set(FIELD.sub("", form)) for form in forms)
    always = set.intersection(*map(fields_in, english)) - {"{n}"}
    return (
        fields_in("".join(forms)) == fields
        and all(always <= fields_in(form) for form in forms)
        and not has_stray_brace
    )


def update(path: Path, wanted: Catalog) -> Catalog:
    """A message whose English has changed keeps its old translation, marked fuzzy, and is not used."""
    fresh = Catalog(path.stem, project="tangram-referee", header_comment="", fuzzy=False)
    catalogue = read(path) if path.exists() else fresh
    catalogue.update(wanted, update_creation_date=False)
    write(path, catalogue)
    return catalogue


def write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, sort_output=True, ignore_obsolete=True, include_lineno=False)


def main(new_codes: list[str]) -> int:
    wanted, left = template(), 0
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new_codes)}):
        for fault in faults(update(path, wanted), wanted):
            print(f"{path.name}: {fault}")
            left += 1
    return int(left > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
