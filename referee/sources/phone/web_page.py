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


def page_and_policy() -> tuple[str, str]:
    """In the computer's language, as the advice that it passes on is."""
    style, script = _part("page.css"), "".join(map(_part, ("sender.js", "encoder.js", "page.js")))
    words = {name: message() for name, message in WORDS.items()}
    page = Template(_part("page.html")).substitute(
        {name: escape(text) for name, text in words.items()},
        language=current().replace("_", "-"),
        words=escape(json.dumps(words, ensure_ascii=False)),
        style=style,
        script=script,
        ways="".join(map(_figure, WAYS)),
    )
    return page, (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "worker-src blob:; connect-src 'self'; frame-ancestors 'none'"
    )
