"""JPEG frames in a Matroska file, each at its own time.

OpenCV's writer knows only a fixed frame rate, and its files are lost if the program dies.
This one is playable up to its last whole frame at every moment.
"""

import struct
from pathlib import Path

import cv2

from referee.arrays import Image

EBML = bytes.fromhex("1A45DFA3")
SEGMENT = bytes.fromhex("18538067")
_OPEN_LENGTH = bytes.fromhex("01FFFFFFFFFFFFFF")
_IDS = {
    "DocType": "4282",
    "DocTypeVersion": "4287",
    "DocTypeReadVersion": "4285",
    "Info": "1549A966",
    "TimestampScale": "2AD7B1",
    "MuxingApp": "4D80",
    "WritingApp": "5741",
    "Duration": "4489",
    "Void": "EC",
    "Tracks": "1654AE6B",
    "TrackEntry": "AE",
    "TrackNumber": "D7",
    "TrackUID": "73C5",
    "TrackType": "83",
    "CodecID": "86",
    "Video": "E0",
    "PixelWidth": "B0",
    "PixelHeight": "BA",
    "Cluster": "1F43B675",
    "Timestamp": "E7",
    "SimpleBlock": "A3",
}
_KEY_FRAME_OF_TRACK_1 = bytes.fromhex("81000080")
_QUALITY = 90


def _length(content: bytes) -> bytes:
    return (1 << 56 | len(content)).to_bytes(8)


def _elements(**values: int | bytes) -> bytes:
    contents = {name: v.to_bytes(8) if isinstance(v, int) else v for name, v in values.items()}
    return b"".join(
        bytes.fromhex(_IDS[name]) + _length(content) + content for name, content in contents.items()
    )


def _header(width: int, height: int, milliseconds: int | None) -> bytes:
    """The same length with or without the duration, so that it can be written over at the end."""
    kind = _elements(DocType=b"matroska", DocTypeVersion=2, DocTypeReadVersion=2)
    info = _elements(TimestampScale=1_000_000, MuxingApp=b"tangram-referee", WritingApp=b"tangram-referee")
    info += _elements(Duration=struct.pack(">d", milliseconds)) if milliseconds else _elements(Void=bytes(9))
    video = _elements(PixelWidth=width, PixelHeight=height)
    track = _elements(TrackNumber=1, TrackUID=1, TrackType=1, CodecID=b"V_MJPEG", Video=video)
    body = _elements(Info=info, Tracks=_elements(TrackEntry=track))
    return EBML + _length(kind) + kind + SEGMENT + _OPEN_LENGTH + body


class MatroskaWriter:
    def __init__(self, path: Path, width: int, height: int) -> None:
        self._size = width, height
        self._latest = -1
        self._file = path.open("wb")
        self._file.write(_header(width, height, None))

    def write(self, image: Image, seconds: float) -> None:
        self._latest = max(round(seconds * 1000), self._latest + 1)
        jpeg = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, _QUALITY))[1].tobytes()
        cluster = _elements(Timestamp=self._latest, SimpleBlock=_KEY_FRAME_OF_TRACK_1 + jpeg)
        self._file.write(_elements(Cluster=cluster))
        self._file.flush()

    def close(self) -> None:
        with self._file:
            self._file.seek(0)
            self._file.write(_header(*self._size, self._latest + 1))
