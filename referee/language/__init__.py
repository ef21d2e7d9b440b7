"""The user's language: messages, and how numbers, dates and lists are written. See docs/languages.md."""

from referee.language.choice import ENGLISH, PSEUDO, current, languages, speaking, use
from referee.language.formats import (
    clock,
    csv_marks,
    date_text,
    listed,
    number,
    paper,
    percent,
    seconds,
    time_text,
)
from referee.language.letters import keyboard_rows, sort_key
from referee.language.messages import Message, Text, later, looked_up, sentences, tr, tr_n
from referee.language.pseudo import untranslated
from referee.language.stand_ins import shown_name

__all__ = [
    "ENGLISH",
    "PSEUDO",
    "Message",
    "Text",
    "clock",
    "csv_marks",
    "current",
    "date_text",
    "keyboard_rows",
    "languages",
    "later",
    "listed",
    "looked_up",
    "number",
    "paper",
    "percent",
    "seconds",
    "sentences",
    "shown_name",
    "sort_key",
    "speaking",
    "time_text",
    "tr",
    "tr_n",
    "untranslated",
    "use",
]
