"""What the referee sees, told to the phone that films it, so that one person can aim it."""

import math

from referee.sources.frame import Frame
from referee.sources.phone.source import PhoneSource
from referee.sources.source import Source
from referee.table.reports import TableReport
from referee.table.setup.advice import Advice, light_troubles
from referee.table.setup.session import SetupReport

_EVERY = 0.5


class AimingHelp:
    """It does nothing for any other source."""

    def __init__(self, source: Source) -> None:
        self._source, self._told_at = source, -math.inf

    def tell(self, frame: Frame, result: object) -> None:
        """`result` is a report on the frame, or any mode's view that has one as its `report`."""
        if not isinstance(self._source, PhoneSource) or frame.time < self._told_at + _EVERY:
            return
        self._told_at, report = frame.time, getattr(result, "report", result)
        if isinstance(report, SetupReport):
            seats, advice = report.seats, report.advice
        elif isinstance(report, TableReport):
            seats = tuple(each.seat for each in report.seats)
            advice = tuple(map(Advice, light_troubles(frame.image)))
        else:
            return
        height, width = frame.image.shape[:2]
        regions = {seat.name: seat.region for seat in seats}
        self._source.show(advice[0].text if advice else "", regions, (width, height))
