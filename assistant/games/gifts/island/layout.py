"""Lays an island out, for the page and for paper.

Places and harbours sit in the cells of a brick wall, one unit wide and high, so they cannot overlap.
A link is straight where that keeps clear of every other tile, and follows the mortar otherwise.
Stretching the result in either direction keeps all of this true.
"""

import functools
import itertools
import math
import random
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.games.gifts.island.wall import CLEARANCE, Point, Wall
from assistant.words.catalogue import LANGUAGES, Words

MAX_PLACES = 60
Node = int | str  # a place's number, or a harbour's name
Link = tuple[Node, Node]
_ROOM = 1.25  # cells for each tile
_CROSSING, _BLOCKED, _INLAND = 10.0, 24.0, 2.0  # costs, where a link to the next cell costs 1
_STEPS, _STEPS_PER_NODE = 70_000, 450  # in all, and in one try


@dataclass(frozen=True)
class IslandMap:
    width: float
    height: float
    centres: dict[Node, Point]
    paths: dict[Link, tuple[Point, ...]]  # from centre to centre
    tangles: int  # crossings and detours

    def land(self) -> list[tuple[Point, Point]]:
        """Strokes that, drawn about a cell wide, make an island under the places and their links."""
        spots = [centre for node, centre in self.centres.items() if isinstance(node, int)]
        near = [(a, b) for a, b in itertools.combinations_with_replacement(spots, 2) if math.dist(a, b) < 2.1]
        inland = (path for (start, _), path in self.paths.items() if isinstance(start, int))
        return near + [(path[0], path[-1]) for path in inland]


def lay_out(next_to: Mapping[Node, Iterable[int]], aspect: float) -> IslandMap:
    """The same island always gives the same map. `aspect` is the wanted number of columns for each row."""
    links = ((a, b) for a, others in next_to.items() for b in others if isinstance(a, str) or a < b)
    return _lay_out(tuple(links), aspect)


def _bearing(harbour: str) -> Point:
    """A harbour called "North" belongs at the top."""
    sides = {
        side
        for lang in LANGUAGES
        for side, pattern in Words(lang).data("sheet.compass").items()
        if re.search(pattern, harbour.casefold())
    }
    return ("east" in sides) - ("west" in sides), ("south" in sides) - ("north" in sides)


def _distance_from_shore(wall: Wall, bearing: Point) -> list[float]:
    """For each cell, how far it lies from where a harbour with this bearing belongs."""
    reach = [x * bearing[0] + y * bearing[1] for x, y in wall.centres]
    return [depth + max(reach) - far for depth, far in zip(wall.depth, reach, strict=True)]


@functools.lru_cache(maxsize=8)
def _lay_out(links: tuple[Link, ...], aspect: float) -> IslandMap:
    nodes = list(dict.fromkeys(itertools.chain.from_iterable(links)))
    edges = [(nodes.index(a), nodes.index(b)) for a, b in links]
    cells = _ROOM * len(nodes) + 2
    columns = max(2, round(math.sqrt(cells * aspect)))
    wall = Wall(columns, math.ceil(cells / columns))
    harbours = {n: _bearing(node) for n, node in enumerate(nodes) if isinstance(node, str)}
    tried = []
    for seed in range(max(4, _STEPS // (_STEPS_PER_NODE * len(nodes)))):
        tried.append(_Arrangement(wall, edges, harbours, _first_guess(wall, edges, harbours, len(nodes), seed)))
        tried[-1].anneal(random.Random(seed), heat=2.0 + seed % 4)
        if not any(tried[-1].tangles()):
            break
    # A detour is harder to follow than a crossing, and often brings one with it.
    best = min(tried, key=lambda one: one.tangles()[0] + 2.5 * one.tangles()[1])
    centres = {node: wall.centres[cell] for node, cell in zip(nodes, best.cell, strict=True)}
    paths = {
        link: _path(wall, best.cell[a], best.cell[b], best.occupied, lane)
        for lane, (link, (a, b)) in enumerate(zip(links, edges, strict=True))
    }
    return IslandMap(wall.columns + 0.5, wall.rows, centres, paths, sum(best.tangles()))


def _first_guess(
    wall: Wall, edges: list[tuple[int, int]], harbours: Mapping[int, Point], size: int, seed: int
) -> list[int]:
    """Unfolds the graph in the plane, and deals it out over the wall row by row."""
    drawings = (_unfolded(edges, size, np.random.default_rng([seed, n])) for n in range(5))
    points = min(drawings, key=lambda points: _crossings(points, edges))
    points = (points @ np.linalg.svd(points, full_matrices=False)[2].T)[:, :: 1 if wall.columns > wall.rows else -1]
    # Turn it so that harbours face their bearings, and else leave its long side along the wall's.
    left, _, right = np.linalg.svd(points[list(harbours)].T @ np.array(list(harbours.values())) + 1e-3 * np.eye(2))
    across, down = (points @ left @ right).T
    cell = [0] * size
    for row, members in enumerate(np.array_split(np.argsort(down.round(6), kind="stable"), wall.rows)):
        for n, node in enumerate(sorted(members, key=lambda node: across[node])):
            cell[node] = row * wall.columns + int((n + 0.5) * wall.columns / len(members))
    return cell


def _unfolded(edges: list[tuple[int, int]], size: int, rng: np.random.Generator) -> NDArray[np.float64]:
    """Stress majorisation: distances in the plane come to match the number of links between two nodes."""
    hops = np.full((size, size), np.inf)
    for a, b in edges:
        hops[a, b] = hops[b, a] = 1
    for via in range(size):
        hops = np.minimum(hops, hops[:, via, None] + hops[via])
    hops[np.isinf(hops)] = math.sqrt(size) + 1
    weights = (1 - np.eye(size)) / hops**2
    solve = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1 / size)
    points = rng.normal(size=(size, 2))
    for _ in range(120):
        pull = weights * hops / (np.hypot(*(points.T[:, :, None] - points.T[:, None])) + 1e-9)
        points = solve @ (np.diag(pull.sum(1)) - pull) @ points
    return points


def _crossings(points: NDArray[np.float64], edges: list[tuple[int, int]]) -> int:
    start, end = points[np.array(edges[:300]).T]
    along = (end - start)[:, None]
    sides = [
        along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0] for to in (p - start[:, None] for p in (start, end))
    ]
    straddles = sides[0] * sides[1] < -1e-9
    return int((straddles & straddles.T).sum())


class _Arrangement:
    """Which cell each node has. Sets of cells and of segments are the bits of an int, which makes a step cheap."""

    def __init__(
        self, wall: Wall, edges: list[tuple[int, int]], harbours: Mapping[int, Point], cell: list[int]
    ) -> None:
        self.wall, self.edges, self.cell = wall, edges, cell
        self.inland = {node: _distance_from_shore(wall, bearing) for node, bearing in harbours.items()}
        self.at = {taken: node for node, taken in enumerate(cell)}
        self.touching = [{edge for edge in edges if node in edge} for node in range(len(cell))]
        self.occupied = sum(1 << taken for taken in cell)
        self.drawn = sum(wall.segment(cell[a], cell[b]).bit for a, b in edges)

    def tangles(self) -> tuple[int, int]:
        """Crossings, and detours."""
        segments = [self.wall.segment(self.cell[a], self.cell[b]) for a, b in self.edges]
        crossings = sum((segment.crosses & self.drawn).bit_count() for segment in segments) // 2
        return crossings, sum(bool(segment.covers & self.occupied) for segment in segments)

    def anneal(self, rng: random.Random, heat: float) -> None:
        size = len(self.cell)
        steps = int(_STEPS_PER_NODE * size * min(1, 2 * size / len(self.edges)) ** 2)
        kin = [sorted({end for edge in edges for end in edge}) for edges in self.touching]
        for step in range(steps):
            node = rng.randrange(size)
            beside = self.cell[rng.choice(kin[node])]
            here, there = self.cell[node], rng.choice(self.wall.around[beside])
            if here != there:
                self._try_swap(here, there, -heat * (1 - step / steps) * math.log(1 - rng.random()))

    def _try_swap(self, here: int, there: int, allowance: float) -> None:
        nodes = [self.at[cell] for cell in (here, there) if cell in self.at]
        edges = self.touching[nodes[0]] | self.touching[nodes[-1]]
        whole = self.drawn
        rest = whole ^ sum(self.wall.segment(self.cell[a], self.cell[b]).bit for a, b in edges)
        before, _ = self._cost(nodes, edges, rest)
        self._swap(here, there)
        after, self.drawn = self._cost(nodes, edges, rest)
        if after - before > allowance:
            self._swap(here, there)
            self.drawn = whole

    def _swap(self, here: int, there: int) -> None:
        for node, cell in ((self.at.pop(here, None), there), (self.at.pop(there, None), here)):
            if node is None:
                self.occupied ^= 1 << here | 1 << there
            else:
                self.at[cell], self.cell[node] = node, cell

    def _cost(self, nodes: list[int], edges: set[tuple[int, int]], drawn: int) -> tuple[float, int]:
        """What these nodes and their links add to the segments already drawn, and all segments with theirs."""
        cost = 0.0
        for node in nodes:
            cost += _BLOCKED * (self.wall.over[self.cell[node]] & drawn).bit_count()
            if node in self.inland:
                cost += _INLAND * self.inland[node][self.cell[node]]
        for a, b in edges:
            segment = self.wall.segment(self.cell[a], self.cell[b])
            cost += segment.cost + _CROSSING * (segment.crosses & drawn).bit_count()
            cost += _BLOCKED * (segment.covers & self.occupied).bit_count()
            drawn |= segment.bit
        return cost, drawn


def _path(wall: Wall, start: int, end: int, occupied: int, lane: int) -> tuple[Point, ...]:
    if not wall.segment(start, end).covers & occupied:
        return wall.centres[start], wall.centres[end]
    # Each detour keeps to a lane of its own, so that two in one gap can be told apart.
    shift = (lane * 0.618 % 1 - 0.5) * CLEARANCE
    way = [wall.centres[start], *((x + shift, y + 2 * shift) for x, y in wall.mortar(start, end)), wall.centres[end]]
    others = occupied & ~(1 << start | 1 << end)
    path, at = [way[0]], 0
    while at < len(way) - 1:
        at = next((n for n in range(len(way) - 1, at + 1, -1) if not wall.covered(way[at], way[n]) & others), at + 1)
        path.append(way[at])
    return tuple(path)
