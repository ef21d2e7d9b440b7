"""Every card that can be asked for: the shipped decks, the user's own decks, and files."""

import unicodedata
from dataclasses import replace
from itertools import count
from pathlib import Path

from referee.cards.cache import CardCache
from referee.cards.card import OPENING_SQUARE, OWN_PREFIX, Card, Deck
from referee.cards.shipped import retired_cards, shipped_cards, shipped_deck
from referee.cards.svg import one_line, read_svg, svg_text
from referee.errors import CardError
from referee.language import sentences, tr
from referee.paths import delete, user_folder, write_whole

SVG_SUFFIXES = (".svg", ".svgz")


def load_card(id_or_path: str | Path) -> Card:
    """The card with this id, in any letter case, or the one in this SVG file."""
    text, path = str(id_or_path), Path(id_or_path)
    if "\0" in text or len(text) > 4000:
        raise CardError(tr("That is neither a card's id nor a path. 'cards list' shows the ids."))
    if isinstance(id_or_path, Path) or path.suffix or len(path.parts) > 1:
        return read_svg(path)
    cards = {card.id: card for card in (OPENING_SQUARE, *shipped_cards(), *retired_cards())}
    wanted = text.strip().casefold()
    if wanted in cards:
        return cards[wanted]
    own = {own_id(file): (file, deck) for deck in Deck for file in own_files(deck)}
    if wanted in own:
        return _read_own(*own[wanted])
    if text and len(text.encode(errors="replace")) < 256 and path.is_file():
        return read_svg(path)
    from difflib import get_close_matches

    close = get_close_matches(wanted, [*cards, *own], n=1)
    hint = tr("Did you mean '{card}'?", card=close[0]) if close else ""
    unknown = tr("There is no card '{card}'.", card=one_line(text)[:80])
    raise CardError(sentences(unknown, hint, tr("'cards list' shows the ids.")))


def deck_cards(deck: Deck) -> tuple[Card, ...]:
    """A shipped deck and the user's cards of that colour."""
    return shipped_deck(deck) + own_cards(deck)


def all_cards() -> tuple[Card, ...]:
    return tuple(card for deck in Deck for card in deck_cards(deck))


def own_folder(deck: Deck) -> Path:
    return user_folder() / "decks" / deck.value


def own_cards(deck: Deck) -> tuple[Card, ...]:
    """A damaged file is left out, so that it cannot stop a game. `own_faults` names it."""
    return tuple(card for card in _cards_and_faults(deck) if isinstance(card, Card))


def own_faults(deck: Deck) -> list[CardError]:
    return [fault for fault in _cards_and_faults(deck) if isinstance(fault, CardError)]


def add_own_card(card: Card, deck: Deck) -> Card:
    """Save a card in one of the user's decks, under an id that is not in use."""
    taken = {own_id(file) for each in Deck for file in own_files(each)}
    stem = OWN_PREFIX + (_slug(card.name).removeprefix(OWN_PREFIX)[:40] or "card")
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    saved = replace(card, id=next(each for each in ids if each not in taken), deck=deck)
    write_whole(own_folder(deck) / f"{saved.id}.svg", svg_text(saved).encode())
    return saved


def is_own(card: Card) -> bool:
    return card.id.startswith(OWN_PREFIX)


def delete_own_card(card: Card) -> None:
    for file in own_files(card.deck) if card.deck else ():
        if own_id(file) == card.id:
            return delete(file)
    return None


def _slug(text: str) -> str:
    """Marks are kept: in many scripts they are the vowels."""
    kept = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text.casefold())
    return "-".join(kept.split())


def own_id(file: Path) -> str:
    return OWN_PREFIX + file.stem.casefold().replace(".", "-").removeprefix(OWN_PREFIX)


def own_files(deck: Deck) -> list[Path]:
    try:
        files = sorted(own_folder(deck).iterdir(), key=lambda file: file.name)
    except OSError:
        return []
    return [file for file in files if file.suffix.lower() in SVG_SUFFIXES and not file.name.startswith(".")]


def _read_own(file: Path, deck: Deck) -> Card:
    return replace(read_svg(file), id=own_id(file), deck=deck)


def _cards_and_faults(deck: Deck) -> list[Card | CardError]:
    cache, found = CardCache(deck), list[Card | CardError]()
    for file in own_files(deck):
        try:
            found.append(cache.read(file, own_id(file)))
        except CardError as fault:
            found.append(fault)
    cache.save()
    return found
