"""What the referee sees, told to the phone that films it, so that one person can aim it."""

import math

from referee.sources.frame import Frame
from referee.sources.phone.source import PhoneSource
from referee.sources.source import Source
from referee.table.reports import TableReport
from referee.table.setup.advice import Advice, light_troubles

_EVERY = 0.5


class AimingHelp:
    """It does nothing for any other source."""

    def __init__(self, source: Source) -> None:
        self._source, self._told_at = source, -math.inf

    def tell(self, frame: Frame, report: object) -> None:
        """Only a table's report is of any use."""
        source, is_due = self._source, frame.time >= self._told_at + _EVERY
        if not (is_due and isinstance(source, PhoneSource) and isinstance(report, TableReport)):
            return
        self._told_at = frame.time
        if report.setup:
            seats, advice = report.setup.seats, report.setup.advice
        else:
            seats = tuple(each.seat for each in report.seats)
            advice = tuple(map(Advice, light_troubles(frame.image)))
        height, width = frame.image.shape[:2]
        regions = {seat.name: seat.region for seat in seats}
        source.show(advice[0].text if advice else "", regions, (width, height))
