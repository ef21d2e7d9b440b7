"""Typing a name on a touch screen, accents included."""

from functools import partial

from referee.ui import theme
from referee.ui.dialogs import TextEntry
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_FAMILIES = (
    *("aáàâäãåāăąæ", "cçćč", "dďđð", "eéèêëēėęě", "gğģ", "iíìîïīį\u0131", "kķ", "lłľļ", "nñńňņ"),
    *("oóòôöõøōőœ", "rř", "sßśšşș", "tťțþ", "uúùûüūůűų", "yýÿ", "zžźż"),
)
_KEY_ROWS = 5


def variants_of(letter: str) -> list[str]:
    """The other forms of a letter, in its own case."""
    family = next((family for family in _FAMILIES if letter and letter.lower() in family), "")
    forms = dict.fromkeys(form.upper() if letter.isupper() else form for form in family)
    return [form for form in forms if form != letter and len(form) == 1]


class NameEntry(TextEntry):
    """Beside the keys it offers the accented forms of the last letter, as a phone does."""

    def draw(self, ui: Widgets) -> None:
        super().draw(ui)
        boxes = [box for left in (1130, 70) for box in theme.rows(Box(left, 240, 80, 430), _KEY_ROWS)]
        for form, box in zip(variants_of(self.text[-1:]), boxes, strict=False):
            ui.button(form, box, partial(self._accent, form), fill=theme.PAPER, size=theme.LARGE)

    def _accent(self, form: str) -> None:
        self.text = self.text[:-1] + form
