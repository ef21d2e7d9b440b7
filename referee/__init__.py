"""A camera referee for tangram games played with real pieces. docs/api.md describes these names."""

import importlib
import os
from typing import TYPE_CHECKING

# OpenCV reads this once, on import. Without it Media Foundation takes many seconds to open a camera.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

if TYPE_CHECKING:
    from referee.cards.card import Card
    from referee.cards.library import load_card
    from referee.errors import CardError, PictureError, RefereeError
    from referee.geometry.pieces import Kind
    from referee.judging.judge import judge, judge_each
    from referee.judging.verdict import DEFAULT, STRICT, Reason, Tolerance, Verdict
    from referee.sources.pictures import read_picture
    from referee.vision.observe import observe
    from referee.vision.scene import Scene

__version__ = "0.1.0"
__all__ = [
    "DEFAULT",
    "STRICT",
    "Card",
    "CardError",
    "Kind",
    "PictureError",
    "Reason",
    "RefereeError",
    "Scene",
    "Tolerance",
    "Verdict",
    "judge",
    "judge_each",
    "load_card",
    "observe",
    "read_picture",
]

_MODULES = (
    "errors",
    "geometry.pieces",
    "cards.library",
    "judging.judge",
    "judging.verdict",
    "vision.observe",
    "sources.pictures",
)


def __getattr__(name: str) -> object:
    """Import on first use, so that `--help` is quick and `doctor` runs even where OpenCV cannot load."""
    for module in _MODULES if name in __all__ else ():
        if name in (names := vars(importlib.import_module(f"referee.{module}"))):
            return names[name]
    raise AttributeError(f"module 'referee' has no attribute '{name}'")
