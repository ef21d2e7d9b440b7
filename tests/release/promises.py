"""A later release may add to what it gives, so these tests ask for at least what was released."""

import hashlib
import json
from pathlib import Path

import numpy as np
from click.testing import CliRunner

from tests.release.internals import program

V1 = Path(__file__).parent / "v1"
V2 = Path(__file__).parent / "v2"


def run(*words):
    return CliRunner().invoke(program, list(map(str, words)), catch_exceptions=False)


def run_json(*words):
    result = run(*words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def cut_to(found, promised):
    """`found` without the keys that `promised` lacks, at every depth. Lists keep their length."""
    if isinstance(found, dict) and isinstance(promised, dict):
        return {key: cut_to(found[key], promised[key]) for key in promised if key in found}
    if isinstance(found, list) and isinstance(promised, list) and len(found) == len(promised):
        return list(map(cut_to, found, promised))
    return found


def digest(card):
    """Of each piece's kind and corners, to a hundredth of a unit, in whatever order they are listed."""
    origin = np.concatenate([pose.corners for pose in card.pieces]).min(axis=0)
    # The odd offset keeps round lengths away from the point at which rounding tips over.
    pieces = [
        [pose.kind.value, sorted(np.floor((pose.corners - origin) * 100 + 0.4321).astype(int).tolist())]
        for pose in card.pieces
    ]
    return hashlib.sha256(json.dumps(sorted(pieces)).encode()).hexdigest()[:12]
