"""Games that are given as Python values, and the way back from the names in an answer to those values."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

from . import _native
from ._errors import InputError
from ._names import Names, natural

Cells: TypeAlias = Iterable[Hashable]
StrPath: TypeAlias = str | os.PathLike[str]


class Labelled:
    """A game whose cells or positions are the user's own values."""

    _names: Names

    def _restore(self, fields: dict[str, Any]) -> None:
        """Puts the user's values in the place of their names."""
        # Waiter's move is two cells.
        value = partial(self._names.read, separator="+")
        for answer in (fields, *(fields.get("starts") or {}).values()):
            if answer.get("first_move") is not None:
                answer["first_move"] = value(answer["first_move"])
        for ply in fields.get("line") or []:
            ply["move"], ply["best"] = value(ply["move"]), ply["best"] and list(map(value, ply["best"]))
        for key in ("openings", "colours"):
            if fields.get(key):
                fields[key] = {value(name): item for name, item in fields[key].items()}
        if fields.get("offer"):
            fields["offer"] = list(map(value, fields["offer"]))
        if fields.get("pairs"):
            fields["pairs"] = [[value(name) for name in pair] for pair in fields["pairs"]]


class Listed(Labelled, ABC):
    """A game that the solver is given whole."""

    @abstractmethod
    def _source(self) -> _native.Source: ...


class Written(Listed):
    """A game that reaches the solver as a JSON file."""

    def _write(self, fields: Mapping[str, object]) -> None:
        self._json = as_json({key: item for key, item in fields.items() if item is not None})
        # A bad game is refused where it is made.
        self._source()

    def _source(self) -> _native.Source:
        return _native.Source.from_json(self._json)


def as_json(fields: Mapping[str, object]) -> str:
    def plain(value: Any) -> object:
        if hasattr(value, "tolist"):
            return value.tolist()
        raise TypeError(f"{value!r} has no form in JSON")

    try:
        return json.dumps(dict(fields), allow_nan=False, default=plain)
    except (TypeError, ValueError) as error:
        raise InputError(f"the game cannot be read: {error}") from None


def listed(items: Any, place: str) -> list[Any]:
    """A string is refused, since its letters are seldom what was meant."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise InputError(f"{place} must be a list, a tuple or a set, and not {items!r}")
    return list(items)


def bias_text(bias: object) -> str:
    return ":".join(map(str, bias)) if isinstance(bias, tuple | list) else str(bias)


class Game(Written):
    """A positional game. Cells are any hashable values, and the keywords are the fields of a game in JSON.

    >>> Game(sets=[["a", "b"], ["a", "c"]])
    <gamecert.Game with 3 cells>
    """

    def __init__(
        self,
        sets: Iterable[Cells] | None = None,
        *,
        cells: Cells | None = None,
        terminals: Iterable[Cells] | None = None,
        hubs: Iterable[Cells] | None = None,
        breaker_sets: Iterable[Cells] | None = None,
        fraction: Fraction | float | str | None = None,
        lead: int | None = None,
        strong: bool = False,
        first: str | None = None,
        bias: tuple[int, int] | str | None = None,
        schedule: Mapping[str, object] | None = None,
        maker_owns: Cells | None = None,
        breaker_owns: Cells | None = None,
        first_moves: Cells | None = None,
        convention: str | None = None,
    ) -> None:
        given = {"sets": sets, "terminals": terminals, "hubs": hubs, "breaker_sets": breaker_sets}
        groups = {
            key: [listed(members, f"{key}[{index}]") for index, members in enumerate(listed(group, key))]
            for key, group in given.items()
            if group is not None
        }
        members = chain.from_iterable(chain.from_iterable(groups.values()))
        self._names = names = Names.of("cell", members if cells is None else listed(cells, "cells"))

        def named(members: Iterable[object], place: str) -> list[str]:
            return sorted({names.name(cell, place) for cell in members}, key=natural)

        fields: dict[str, object] = {
            "kind": "positional",
            "cells": list(names.values) if isinstance(cells, list | tuple | range) else names.in_order(),
            "fraction": None if fraction is None else str(fraction),
            "lead": lead,
            "strong": strong or None,
            "first": first,
            "bias": None if bias is None else bias_text(bias),
            "schedule": schedule,
            "convention": convention,
        }
        for key, group in groups.items():
            fields[key] = sorted(named(members, f"{key}[{index}]") for index, members in enumerate(group))
        for key, held in (("maker_owns", maker_owns), ("breaker_owns", breaker_owns), ("first_moves", first_moves)):
            fields[key] = None if held is None else named(listed(held, key), key)
        self._write(fields)

    @property
    def cells(self) -> list[Any]:
        return list(self._names.by_value)

    def __repr__(self) -> str:
        return f"<gamecert.Game with {len(self._names.values)} cells>"
