"""The settings file as its user wrote it: comments, order and spelling outlast a change."""

import configparser
import re
from collections.abc import Callable

from configupdater import ConfigUpdater, Option

from referee.language import tr
from referee.settings.values import comment_start, plain, spell

GENERAL = "general"


class Document:
    """Sections and keys are found by their `plain` spelling. Raises ValueError for what is no such file."""

    def __init__(self, text: str = "") -> None:
        # Stripped, because an indented line would count as more of the value above it.
        lines = [line.strip() for line in re.split("\r\n|\r|\n", text.rstrip())]
        first = next((line for line in lines if line and line[0] not in "#;"), "")
        self._lines_added = 0 if re.match(r"\[.+\]", first) else 1
        self._read("\n".join([f"[{GENERAL}]"] * self._lines_added + lines).rstrip("\n") + "\n")

    def __str__(self) -> str:
        return str(self._file)

    @property
    def sections(self) -> list[str]:
        return [_section_name(section.name) for section in self._file.iter_sections()]

    def values(self, section: str) -> dict[str, list[str]]:
        """A key may be given more than once."""
        found: dict[str, list[str]] = {}
        for option in self._options(section):
            found.setdefault(plain(option.raw_key), []).append(option.value or "")
        return found

    def lines(self) -> list[tuple[int, str]]:
        """Each with its number in the file."""
        return list(enumerate(re.findall(".*\n", str(self)), 1 - self._lines_added))

    def stray_lines(self) -> list[int]:
        """The numbers of those that are neither a heading, a setting nor a comment."""
        strays = set()
        for section in self._file.iter_sections():
            strays |= {str(option) for option in section.iter_options() if option.value is None}
            if section.raw_comment.strip()[:1] not in ("", "#", ";"):
                strays.add(section.lines[0])
        return [number for number, line in self.lines() if line in strays]

    def set(self, section: str, key: str, value: object) -> None:
        options = self._options(section, key)
        for option in options:
            old = option.value or ""
            comment = old[comment_start(old, is_word=type(value) not in (str, tuple)) :]
            option.value = f"{spell(value)} {comment.strip()}".strip()
        if not options:
            if plain(section) not in self.sections:
                self._read(f"{self}\n[{plain(section)}]\n")
            place = next(
                each for each in self._file.iter_sections() if _section_name(each.name) == plain(section)
            )
            if last := list(place.iter_options())[-1:]:  # Comments below it are about the next section.
                place.insert_at(last[0].container_idx + 1).option(key, spell(value))
            else:
                place.insert_at(0).option(key, spell(value))

    def remove(self, section: str, key: str) -> None:
        for option in self._options(section, key):
            option.detach()

    def change_remarks(self, change: Callable[[str], str]) -> None:
        """Of all the text that is no setting: comments, and stray lines."""
        strays, lines = self.stray_lines(), []
        for number, line in self.lines():
            start = 0
            if number not in strays and line[0] not in "#;" and (key := re.match(r"\[.*?\]|.*?[=:] *", line)):
                start = key.end() + comment_start(line[key.end() :], is_word=line[0] == "[")
            lines.append(line[:start] + change(line[start:]))
        self._read("".join(lines))

    def _read(self, text: str) -> None:
        self._file = ConfigUpdater(strict=False, allow_no_value=True)
        try:
            self._file.read_string(text)
        except configparser.ParsingError as error:
            raise ValueError(
                tr("line {number} is not 'name = value'", number=error.errors[0][0] - self._lines_added)
            ) from None

    def _options(self, section: str, key: str | None = None) -> list[Option]:
        return [
            option
            for each in self._file.iter_sections()
            if _section_name(each.name) == plain(section)
            for option in each.iter_options()
            if option.value is not None and key in (None, plain(option.raw_key))
        ]


def _section_name(written: str) -> str:
    return plain(written) or GENERAL
