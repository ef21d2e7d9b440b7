"""Whether a video file is shorter than it says. FFmpeg would play what there is and call that the end."""

from pathlib import Path
from typing import BinaryIO

from referee.sources.matroska import EBML, SEGMENT

_MAX_BOXES = 10_000
_NEEDED = (b"mdat", b"moov", b"moof")


def is_cut_short(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(128)
        if head.startswith(b"RIFF"):
            claimed = int.from_bytes(head[4:8], "little")
            return claimed != 0xFFFFFFFF and claimed + 8 > size
        if head[4:8] == b"ftyp":
            return _end_of_boxes(file, size) > size
    return head.startswith(EBML) and _end_of_segment(head) > size


def _end_of_boxes(file: BinaryIO, size: int) -> int:
    end = 0
    for _ in range(_MAX_BOXES):
        file.seek(end)
        header = file.read(16)
        length = int.from_bytes(header[8:] if header[:4] == b"\0\0\0\1" else header[:4])
        # Some phones append data of their own, which is no box.
        if length < 8 or not header[4:8].isalnum() or (end + length > size and header[4:8] not in _NEEDED):
            break
        end += length
        if end >= size:
            break
    return end


def _end_of_segment(head: bytes) -> int:
    """0 where the length is left open, as it is in a recording that was interrupted."""
    start = head.find(SEGMENT) + len(SEGMENT)
    if not len(SEGMENT) <= start < len(head):
        return 0
    width = 9 - head[start].bit_length()
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(head[start : start + width]) & unknown
    return 0 if length == unknown else start + width + length
