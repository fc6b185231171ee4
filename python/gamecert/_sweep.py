"""Solves many games on all cores, with a row for each. The turns are those of src/cli/sweep/pool.rs."""

import json
import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice, product
from numbers import Integral
from typing import Any, cast

from . import _keywords as keywords
from . import _native
from ._commands import AnyGame, answer
from ._errors import InputError
from ._games import StrPath, bias_text
from ._progress import StatusLine
from ._result import Result
from ._rules import Rules

RANGED = ("bias", "lead", "within")
# A game that takes longer than this on one thread is worth all of them.
FIRST_TRY = 1.0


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


class Sweep:
    """The rows of `sweep`, in order. The work is done as they are asked for, and goes on where Ctrl-C stopped it."""

    def __init__(self, rows: Iterator[Row], until: bool | None, flags: dict[str, Any]) -> None:
        self.rows: list[Row] = []
        """Those that are finished so far."""
        self.found: Row | None = None
        """The row at which `until` has stopped the sweep."""
        self._open, self._until, self._flags = rows, until, flags
        self._tries: deque[tuple[Row, Future[Row] | None]] = deque()
        self._workers: int = flags.get("threads") or os.cpu_count() or 1
        self._is_cut = False
        self._shows_progress = flags.get("progress") is True

    def __iter__(self) -> Iterator[Row]:
        status, place = StatusLine(), 0
        with ThreadPoolExecutor(self._workers) as pool, closing(status):
            while place < len(self.rows) or self._advance(pool):
                if self._shows_progress:
                    status.show(f"{len(self.rows):,} games done")
                yield self.rows[place]
                place += 1

    def _advance(self, pool: ThreadPoolExecutor) -> bool:
        """Finishes the next row, if there is one."""
        if self.found:
            return False
        if not self._is_cut:
            # A generator ends when an exception passes through it, which must not pass for the end of the games.
            self._is_cut = True
            for row in islice(self._open, 2 * self._workers - len(self._tries)):
                self._tries.append((row, None if self._runs_alone(row) else pool.submit(self._solved, row, False)))
            self._is_cut = False
        if not self._tries:
            if self._is_cut:
                raise InputError("the list of games was interrupted, so the sweep cannot go on; see its `rows`")
            return False
        row, first_try = self._tries[0]
        finished = first_try.result() if first_try else None
        if finished is None or finished.verdict == "unknown":
            # The limit on memory is one for the whole process, so the neighbours end first.
            wait([future for _, future in self._tries if future])
            finished = self._solved(row, True)
        self.rows.append(finished)
        self._tries.popleft()
        if self._until is not None and finished.result is not None and finished.result.wins is self._until:
            self.found = finished
        return True

    def _runs_alone(self, row: Row) -> bool:
        has_threads = any(self._flags.get(key) for key in ("cross_check", "sat_solver", "qbf_solver"))
        return self._workers == 1 or has_threads or self._flags.get("engine") == "qbf" or isinstance(row.game, Rules)

    def _solved(self, row: Row, is_alone: bool) -> Row:
        if row.error:
            return row
        flags = {**self._flags, **row.flags}
        if not is_alone:
            timeout = flags.get("timeout")
            timeout = FIRST_TRY if timeout is None else min(FIRST_TRY, timeout / 4)
            flags |= {"threads": 1, "timeout": timeout, "progress": None}
        try:
            return replace(row, result=answer("solve", row._source or row.game, flags), _source=None)
        except InputError as error:
            return replace(row, error=str(error).removeprefix(f"{row.name}: "), _source=None)

    def tally(self) -> Counter[str]:
        """Finishes the sweep, and counts the rows by their `verdict`."""
        return Counter(row.verdict for row in self)

    def to_csv(self, path: StrPath | None = None) -> str:
        """Finishes the sweep, and gives its table, in which names stay text. With a `path` it is saved too."""
        if path is not None:
            _native.require_room(path, [])
        rows = [row._fields() for row in self]
        keys = dict.fromkeys(key for row in rows for key in row if key != "claim")
        text = _native.csv(list(keys or ["game"]), json.dumps(rows))
        if path is not None:
            _native.write(path, text.encode())
        return text

    def __str__(self) -> str:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in self.tally().items())
        total = f"{len(self.rows):,} game{'' if len(self.rows) == 1 else 's'}"
        return "\n".join([*map(str, self.rows), f"{total}: {counts}." if counts else f"{total}."])

    def __repr__(self) -> str:
        return f"<gamecert.Sweep: {len(self.rows):,} rows so far>"


def sweep(games: AnyGame | Iterable[AnyGame], *, until: bool | str | None = None, **flags: Any) -> Sweep:
    """Solves each game with the keywords of `solve`. `until=True` or `False` stops at the first such answer.

    A name may hold a range, a folder or a file of graphs. `within`, `lead` and `bias` take several values.

    >>> [row.verdict for row in sweep("clique:4..5,3")]
    ['no', 'yes']
    """
    stops: dict[object, bool | None] = {None: None, True: True, False: False, "yes": True, "no": False}
    if until not in stops:
        raise InputError(f"until must be True or False, and not {until!r}")
    if files := [key for key in ("cert", "checkpoint") if flags.get(key) is not None]:
        raise InputError(f"{files[0]} names the file of one game; a sweep has each certificate in row.result")
    ranges = {key: values for key in RANGED if (values := values_of(key, flags.get(key))) is not None}
    variants = [dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())]
    flags = {key: list(it) if isinstance(it, Iterator) else it for key, it in flags.items() if key not in ranges}
    for variant in variants:
        keywords.settings("solve", {**flags, **variant}, None)
    if isinstance(games, str | Mapping) or hasattr(games, "is_multigraph") or not isinstance(games, Iterable):
        games = [cast(AnyGame, games)]
    file_format = flags.pop("format", None)
    rows = (row for place, game in enumerate(games, 1) for row in rows_of(game, place, file_format))
    return Sweep((replace(row, flags=variant) for row in rows for variant in variants), stops[until], flags)


def values_of(key: str, value: Any) -> list[Any] | None:
    """None unless the keyword is a range."""
    if isinstance(value, str):
        texts = _native.spread(value) if ".." in value else None
        return texts and [int(text) if text.isdecimal() and key != "bias" else text for text in texts]
    if not isinstance(value, Iterable):
        return None
    values = list(value)
    if not values:
        raise InputError(f"the range of {key} is empty")
    if key != "bias":
        return values
    return None if isinstance(values[0], Integral) else [bias_text(bias) for bias in values]


def rows_of(game: Any, place: int, file_format: str | None) -> Iterator[Row]:
    if not isinstance(game, str | os.PathLike):
        yield Row(game, f"#{place}", {})
        return
    name = os.fspath(game)
    try:
        for path in _native.with_folder_opened(name) if os.path.isdir(name) else [name]:
            for member, graph6, source in _native.members(path, file_format):
                yield Row(member, member, {}, graph6, _source=source)
    except InputError as error:
        yield Row(game, name, {}, error=str(error).removeprefix(f"{name}: "))
