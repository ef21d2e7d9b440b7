"""A scripted phone, which speaks to the server as the page does."""

import json
import ssl
import time
from contextlib import closing
from http.client import HTTPSConnection
from urllib.parse import urlencode, urlsplit

import cv2

from referee.paths import user_folder
from referee.sources.phone.certificate import FILE_NAME
from tests.sources.fake_camera import picture, wait_until


def as_jpeg(image):
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()


def trust():
    return ssl.create_default_context(cafile=user_folder() / FILE_NAME)


class Handset:
    def __init__(self, address, token="firstphone"):
        self.address, self.token, self.run = urlsplit(address), token, "firstrun"

    def ask(self, method, path, body=None, headers=None):
        with closing(HTTPSConnection(self.address.netloc, context=trust(), timeout=60)) as link:
            link.request(method, path, body, headers or {})
            self.response = link.getresponse()
            self.text = self.response.read().decode()
            return self.response.status

    def post(self, wish, body=None, headers=None, **query):
        query = urlencode({"phone": self.token, "run": self.run, **query})
        return self.ask("POST", f"{self.address.path}/{wish}?{query}", body, headers)

    def send(self, jpeg=None, headers=None, **times):
        now = 1000 * time.perf_counter()
        body = as_jpeg(picture()) if jpeg is None else jpeg
        return self.post("frame", body, headers, **{"captured": now, "sent": now, **times})

    def film_for(self, source, jpeg=None):
        """Send until the source gives a frame."""
        return wait_until(lambda: self.send(jpeg) == 200 and source.read())

    def leave(self):
        self.post("leave")
        self.run += "x"

    @property
    def answer(self):
        return json.loads(self.text)
