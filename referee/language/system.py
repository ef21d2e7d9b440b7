"""What the operating system says about its user. Tags are as in fr, fr_CA or zh_Hans_CN."""

import locale
import os
import plistlib
import re
import sys
from pathlib import Path
from typing import NamedTuple


class SystemLocale(NamedTuple):
    """`languages` are best first. `region` is the tag that numbers and paper follow, if there is one."""

    languages: tuple[str, ...] = ()
    region: str = ""


def system_locale() -> SystemLocale:
    """The environment's, on any system, and else the desktop's."""
    spoken, region = _first_set("LC_ALL", "LC_MESSAGES", "LANG"), _first_set("LC_ALL", "LC_NUMERIC", "LANG")
    wanted = [*os.environ.get("LANGUAGE", "").split(":"), spoken]
    if not any(wanted):
        wanted, region = _desktop()
    return SystemLocale(tuple(filter(None, map(as_tag, wanted))), as_tag(region))


def as_tag(name: str) -> str:
    """Of fr_FR.UTF-8, de_DE@euro or zh-Hans. Empty for C and POSIX, which name no language."""
    found = re.match(r"[a-z]{2,3}([_-][a-z0-9]{2,4})*(?![a-z])", name.strip(), re.IGNORECASE)
    return found[0].replace("-", "_") if found else ""


def _first_set(*variables: str) -> str:
    return next(filter(None, map(os.environ.get, variables)), "")


def _desktop() -> tuple[list[str], str]:
    if sys.platform == "win32":
        from ctypes import windll

        codes = windll.kernel32.GetUserDefaultUILanguage(), windll.kernel32.GetUserDefaultLCID()
        spoken, region = (locale.windows_locale.get(code, "") for code in codes)
        return [spoken], region
    try:  # A program that the Finder starts has no LANG.
        mac = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
    except (OSError, RuntimeError, ValueError):
        return [], ""
    return mac.get("AppleLanguages", []), mac.get("AppleLocale", "")
