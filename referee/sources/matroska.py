"""JPEG frames in a Matroska file, each at its own time.

OpenCV's writer knows only a fixed frame rate, and its files are lost if the program dies.
This one is playable up to its last whole frame at every moment.

The small copies of frames that a busy computer skipped lie in Void elements, which other programs pass over.
"""

import os
import struct
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import cv2

from referee.arrays import Image
from referee.errors import PictureError
from referee.sources.frame import SMALL_SIDE, Frame
from referee.sources.pictures import decode_frame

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
    "DefaultDuration": "23E383",
    "CodecID": "86",
    "Video": "E0",
    "PixelWidth": "B0",
    "PixelHeight": "BA",
    "Cluster": "1F43B675",
    "Timestamp": "E7",
    "SimpleBlock": "A3",
}
_KEY_FRAME_OF_TRACK_1 = bytes.fromhex("81000080")
_QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 90)
_SMALL_QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 97, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, 0x111111)  # in full colour
_USUAL_NANOSECONDS = 1_000_000_000 // 30
_MISSED = b"tangram-referee missed frame 1\0"
_MOST_MISSED_BYTES = 2_000_000
_ID_LENGTHS = {first: 9 - first.bit_length() for first in range(0x10, 0x100)}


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
    track = _elements(TrackNumber=1, TrackUID=1, TrackType=1, DefaultDuration=_USUAL_NANOSECONDS)
    track += _elements(CodecID=b"V_MJPEG", Video=video)
    body = _elements(Info=info, Tracks=_elements(TrackEntry=track))
    return EBML + _length(kind) + kind + SEGMENT + _OPEN_LENGTH + body


def small_jpeg(image: Image) -> bytes:
    """A missed frame, as it is stored."""
    return cv2.imencode(".jpg", image, _SMALL_QUALITY)[1].tobytes()


class MatroskaWriter:
    def __init__(self, path: Path, width: int, height: int) -> None:
        self._size = width, height
        self._latest = -1
        self._file = path.open("wb")
        self._file.write(_header(width, height, None))

    def write(self, image: Image, seconds: float, missed: Sequence[Frame] = ()) -> None:
        """The times of `missed` are on the same clock as `seconds`."""
        jpeg = cv2.imencode(".jpg", image, _QUALITY)[1].tobytes()
        self.write_jpeg(jpeg, seconds, [(frame.time, small_jpeg(frame.image)) for frame in missed])

    def write_jpeg(self, jpeg: bytes, seconds: float, missed: Sequence[tuple[float, bytes]]) -> None:
        self._latest = max(round(seconds * 1000), self._latest + 1)
        cluster = _elements(Timestamp=self._latest)
        for time, small in missed:
            cluster += _elements(Void=_MISSED + round(time * 1000).to_bytes(8) + small)
        self._file.write(_elements(Cluster=cluster + _elements(SimpleBlock=_KEY_FRAME_OF_TRACK_1 + jpeg)))
        self._file.flush()

    def close(self) -> None:
        with self._file:
            self._file.seek(0)
            self._file.write(_header(*self._size, self._latest + 1))


def _voids(file: BinaryIO) -> Iterator[bytes]:
    """It stops at the first length that is not written our way, and so at once in another program's file."""
    while (first := file.read(1)) and first[0] in _ID_LENGTHS:
        name, length = (first + file.read(_ID_LENGTHS[first[0]] - 1)).hex().upper(), file.read(8)
        if length[:1] != b"\1":
            return
        size = int.from_bytes(length[1:])
        if name == _IDS["Void"] and size <= _MOST_MISSED_BYTES:
            yield file.read(size)
        elif name not in (SEGMENT.hex().upper(), _IDS["Cluster"]):
            file.seek(size, os.SEEK_CUR)


def missed_frames(path: Path) -> Generator[Frame, None, None]:
    """In order of time. Any other video has none."""
    with suppress(OSError, PictureError), path.open("rb") as file:
        for void in _voids(file):
            if void.startswith(_MISSED):
                stamped = void.removeprefix(_MISSED)
                yield Frame(decode_frame(stamped[8:], 4 * SMALL_SIDE), int.from_bytes(stamped[:8]) / 1000)
