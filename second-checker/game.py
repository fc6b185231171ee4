"""The first line of a certificate: the game, and the claims that the answer makes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice, pairwise
from math import gcd

from bits import members, union
from goals import Connection, Quotas
from reading import INFINITY, Fields, Lacking, items, number, require, typed

MAKER, BREAKER = "maker", "breaker"
OTHER = {MAKER: BREAKER, BREAKER: MAKER}


def side(value: object) -> str:
    require((name := typed(value, str)) in OTHER, "a side is `maker` or `breaker`")
    return name


def move_range(answer: Fields) -> tuple[int | None, int | None]:
    """The bounds that the answer puts on the shortest win, if any."""
    moves, between = answer.optional_number("moves"), answer.pop("moves_between", None)
    if between is None:
        return moves, moves
    require(moves is None, "`moves` and `moves_between` exclude each other")
    bounds = [number(bound) for bound in items(between)]
    require(len(bounds) == 2 and bounds[0] < bounds[1], "`moves_between` must be two ascending numbers")
    return bounds[0], bounds[1]


@dataclass(frozen=True)
class Claim:
    attacker: str
    turns: int
    bounded: bool
    first_moves: int
    winner: str


class Game:
    def __init__(self, game: Fields) -> None:
        names = [typed(name, str) for name in items(game.take("cells"))]
        require(len(set(names)) == len(names), "two cells have one name")
        require(not any("\ud800" <= letter <= "\udfff" for letter in "".join(names)), "a name is not Unicode")
        self.size = len(names)
        placed = game.child("placed")
        self.placed = {player: self.cells(placed.take(player)) for player in OTHER}
        require(not self.placed[MAKER] & self.placed[BREAKER], "both sides hold one cell")
        self.free = (1 << self.size) - 1 - union(self.placed.values())

        self.sets: dict[str, list[int]] = {MAKER: [], BREAKER: []}
        self.goal = self.read_goal(*game.child("goal").variant())
        breaker_sets = game.pop("breaker_sets", None)
        self.is_maker_breaker = breaker_sets is None
        if breaker_sets is not None:
            require(self.goal is None, "`breaker_sets` needs the goal `fill`")
            self.sets[BREAKER] = self.family(breaker_sets)
        full = (any(not cells & ~self.placed[player] for cells in self.sets[player]) for player in OTHER)
        require(not all(full), "both sides start with a full set")

        schedule = game.child("schedule")
        self.opening = [side(turn) for turn in items(schedule.pop("opening", []))]
        self.cycle = [side(turn) for turn in items(schedule.take("cycle"))]
        require(self.cycle, "the cycle is empty")
        self.movers = self.opening + self.cycle
        self.length = schedule.optional_number("length")
        first_moves = game.pop("first_moves", None)
        self.first_moves = self.free if first_moves is None else self.cells(first_moves)
        require(first_moves != [] and not self.first_moves & ~self.free, "`first_moves` must list free cells")

    def cells(self, value: object) -> int:
        cells = [number(cell) for cell in items(value)]
        require(all(a < b for a, b in pairwise([*cells, self.size])), "cells must exist, and ascend")
        return union(1 << cell for cell in cells)

    def family(self, value: object) -> list[int]:
        return [self.cells(cells) for cells in items(value)]

    def read_goal(self, name: str, goal: Fields) -> Quotas | Connection | None:
        if name == "fill":
            self.sets[MAKER] = self.family(goal.take("sets"))
            return None
        if name == "share":
            share = goal.child("share")
            p, q = share.number("numerator"), share.number("denominator")
            require(0 < p <= q and gcd(p, q) == 1, "the share must be in lowest terms, above 0 and at most 1")
            return Quotas([(s, -(-s.bit_count() * p // q)) for s in self.family(goal.take("sets"))], is_lead=False)
        if name == "lead":
            require(lead := goal.number("lead"), "the lead is 0")
            return Quotas([(cells, lead) for cells in self.family(goal.take("sets"))], is_lead=True)
        if name == "connect":
            return Connection(self.family(goal.take("hubs")), self.family(goal.take("terminals")), self.size)
        raise Lacking(f"the goal {name!r:.40}")

    def next(self, phase: int) -> int:
        return phase + 1 if phase + 1 < len(self.movers) else len(self.opening)

    def claim(self, player: str, within: int | None, wins: bool) -> Claim:
        until_full = list(islice(chain(self.opening, cycle(self.cycle)), self.free.bit_count()))
        played = until_full[: self.length]
        turns = min(played.count(player), INFINITY if within is None else within)
        bounded = turns < until_full.count(player)
        if player == BREAKER and self.is_maker_breaker and not bounded and played == until_full:
            return self.claim(MAKER, None, not wins)
        return Claim(player, turns, bounded, self.first_moves, player if wins else OTHER[player])

    def claims(self, question: Fields, answer: Fields) -> Iterator[Claim]:
        player, within = side(question.take("player")), question.optional_number("within")
        wins, (least, most) = typed(answer.take("wins"), bool), move_range(answer)
        outcome, openings = answer.pop("outcome", None), answer.pop("openings", None)
        undecided = self.cells(answer.pop("undecided", []))
        require(most is None or (wins and (within is None or most <= within)), "the moves contradict the rest")
        require(openings is not None or not undecided, "`undecided` needs `openings`")
        require(outcome in ((None, "win") if wins else (None, "draw", "loss")), "`outcome` contradicts `wins`")
        yield (first := self.claim(player, within if most is None else most, wins))
        if least:
            yield self.claim(player, least - 1, wins=False)
        if outcome and not wins and (second := self.claim(OTHER[player], within, outcome == "loss")) != first:
            yield second
        if openings is not None:
            winning = self.cells(openings)
            require(not (winning | undecided) & ~self.first_moves, "an opening is not allowed")
            require(not winning & undecided, "a winning opening is undecided")
            for cell in members(self.first_moves & ~undecided):
                yield replace(self.claim(player, within, bool(winning >> cell & 1)), first_moves=1 << cell)
