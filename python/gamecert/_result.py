"""The result of a command."""

import json
import os
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from . import _native
from ._errors import InputError
from ._games import Labelled, StrPath
from ._rules import Referee


class Copied:
    """All that a native answer holds, in a form that can be pickled, and so go to another process."""

    def __init__(self, answer: "_native.Answer | Copied") -> None:
        self.wins: bool | None = answer.wins
        self.sentence: str = answer.sentence
        self._texts: tuple[str, ...] = answer.text(), answer.brief(), answer.fields(), answer.row()
        self._certificate: bytes | None = answer.certificate()

    def text(self) -> str:
        return self._texts[0]

    def brief(self) -> str:
        return self._texts[1]

    def fields(self) -> str:
        return self._texts[2]

    def row(self) -> str:
        return self._texts[3]

    def certificate(self) -> bytes | None:
        return self._certificate

    def first_line(self) -> str | None:
        return _native.first_line(self._certificate) if self._certificate else None

    def save(self, path: StrPath) -> bool:
        if self._certificate is not None:
            _native.write(path, self._certificate)
        return self._certificate is not None


class Result:
    """An answer. Its attributes are the command line's JSON fields, and one that does not apply is None.

    Cells, vertices and moves are the values that were given.
    """

    wins: bool | None
    """Whether the player can force a win. None if a limit came first, or if that was not the question."""
    reason: str | None
    """Why the answer is unknown, or why a part of it is."""
    checked: bool
    """Whether the checker has replayed the certificate."""
    player: str | int | None
    within: int | None
    first_move: Any
    moves: int | None
    moves_at_least: int | None
    moves_at_most: int | None
    outcome: Literal["win", "draw", "loss"] | None
    openings: dict[Any, bool | None] | None
    engine: str | None
    cross_check: dict[str, str] | None
    claim: str | None
    game_hash: str | None
    steps: int | None
    certificate_bytes: int | None
    solve_seconds: float | None
    check_seconds: float | None
    cover: dict[str, int] | None
    note: str | None
    offer: list[Any] | None
    # With classify. The field `class` is a word of Python's, so it is `class_` here.
    class_: str | None
    starts: dict[str, dict[str, Any]] | None
    # Of check.
    valid: bool | None
    error: str | None
    # Of analyse, colour and pairing.
    criteria: list[dict[str, Any]] | None
    shape: dict[str, Any] | None
    colourable: bool | None
    colours: dict[Any, int] | None
    pairable: bool | None
    pairs: list[list[Any]] | None
    # Of arenas and PyRat.
    start: Any
    positions: int | None
    winning: list[list[Any]] | None
    undecided: list[Any] | None
    distance: dict[Any, int] | None
    strategy: dict[Any, Any] | None
    value: float | str | None
    line: list[Any] | None
    estimate: bool | None
    depth: int | None
    visited: Any
    counts: dict[str, int] | None
    opponent: str | None
    text: str | None
    # Of impartial games.
    winning_moves: list[dict[str, Any]] | None
    winning_moves_complete: bool | None
    parts: list[dict[str, Any]] | None
    misere: bool | None
    mirror: bool | None
    values: list[Any] | None
    option_values: list[Any] | None
    upto: int | None
    period: int | None
    preperiod: int | None
    lost: list[Any] | None
    nodes: list[Any] | None
    # Of the plane.
    proof: dict[str, Any] | None

    def __init__(self, answer: _native.Answer | Copied, game: Labelled | None, header: str | None = None) -> None:
        self._answer, self._game, self._header = answer, game, header
        self.wins = answer.wins

    def _read(self, text: str) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(text)
        if self._game:
            self._game._restore(fields)
        return fields

    @cached_property
    def _brief(self) -> dict[str, Any]:
        return self._read(self._answer.brief())

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self._read(self._answer.fields())

    if not TYPE_CHECKING:  # A type checker would take any misspelt attribute for a field.

        def __getattr__(self, name: str) -> Any:
            if name in ("class_", "class"):
                return self._brief.get("class")
            if not name.startswith("_"):
                if name in self._brief:
                    return self._brief[name]
                if name in self._fields or name in FIELDS:
                    return self._fields.get(name)
            raise AttributeError(f"a result has no field {name!r}", name=name, obj=self)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *FIELDS})

    def to_dict(self) -> dict[str, Any]:
        """The fields that the command line's JSON would have."""
        return self._read(self._answer.fields())

    @property
    def certificate(self) -> bytes | None:
        """The proof, uncompressed. None if there is no answer, and in the result of `check`."""
        return self._answer.certificate()

    def save(self, path: StrPath) -> None:
        """Writes the certificate, whole or not at all. A name that ends in .zst compresses it."""
        require_certificate_name(path)
        if not self._answer.save(path):
            raise InputError(f"there is no certificate to save: {self.reason or 'this result holds none'}")

    def move_at(self, position: Any) -> Any:
        """For a game by its rules: the label of the move that the proof plays here, or None if it has none."""
        if not isinstance(self._game, Referee) or isinstance(self._answer, Copied):
            raise InputError("only the result of solve or check on a game's rules has moves to look up")
        name = self._answer.move_at(position)
        return None if name is None else self._game.names_at(position).values[name]

    def __bool__(self) -> NoReturn:
        raise TypeError("a result may be yes, no or unknown, so it has no truth value; test a field such as `wins`")

    def __str__(self) -> str:
        return self._answer.text()

    def __repr__(self) -> str:
        return f"<gamecert.Result: {self._answer.sentence or self}>"

    def _repr_html_(self) -> str:
        from ._notebook import show

        header = self._header or self._answer.first_line()
        return show(self._answer.sentence, str(self), json.loads(self._answer.brief()), header, self._game)

    def __reduce__(self) -> tuple[type["Result"], tuple[Copied, Labelled | None, str | None]]:
        # The rules need not be fit for pickling.
        game = self._game.labels() if isinstance(self._game, Referee) else self._game
        return Result, (Copied(self._answer), game, self._header)


FIELDS = frozenset(Result.__annotations__)


def require_certificate_name(path: StrPath) -> None:
    if os.fspath(path).endswith(".gz"):
        raise InputError(f"{os.fspath(path)}: a certificate is compressed as .zst, and not as .gz")
