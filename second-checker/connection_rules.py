"""The rules for connections of docs/certificates-goals.md."""

from bits import members
from game import BREAKER, MAKER
from goals import Connection
from lemmas import Lemma, Proof, plus
from reading import INFINITY, Fields, Rejected, require


def emptied(proof: Proof, step: Fields, cells: int) -> tuple[Connection, Lemma]:
    """The cited lemma with the step's `own` added, and these cells empty in its worst position."""
    if not isinstance(proof.game.goal, Connection) or proof.attacker != MAKER:
        raise Rejected("the rule needs a connection that Maker attacks")
    cited, own = proof.cite(step.take("cite")), proof.cells(step.pop("own", []))
    return proof.game.goal, cited._replace(own=(cited.own | own) & ~cells, zone=cited.zone | own | cells)


def dead(proof: Proof, step: Fields) -> Lemma:
    cell = proof.cell(step.take("cell"))
    connection, lemma = emptied(proof, step, 1 << cell)
    require(connection.is_dead(cell, *proof.position(lemma.side, lemma.own, lemma.zone)), "the cell is not dead")
    return lemma._replace(zone=lemma.zone & ~(1 << cell))


def captured(proof: Proof, step: Fields) -> Lemma:
    game, phase, pair = proof.game, proof.phase(step), proof.distinct_cells(step.take("pair"))
    require(pair.bit_count() == 2, "a pair has two cells")
    connection, lemma = emptied(proof, step, pair)
    require(sorted(game.cycle) == [BREAKER, MAKER] and phase >= len(game.opening), "the turns do not alternate")
    require(lemma.phase in (None, phase), "the cited lemma does not fit")
    for cell in members(pair):
        position = proof.position(lemma.side, lemma.own | pair & ~(1 << cell), lemma.zone)
        require(connection.is_dead(cell, *position), "the pair is not captured")
    return lemma._replace(phase=phase, bound=plus(lemma.bound, lemma.side == MAKER))


def distant(proof: Proof, step: Fields) -> Lemma:
    k, cells = step.number("within"), proof.cells(step.take("cells"))
    connection, lemma = emptied(proof, step, cells)
    zone = lemma.zone | proof.cells(step.pop("zone", []))
    require(len(connection.terminals) == 2, "the rule needs two terminals")
    require(lemma.side == BREAKER and lemma.bound >= k, "the cited lemma is not Breaker's for that long")
    position = proof.position(BREAKER, lemma.own, zone)
    for cell in members(cells):
        gaps = (connection.gap(end, connection.hubs.through[cell], *position) for end in connection.terminals)
        require(min(1 + sum(gaps), INFINITY) > k, "a cell is not distant")
    return lemma._replace(zone=zone, bound=k)
