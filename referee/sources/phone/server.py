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
from contextlib import suppress
from typing import Protocol

from aiohttp import web

from referee.arrays import Image
from referee.errors import PictureError
from referee.language import later, tr
from referee.sources.phone.web_page import camera_page, refusal_page
from referee.sources.pictures import decode_frame

VERSION = 1
MAX_FRAME_BYTES = 2_000_000
MAX_SIDE = 2048
MAX_CONNECTIONS = 16
PATIENCE = 10.0  # seconds for a request to begin, and for a frame to arrive
_TLS_BEGINS = b"\x16"
_TOKEN = re.compile("[a-z0-9]{8,64}")
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_WRONG_CODE = later("This code is old or mistyped. Scan the code on the computer's screen again.")
# Its reports of broken requests would quote the address, and so the secret.
_UNHEARD = logging.Logger("phone server", logging.CRITICAL + 1)


class Camera(Protocol):
    """A `run` is a phone's token and another, which lasts from its camera's start to its stop."""

    def now(self) -> float: ...
    def take(
        self, run: tuple[str, str], image: Image, side: int, captured: float, sent: float, arrived: float
    ) -> None: ...
    def let_go(self, run: tuple[str, str]) -> None: ...
    def disconnect(self) -> None: ...
    def viewfinder(self) -> dict[str, object]: ...


class Receiver(Protocol):
    """A `phone` is the token that a browser keeps."""

    camera: Camera | None

    @property
    def secret(self) -> str: ...
    def admit(self, phone: str) -> bool: ...


async def _first_byte(connection: socket.socket) -> bytes:
    """It is left there to be read."""
    loop, has_come = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, has_come.set)
    try:
        await asyncio.wait_for(has_come.wait(), PATIENCE)
    finally:
        loop.remove_reader(connection)
    return connection.recv(1, socket.MSG_PEEK)


def _page(page: str, policy: str, status: int = 200) -> web.Response:
    headers = {**_HEADERS, "Content-Security-Policy": policy}
    return web.Response(status=status, text=page, content_type="text/html", headers=headers)


def _to_https(request: web.BaseRequest) -> web.Response:
    """For an address that was typed without it. Every path gets the same answer, right or wrong."""
    host, port = request.get_extra_info("sockname", ("", 0))
    response = _refusal(303, "")
    response.headers["Location"] = f"https://{host}:{port}/{request.rel_url.raw_path.lstrip('/')}"
    return response


def _orders(camera: Camera | None) -> web.Response:
    orders = camera.viewfinder() if camera else {"rest": True}
    return web.json_response({"version": VERSION, **orders}, headers=_HEADERS)


def _refusal_to_read(status: int, words: str) -> web.Response:
    response = _page(*refusal_page(words), status)
    response.force_close()
    return response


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
        with listener, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve(listener, tls))

    async def _serve(self, listener: socket.socket, tls: ssl.SSLContext) -> None:
        server = web.Server(
            self._answer, logger=_UNHEARD, access_log=None, keepalive_timeout=PATIENCE, auto_decompress=False
        )
        accepting = asyncio.create_task(self._accept(listener, tls, server))
        await asyncio.wrap_future(self._closing)
        accepting.cancel()
        await asyncio.wait([accepting])
        for connection in server.connections:
            if connection.transport:
                connection.transport.abort()  # A polite goodbye would wait for a phone that is asleep.
        await server.shutdown(0.1)

    async def _accept(self, listener: socket.socket, tls: ssl.SSLContext, server: web.Server) -> None:
        """By hand, since one port must take both HTTPS and the plain HTTP of a typed address."""
        loop, greetings = asyncio.get_running_loop(), set[asyncio.Task[None]]()

        async def greet(connection: socket.socket) -> None:
            with suppress(OSError):
                try:
                    is_tls = await _first_byte(connection) == _TLS_BEGINS
                except BaseException:
                    connection.close()
                    raise
                await loop.connect_accepted_socket(
                    server,
                    connection,
                    ssl=tls if is_tls else None,
                    ssl_handshake_timeout=PATIENCE if is_tls else None,
                )

        listener.setblocking(False)
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
            except OSError:  # It hung up first, or the network has gone.
                await asyncio.sleep(0.05)
                continue
            await asyncio.sleep(0)  # In a rush of connections, those that have ended are cleared first.
            if len(greetings) + len(server.connections) >= MAX_CONNECTIONS:
                connection.close()
            else:
                greetings.add(greeting := asyncio.create_task(greet(connection)))
                greeting.add_done_callback(greetings.discard)

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        if not request.secure:
            return _to_https(request)
        secret, _, wish = request.path.strip("/").partition("/")
        if not secrets.compare_digest(
            secret.lower().encode(errors="replace"), self._receiver.secret.encode()
        ):
            return _refusal_to_read(403, _WRONG_CODE())
        if (request.method, wish) == ("GET", ""):
            return _page(*camera_page())
        if request.method != "POST" or wish not in ("frame", "wait", "leave"):
            return _refusal_to_read(404, tr("There is nothing here but the camera page."))
        phone, run = request.query.get("phone", ""), request.query.get("run", "")
        if not (_TOKEN.fullmatch(phone) and _TOKEN.fullmatch(run)):
            return _refusal(400, "Reload the page.")
        camera = self._receiver.camera
        if wish == "leave":
            if camera:
                camera.let_go((phone, run))
            return web.Response(status=204, headers=_HEADERS)
        if not self._receiver.admit(phone):
            return _refusal(409, "Another phone is the camera.")
        if wish == "wait" or camera is None:
            return _orders(camera)
        return await self._take_frame(request, camera, phone, run)

    async def _take_frame(
        self, request: web.BaseRequest, camera: Camera, phone: str, run: str
    ) -> web.Response:
        arrived = camera.now()
        if not self._is_within_rate():
            return _refusal(429, f"Send at most {self._max_rate} frames a second.")
        if request.content_length is None or request.content_length > MAX_FRAME_BYTES:
            return _refusal(413, f"A frame must state its length, of at most {MAX_FRAME_BYTES} bytes.")
        try:
            captured, sent = (float(request.query[name]) / 1000 for name in ("captured", "sent"))
            side = int(request.query.get("side", 0))
            if not (0 <= captured <= sent < math.inf and 0 <= side <= MAX_SIDE):
                raise ValueError(captured)
            content = await asyncio.wait_for(request.content.read(), PATIENCE)
            image = decode_frame(content, MAX_SIDE)
        except (KeyError, ValueError):
            return _refusal(400, "A frame needs its times of capture and sending, and a size that is real.")
        except (OSError, EOFError):
            return _refusal(408, "The frame did not arrive whole.")
        except PictureError as error:
            return _refusal(422, str(error))
        if not request.path.lower().startswith(f"/{self._receiver.secret}/"):  # It was forgotten meanwhile.
            return _refusal(403, _WRONG_CODE())
        if not self._receiver.admit(phone):
            return _refusal(409, "Another phone is the camera.")
        camera.take((phone, run), image, side, captured, sent, arrived)
        return _orders(camera)

    def _is_within_rate(self) -> bool:
        before, self._counted_at = self._counted_at, time.perf_counter()
        self._allowance = min(self._max_rate, self._allowance + self._max_rate * (self._counted_at - before))
        is_within = self._allowance >= 1
        self._allowance -= is_within
        return is_within
