"""`cards`: list, show, print and import cards."""

from __future__ import annotations

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.errors import CardError, RefereeError
from referee.paths import write_whole

if TYPE_CHECKING:
    from referee.cards.card import Card

_COLOURS = click.Choice(["blue", "red", "yellow", "green"], case_sensitive=False)
_PATH = click.Path(path_type=Path)
_ids_argument = click.argument("ids", nargs=-1, metavar="[ID|FILE]...")
_deck_option = click.option("--deck", "decks", type=_COLOURS, multiple=True, help="This deck only.")
_own_option = click.option("--own", is_flag=True, help="Only the cards that you imported.")
_fan_option = click.option("--fan", is_flag=True, help="Show the cuts, which gives the solution away.")


@click.group("cards")
def command() -> None:
    """List, show, print and import cards."""


@command.command("list")
@_deck_option
@_own_option
@click.option("--json", "as_json", is_flag=True, help="Print the cards as JSON.")
def list_cards(decks: tuple[str, ...], own: bool, as_json: bool) -> None:
    """List each card's id, name, deck and difficulty."""
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table

    from referee.cards.shipped import retired_cards

    retired = [card for card in retired_cards() if not own and (card.deck in decks or not decks)]
    cards = _in_decks(decks, own) + retired
    if as_json:
        facts = ("id", "name", "deck", "difficulty", "twin")
        listed = [
            {fact: getattr(card, fact) for fact in facts} | {"retired": card in retired} for card in cards
        ]
        click.echo(json.dumps({"version": 1, "cards": listed}, indent=1))
    elif not cards:
        click.echo("You have no cards of your own there. `tangram-referee cards import FILE` adds one.")
    else:
        headings = ("Id", "Name", "Deck", "Difficulty")
        table = Table(*(Column(heading, overflow="fold") for heading in headings), box=SIMPLE_HEAD)
        for card in cards:
            table.add_row(card.id, card.name + " (retired)" * (card in retired), card.deck, _difficulty(card))
        Console(markup=False, emoji=False, highlight=False).print(table)


@command.command()
@click.argument("card_name", metavar="ID|FILE")
@_fan_option
@click.option("--out", type=_PATH, help="Also save it, as a card file (.svg) or a picture (.png).")
def show(card_name: str, fan: bool, out: Path | None) -> None:
    """Draw one card in the terminal."""
    from referee.cards.library import load_card
    from referee.cards.svg import svg_text
    from referee.ui.cards.sheet import contact_sheet

    card = load_card(card_name)
    is_picture = out is not None and _ending(out, ".svg", ".png", source=Path(card_name)) == ".png"
    _describe(card, fan)
    if out:
        _save(out, contact_sheet([card], fan, names=True) if is_picture else svg_text(card).encode())


@command.command()
@_ids_argument
@_deck_option
@_own_option
@_fan_option
@click.option("--no-names", is_flag=True, help="Number the figures, to ask someone what each one shows.")
@click.option("--out", type=_PATH, default="cards.png", show_default=True, help="The picture to write.")
def sheet(
    ids: tuple[str, ...], decks: tuple[str, ...], own: bool, fan: bool, no_names: bool, out: Path
) -> None:
    """Draw many cards in one picture."""
    from referee.ui.cards.sheet import contact_sheet

    _ending(out, ".png")
    _save(out, contact_sheet(_chosen(ids, decks, own), fan, names=not no_names))


@command.command("print")
@_ids_argument
@_deck_option
@_own_option
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="If not the usual one where you are.",
)
@click.option("--out", type=_PATH, default="cards.pdf", show_default=True, help="The PDF to write.")
def print_cards(ids: tuple[str, ...], decks: tuple[str, ...], own: bool, paper: str, out: Path) -> None:
    """Make a double-sided PDF: Fan on the front, Expert on the back."""
    from referee.cards.printing import cards_pdf, with_covers

    _ending(out, ".pdf")
    cards = _chosen(ids, decks, own)
    _save(out, cards_pdf(cards if ids or own else with_covers(cards), paper))
    click.echo("Print it at actual size on both sides, flipped on the long edge. Cut between the marks.")


@command.command("import")
@click.argument("file", type=_PATH)
@click.option("--out", type=_PATH, help="Write this SVG file, and add nothing to your decks.")
@click.option("--name", help="The card's name.  [default: the file's]")
@click.option("--deck", type=_COLOURS, help="The card's deck.  [default: red]")
def import_file(file: Path, out: Path | None, name: str | None, deck: str | None) -> None:
    """Make a card from a silhouette, a photo of pieces or an SVG."""
    from referee.card_reading.importing import import_card
    from referee.cards.card import Deck
    from referee.cards.library import add_own_card, own_folder
    from referee.cards.svg import MAX_NAME, one_line, svg_text

    if out:
        _ending(out, ".svg", source=file)
    if name is not None and not 0 < len(one_line(name)) <= MAX_NAME:
        raise CardError(f"A card's name has 1 to {MAX_NAME} letters. Give another with --name.")
    card, is_rough = import_card(file)
    card = replace(card, name=one_line(name or card.name), deck=Deck(deck) if deck else card.deck)
    if out:
        write_whole(out, svg_text(card).encode())
        _describe(replace(card, id=one_line(out.stem)))
        click.echo(f"Wrote {out}")
    else:
        colour = card.deck or Deck.RED
        card = add_own_card(card, colour)
        _describe(card)
        click.echo(f"Added to your {colour} deck as {own_folder(colour) / card.id}.svg")
    if is_rough:
        click.echo("The pieces fit the picture only roughly. Check that the figure above is right.", err=True)


def _in_decks(colours: tuple[str, ...], own: bool) -> list[Card]:
    from referee.cards.card import Deck
    from referee.cards.library import deck_cards, own_cards, own_faults

    decks = [deck for deck in Deck if deck in colours or not colours]
    for deck in decks:
        for fault in own_faults(deck):
            click.echo(f"Left out: {fault}", err=True)
    return [card for deck in decks for card in (own_cards(deck) if own else deck_cards(deck))]


def _chosen(ids: tuple[str, ...], decks: tuple[str, ...], own: bool) -> list[Card]:
    from referee.cards.library import load_card

    cards = [load_card(each) for each in ids] + (_in_decks(decks, own) if decks or own or not ids else [])
    if not cards:
        raise CardError("You have no cards of your own there. Add one with `cards import FILE`.")
    return cards


def _ending(out: Path, *endings: str, source: Path | None = None) -> str:
    if out.suffix.lower() not in endings:
        raise RefereeError(f"Cannot write {out}. Give --out a name that ends in {' or '.join(endings)}.")
    if source and out.resolve() == source.resolve():
        raise RefereeError(f"That would replace {source}, the original. Give --out another name.")
    return out.suffix.lower()


def _save(out: Path, content: bytes) -> None:
    write_whole(out, content)
    click.echo(f"Wrote {out}")


def _difficulty(card: Card) -> str:
    return "not measured" if card.difficulty is None else f"{card.difficulty:.2f}"


def _describe(card: Card, fan: bool = False) -> None:
    from referee.cards.drawing import as_text
    from referee.cards.shipped import retired_cards

    click.echo(as_text(card, fan, blocks="utf" in (sys.stdout.encoding or "").lower()))
    click.echo(f"\n{card.name} ({card.id})")
    if card.deck:
        click.echo(f"Deck: {card.deck}, {card.deck.theme}")
    click.echo(f"Difficulty: {_difficulty(card)}")
    if card in retired_cards():
        click.echo("Retired: it is no longer dealt, or printed with its deck.")
    if card.twin:
        click.echo(f"Near twin: {card.twin}")
