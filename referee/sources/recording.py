"""Saving what the referee saw, so that a call can be replayed."""

import errno
import queue
import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import cv2

from referee.arrays import Image
from referee.errors import StorageError, cause_of
from referee.language import tr
from referee.sources.capture import open_capture
from referee.sources.frame import MOST_MISSED, Frame
from referee.sources.matroska import MatroskaWriter
from referee.sources.pictures import fitted

_CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".avi": "MJPG"}


class FixedRateWriter:
    """Keeps time in a format with one frame rate, by repeating or leaving out frames."""

    def __init__(self, path: Path, width: int, height: int, rate: float = 30) -> None:
        self._path, self._rate = path, rate
        codec = cv2.VideoWriter.fourcc(*_CODECS[path.suffix.lower()])
        self._writer = cv2.VideoWriter(str(path.absolute()), codec, rate, (width, height))
        if not self._writer.isOpened():
            raise OSError(
                errno.EINVAL,
                tr("this OpenCV cannot write {suffix} files, though .mkv will work", suffix=path.suffix),
            )
        self._count = 0
        self._previous: Image | None = None

    def write(self, image: Image, seconds: float, missed: Sequence[Frame] = ()) -> None:
        """These formats have no place for `missed`."""
        due = round(seconds * self._rate)
        while self._count <= due:
            self._writer.write(image if self._count == due or self._previous is None else self._previous)
            self._count += 1
        self._previous = image

    def close(self) -> None:
        self._writer.release()
        # OpenCV's writer reports no failure, so read the file back.
        written = open_capture(str(self._path.absolute()), cv2.CAP_ANY)
        count = written.get(cv2.CAP_PROP_FRAME_COUNT)
        written.release()
        if count < self._count:
            raise OSError(tr("not every frame reached the disk"))


class Recorder:
    """Writes on a thread of its own. A full disk ends the recording, not the game; `close` reports it."""

    def __init__(self, path: Path, may_skip: bool = False) -> None:
        if path.suffix.lower() not in (".mkv", *_CODECS):
            raise StorageError(
                tr("Cannot record to {path}. End its name with .mkv, .mp4, .mov or .avi.", path=path)
            )
        self._path, self._may_skip = path, may_skip
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                raise StorageError(
                    tr("{path} is already there. Record to a new name, or delete it first.", path=path)
                )
            path.touch(exist_ok=False)
        except OSError as error:
            raise self._refusal(error) from error
        self._waiting: queue.Queue[Frame | None] = queue.Queue(maxsize=4)
        self._fault: OSError | None = None
        self._skipped: tuple[Frame, ...] = ()
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def add(self, frame: Frame) -> None:
        missed = (*self._skipped, *frame.missed)[-MOST_MISSED:]
        try:
            self._waiting.put(Frame(frame.image, frame.time, missed), block=not self._may_skip)
            self._skipped = ()
        except queue.Full:
            self._skipped = (*missed, frame.small())

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()
        if self._fault:
            raise self._refusal(self._fault) from self._fault

    def _refusal(self, error: OSError) -> StorageError:
        return StorageError(
            tr(
                "Cannot record to {path}: {cause}. Free some space or choose another folder.",
                path=self._path,
                cause=cause_of(error),
            )
        )

    def _run(self) -> None:
        frames = iter(self._waiting.get, None)
        try:
            first = next(frames, None)
            if first is None:
                self._path.unlink()
                return
            height, width = first.image.shape[:2]
            small = first.small().image.shape[1::-1]
            kind = FixedRateWriter if self._path.suffix.lower() in _CODECS else MatroskaWriter
            with closing(kind(self._path, width, height)) as writer:
                writer.write(first.image, 0.0)
                for frame in frames:
                    missed = [Frame(fitted(m.image, *small), m.time - first.time) for m in frame.missed]
                    writer.write(fitted(frame.image, width, height), frame.time - first.time, missed)
        except OSError as error:
            self._fault = error
        finally:
            for _ in frames:  # Whoever adds frames must never wait on a writer that has given up.
                pass
