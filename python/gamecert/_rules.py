"""A game of one's own, given by its rules."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from numbers import Integral
from typing import Any, Literal

from ._errors import InputError
from ._games import Labelled
from ._keywords import several
from ._names import Names, name_all

DRAW = 2


class Rules(ABC):
    """A game for the players 0 and 1. Give it a `start`, and say who moves and what the moves are.

    Positions and the labels of moves are any hashable values. Equal positions must get equal answers, so a position
    holds all that matters, such as whose turn it is. A play that never ends is a draw.
    """

    start: Any

    @abstractmethod
    def player(self, position: Any, /) -> int:
        """Who is to move: 0 or 1."""

    @abstractmethod
    def moves(self, position: Any, /) -> Mapping[Any, Hashable]:
        """For the label of each move, the position that it leads to. A player with no move loses."""

    def end(self, position: Any, /) -> int | Literal["draw"] | None:
        """The winner, "draw", or None if play goes on."""
        return None


# Most positions share their labels with many others.
cached_names = lru_cache(maxsize=4096)(name_all)


class Referee(Labelled):
    """Puts the solver's questions to the rules, and refuses an answer that has no clear meaning."""

    def __init__(self, rules: Rules, start: Any, moves: Any) -> None:
        """Play begins at `start`, unless that is None, and then the `moves` are made."""
        if start is None and not hasattr(type(rules), "start") and "start" not in getattr(rules, "__dict__", ()):
            raise InputError(f"{type(rules).__name__} has no start; give it an attribute of that name")
        self.rules, self.given_start = rules, start
        self.line = list(moves) if isinstance(moves, Iterator) else moves
        self._names = Names("move", {}, {})

    def start(self) -> Any:
        position = self.rules.start if self.given_start is None else self.given_start
        if inspect.ismethod(position):
            position = position()
        if self.line is not None:
            for number, label in enumerate(several(self.line, self.names_at(position)), 1):
                if label not in self.names_at(position):
                    raise InputError(f"move {number}, {label!r}, is not among the moves of {position!r}")
                position = self.options(position)[label]
        self._names = self.names_at(position)
        return position

    def labels(self) -> Labelled:
        """The labels of the first moves, without the rules."""
        labels = Labelled()
        labels._names = self._names
        return labels

    def names_at(self, position: Any) -> Names:
        return Names.of("move", self.options(position) if self.end(position) is None else ())

    def player(self, position: Any) -> int:
        player = self.rules.player(position)
        if type(player) is not int and not isinstance(player, Integral) or player not in (0, 1):
            raise InputError(f"player({position!r}) must be 0 or 1, and not {player!r}")
        return player

    def options(self, position: Any) -> Mapping[Any, Any]:
        moves = self.rules.moves(position)
        if type(moves) is not dict and not isinstance(moves, Mapping):
            raise InputError(f"moves({position!r}) must be a dict from labels to positions, and not {moves!r}")
        return moves

    def moves(self, position: Any) -> list[tuple[str, Any]]:
        moves = self.options(position)
        return list(zip(cached_names(tuple(moves)), moves.values(), strict=True))

    def end(self, position: Any) -> int | None:
        end = self.rules.end(position)
        if end is None:
            return None
        if isinstance(end, str) and end == "draw":
            return DRAW
        # False would be read as a win for player 0.
        if isinstance(end, bool) or not isinstance(end, Integral) or int(end) not in (0, 1):
            raise InputError(f"end({position!r}) must be None, 0, 1 or 'draw', and not {end!r}")
        return int(end)
