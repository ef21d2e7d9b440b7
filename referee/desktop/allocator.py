"""glibc's allocator, set for a program that passes large frames between threads."""

import ctypes
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_LARGEST_FRAME = 32_000_000  # bytes; 4K has 25 million


def tune_allocator() -> None:
    """A heap for each thread leaves 90 MB of gaps in a game, and fresh pages for each frame are slow."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, _LARGEST_FRAME)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_FRAME)
