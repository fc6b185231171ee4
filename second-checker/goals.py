"""Shares, leads and connections, as in docs/certificates-goals.md. Stones here include the placed ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from bits import Family, members, union
from reading import INFINITY


@dataclass
class Quotas:
    """A share or a lead: Maker needs so many cells of one of these sets."""

    quotas: list[tuple[int, int]]
    is_lead: bool

    def distance(self, maker: int, breaker: int) -> int:
        lacking = (
            max(0, quota - (cells & maker).bit_count())
            for cells, quota in self.quotas
            if (cells & ~breaker).bit_count() >= quota and not (self.is_lead and cells & breaker)
        )
        return min(lacking, default=INFINITY)

    def families(self) -> list[list[int]]:
        return [list({cells for cells, _ in self.quotas})]


class Connection:
    """The terminals are the first of the hubs."""

    def __init__(self, hubs: list[int], terminals: list[int], cell_count: int) -> None:
        self.hubs = Family(terminals + hubs, cell_count)
        self.terminals = [1 << index for index in range(len(terminals))]
        self.board = (1 << cell_count) - 1

    def linked(self, hubs: int, cells: int) -> int:
        """These hubs, and all that share one of the cells with one of them."""
        return hubs | self.hubs.meeting(union(self.hubs.sets[hub] for hub in members(hubs)) & cells)

    def joined(self, hubs: int, maker: int) -> int:
        while (more := self.linked(hubs, maker)) != hubs:
            hubs = more
        return hubs

    def rings(self, hubs: int, maker: int, breaker: int) -> Iterator[int]:
        """The hubs that 0, 1, 2 and so on further stones would join to these."""
        yield (hubs := self.joined(hubs, maker))
        while (more := self.linked(hubs, ~breaker)) != hubs:
            yield (hubs := self.joined(more, maker))

    def gap(self, start: int, end: int, maker: int, breaker: int) -> int:
        return next((d for d, hubs in enumerate(self.rings(start, maker, breaker)) if hubs & end), INFINITY)

    def distance(self, maker: int, breaker: int) -> int:
        widest = max((self.gap(self.terminals[0], end, maker, breaker) for end in self.terminals), default=0)
        groups = len({self.joined(terminal, maker) for terminal in self.terminals})
        most_merged = max([2, *(hubs.bit_count() for hubs in self.hubs.through)])
        return max(widest, -((1 - groups) // (most_merged - 1)))

    def is_dead(self, cell: int, maker: int, breaker: int) -> bool:
        others = [self.hubs.through[other] for other in members(self.board & ~(maker | breaker | 1 << cell))]
        near = self.joined(self.hubs.through[cell], maker)
        touched = [self.joined(hubs, maker) for hubs in self.terminals + others if hubs & near]
        return all(one & other for one, other in combinations(touched, 2))

    def families(self) -> list[list[int]]:
        return [list(set(self.hubs.sets[len(self.terminals) :])), self.hubs.sets[: len(self.terminals)]]
