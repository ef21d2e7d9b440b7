"""A video file, timed by its own timestamps."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np

from referee.errors import PictureError
from referee.language import tr
from referee.sources.capture import Capture, has_ffmpeg, known, next_image, open_capture
from referee.sources.containers import is_cut_short
from referee.sources.frame import Frame
from referee.sources.matroska import missed_frames
from referee.sources.pictures import file_size
from referee.sources.source import Source

MAX_VIDEO_SIDE = 8192
_USUAL_RATE = 30.0
_FRAMES_AHEAD, _BYTES_AHEAD = 8, 25_000_000
_DAMAGED_FRAMES_SKIPPED = 30
_TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will "play" a text file.


def _open(path: Path) -> Capture:
    file_size(path)
    if is_cut_short(path):
        raise PictureError(tr("{path} is cut short: its end is missing. Copy or save it again.", path=path))
    # An absolute path cannot be taken for one of FFmpeg's protocols.
    backend = cv2.CAP_FFMPEG if has_ffmpeg() else cv2.CAP_ANY
    capture = open_capture(str(path.absolute()), backend)
    if max(capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)) > MAX_VIDEO_SIDE:
        capture.release()
        raise PictureError(
            tr("{path} is over {most} pixels a side. Save a smaller copy.", path=path, most=MAX_VIDEO_SIDE)
        )
    # Off by default in some releases, which lays phone video sideways.
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


class VideoFile(Source):
    """Decodes a few frames ahead on another thread, while the caller looks at the last."""

    def __init__(self, path: Path) -> None:
        self._capture = _open(path)
        rate, count = (known(self._capture, key) for key in (cv2.CAP_PROP_FPS, cv2.CAP_PROP_FRAME_COUNT))
        super().__init__(path.name, count / rate if count and rate else None)
        self._step = 1 / (rate or _USUAL_RATE)
        self._stamp: float | None = None
        self._time = 0.0
        self._missed = missed_frames(path)
        self._next_missed = next(self._missed, None)
        self._decoder = ThreadPoolExecutor(1, "video")
        is_text = self._capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_AS_VIDEO
        self._ahead = deque([self._decoder.submit(self._decode)])
        if is_text or self._ahead[0].result() is None:
            self.close()
            raise PictureError(
                tr("{path} is not a video, or is damaged. Use an MP4, MOV, MKV, AVI or WebM file.", path=path)
            )

    def _decode(self) -> Frame | None:
        attempts = (next_image(self._capture) for _ in range(_DAMAGED_FRAMES_SKIPPED))
        image = next((image for image in attempts if image is not None), None)
        if image is None:
            return None
        stamp = (known(self._capture, cv2.CAP_PROP_POS_MSEC) or 0.0) / 1000
        if self._stamp is None:
            self._stamp = stamp
        elif stamp > self._stamp:
            self._time, self._stamp = self._time + stamp - self._stamp, stamp
        else:  # The stamp is missing, or starts again where two clips were joined.
            self._time, self._stamp = self._time + self._step, stamp or self._stamp + self._step
        missed = []
        while self._next_missed and self._next_missed.time < self._time:
            missed.append(self._next_missed)
            self._next_missed = next(self._missed, None)
        return Frame(image, round(self._time, 6), tuple(missed))

    def _next(self) -> Frame | None:
        frame = self._ahead[0].result()
        if frame:
            self._ahead.popleft()
            while len(self._ahead) < np.clip(_BYTES_AHEAD // frame.image.nbytes, 1, _FRAMES_AHEAD):
                self._ahead.append(self._decoder.submit(self._decode))
        return frame

    def _release(self) -> None:
        self._decoder.shutdown(cancel_futures=True)
        self._capture.release()
        self._missed.close()
