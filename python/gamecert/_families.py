"""The named games, also on a graph of the user's own. networkx is never imported: a graph is known by its methods."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import chain
from numbers import Integral
from typing import Any

from . import _native
from ._errors import InputError
from ._games import Listed, listed
from ._names import Names, natural, spell

FAMILIES = {usage.partition(":")[0]: (usage, about, cells) for usage, about, cells in _native.families()}


def families() -> dict[str, str]:
    """How each family is written, and what its game is."""
    return {usage: about for usage, about, _ in FAMILIES.values()}


def family(name: str, *arguments: Any) -> "GraphGame | str":
    """A game of a family, such as `family("mnk", 3, 3, 3)` or `family("shannon", graph, source, target)`.

    A graph is one of networkx, a list of edges, a mapping from each vertex to its neighbours, the name of a file, a
    name such as "cycle-5", or the order of a complete graph. The first three keep their labels. The H of "copies"
    is one of the last three.
    """
    if name not in FAMILIES:
        near = get_close_matches(str(name), FAMILIES, n=1)
        hint = f"did you mean {near[0]!r}?" if near else "gamecert.families() lists them"
        raise InputError(f"there is no family {name!r}; {hint}")
    is_word = [isinstance(argument, str | os.PathLike | Integral) for argument in arguments]
    if name == "copies" and not all(is_word[:1]):
        raise InputError("H is a name such as 'cycle-4', the name of a file, or the order of a complete graph")
    place = letters_of(name).index("GRAPH") if FAMILIES[name][2] else len(arguments)
    if place < len(arguments) and not is_word[place]:
        return GraphGame(name, arguments[place], *arguments[:place], *arguments[place + 1 :])
    words = (os.fspath(word) if isinstance(word, os.PathLike) else str(word) for word in arguments)
    return f"{name}{'@' if name in ('nim', 'grundys-game', 'wythoff') else ':'}{','.join(words)}" if arguments else name


def letters_of(name: str) -> list[str]:
    """The family's arguments, as its usage calls them."""
    return FAMILIES[name][0].partition(":")[2].split(",")


def vertices_and_edges(graph: Any) -> tuple[Iterable[Any], list[Any]]:
    """An edge has its two ends, and in a multigraph its key."""
    if hasattr(graph, "is_multigraph"):
        if graph.is_directed():
            raise InputError("the family is played on an undirected graph; use to_undirected() if that is meant")
        if graph.is_multigraph():
            return graph, list(graph.edges(keys=True))
        graph = dict(graph.adjacency())
    elif isinstance(graph, Mapping):
        graph = {vertex: listed(near, f"the neighbours of {vertex!r}") for vertex, near in graph.items()}
        for vertex, other in ((vertex, other) for vertex, near in graph.items() for other in near):
            if other not in Names("vertex", {}, graph) or vertex not in graph[other]:
                raise InputError(f"{vertex!r} has the neighbour {other!r}, but not the other way round")
    else:
        if hasattr(graph, "shape"):
            raise InputError("an array may be edges or an adjacency matrix; give its tolist() or a networkx graph")
        edges = [tuple(listed(edge, "an edge")) for edge in listed(graph, "the graph")]
        if wrong := [edge for edge in edges if len(edge) != 2]:
            raise InputError(f"an edge has two ends, unlike {wrong[0]!r}")
        return chain.from_iterable(edges), edges
    # As networkx lists them, which its own view takes three times as long to do.
    edges, done = [], set()
    for vertex, near in graph.items():
        edges += [(vertex, other) for other in near if other not in done]
        done.add(vertex)
    return graph, edges


class GraphGame(Listed):
    """A family on a graph. Its cells are the graph's vertices, or its edges as the graph lists them."""

    def __init__(self, name: str, graph: Any, *arguments: Any) -> None:
        cells = FAMILIES[name][2]
        letters = [letter for letter in letters_of(name) if letter != "GRAPH"]
        if len(arguments) != len(letters):
            usage = ", ".join([repr(name), *letters_of(name)]).replace("GRAPH", "graph")
            raise InputError(f"this family is written family({usage})")
        nodes, edges = vertices_and_edges(graph)
        names = Names.of("vertex", nodes)
        self._family, self._vertices = name, names.in_order()
        place = {names.values[vertex]: index for index, vertex in enumerate(self._vertices)}
        self._ends = [(place[edge[0]], place[edge[1]]) for edge in edges]
        self.vertices, self.edges = [names.values[vertex] for vertex in self._vertices], edges
        self._arguments = [
            names.name(argument, letter) if letter in ("S", "T") else str(argument)
            for letter, argument in zip(letters, arguments, strict=True)
        ]
        self._names = names if cells == "vertices" else self._name_edges(edges)

    def _name_edges(self, edges: list[Any]) -> Names:
        """The library calls them `1-2`, a parallel one `1-2#2`, and puts an end with such a sign in brackets."""
        words = [f"({name})" if "-" in name or "#" in name else name for name in self._vertices]
        names, copies = Names("cell", {}, {}), Counter[str]()
        for edge, ends in sorted(zip(edges, self._ends, strict=True), key=lambda it: natural(spell(it[0][2:]))):
            if ends[0] == ends[1]:
                raise InputError(f"the loop {edge!r} would be a cell in no set, so remove it")
            if edge in names:
                raise InputError(f"the edge {edge!r} is listed twice; parallel edges need a networkx MultiGraph")
            stem = f"{words[min(ends)]}-{words[max(ends)]}"
            copies[stem] += 1
            name = stem if copies[stem] == 1 else f"{stem}#{copies[stem]}"
            names.values[name] = edge
            names.by_value[edge] = names.by_value[edge[1], edge[0], *edge[2:]] = name
        return names

    def _source(self) -> _native.Source:
        return _native.Source.on_graph(self._family, self._vertices, self._ends, self._arguments)

    @property
    def cells(self) -> list[Any]:
        return list(self._names.values.values())

    def __repr__(self) -> str:
        return f"<gamecert.family {self._family} on {len(self._vertices)} vertices and {len(self._ends)} edges>"
