"""Why a verdict fell as it did, in lines of text."""

from collections.abc import Iterator

from referee.judging.verdict import Verdict


def summary(verdict: Verdict) -> str:
    """One proposal: its source, its margin, and the check that set it."""
    tightest = min(verdict.checks, key=lambda check: check.margin)
    return f"{verdict.source}: margin {verdict.margin:+.2f}, on {tightest.name}"


def explanation(verdict: Verdict) -> Iterator[str]:
    """The chosen proposal check by check, and then the others that were tried."""
    if verdict.checks:
        yield f"chosen  {summary(verdict)}"
    for check in verdict.checks:
        yield f"    {check.name:26}{check.value:5.2f} of {check.limit:5.2f}   margin {check.margin:+.2f}"
    for other in verdict.alternatives:
        yield f"tried   {summary(other)}"
