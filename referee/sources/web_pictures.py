"""Cameras that serve JPEG over HTTP, as a stream or one picture at a time.

FFmpeg would squash such a stream when it changes size, and make up its timestamps.
"""

import math
import time
import urllib.request
from email.message import Message
from http.client import HTTPException, HTTPResponse, parse_headers
from urllib.parse import unquote, urlsplit

from referee.arrays import Image
from referee.errors import PictureError
from referee.language import tr
from referee.sources.pictures import LargeFrameError, decode_frame

MAX_FRAME_BYTES = 20_000_000
MAX_FRAME_SIDE = 8192
FAULTS = (OSError, HTTPException, ValueError)
_LONGEST_LINE = 65_536
_POLL_EVERY = 1 / 15


def _opener_for(url: str) -> tuple[urllib.request.OpenerDirector, str]:
    """With the address less its name and password. A camera is on the local network, so no proxy is used."""
    parts, passwords = urlsplit(url), urllib.request.HTTPPasswordMgrWithDefaultRealm()
    host = parts.netloc.rpartition("@")[2]
    if parts.username is not None:
        passwords.add_password(None, host, unquote(parts.username), unquote(parts.password or ""))
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPBasicAuthHandler(passwords),
        urllib.request.HTTPDigestAuthHandler(passwords),
    )
    return opener, parts._replace(netloc=host).geturl()


def _stamp(headers: Message) -> float | None:
    try:
        stamp = float(headers.get("X-Timestamp", "nan"))
    except ValueError:
        return None
    return stamp if math.isfinite(stamp) else None


class WebPictures:
    """Opening raises one of `FAULTS`. `is_understood` is False for anything that is better left to FFmpeg."""

    def __init__(self, url: str, timeout: float) -> None:
        (self._opener, self._url), self._timeout = _opener_for(url), timeout
        self._response = self._ask()
        kind = self._response.headers.get_content_type()
        self._boundary = (self._response.headers.get_boundary() or "").strip("-").encode()
        self._is_stream = kind.startswith("multipart/") and bool(self._boundary)
        self.is_understood = self._is_stream or kind == "image/jpeg"
        self._is_at_part = False

    def read(self) -> tuple[Image, float | None] | None:
        """A picture and its sender's time. None is a damaged picture; EOFError is the end.

        Raises LargeFrameError past a limit.
        """
        try:
            headers, content = self._next_part() if self._is_stream else self._next_answer()
            if len(content) > MAX_FRAME_BYTES:
                raise LargeFrameError(tr("The frame is over {most} MB.", most=MAX_FRAME_BYTES // 10**6))
            return decode_frame(content, MAX_FRAME_SIDE), _stamp(headers)
        except LargeFrameError:
            raise
        except PictureError:
            return None
        except FAULTS as error:
            raise EOFError from error

    def close(self) -> None:
        self._response.close()

    def _ask(self) -> HTTPResponse:
        self._asked_at = time.perf_counter()
        return self._opener.open(self._url, timeout=self._timeout)

    def _next_answer(self) -> tuple[Message, bytes]:
        if self._response.closed:
            time.sleep(max(0.0, self._asked_at + _POLL_EVERY - time.perf_counter()))
            self._response = self._ask()
        with self._response as response:
            return response.headers, response.read(MAX_FRAME_BYTES + 1)

    def _next_part(self) -> tuple[Message, bytes]:
        if not self._is_at_part:
            self._up_to_boundary()
        headers = parse_headers(self._response)
        length = headers.get("Content-Length", "").strip()
        self._is_at_part = not (length.isdigit() and 0 < int(length) <= MAX_FRAME_BYTES)
        return headers, self._up_to_boundary() if self._is_at_part else self._response.read(int(length))

    def _up_to_boundary(self) -> bytes:
        """Cameras disagree on its dashes, and on the line break before it."""
        content = bytearray()
        while line := self._response.readline(_LONGEST_LINE):
            content += line
            is_boundary = (
                line.rstrip(b"-\r\n").endswith(b"--" + self._boundary) or line.strip() == self._boundary
            )
            if is_boundary or len(content) > MAX_FRAME_BYTES:
                return bytes(content)
        raise EOFError
