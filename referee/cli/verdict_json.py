"""Verdicts as `check --json` and `race --json` print them. docs/api.md describes the format."""

from referee.judging.verdict import Verdict
from referee.vision.scene import SeenPiece

JSON_VERSION = 1


def _piece(piece: SeenPiece) -> dict[str, object]:
    pose = piece.pose
    x, y = piece.corners.mean(axis=0).round(1).tolist()
    corners = piece.corners.round(1).tolist()
    return {
        "kind": pose.kind,
        "x": x,
        "y": y,
        "angle": round(pose.angle, 1),
        "flipped": pose.flipped,
        "corners": corners,
    }


def verdict_json(verdict: Verdict) -> dict[str, object]:
    return {
        "accepted": verdict.accepted,
        "reason": verdict.reason,
        "message": verdict.message,
        "where": verdict.where and [round(value, 1) for value in verdict.where],
        "gap": verdict.gap and round(verdict.gap, 3),
        "closeness": round(verdict.closeness, 3),
        "pieces": [_piece(piece) for piece in verdict.pieces],
    }
