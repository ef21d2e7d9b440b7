"""A screen that keeps a camera open for the screens over it."""

from referee.sources.source import Source
from referee.ui.window import Screen


class CameraOwner(Screen):
    source: Source | None = None

    def close(self) -> None:
        source, self.source = self.source, None
        if source:
            source.close()
