"""Games whose positions are listed: arenas, and impartial games on a graph."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from itertools import chain
from typing import Any, Literal

from ._errors import InputError
from ._games import Written, listed
from ._names import Names, natural


def successors(moves: Any) -> dict[Any, list[Any]]:
    """Takes a mapping, or a directed graph of networkx."""
    if hasattr(moves, "is_directed"):
        if not moves.is_directed():
            raise InputError("moves have a direction, and this graph has none; use its to_directed() for both ways")
        moves = moves.adj
    if not isinstance(moves, Mapping):
        raise InputError(f"moves must map each position to those that it leads to, unlike {moves!r}")
    return {position: listed(after, f"moves[{position!r}]") for position, after in moves.items()}


def ids(names: Names, positions: Iterable[object]) -> list[str]:
    return sorted((names.name(position, "moves") for position in positions), key=natural)


def restore_regions(fields: dict[str, Any], value: Callable[[Any], Any]) -> None:
    if "start" in fields:
        fields["start"] = value(fields["start"])
    for key in ("undecided", "line"):
        if fields.get(key):
            fields[key] = list(map(value, fields[key]))
    for key in ("distance", "strategy"):
        if fields.get(key):
            fields[key] = {value(name): value(item) for name, item in fields[key].items()}
    if fields.get("winning"):
        fields["winning"] = [list(map(value, region)) for region in fields["winning"]]


class Arena(Written):
    """A game on a graph, for the players 0 and 1. Positions are any hashable values.

    `moves` maps a position to those that it leads to, or is a directed graph of networkx. `owner` says who moves
    there. Where that is "both", the moves are a matrix. `winner` and `value` end the game, and None is a draw.
    """

    def __init__(
        self,
        moves: Mapping[Any, Iterable[Any]] | Any,
        *,
        start: Hashable,
        owner: Mapping[Any, int | Literal["both"]],
        winner: Mapping[Any, int | None] | None = None,
        value: Mapping[Any, float] | None = None,
        estimate: Mapping[Any, float] | None = None,
    ) -> None:
        after = successors(moves)
        tables = {"owner": owner, "winner": winner or {}, "value": value or {}, "estimate": estimate or {}}
        for key, table in tables.items():
            if not isinstance(table, Mapping):
                raise InputError(f"{key} must be a mapping from positions, and not {table!r}")
        self._names = names = Names.of("position", chain(after, owner, tables["winner"], tables["value"]))
        nodes: dict[str, dict[str, Any]] = {name: {"id": name} for name in names.in_order()}
        for key, table in tables.items():
            for position, item in table.items():
                nodes[names.name(position, key)][key] = item
        for position, name in names.by_value.items():
            node, targets = nodes[name], after.get(position, [])
            if not targets and ("winner" in node or "value" in node):
                node.pop("owner", None)
            elif "owner" not in node:
                raise InputError(f"the position {position!r} has no owner, winner or value")
            elif node["owner"] == "both":
                rows = (listed(row, f"a row of moves[{position!r}]") for row in targets)
                node["moves"] = [[names.name(target, "moves") for target in row] for row in rows]
            else:
                node["moves"] = ids(names, targets)
        self._simultaneous = {name for name, node in nodes.items() if node.get("owner") == "both"}
        self._write({"kind": "arena", "start": names.name(start, "start"), "nodes": list(nodes.values())})

    def _restore(self, fields: dict[str, Any]) -> None:
        def value(name: Any) -> Any:
            """A row or a column is a number already."""
            return self._names.values[name] if isinstance(name, str) else name

        if fields.get("openings"):
            read = int if fields.get("start") in self._simultaneous else value
            fields["openings"] = {read(name): wins for name, wins in fields["openings"].items()}
        fields["first_move"] = value(fields["first_move"])
        restore_regions(fields, value)

    def __repr__(self) -> str:
        return f"<gamecert.Arena with {len(self._names.values)} positions>"


class Impartial(Written):
    """An impartial game on a graph with no cycle: a move slides one of the `tokens` along an edge.

    `moves` maps a position to those that it leads to, or is a directed graph of networkx.
    """

    def __init__(self, moves: Mapping[Any, Iterable[Any]] | Any, *, tokens: Iterable[Hashable] = ()) -> None:
        after = successors(moves)
        self._names = names = Names.of("position", chain(after, chain.from_iterable(after.values())))
        nodes = [{"id": name, "moves": ids(names, after.get(names.values[name], []))} for name in names.in_order()]
        start = sorted((names.name(token, "tokens") for token in listed(tokens, "tokens")), key=natural)
        self._has_tokens = bool(start)
        self._write({"kind": "impartial", "start": start or None, "nodes": nodes})

    def _restore(self, fields: dict[str, Any]) -> None:
        value, position = self._names.values.__getitem__, partial(self._names.read, separator=",")
        if fields.get("first_move") is not None:
            fields["first_move"] = position(fields["first_move"])
        if fields.get("openings"):
            fields["openings"] = {position(name): wins for name, wins in fields["openings"].items()}
        for move in fields.get("winning_moves") or ():
            after = move["position"] and position(move["position"])
            move.update({"from": value(move["from"]), "to": value(move["to"]), "position": after})
        for part in fields.get("parts") or ():
            part["pieces"] = list(map(value, part["pieces"]))
        # With several tokens, the arena has ids of its own.
        restore_regions(fields, lambda name: self._names.values.get(name, name))
        for key in ("nodes", "lost"):
            if fields.get(key):
                fields[key] = list(map(value, fields[key]))

    def __repr__(self) -> str:
        return f"<gamecert.Impartial with {len(self._names.values)} positions>"
