"""`python -m tests.margins`: how near right builds come to each limit, leaving out one real set at a time.

For each real set, every limit but the players' tolerance is set afresh from all the other pictures: to a
quarter over their worst right build, or the shipped limit if that is tighter. So no wrong build is let in.
"""

import re
from collections import defaultdict
from pathlib import Path

from referee import judge
from referee.judging.verdict import Fault
from tests.variations import cases_in, figure, scene_of

FOOTAGE = Path("../shared/footage")
TOLERANCE = (Fault.SPILL, Fault.GAP, Fault.LOOSENESS)


def _set_of(case):
    if case["group"] == "wild":
        return re.sub(r"-\d+$", "", case["id"])
    return case["group"] if case["group"] in ("museum", "robot", "phone") else None


def _verdicts():
    verdicts = defaultdict(list)
    for folder in (FOOTAGE, FOOTAGE / "hard"):
        for case in (case for case in cases_in(folder) if case["accept"]):
            scene = scene_of(folder, case)
            verdicts[_set_of(case)] += [judge(scene, figure(folder, name)) for name in case["accept"]]
    return verdicts


def _worst(verdicts):
    worst = defaultdict(float)
    for check in (check for verdict in verdicts if verdict.accepted for check in verdict.checks):
        worst[check.name] = max(worst[check.name], check.value)
    return worst


if __name__ == "__main__":
    by_set = _verdicts()
    for name, value in _worst(verdict for each in by_set.values() for verdict in each).items():
        print(f"{name:28}{value:.2f}")
    for name in filter(None, by_set):
        worst = _worst(verdict for other, each in by_set.items() if other != name for verdict in each)
        passed = sum(
            verdict.accepted
            and all(
                check.fault in TOLERANCE or check.value <= 1.25 * worst[check.name]
                for check in verdict.checks
            )
            for verdict in by_set[name]
        )
        print(f"{name:28}{passed}/{len(by_set[name])} when left out")
