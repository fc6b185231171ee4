"""Shows a result in a notebook: its board as SVG, with the stones and the answer marked, above its words."""

import json
import math
from dataclasses import dataclass, field
from html import escape
from typing import Any

from . import _native
from ._families import GraphGame
from ._games import Labelled

Point = tuple[float, float]

MOST_CELLS = 900
MOST_SETS = 60
MOST_LINES = 40
UNIT = 40
# The fill and the sign of each mark. The sign is for those who cannot tell the colours apart.
MARKS = {
    "free": ("#f1f1f1", ""),
    "maker": ("#8fb8ec", "X"),
    "breaker": ("#f3b27a", "O"),
    "first": ("#ffe066", "*"),
    "wins": ("#9bdba5", "+"),
    "fails": ("#cfcfcf", "-"),
    "unknown": ("#ffffff", "?"),
}
KEY = {
    "maker": "a stone of the side that fills the sets",
    "breaker": "a stone of the other side",
    "first": "the first move",
    "wins": "the player wins after it",
    "fails": "the player cannot force a win after it",
    "unknown": "unknown",
}


@dataclass
class Drawing:
    """Places are measured in cells. Every piece of text is escaped here."""

    names: list[str]
    marks: list[tuple[str, str]]
    parts: list[str] = field(default_factory=list)
    extent: list[Point] = field(default_factory=list)

    def text(self, at: Point, words: str, size: int = 11, anchor: str = "middle", colour: str = "#222") -> None:
        words = words if len(words) <= 14 else f"{words[:13]}…"
        width = len(words) * size * 0.6 / UNIT
        left = at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self.extent += [(left + 0.4, at[1]), (left + width - 0.4, at[1])]
        style = f'font-size="{size}" text-anchor="{anchor}" dy=".35em" fill="{colour}" pointer-events="none"'
        self.parts.append(f'<text x="{at[0] * UNIT:.0f}" y="{at[1] * UNIT:.0f}" {style}>{escape(words)}</text>')

    def line(self, start: Point, end: Point, colour: str = "#bbb") -> None:
        self.parts.append(f'<polyline points="{points([start, end])}" stroke="{colour}" stroke-width="2"/>')

    def cell(self, cell: int, at: Point, corners: int = 4, radius: float = 0.66) -> None:
        angles = (math.tau * (corner + 0.5) / corners for corner in range(corners))
        outline = [(at[0] + radius * math.cos(angle), at[1] + radius * math.sin(angle)) for angle in angles]
        fill, sign = self.marks[cell]
        title = f"<title>{escape(self.names[cell])}</title>"
        self.parts.append(f'<polygon points="{points(outline)}" fill="{fill}" stroke="#888">{title}</polygon>')
        self.extent.append(at)
        if sign:
            self.text(at, sign, size=16)

    def svg(self) -> str:
        xs, ys = zip(*self.extent, strict=True)
        left, top = (min(xs) - 0.7) * UNIT, (min(ys) - 0.7) * UNIT
        width, height = (max(xs) + 0.7) * UNIT - left, (max(ys) + 0.7) * UNIT - top
        box = f'viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}" width="{width:.0f}"'
        style = "max-width:100%;background:#fff;font-family:sans-serif"
        return f'<svg role="img" {box} style="{style}">{"".join(self.parts)}</svg>'


def points(places: list[Point]) -> str:
    return " ".join(f"{x * UNIT:.1f},{y * UNIT:.1f}" for x, y in places)


def draw_grid(drawing: Drawing, grid: dict[str, Any], is_hex: bool = False) -> None:
    width, height = len(grid["columns"]), len(grid["rows"])
    for number, panel in enumerate(grid["panels"]):
        left, top = number % grid["across"] * (width + 1.5), number // grid["across"] * (height + 2)

        def at(column: float, row: float, left: float = left, top: float = top) -> Point:
            return (column + row / 2, row * math.sqrt(3) / 2) if is_hex else (left + column, top + row)

        if panel["title"]:
            drawing.text(at((width - 1) / 2, -1.3), panel["title"])
        for column, name in enumerate(grid["columns"]):
            drawing.text(at(column, -0.9), name)
        for row, name in enumerate(grid["rows"]):
            drawing.text(at(-0.7, row), name, anchor="end")
        for place, cell in enumerate(panel["cells"]):
            if cell is not None:
                drawing.cell(cell, at(place % width, place // width), *((6, 0.57) if is_hex else (4, 0.66)))


def draw_ring(drawing: Drawing, vertices: list[str], least_radius: float = 1.5) -> list[Point]:
    """Names the vertices round a circle, and returns their places."""
    radius, places = max(least_radius, len(vertices) / 5), []
    for index, name in enumerate(vertices):
        x, y = math.sin(math.tau * index / len(vertices)), -math.cos(math.tau * index / len(vertices))
        anchor = "middle" if abs(x) < 0.3 else "start" if x > 0 else "end"
        drawing.text((x * (radius + 0.6), y * (radius + 0.6)), name, anchor=anchor)
        places.append((x * radius, y * radius))
    return places


def draw_vertices(drawing: Drawing, ends: list[tuple[int, int]]) -> None:
    places = draw_ring(drawing, drawing.names)
    for a, b in ends:
        drawing.line(places[a], places[b])
    for cell, at in enumerate(places):
        drawing.cell(cell, at, 16, 0.35)


def draw_edges(drawing: Drawing, vertices: list[str], ends: list[list[int]]) -> None:
    places = draw_ring(drawing, vertices, max(2.0, len(vertices) / 2))
    for cell, (a, b) in enumerate(ends):
        drawing.line(places[a], places[b], drawing.marks[cell][0] if drawing.marks[cell][1] else "#bbb")
    for cell, (a, b) in enumerate(ends):
        # Off the middle, where diameters cross, and apart from parallel edges.
        share = (ends[:cell].count([a, b]) + 0.9) / (ends.count([a, b]) + 1)
        (x, y), (u, v) = places[a], places[b]
        drawing.cell(cell, (x + (u - x) * share, y + (v - y) * share), 16, 0.25 if drawing.marks[cell][1] else 0.1)


def draw_sets(drawing: Drawing, sets: list[list[int]]) -> None:
    """A row for each cell, and a column of dots for each of the first sets."""
    for column, members in enumerate(sets[:MOST_SETS]):
        x = 1 + column / 2
        if members:
            drawing.line((x, min(members) * 0.75), (x, max(members) * 0.75))
        for cell in members:
            drawing.text((x, cell * 0.75), "●", size=14, colour="#555")
    if len(sets) > MOST_SETS:
        drawing.text((1 + MOST_SETS / 2, 0), f"+{len(sets) - MOST_SETS} sets", anchor="start")
    for cell, name in enumerate(drawing.names):
        drawing.text((-0.6, cell * 0.75), name, anchor="end")
        drawing.cell(cell, (0, cell * 0.75), 4, 0.48)


def grid_of(values: list[Any]) -> dict[str, Any] | None:
    """Cells that are pairs of integers lie at that row and column, if they fill a good part of a rectangle."""
    if not all(isinstance(it, tuple) and len(it) == 2 and all(type(part) is int for part in it) for it in values):
        return None
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*values, strict=True))
    if (rows.stop - rows.start) * (columns.stop - columns.start) > 4 * len(values):
        return None
    numbers = {value: cell for cell, value in enumerate(values)}
    panel = {"title": "", "cells": [numbers.get((row, column)) for row in rows for column in columns]}
    return {"rows": list(map(str, rows)), "columns": list(map(str, columns)), "across": 1, "panels": [panel]}


def marks_of(game: dict[str, Any], fields: dict[str, Any]) -> tuple[list[tuple[str, str]], str]:
    """The mark on each cell, and a key to those."""
    names = game["cells"]
    kinds = dict.fromkeys(fields.get("offer") or [fields.get("first_move")], "first")
    for name, wins in (fields.get("openings") or {}).items():
        kinds[name] = {True: "wins", False: "fails", None: "unknown"}[wins]
    kinds |= {names[cell]: side for side, cells in game.get("placed", {}).items() for cell in cells}
    marks = {name: MARKS[kinds.get(name, "free")] for name in names}
    used = {kinds.get(name) for name in names}
    key = [f"{MARKS[kind][1]} {words}" for kind, words in KEY.items() if kind in used]
    for name, colour in (fields.get("colours") or {}).items():
        marks[name] = MARKS[("maker", "breaker")[colour]][0], str(colour)
    for number, pair in enumerate(fields.get("pairs") or ()):
        marks |= dict.fromkeys(pair, (f"hsl({number * 137 % 360},65%,80%)", str(number + 1)))
    return list(marks.values()), " · ".join(key)


def board(fields: dict[str, Any], header: str, labelled: Labelled | None) -> str | None:
    try:
        game = json.loads(header)["claim"]["game"]
        game = game.get("board", game)
        layout = json.loads(_native.layout(json.dumps(game)) or "")
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    names = game["cells"]
    if not 0 < len(names) <= MOST_CELLS:
        return None
    marks, key = marks_of(game, fields)
    drawing = Drawing(names, marks)
    is_on_graph = isinstance(labelled, GraphGame)
    is_on_vertices = isinstance(labelled, GraphGame) and labelled._vertices == names
    values = [labelled._names.values.get(name) for name in names] if labelled else names
    if not is_on_graph and (grid := grid_of(values)):
        draw_grid(drawing, grid)
    elif is_on_vertices and isinstance(labelled, GraphGame):
        draw_vertices(drawing, labelled._ends)
    elif layout["shape"] in ("grid", "hex"):
        draw_grid(drawing, layout.get("grid", layout), is_hex=layout["shape"] == "hex")
    elif layout["shape"] == "edges":
        draw_edges(drawing, layout["vertices"], layout["ends"])
    else:
        [goal] = game["goal"].values()
        draw_sets(drawing, goal["sets"] if "sets" in goal else goal["terminals"] + goal["hubs"])
    return f"{drawing.svg()}<div><small>{escape(key)}</small></div>"


def show(sentence: str, text: str, fields: dict[str, Any], header: str | None, labelled: Labelled | None) -> str:
    picture = header and board(fields, header, labelled)
    lines = text.splitlines()
    if picture and "" in lines:
        # The text has the same board between blank lines.
        del lines[lines.index("") : len(lines) - lines[::-1].index("")]
    lines = lines[1:] if lines[0] == sentence else lines
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 5 : -4] = ["…"]
    words = escape("\n".join(lines))
    # The classes keep a notebook from reading a name with dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(sentence)}</b></p>'
        f"{picture or ''}<pre>{words}</pre></div>"
    )
