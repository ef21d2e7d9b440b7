"""A camera referee for tangram games played with real pieces."""

import os

# OpenCV reads this once, on import. Without it Media Foundation takes many seconds to open a camera.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
