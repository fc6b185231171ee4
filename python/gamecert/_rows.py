"""The rows of a sweep, and how its games and ranges become rows."""

import json
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from numbers import Integral
from typing import Any

from . import _native
from ._commands import source_of
from ._errors import InputError
from ._games import StrPath, bias_text
from ._result import Result

RANGED = ("bias", "lead", "within")
MOST_VALUES = 10_000


@dataclass(frozen=True)
class Row:
    """One game of a sweep, under one value of each keyword that is a range."""

    game: Any
    """As it was given. For a member of a range, of a folder or of a file of graphs, its own name."""
    name: str
    """That name, or for any other game `#` and its place in the list, from 1."""
    flags: dict[str, Any]
    """The values of the keywords that are ranges."""
    graph6: str | None = None
    result: Result | None = None
    error: str | None = None
    """Why the game was refused. Then there is no `result`."""
    _source: _native.Source | None = field(default=None, repr=False)

    @property
    def verdict(self) -> str:
        """The word under which it is counted: a class or an outcome, "yes", "no", "unknown" or "refused"."""
        if self.result is None:
            return "refused"
        if self.result.reason or self.result.wins is None:
            return "unknown"
        return self.result.class_ or self.result.outcome or ("yes" if self.result.wins else "no")

    def __str__(self) -> str:
        label = " ".join([self.name, *(f"{key}={value}" for key, value in self.flags.items())])
        words = f"error: {self.error}" if self.result is None else self.result._answer.row()
        text = "  ".join(filter(None, [label, self.graph6, words]))
        return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)

    def _fields(self) -> dict[str, Any]:
        own = {"game": self.name, **({"graph6": self.graph6} if self.graph6 else {}), **self.flags}
        return {**own, **({"error": self.error} if self.result is None else json.loads(self.result._answer.fields()))}


class Backlog:
    """The rows that are yet to be tried. It reads a game only when it has none, and loses none to Ctrl-C."""

    def __init__(self, games: Any, variants: list[dict[str, Any]], file_format: str | None) -> None:
        if (
            isinstance(games, str | bytes | Mapping)
            or hasattr(games, "is_multigraph")
            or not isinstance(games, Iterable)
        ):
            games = [games]
        self.rows: deque[Row] = deque()
        self.paths: list[StrPath] = []
        """The names and files that have been read."""
        self.fault: Exception | None = None
        """What has broken off the list of games."""
        self._listed: list[Any] = list(games) if isinstance(games, Sequence) else []
        self._rest: Iterator[Any] | None = None if isinstance(games, Sequence) else iter(games)
        self._place, self._variants, self._format = 0, variants, file_format

    def fill(self) -> bool:
        """Returns whether there is a row."""
        while not self.rows:
            if self._place == len(self._listed):
                self._take()
            if self._place == len(self._listed):
                return False
            rows = [replace(row, flags=it) for row in self._read(self._listed[self._place]) for it in self._variants]
            self.rows, self._place = deque(rows), self._place + 1
        return True

    def _take(self) -> None:
        if self._rest is None or self.fault:
            return
        # A generator ends when an exception passes through it, which must not pass for the end of the games.
        self.fault = InputError("the generator of games was interrupted, so the sweep cannot go on; see its `rows`")
        try:
            self._listed.extend(islice(self._rest, 1))
            self.fault = None
        except Exception as error:
            self.fault = error

    def _read(self, game: Any) -> Iterator[Row]:
        """A generator may change a dict or a file after it has given it, so those are read at once."""
        is_named = isinstance(game, str | os.PathLike)
        name = os.fspath(game) if is_named else f"#{self._place + 1}"
        try:
            if not is_named:
                yield Row(game, name, {}, _source=source_of(game, {}) if isinstance(game, Mapping) else None)
                return
            is_folder = os.path.isdir(name)
            for path in _native.with_folder_opened(name) if is_folder else [name]:
                self.paths.append(path)
                holds = self._rest is not None and not is_folder and os.path.isfile(path)
                for member, graph6, source in _native.members(path, self._format, holds):
                    yield Row(member, member, {}, graph6, _source=source)
        except InputError as error:
            yield Row(game, name, {}, error=str(error).removeprefix(f"{name}: "))


def variants_of(flags: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each choice of one value for every keyword that is a range."""
    ranges = {key: values for key in RANGED if (values := values_of(key, flags.get(key))) is not None}
    return [dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())]


def values_of(key: str, value: Any) -> list[Any] | None:
    """None unless the keyword is a range."""
    if isinstance(value, str):
        texts = _native.spread(value) if ".." in value else None
        return texts and [int(text) if text.isdecimal() and key != "bias" else text for text in texts]
    if not isinstance(value, Iterable):
        return None
    values = list(islice(value, MOST_VALUES + 1))
    if not 0 < len(values) <= MOST_VALUES:
        raise InputError(f"the range of {key} must have from 1 to {MOST_VALUES:,} values")
    if key != "bias":
        return values
    if not isinstance(values[0], Integral):
        return [bias_text(bias) for bias in values]
    if not isinstance(value, tuple):
        raise InputError("one bias is a tuple such as (1, 2); for several, write '1:1..3' or [(1, 1), (1, 2)]")
    return None
