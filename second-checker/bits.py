"""A set of cells, of sets or of hubs is an int, in which bit i stands for member i."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


class Family:
    """Numbered sets of cells, with questions that are answered for all of them at once."""

    def __init__(self, sets: Iterable[int], cell_count: int) -> None:
        self.sets = list(sets)
        self.all = (1 << len(self.sets)) - 1
        self.rank = max((cells.bit_count() for cells in self.sets), default=0)
        self.through = [0] * cell_count
        for index, cells in enumerate(self.sets):
            for cell in members(cells):
                self.through[cell] |= 1 << index
        self.meeting = lru_cache(1 << 14)(self._meeting)

    def _meeting(self, cells: int, times: int = 1) -> int:
        """The sets with at least so many of these cells."""
        if times > min(self.rank, cells.bit_count()):
            return 0
        at_least = [self.all] + [0] * times
        for cell in members(cells):
            for n in range(times, 0, -1):
                at_least[n] |= at_least[n - 1] & self.through[cell]
        return at_least[times]

    def holding(self, cells: int) -> int:
        """The sets with all of these cells."""
        return self.meeting(cells, cells.bit_count())
