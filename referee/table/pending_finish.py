"""A right build on its way to being a finish: when it first stood, and how long it has held."""

import numpy as np

from referee.arrays import Region
from referee.judging.verdict import Verdict
from referee.sources.frame import Frame
from referee.table.motion import FrameHistory, Template, Thumbnail
from referee.table.reports import Finish

HOLD_SECONDS = 0.29  # three frames of a 10 fps video
_PATIENCE = 2.0  # seconds that an arm may cover a build before it has been confirmed
_SAME_PLACE = 0.03  # of the figure's size


class PendingFinish:
    """The time comes from the thumbnails, so it does not depend on when the seat's turn for a look came."""

    def __init__(
        self,
        frame: Frame,
        shot: Thumbnail,
        verdict: Verdict,
        history: FrameHistory,
        region: Region,
        not_before: float,
    ) -> None:
        self._image, self._verdict = frame.image, verdict
        self._region = region
        self._templates = [Template(shot, verdict.outline, region)]
        self.first_seen = self._looked_at = self._last_seen = frame.time
        self._held = self._filmed = 0.0
        self._was_standing = False
        for thumbnail in history.thumbnails:
            if thumbnail.time >= not_before:
                self.follow(thumbnail)

    @property
    def is_confirmed(self) -> bool:
        return self._held >= HOLD_SECONDS

    @property
    def is_standing(self) -> bool:
        return self._was_standing

    def lies_in(self, region: Region) -> bool:
        return region.holds(np.concatenate(self._verdict.outline).mean(axis=0))

    def has_lapsed(self, now: float) -> bool:
        return not self.is_confirmed and now > self._last_seen + _PATIENCE

    def follow(self, thumbnail: Thumbnail) -> None:
        is_standing = any(template.matches(thumbnail) for template in self._templates)
        if is_standing:
            self._held += thumbnail.step * self._was_standing
            self.first_seen = min(self.first_seen, thumbnail.time)
            self._last_seen = max(self._last_seen, thumbnail.time)
        self._filmed += thumbnail.step * (thumbnail.time > self._looked_at)
        self._was_standing = is_standing

    def vouch(self, frame: Frame, shot: Thumbnail, verdict: Verdict) -> bool:
        """Count a later right verdict in the same place: a moving shadow spoils thumbnails but not a look."""
        before, after = np.concatenate(self._verdict.outline), np.concatenate(verdict.outline)
        moved = np.linalg.norm(before[:, None] - after, axis=2).min(axis=1).max()
        if moved > _SAME_PLACE * np.ptp(before, axis=0).max():
            return False
        self._held, self._last_seen = max(self._held, self._filmed), max(self._last_seen, shot.time)
        self._templates[1:] = [Template(shot, verdict.outline, self._region)]
        self._image, self._verdict = frame.image, verdict
        return True

    def finish(self, seat: str) -> Finish:
        return Finish(seat, Frame(self._image, self.first_seen), self._verdict)
