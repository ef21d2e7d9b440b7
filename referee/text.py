"""Bytes to text, for every file that people save themselves."""

import locale

import chardet

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# One for each script: a few names are too little to tell two Latin code pages apart.
_CODE_PAGES = ("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949")


def decode_text(content: bytes, declared: str | None = None) -> str:
    """Unicode, or else the encoding that the file declares, or else a code page of Windows.

    Raises ValueError if it is not text, and LookupError if the declared encoding is unknown.
    """
    others = (declared, "cp1252") if declared else (*_CODE_PAGES, locale.getencoding())
    try:
        found = chardet.detect(
            content, max_bytes=len(content) + 1, include_encodings=(*_UNICODE, *others), compat_names=False
        )
    except ValueError as error:
        raise LookupError(declared) from error
    text = content.decode(found["encoding"] or "utf-8", "replace").rstrip("\0\x1a")
    if "\0" in text:
        raise ValueError("it is not text")
    return text
