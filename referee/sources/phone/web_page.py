"""The phone's page as one document, which may load nothing and talk only to its own address."""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files
from string import Template

from referee.language import current
from referee.sources.phone.page_words import WORDS
from referee.sources.phone.propping import SIZE, WAYS, Way


def _part(name: str) -> str:
    return (files("referee.sources.phone") / "page" / name).read_text("utf-8")


def _figure(way: Way) -> str:
    shapes = "".join(
        f'<polygon fill="rgb{colour}" points="{" ".join(f"{x},{y}" for x, y in corners)}"/>'
        for colour, corners in way.shapes
    )
    return f'<li><svg viewBox="0 0 {SIZE[0]} {SIZE[1]}">{shapes}</svg>{escape(way.words())}</li>'


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _filled(name: str, texts: dict[str, str], script: str = "", **markup: str) -> tuple[str, str]:
    """A page and its policy. It is in the computer's language, as the advice that it passes on is."""
    style = _part("page.css")
    page = Template(_part(name)).substitute(
        {field: escape(text) for field, text in texts.items()},
        language=current().replace("_", "-"),
        style=style,
        script=script,
        **markup,
    )
    return page, (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "worker-src blob:; connect-src 'self'; frame-ancestors 'none'"
    )


def camera_page() -> tuple[str, str]:
    words = {name: message() for name, message in WORDS.items()}
    return _filled(
        "page.html",
        {**words, "words": json.dumps(words, ensure_ascii=False)},
        "".join(map(_part, ("sender.js", "encoder.js", "page.js"))),
        ways="".join(map(_figure, WAYS)),
    )


def refusal_page(message: str) -> tuple[str, str]:
    return _filled("refusal.html", {"title": WORDS["title"](), "message": message})
