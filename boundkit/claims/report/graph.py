"""A layered drawing of which statement uses which, with premises to the left."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from typing import Protocol

import numpy as np

from ...results import Result
from .entries import Entry

BOX_WIDTH, BOX_HEIGHT, COLUMN_GAP = 142, 21, 84
BOX_ROOM, LANE_ROOM = 27, 8  # the height that a box, or a line passing through, keeps for itself
LONGEST_LABEL = 18
PASSES = 24


class Drawn(Protocol):
    """A statement with a box of its own."""

    @property
    def name(self) -> str: ...

    @property
    def result(self) -> Result: ...


# A statement's box, or the lane in which its lines cross a later column.
Place = tuple[Drawn, int]


@dataclass(frozen=True)
class Box:
    entry: Drawn
    label: str
    x: int
    y: int
    width: int = BOX_WIDTH
    height: int = BOX_HEIGHT


@dataclass(frozen=True)
class Edge:
    path: str
    broken: bool


@dataclass(frozen=True)
class Graph:
    nodes: list[Box]
    edges: list[Edge]
    unconnected: Sequence[Drawn]
    width: int
    height: int


def lay_out(entries: list[Entry]) -> Graph:
    """Repairs are left out unless a drawn statement cites them: they would double the lines."""
    shown = [entry for entry in entries if not entry.related([entry.claim.repairs])]
    for entry in shown:
        shown += [used for used in entry.related(entry.result.uses) if used not in shown]
    cited = [(used, e) for e in shown for used in e.related(e.result.uses) if used is not e]
    linked = {entry for pair in cited for entry in pair}
    return replace(arrange(cited), unconnected=[entry for entry in shown if entry not in linked])


def arrange(cited: Sequence[tuple[Drawn, Drawn]]) -> Graph:
    """Draw pairs of a statement and one that cites it."""
    column = _columns(cited)
    links = list(dict.fromkeys(link for pair in cited for link in _links(*pair, column)))
    boxes = set(column.items())
    height = _heights([*column.items(), *(slot for link in links for slot in link)], links, boxes)
    nodes = [
        Box(entry, _label(entry), _left(index), round(height[entry, index] - BOX_HEIGHT / 2))
        for entry, index in column.items()
    ]
    return Graph(
        nodes=nodes,
        edges=[_edge(start, end, height, boxes) for start, end in links],
        unconnected=[],
        width=_left(max(column.values(), default=0)) + BOX_WIDTH + 2,
        height=round(max(height.values(), default=0)) + BOX_ROOM,
    )


def _columns(cited: Sequence[tuple[Drawn, Drawn]]) -> dict[Drawn, int]:
    premises: dict[Drawn, list[Drawn]] = defaultdict(list)
    for used, user in cited:
        premises[user].append(used)
    column: dict[Drawn, int] = {}

    def depth(entry: Drawn) -> int:
        if entry not in column:
            column[entry] = 0  # so that statements which cite each other still end
            column[entry] = max((depth(used) + 1 for used in premises[entry]), default=0)
        return column[entry]

    for _, user in cited:
        depth(user)
    # A statement that cites nothing stands just before its first use, for shorter lines.
    for entry in [entry for entry in column if not premises[entry]]:
        column[entry] = min(column[user] for used, user in cited if used is entry) - 1
    return column


def _links(used: Drawn, user: Drawn, column: dict[Drawn, int]) -> list[tuple[Place, Place]]:
    lanes = [(used, index) for index in range(column[used] + 1, column[user])]
    return list(pairwise([(used, column[used]), *lanes, (user, column[user])]))


def _heights(
    slots: list[Place], links: list[tuple[Place, Place]], boxes: set[Place]
) -> dict[Place, float]:
    """Pull each slot toward its neighbours, column by column, keeping slots apart."""
    from scipy.optimize import isotonic_regression

    neighbours: dict[Place, list[Place]] = defaultdict(list)
    for start, end in links:
        neighbours[start].append(end)
        neighbours[end].append(start)
    height = {slot: float(order * LANE_ROOM) for order, slot in enumerate(dict.fromkeys(slots))}
    indices = sorted({index for _, index in height})
    for index in (indices + indices[::-1]) * PASSES:
        wanted = {s: fmean(height[n] for n in neighbours[s]) for s in height if s[1] == index}
        order = sorted(wanted, key=wanted.__getitem__)
        room = np.array([BOX_ROOM if slot in boxes else LANE_ROOM for slot in order])
        packed = np.cumsum(room) - room / 2
        shifts = isotonic_regression([wanted[slot] for slot in order] - packed).x
        height.update(zip(order, (packed + shifts).tolist(), strict=True))
    top = min(height.values(), default=0) - BOX_ROOM / 2
    return {slot: value - top for slot, value in height.items()}


def _edge(start: Place, end: Place, height: dict[Place, float], boxes: set[Place]) -> Edge:
    x1, x2 = _left(start[1]) + BOX_WIDTH, _left(end[1])
    y1, y2, middle = round(height[start]), round(height[end]), (x1 + x2) // 2
    through = "" if end in boxes else f" h{BOX_WIDTH}"
    path = f"M{x1},{y1} C{middle},{y1} {middle},{y2} {x2},{y2}{through}"
    return Edge(path, broken=start[0].result.verdict.fails)


def _left(column: int) -> int:
    return 2 + column * (BOX_WIDTH + COLUMN_GAP)


def _label(entry: Drawn) -> str:
    name = entry.name
    return name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"
