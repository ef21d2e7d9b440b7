"""What a mode asks of whatever runs its vision."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from referee.sources.frame import Frame

Result = TypeVar("Result", covariant=True)


class Feed(Protocol[Result]):
    """Gives a source's frames to a function, perhaps on another thread."""

    frame: Frame | None
    ended: bool

    def call(self, action: Callable[[], object]) -> None: ...
    def poll(self) -> Result | None: ...
    def stop(self) -> None: ...
