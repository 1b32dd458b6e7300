"""Lays out the prerequisites of a small course as a picture, first things at the top."""

from collections import defaultdict
from graphlib import TopologicalSorter
from statistics import fmean
from textwrap import wrap
from typing import Any

MOST_OBJECTIVES, MOST_ABREAST = 12, 3  # more would not be legible on a phone; the list below it says the same
WIDTH, HEIGHT, GAP_X, GAP_Y, LINE = 150, 58, 22, 28, 15
LETTERS_A_LINE = 20


def lay_out(cards: dict[str, dict[str, Any]]) -> dict[str, Any] | None:
    if len(cards) > MOST_OBJECTIVES or not any(card["requires"] for card in cards.values()):
        return None
    depth: dict[str, int] = {}
    for key in TopologicalSorter({key: card["requires"] for key, card in cards.items()}).static_order():
        depth[key] = 1 + max((depth[need] for need in cards[key]["requires"]), default=-1)
    rows = defaultdict(list)
    for key in cards:
        rows[depth[key]].append(key)
    abreast = max(map(len, rows.values()))
    if abreast > MOST_ABREAST:
        return None

    width = abreast * (WIDTH + GAP_X)
    nodes: dict[str, dict[str, Any]] = {}
    for level in sorted(rows):
        # Under the middle of its prerequisites, so that few lines cross.
        row = sorted(rows[level], key=lambda key: fmean([nodes[need]["x"] for need in cards[key]["requires"]] or [0]))
        left = (width - len(row) * (WIDTH + GAP_X) + GAP_X) // 2
        for place, key in enumerate(row):
            nodes[key] = _node(cards[key], left + place * (WIDTH + GAP_X), 2 + level * (HEIGHT + GAP_Y))
    return {
        "width": width,
        "height": len(rows) * (HEIGHT + GAP_Y) - GAP_Y + 4,
        "box": {"width": WIDTH, "height": HEIGHT, "middle": WIDTH // 2},
        "nodes": list(nodes.values()),
        "edges": [_edge(nodes[need], nodes[key]) for key, card in cards.items() for need in card["requires"]],
    }


def _node(card: dict[str, Any], x: int, y: int) -> dict[str, Any]:
    lines = wrap(card["title"], LETTERS_A_LINE, max_lines=2, placeholder="…")
    top = (HEIGHT - LINE * len(lines)) // 2 + 8
    bar = round((WIDTH - 24) * (card["mastery"] or 0))
    return card | {"x": x, "y": y, "bar": bar, "lines": [(top + LINE * n, line) for n, line in enumerate(lines)]}


def _edge(start: dict[str, Any], end: dict[str, Any]) -> str:
    x1, y1, x2, y2 = start["x"] + WIDTH // 2, start["y"] + HEIGHT, end["x"] + WIDTH // 2, end["y"] - 5
    return f"M{x1} {y1} C{x1} {y1 + GAP_Y // 2 + 4} {x2} {y2 - GAP_Y // 2 - 4} {x2} {y2}"
