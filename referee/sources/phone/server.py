"""The HTTPS server. It gives out one page and takes in frames, and both only with the secret."""

import asyncio
import logging
import math
import re
import secrets
import socket
import ssl
import threading
import time
from concurrent.futures import Future
from typing import Protocol

from aiohttp import web

from referee.arrays import Image
from referee.errors import PictureError
from referee.language import later, tr
from referee.sources.phone.web_page import page_and_policy
from referee.sources.pictures import decode_frame

VERSION = 1
MAX_FRAME_BYTES = 2_000_000
MAX_SIDE = 2048
MAX_CONNECTIONS = 16
PATIENCE = 10.0  # seconds for a request to begin, and for a frame to arrive
_TOKEN = re.compile("[a-z0-9]{8,64}")
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_WRONG_CODE = later("This code is old or mistyped. Scan the code on the computer's screen again.")
# Its reports of broken requests would quote the address, and so the secret.
_UNHEARD = logging.Logger("phone server", logging.CRITICAL + 1)


class Receiver(Protocol):
    """A `phone` is the token that a browser keeps. A `run` lasts from its camera's start to its stop."""

    @property
    def secret(self) -> str: ...
    def now(self) -> float: ...
    def admits(self, phone: str) -> bool: ...
    def take(
        self, phone: str, run: str, image: Image, captured: float, sent: float, arrived: float
    ) -> None: ...
    def let_go(self, phone: str, run: str) -> None: ...
    def viewfinder(self) -> dict[str, object]: ...


class _FewConnections(web.Server):
    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if len(self.connections) > MAX_CONNECTIONS:
            transport.abort()


def _refusal(status: int, words: str) -> web.Response:
    response = web.Response(status=status, text=words, headers=_HEADERS)
    response.force_close()
    return response


class PhoneServer:
    """It serves on a thread of its own from now until `close`, and owns the socket."""

    def __init__(
        self, listener: socket.socket, tls: ssl.SSLContext, receiver: Receiver, max_rate: int
    ) -> None:
        self._receiver, self._max_rate = receiver, max_rate
        self._allowance, self._counted_at = float(max_rate), time.perf_counter()
        self._closing = Future[None]()
        self._thread = threading.Thread(
            target=self._run, args=(listener, tls), name="phone server", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        if not self._closing.done():
            self._closing.set_result(None)
        self._thread.join()

    def _run(self, listener: socket.socket, tls: ssl.SSLContext) -> None:
        # Windows' usual loop stops listening for good if a phone hangs up while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve(listener, tls))

    async def _serve(self, listener: socket.socket, tls: ssl.SSLContext) -> None:
        server = _FewConnections(
            self._answer, logger=_UNHEARD, access_log=None, keepalive_timeout=PATIENCE, auto_decompress=False
        )
        loop = asyncio.get_running_loop()
        accepting = await loop.create_server(server, sock=listener, ssl=tls, ssl_handshake_timeout=PATIENCE)
        await asyncio.wrap_future(self._closing)
        accepting.close()
        for connection in server.connections:
            if connection.transport:
                connection.transport.abort()  # A polite goodbye would wait for a phone that is asleep.
        await server.shutdown(0.1)

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        secret, _, wish = request.path.strip("/").partition("/")
        if not secrets.compare_digest(
            secret.lower().encode(errors="replace"), self._receiver.secret.encode()
        ):
            return _refusal(403, _WRONG_CODE())
        if (request.method, wish) == ("GET", ""):
            page, policy = page_and_policy()
            headers = {**_HEADERS, "Content-Security-Policy": policy}
            return web.Response(text=page, content_type="text/html", headers=headers)
        if request.method != "POST" or wish not in ("frame", "leave"):
            return _refusal(404, tr("There is nothing here but the camera page."))
        phone, run = request.query.get("phone", ""), request.query.get("run", "")
        if not (_TOKEN.fullmatch(phone) and _TOKEN.fullmatch(run)):
            return _refusal(400, "Reload the page.")
        if wish == "leave":
            self._receiver.let_go(phone, run)
            return web.Response(status=204, headers=_HEADERS)
        if not self._receiver.admits(phone):
            return _refusal(409, "Another phone is the camera.")
        return await self._take_frame(request, phone, run)

    async def _take_frame(self, request: web.BaseRequest, phone: str, run: str) -> web.Response:
        arrived = self._receiver.now()
        if not self._is_within_rate():
            return _refusal(429, f"Send at most {self._max_rate} frames a second.")
        if request.content_length is None or request.content_length > MAX_FRAME_BYTES:
            return _refusal(413, f"A frame must state its length, of at most {MAX_FRAME_BYTES} bytes.")
        try:
            captured, sent = (float(request.query[name]) / 1000 for name in ("captured", "sent"))
            if not 0 <= captured <= sent < math.inf:
                raise ValueError(captured)
            content = await asyncio.wait_for(request.content.read(), PATIENCE)
            image = decode_frame(content, MAX_SIDE)
        except (KeyError, ValueError):
            return _refusal(400, "A frame needs the times at which it was captured and sent.")
        except (OSError, EOFError):
            return _refusal(408, "The frame did not arrive whole.")
        except PictureError as error:
            return _refusal(422, str(error))
        if not request.path.lower().startswith(f"/{self._receiver.secret}/"):  # It was forgotten meanwhile.
            return _refusal(403, _WRONG_CODE())
        self._receiver.take(phone, run, image, captured, sent, arrived)
        return web.json_response({"version": VERSION, **self._receiver.viewfinder()}, headers=_HEADERS)

    def _is_within_rate(self) -> bool:
        before, self._counted_at = self._counted_at, time.perf_counter()
        self._allowance = min(self._max_rate, self._allowance + self._max_rate * (self._counted_at - before))
        is_within = self._allowance >= 1
        self._allowance -= is_within
        return is_within
