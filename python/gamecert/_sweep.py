"""Solves many games on all cores, with a row for each. The turns are those of src/cli/sweep/pool.rs."""

import json
import os
import warnings
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from . import _keywords as keywords
from . import _native
from ._commands import AnyGame, answer, for_native
from ._errors import InputError
from ._games import StrPath
from ._progress import StatusLine
from ._rows import Backlog, Row, variants_of
from ._rules import Rules

# A game that takes longer than this on one thread is worth all of them.
FIRST_TRY = 1.0


class Sweep:
    """The rows of `sweep`, in order. The work is done as they are asked for, and goes on where Ctrl-C stopped it."""

    def __init__(self, backlog: Backlog, until: bool | None, flags: dict[str, Any]) -> None:
        self.rows: list[Row] = []
        """Those that are finished so far."""
        self._backlog, self._until, self._flags = backlog, until, flags
        self._tries: deque[tuple[Row, Future[Row] | None]] = deque()
        self._workers: int = flags.get("threads") or os.cpu_count() or 1

    def __iter__(self) -> Iterator[Row]:
        status, pool, place = StatusLine(), ThreadPoolExecutor(self._workers), 0
        try:
            while place < len(self.rows) or self._advance(pool):
                if self._flags.get("progress") is True:
                    status.show(f"{len(self.rows):,} games done")
                yield self.rows[place]
                place += 1
        finally:
            status.close()
            pool.shutdown(cancel_futures=True)

    def _has_found(self) -> bool:
        result = self.rows[-1].result if self.rows else None
        return self._until is not None and result is not None and result.wins is self._until

    def _advance(self, pool: ThreadPoolExecutor) -> bool:
        """Finishes the next row, if there is one."""
        if self._has_found():
            return False
        self._read_ahead(pool)
        if not self._tries:
            if self._backlog.fault:
                raise self._backlog.fault
            return False
        row, first_try = self._tries[0]
        finished = first_try.result() if first_try and not first_try.cancelled() else None
        if finished is None or finished.verdict == "unknown":
            # The limit on memory is one for the whole process, so the neighbours end first.
            wait([future for _, future in self._tries if future and not future.cancelled()])
            finished = self._solved(row, True)
        # No call comes between the two, so Ctrl-C cannot.
        self.rows += [finished]
        del self._tries[0]
        return True

    def _read_ahead(self, pool: ThreadPoolExecutor) -> None:
        has_threads = any(self._flags.get(key) for key in ("cross_check", "sat_solver", "qbf_solver"))
        runs_alone = self._workers == 1 or has_threads or self._flags.get("engine") == "qbf"
        # Rules run on this thread, and a generator may change them once it goes on.
        while not (self._tries and (runs_alone or isinstance(self._tries[-1][0].game, Rules))):
            if len(self._tries) >= 2 * self._workers or not self._backlog.fill():
                return
            row = self._backlog.rows[0]
            first_try = None if runs_alone or isinstance(row.game, Rules) else pool.submit(self._solved, row, False)
            self._tries += [(row, first_try)]
            del self._backlog.rows[0]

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

    @property
    def found(self) -> Row | None:
        """Finishes the sweep, and gives the row at which `until` has stopped it."""
        tally = self.tally()
        if self._until is not None and (count := tally["unknown"] + tally["refused"]):
            warnings.warn(f"{count:,} of the games got no answer, and might have been the first", stacklevel=2)
        return self.rows[-1] if self._has_found() else None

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
            _native.require_room(path, self._backlog.paths)
            _native.write(path, text.encode())
        return text

    def __str__(self) -> str:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in self.tally().items())
        total = f"{len(self.rows):,} game{'' if len(self.rows) == 1 else 's'}"
        stop = [f"It stopped at the first {'yes' if self._until else 'no'}."] if self._has_found() else []
        return "\n".join([*map(str, self.rows), f"{total}: {counts}." if counts else f"{total}.", *stop])

    def __repr__(self) -> str:
        return f"<gamecert.Sweep: {len(self.rows):,} rows so far>"


def sweep(games: AnyGame | Iterable[AnyGame], *, until: bool | str | None = None, **flags: Any) -> Sweep:
    """Solves each game with the keywords of `solve`. `until=True` or `False` stops at the first such answer.

    A name may hold a range, a folder or a file of graphs. `within`, `lead` and `bias` take several values.

    >>> [row.verdict for row in sweep("clique:4..5,3")]
    ['no', 'yes']
    """
    if until not in (None, True, False, "yes", "no"):
        raise InputError(f"until must be True or False, and not {until!r}")
    if files := [key for key in ("cert", "checkpoint") if flags.get(key) is not None]:
        raise InputError(f"{files[0]} names the file of one game; a sweep has each certificate in row.result")
    variants = variants_of(flags)
    flags = {key: list(it) if isinstance(it, Iterator) else it for key, it in flags.items() if key not in variants[0]}
    for variant in variants:
        _native.validate(for_native(keywords.settings("sweep", {**flags, **variant}, None)))
    backlog = Backlog(games, variants, flags.pop("format", None))
    return Sweep(backlog, None if until is None else until in (True, "yes"), flags)
