"""What the rules share while one claim is proved: its sets, its lemmas, and the way a step names them."""

from collections.abc import Iterable
from typing import NamedTuple

from bits import Family, union
from game import BREAKER, MAKER, OTHER, Claim, Game
from goals import Connection
from reading import INFINITY, Fields, Rejected, items, number, require, typed

# For each number, some opposing sets. A set's need is the greatest number that lists it, or else 0.
Needs = dict[int, int]


class Lemma(NamedTuple):
    side: str
    phase: int | None
    bound: int
    own: int
    zone: int
    needs: Needs
    goal: int | None = None
    ends: tuple[int, int] | None = None


class Symmetry(NamedTuple):
    """Where the cells go, and each side's opposing sets."""

    cells: list[int]
    sets: dict[str, list[int]]
    keeps_dropped_sets: bool


class Embedding(NamedTuple):
    """Where the cells of `domain` go. The other entries mean nothing."""

    cells: list[int]
    domain: int


def plus(bound: int, more: int) -> int:
    return INFINITY if bound == INFINITY else min(bound + more, INFINITY)


class Proof:
    def __init__(self, game: Game, claim: Claim) -> None:
        self.game, self.claim = game, claim
        self.attacker, self.defender = claim.attacker, OTHER[claim.attacker]
        self.blocks = self.attacker == BREAKER and game.is_maker_breaker
        self.opposing = {OTHER[side]: Family(self.live_sets(side), game.size) for side in OTHER}
        self.lemmas: list[Lemma | None] = []
        self.symmetries: list[Symmetry | Embedding] = []
        # Breaker's hubs, once a drawing is declared.
        self.faces: Connection | None = None

    def live_sets(self, side: str) -> list[int]:
        live = {cells & self.game.free for cells in self.game.sets[side] if not cells & self.game.placed[OTHER[side]]}
        return [cells for cells in live if side == self.defender or cells.bit_count() <= self.claim.turns]

    def dropped_sets(self) -> set[int]:
        """The attacker's open sets that are too long to count."""
        game, blockers = self.game, self.game.placed[self.defender]
        missing = {cells & game.free for cells in game.sets[self.attacker] if not cells & blockers}
        return {cells for cells in missing if cells.bit_count() > self.claim.turns}

    def position(self, side: str, own: int, zone: int) -> tuple[int, int]:
        """All Maker's stones and all Breaker's, in the worst position of a lemma."""
        ours, theirs = self.game.placed[side] | own, self.game.placed[OTHER[side]] | self.game.free & ~zone
        return (ours, theirs) if side == MAKER else (theirs, ours)

    def has_reached(self, side: str, own: int, zone: int) -> bool:
        if self.game.goal:
            distance = self.game.goal.distance(*self.position(side, own, zone))
            return distance == 0 if side == MAKER else self.blocks and distance == INFINITY
        if side == BREAKER and self.blocks:
            return self.opposing[side].meeting(own) == self.opposing[side].all
        return any(not cells & ~own for cells in self.opposing[OTHER[side]].sets)

    def needs(self, side: str, demands: Iterable[tuple[int, int]]) -> Needs:
        """Gives each set the greatest of the numbers that are demanded of it."""
        needs: Needs = {}
        # No set can lack more cells than the largest has, so all such needs act as infinity does.
        largest = min(self.opposing[side].rank, 65_534)
        for need, sets in demands:
            if sets:
                level = need if need <= largest else INFINITY
                needs[level] = needs.get(level, 0) | sets
        return needs

    def cut(self, side: str, needs: Needs, zone: int, cap: int = INFINITY) -> list[tuple[int, int]]:
        """cut(min(need[S], cap), S, zone), for all sets S at once."""
        meeting = self.opposing[side].meeting
        return [(min(need, cap), sets & ~meeting(zone, min(need, cap))) for need, sets in needs.items()]

    def exposed(self, lemma: Lemma, zone: int, cap: int) -> int:
        """The sets for which that cut is not 0."""
        return union(sets for _, sets in self.cut(lemma.side, lemma.needs, zone, cap))

    def cell(self, value: object) -> int:
        require(self.game.free >> (cell := number(value)) & 1, "a cell is not free")
        return cell

    def cells(self, value: object) -> int:
        return union(1 << self.cell(cell) for cell in items(value))

    def distinct_cells(self, value: object) -> int:
        require((cells := self.cells(value)).bit_count() == len(items(value)), "a cell is repeated")
        return cells

    def phase(self, step: Fields) -> int:
        require((phase := step.number("phase")) < len(self.game.movers), "there is no such phase")
        return phase

    def cite(self, value: object, fit: tuple[str, int] | None = None, allows_link: bool = False) -> Lemma:
        """Reads `back` and `last`. A rule that allows more in a citation reads that first."""
        citation = typed(value, Fields)
        require(1 <= (back := citation.number("back")) <= len(self.lemmas), "a citation is out of range")
        if (lemma := self.lemmas[-back]) is None:
            raise Rejected("the cited step has no lemma, or had its last citation")
        if typed(citation.pop("last", False), bool):
            self.lemmas[-back] = None
        require(not fit or (lemma.side == fit[0] and lemma.phase in (None, fit[1])), "a cited lemma does not fit")
        require(allows_link or lemma.ends is None, "a link is not allowed here")
        require(citation.pop("cell", None) is None, "`cell` is not allowed in this citation")
        require(citation.pop("also", []) == citation.pop("except", []) == [], "only `replies` allows these lists")
        return lemma
