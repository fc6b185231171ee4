"""The rules of docs/certificates.md, in that page's order. Each checks a step and returns its lemma."""

from collections.abc import Iterable

from bits import members, union
from connection_rules import with_reversible
from game import BREAKER, MAKER, OTHER, side
from goals import Quotas
from lemmas import Embedding, Lemma, Proof, Symmetry, plus
from reading import INFINITY, Fields, items, number, require, typed


def reached(proof: Proof, step: Fields) -> Lemma:
    player, own = side(step.take("side")), proof.cells(step.take("own"))
    zone = own | proof.cells(step.pop("zone", []))
    require(proof.has_reached(player, own, zone), "the side has not reached its goal")
    needs = proof.needs(player, proof.cut(player, {1: proof.opposing[player].all}, zone))
    return Lemma(player, None, 0 if player == proof.attacker else INFINITY, own, zone, needs, goal=own)


def slow(proof: Proof, step: Fields) -> Lemma:
    player, within, own = proof.defender, step.optional_number("within"), proof.cells(step.pop("own", []))
    k = INFINITY if within is None else within
    bars = [proof.distinct_cells(bar) for bar in items(step.pop("bars", []))]
    zone = own | proof.cells(step.pop("zone", [])) | union(bars)
    require(len(bars) > k if proof.blocks else not bars, "the number of bars is wrong")
    require(sum(bars) == union(bars), "two bars meet")
    require(all(proof.has_reached(MAKER, own | bar, own | bar) for bar in bars), "a bar does not give Maker the goal")
    if proof.game.goal and not proof.blocks:
        require(proof.game.goal.distance(*proof.position(player, own, zone)) >= plus(k, 1), "Maker is too near")
    needs = proof.needs(player, proof.cut(player, {plus(k, 1): proof.opposing[player].all}, zone))
    return Lemma(player, None, k, own, zone, needs)


def guard(proof: Proof, phase: int, groups: list[int]) -> Lemma:
    """The defence that takes a cell of each group."""
    game, sets = proof.game, proof.opposing[proof.defender]
    require(not proof.blocks and not game.goal, "the attacker does not fill sets")
    later = range(min(phase, len(game.opening)), len(game.movers))
    twice = any(game.movers[p] == game.movers[game.next(p)] == proof.attacker for p in later)
    require(not twice, "the attacker moves twice running")
    needs = {INFINITY: sets.all & ~union(map(sets.holding, groups))}
    return Lemma(proof.defender, phase, INFINITY, 0, union(groups), needs)


def pairing(proof: Proof, step: Fields) -> Lemma:
    pairs = [proof.distinct_cells(pair) for pair in items(step.take("pairs"))]
    require(all(pair.bit_count() == 2 for pair in pairs) and sum(pairs) == union(pairs), "these are not disjoint pairs")
    return guard(proof, proof.phase(step), pairs)


def potential(proof: Proof, step: Fields) -> Lemma:
    groups = [proof.distinct_cells(group) for group in items(step.take("groups"))]
    total, cell_weights = 0, [0] * proof.game.size
    for group in groups:
        total += (weight := 2**90 >> min(group.bit_count(), 90))
        for cell in members(group):
            cell_weights[cell] += weight
    require(total + max(cell_weights, default=0) < 2**90, "the potential is not below 1")
    return guard(proof, proof.phase(step), groups)


def move(proof: Proof, step: Fields) -> Lemma:
    game, phase, cell = proof.game, proof.phase(step), proof.cell(step.take("cell"))
    player = game.movers[phase]
    cited = proof.cite(step.take("cite"), (player, game.next(phase)), allows_link=True)
    own, zone = cited.own & ~(1 << cell), cited.zone | 1 << cell
    if player == BREAKER and isinstance(game.goal, Quotas) and game.goal.is_lead:
        require(game.goal.distance(*proof.position(player, own, zone)), "Maker may have the lead already")
    needs = {need: sets & ~proof.opposing[player].through[cell] for need, sets in cited.needs.items()}
    return Lemma(player, phase, plus(cited.bound, player == proof.attacker), own, zone, needs, cited.goal, cited.ends)


def unabsorbed(proof: Proof, cited: Lemma, zone: int, k: int, u: int, also: int) -> int:
    """The sets that may gain when the opponent plays a cell of `also` in place of u."""
    faces_sets = not proof.game.goal and not (cited.side == MAKER and proof.game.is_maker_breaker)
    require(faces_sets, "the opponent does not fill sets")
    require(not also & (cited.goal or 0), "`also` meets the goal")
    sets, gaining = proof.opposing[cited.side], 0
    guarded = {sets.sets[t] & zone for t in members(sets.all & ~proof.exposed(cited, zone, k))} - {0}
    for v in members(also):
        if at_risk := sets.through[v] & ~sets.through[u]:
            gaining |= at_risk & ~union(sets.holding(part) for part in guarded if not part >> v & 1)
    return gaining


def replies(proof: Proof, step: Fields) -> Lemma:
    phase, within, own = proof.phase(step), step.optional_number("within"), proof.cells(step.pop("own", []))
    player, citations = OTHER[proof.game.movers[phase]], items(step.take("cites"))
    attacks, k = player == proof.attacker, INFINITY if within is None else within
    require(within is None or (not attacks and 0 < within < INFINITY), "`within` is not allowed, or out of range")
    require(citations, "nothing answers a pass")
    zone, goal, answered, longest = own, None, 0, 0
    demands: list[tuple[int, int]] = []
    ends: set[tuple[int, int] | None] = set()
    for citation in (typed(each, Fields) for each in citations):
        cell, also = citation.pop("cell", None), proof.cells(citation.pop("also", []))
        excepted = proof.cells(citation.pop("except", []))
        cited = proof.cite(citation, (player, proof.game.next(phase)), allows_link=True)
        ends.add(cited.ends)
        require(attacks or cited.bound >= plus(k, -1), "a cited defence ends too soon")
        kept = cited.zone | excepted
        moves = proof.game.free & ~kept & ~answered if cell is None else 1 << proof.cell(cell)
        require(not moves & kept, "the answered cell is in the zone")
        for need, sets in proof.cut(player, cited.needs, kept, k):
            if sets:
                demands += [(need, sets), (need + 1, sets & proof.opposing[player].meeting(moves))]
        if also:
            require(cell is not None, "`also` needs `cell`")
            demands.append((k + 1, unabsorbed(proof, cited, kept, k, proof.cell(cell), also)))
            zone |= moves
        own, zone, answered = own | cited.own, zone | kept, answered | moves | also
        goal = goal if cited.goal is None else cited.goal | (goal or 0)
        longest = max(longest, cited.bound)
    require(len(ends) == 1, "the cited lemmas differ in their ends")
    lemma = Lemma(player, phase, longest if attacks else k, own, zone, proof.needs(player, demands), goal, ends.pop())
    lemma, reversible = with_reversible(proof, step, phase, lemma)
    for missed in members(proof.game.free & ~answered & ~reversible & ~own):
        require(False, f"the move at cell {missed} is not answered")
    return lemma


def narrow(proof: Proof, step: Fields) -> Lemma:
    cited, own = proof.cite(step.take("cite"), allows_link=True), proof.cells(step.pop("own", []))
    return cited._replace(own=cited.own | own, zone=cited.zone | own | proof.cells(step.pop("zone", [])))


def parts(proof: Proof, step: Fields) -> Lemma:
    game, player, phase = proof.game, proof.defender, proof.phase(step)
    require(not proof.blocks and not game.goal, "the attacker does not fill sets")
    turns = [p for p, mover in enumerate(game.cycle, len(game.opening)) if mover == proof.attacker]
    require(turns == [phase] and len(game.cycle) > 1, "the phase is not the attacker's only turn in a longer cycle")
    cited = [proof.cite(citation, (player, phase)) for citation in items(step.take("cites"))]
    require(all(part.goal is None for part in cited), "a part has a goal")
    require((zone := union(part.zone for part in cited)) == sum(part.zone for part in cited), "two zones meet")
    k, exposed = min((part.bound for part in cited), default=INFINITY), proof.opposing[player].all
    for part in cited:
        exposed &= proof.exposed(part, part.zone, plus(k, 1))
    return Lemma(player, phase, k, union(part.own for part in cited), zone, proof.needs(player, [(k + 1, exposed)]))


def carry(bits: int, mapping: list[int]) -> int:
    return union(1 << mapping[member] for member in members(bits))


def symmetry(proof: Proof, step: Fields) -> None:
    game, mapping = proof.game, [number(cell) for cell in items(step.take("map"))]
    require(len(mapping) == game.size, "the map needs an entry for each cell")
    require(proof.cells([mapping[cell] for cell in members(game.free)]) == game.free, "the map is no permutation")

    def images(sets: list[int]) -> Iterable[int]:
        require(sorted(moved := [carry(cells, mapping) for cells in sets]) == sorted(sets), "the map is no symmetry")
        return map({cells: index for index, cells in enumerate(sets)}.__getitem__, moved)

    if game.goal:
        require(all(mapping[cell] == cell for cell in members(union(game.placed.values()))), "a placed stone moves")
        for family in game.goal.families():
            images(family)
    sets, dropped = {player: list(images(proof.opposing[player].sets)) for player in OTHER}, proof.dropped_sets()
    proof.symmetries.append(Symmetry(mapping, sets, {carry(cells, mapping) for cells in dropped} == dropped))


def embedding(proof: Proof, step: Fields) -> None:
    game, entries = proof.game, items(step.take("map"))
    fills = game.is_maker_breaker and not game.goal and proof.attacker == MAKER
    require(fills, "the rule needs a Maker-Breaker game of sets that Maker attacks")
    require(len(entries) == game.size, "the map needs an entry for each cell")
    mapping = [0 if entry is None else number(entry) for entry in entries]
    require(all(cell < game.size for cell in mapping), "an image is no cell")
    domain = union(1 << cell for cell, entry in enumerate(entries) if entry is not None)
    require(carry(domain, mapping).bit_count() == domain.bit_count(), "two cells have one image")
    sets = set(game.sets[MAKER])
    require(all(carry(cells, mapping) in sets for cells in sets if not cells & ~domain), "a set goes to no set")
    proof.symmetries.append(Embedding(mapping, domain))


def embedded(proof: Proof, cited: Lemma, mapping: list[int], domain: int) -> Lemma:
    game = proof.game
    require(cited.side == MAKER, "the cited lemma is not Maker's")
    inside = (cells for cells in game.sets[MAKER] if not cells & ~(cited.zone | game.placed[MAKER]))
    stones = union(inside) & game.placed[MAKER]
    require(not cited.zone & ~domain, "a cell of the zone has no image")
    require(not stones & ~domain, "a placed stone has no image")
    own, zone = carry(cited.own | stones, mapping), carry(cited.zone | stones, mapping)
    require(not zone & game.placed[BREAKER], "an image is a placed stone of Breaker's")
    return cited._replace(own=own & game.free, zone=zone & game.free, goal=zone & game.free)


def image(proof: Proof, step: Fields) -> Lemma:
    require((index := step.number("symmetry")) < len(proof.symmetries), "there is no such symmetry")
    declared, cited = proof.symmetries[index], proof.cite(step.take("cite"))
    if isinstance(declared, Embedding):
        return embedded(proof, cited, declared.cells, declared.domain)
    cells, sets, keeps_dropped_sets = declared
    if not keeps_dropped_sets:
        has_embedding = any(isinstance(each, Embedding) for each in proof.symmetries)
        require(not has_embedding, "the symmetry does not keep the dropped sets")
    needs = {need: carry(bits, sets[cited.side]) for need, bits in cited.needs.items()}
    goal = None if cited.goal is None else carry(cited.goal, cells)
    return cited._replace(own=carry(cited.own, cells), zone=carry(cited.zone, cells), needs=needs, goal=goal)


def close(proof: Proof, step: Fields) -> None:
    game, claim, starter = proof.game, proof.claim, proof.game.movers[0]
    attacker_won = proof.has_reached(proof.attacker, 0, game.free)
    is_over = attacker_won or claim.turns == 0 or proof.has_reached(proof.defender, 0, game.free)
    stones = []
    for citation in (typed(each, Fields) for each in items(step.take("cites"))):
        cell = citation.optional_number("cell")
        stones.append(stone := 0 if cell is None or is_over else 1 << proof.cell(cell))
        fit = claim.winner, game.next(0) if stone else 0
        cited = proof.cite(citation, None if is_over else fit, allows_link=is_over)
        if is_over:
            continue
        ours, theirs = (stone, 0) if starter == claim.winner else (0, stone)
        t, attacks = claim.turns - (stone != 0 and starter == proof.attacker), claim.winner == proof.attacker
        require(cited.bound <= t or not claim.bounded if attacks else cited.bound >= t, "the bound does not suffice")
        require(not cited.own & ~ours and not cited.zone & theirs, "the lemma does not cover the position")
        exposed = proof.exposed(cited, game.free & ~theirs, INFINITY if attacks else t + 1)
        require(not exposed & ~proof.opposing[claim.winner].meeting(ours), "one of the loser's sets is too near")
    if is_over:
        require(attacker_won == (claim.winner == proof.attacker), "the game is over, with the other winner")
    elif starter == claim.winner:
        require(len(stones) == 1 and stones[0] & claim.first_moves, "the winner needs one allowed first move")
    else:
        require(0 in stones or not claim.first_moves & ~union(stones), "a first move is not answered")
