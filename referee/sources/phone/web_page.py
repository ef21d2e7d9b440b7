"""The phone's page as one document, which may load nothing and talk only to its own address."""

import base64
import hashlib
from html import escape
from importlib.resources import files
from string import Template

from referee.sources.phone.propping import SIZE, WAYS, Way


def _part(name: str) -> str:
    return (files("referee.sources.phone") / "page" / name).read_text("utf-8")


def _figure(way: Way) -> str:
    shapes = "".join(
        f'<polygon fill="rgb{colour}" points="{" ".join(f"{x},{y}" for x, y in corners)}"/>'
        for colour, corners in way.shapes
    )
    return f'<li><svg viewBox="0 0 {SIZE[0]} {SIZE[1]}">{shapes}</svg>{escape(way.words)}</li>'


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def page_and_policy() -> tuple[str, str]:
    style, script = _part("page.css"), "".join(map(_part, ("sender.js", "encoder.js", "page.js")))
    page = Template(_part("page.html")).substitute(
        style=style, script=script, ways="".join(map(_figure, WAYS))
    )
    return page, (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "worker-src blob:; connect-src 'self'; frame-ancestors 'none'"
    )
