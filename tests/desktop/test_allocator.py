import platform
import subprocess
import sys

import pytest

_FRAMES = """
import resource, numpy
from referee.desktop.allocator import tune_allocator

tune_allocator()
for _ in range(3):
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    frames = [numpy.ones((720, 1280, 3), numpy.uint8) for _ in range(8)]
    del frames
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


@pytest.mark.skipif(
    sys.platform != "linux" or platform.libc_ver()[0] != "glibc", reason="Only glibc's allocator is tuned."
)
def test_new_frames_take_the_pages_of_old_ones():
    assert int(subprocess.check_output([sys.executable, "-c", _FRAMES])) < 100
