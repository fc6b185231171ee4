"""Cells, vertices and positions come back as they were given."""

import enum
import os
import random
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import networkx as nx
import pytest
from domination import winner

import gamecert
from gamecert import Arena, Game, Impartial, InputError, family, solve


class Suit(enum.Enum):
    HEART = 1


@dataclass(frozen=True)
class Spot:
    tags: frozenset


class Anonymous:
    pass


AWKWARD = [1, "1", "'1'", 1.5, None, "None", (0, 0), "(0,0)", "(0", (1,), ("1",), "", " ", "a", "b", "A", "a,b", "a b"]
AWKWARD += ["a;b", "a+b", "a-b", "a#2", "1.a", "\ud800", "\n", b"a", frozenset("ab"), Suit.HEART, Spot(frozenset("ab"))]
AWKWARD += [Anonymous(), Anonymous(), float("inf"), 10**400, -1, -2]


def samples(size, count=150):
    rng = random.Random(size)
    return [rng.sample(AWKWARD, size) for _ in range(count)]


def test_any_values_are_cells():
    for hub, left, right, spare in samples(4) + [[1, "1", "a", "b"], ["a,b", "a", "b", "A"]]:
        game = Game([[hub, left], [hub, right]], cells={hub, left, right, spare})
        result = solve(game, openings=True)
        assert result.first_move is hub
        assert result.openings == {hub: True, left: False, right: False, spare: False}
        assert solve(game, moves=[hub, left], within=1).first_move is right
        assert solve(game, maker_owns=[left], breaker_owns=[right], within=1).first_move is hub
        assert gamecert.check(result.certificate, game).first_move is hub


def test_colours_pairs_and_offers_are_cells():
    for a, b, c, d in samples(4, 40):
        game = Game([[a, b], [c, d]])
        colours = gamecert.colour(game).colours
        assert colours[a] != colours[b] and colours[c] != colours[d]
        assert set(map(frozenset, gamecert.pairing(game).pairs)) == {frozenset([a, b]), frozenset([c, d])}
        offer = solve(Game([[a], [b]], cells=[a, b, c], convention="waiter-client"), openings=True)
        assert set(offer.offer) == set(offer.first_move) == {a, b}
        assert [set(cells) for cells, wins in offer.openings.items() if wins] == [{a, b}]
        assert len(offer.openings) == 3


def test_one_cell_may_stand_for_a_list():
    game = Game(sets=[[(0, 0), (0, 1)], [(0, 0), (1, 0)]])
    assert solve(game).first_move == (0, 0)
    assert solve(game, breaker_owns=(0, 0)).wins is False


def test_plain_names_make_the_same_game_as_a_file(tmp_path):
    (tmp_path / "game.txt").write_text("1 2\n1 3\n")
    proof = solve(Game([[1, "2"], [1, "3"]])).certificate
    assert gamecert.check(proof, tmp_path / "game.txt", format="plain").first_move == "1"


def test_the_other_goals():
    assert solve(Game(terminals=[[0, 1], [2, 3]], hubs=[[0, 2, 3]])).first_move == 0
    assert solve(Game([range(4)], fraction=0.5)).wins is True
    assert solve(Game([range(4)], lead=2)).wins is False
    assert solve(Game([range(4)], lead=2, bias=(2, 1))).wins is True
    assert solve(Game([[0, 1]], breaker_sets=[[2], [3]]), outcome=True).outcome == "loss"
    assert solve(Game([[0, 1]], schedule={"cycle": ["maker"]})).wins is True


SEEDED = """
import gamecert, networkx as nx
words = {"north", "east", "south", "west", frozenset("abc"), 1, "1"}
sets = {frozenset(words - {word}) for word in words}
graph = nx.MultiGraph([(a, b) for a in words for b in words if str(a) < str(b)] + [(1, "1")] * 2)
for game in gamecert.Game(sets), gamecert.family("connectivity", graph), gamecert.family("domination", graph):
    print(gamecert.solve(game).certificate.splitlines()[0])
"""


def test_the_game_of_a_certificate_is_the_same_under_any_hash_seed():
    def run(seed):
        return subprocess.check_output([sys.executable, "-c", SEEDED], env={**os.environ, "PYTHONHASHSEED": seed})

    first = run("1")
    assert first.count(b'"cells"') == 3 and first == run("2") == run("3")


def test_networkx_is_optional():
    code = "import sys, gamecert; gamecert.solve(gamecert.family('domination', [(1, 2)])); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gamecert" in modules and "networkx" not in modules


def test_domination_on_small_graphs_agrees_with_the_definition():
    def staller_wins(sets, free, own, to_move):
        if not free:
            return any(cells <= own for cells in sets)
        results = (staller_wins(sets, free - {v}, own | {v} if to_move else own, not to_move) for v in free)
        return any(results) if to_move else all(results)

    counts = Counter()
    for graph in nx.graph_atlas_g()[1:53]:
        sets = [{vertex, *graph[vertex]} for vertex in graph]
        wins = sum(staller_wins(sets, set(graph), set(), starts) for starts in (True, False))
        assert winner(graph) == ["Dominator", "the first player", "Staller"][wins]
        counts[wins] += 1
    assert len(counts) == 3


def test_a_graph_keeps_its_labels():
    for centre, *leaves in samples(4, 60):
        if None in (centre, *leaves):
            continue
        star = nx.Graph([(centre, leaf) for leaf in leaves])
        assert solve(family("domination", star)).first_move is centre
        assert solve(family("domination", star), player="dominator", first="dominator").wins is True
        complete = nx.complete_graph([centre, *leaves])
        game = family("clique", complete, 3)
        assert set(solve(game, openings=True).openings) == set(complete.edges)
        a, b = leaves[:2]
        assert set(solve(game, maker_owns=[(a, centre), (centre, b)], within=1).first_move) == {a, b}
        assert set(solve(family("shannon", complete, a, b), within=1).first_move) == {a, b}


@pytest.mark.parametrize("usage", [usage for usage in gamecert.families() if "GRAPH" in usage])
def test_each_graph_family_makes_the_game_that_its_name_does(usage):
    name, arguments = usage.partition(":")[0], {1: [3], 2: [1, 4]}.get(usage.count(","), [])
    before, after = (arguments, []) if name == "copies" else ([], arguments)
    expected = solve(family(name, *before, 4, *after)).game_hash
    graph = nx.complete_graph([4, 2, 3, 1])
    for form in (graph, nx.MultiGraph(graph), nx.to_dict_of_lists(graph), combinations(graph, 2)):
        assert solve(family(name, *before, form, *after)).game_hash == expected


def test_parallel_edges_have_their_keys():
    graph = nx.MultiGraph([("s", "t", "upper"), ("s", "t", "lower")])
    game = family("connectivity", graph)
    assert solve(game, first="breaker").wins is True
    assert solve(game, breaker_owns=[("t", "s", "upper")]).first_move == ("s", "t", "lower")


def test_an_arena_keeps_its_positions():
    moves = {(0,): [1, "1"], 1: [["won", "lost"], ["won", "won"]], "1": [(0,), "lost"]}
    game = Arena(moves, start=(0,), owner={(0,): 0, 1: "both", "1": 1}, winner={"won": 0, "lost": 1})
    result = solve(game, openings=True)
    assert (result.start, result.first_move, result.openings) == ((0,), 1, {1: True, "1": False})
    assert gamecert.check(result.certificate, game).first_move == 1
    assert solve(game, start=1, openings=True).openings == {0: False, 1: True}
    regions = gamecert.regions(game)
    assert set(regions.winning[1]) == {"1", "lost"} and regions.strategy == {(0,): 1, 1: 1, "1": "lost"}
    scored = solve(Arena(nx.DiGraph([(0, 1), (0, 2)]), start=0, owner={0: 1}, value={1: 5, 2: -0.5}))
    assert (scored.value, scored.line) == (-0.5, [0, 2])


def test_an_impartial_game_keeps_its_positions():
    for top, middle, bottom in samples(3, 40):
        game = Impartial({top: [middle, bottom], middle: [bottom]}, tokens=[top])
        result = solve(game)
        assert result.first_move is bottom and result.winning_moves[0]["from"] is top
        assert solve(game, heaps=[top, middle]).first_move == (middle, middle)
        assert solve(game, misere=True).first_move is middle
        assert gamecert.regions(game).strategy[top] is bottom
        values = gamecert.grundy(game)
        assert dict(zip(values.nodes, values.values, strict=True)) == {top: 2, middle: 1, bottom: 0}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game([[[0, 0]]]), "hashable"),
        (lambda: Game(["ab", "ac"]), r"sets\[0\] must be a list"),
        (lambda: Game([[1], [2]], cells=[1]), r"sets\[1\]: 2 is not a cell"),
        (lambda: Game(), "sets"),
        (lambda: Game([[1]], maker_owns=[1], breaker_owns=[1]), "both players"),
        (lambda: solve(Game([[1, 2]]), maker_owns=["1"]), "'1' is not a cell"),
        (lambda: family("dominaton", nx.Graph()), "did you mean 'domination'"),
        (lambda: family("domination", nx.DiGraph([(1, 2)])), "undirected"),
        (lambda: family("domination", {1: [2], 2: []}), "other way round"),
        (lambda: family("connectivity", [(1, 1)]), "loop"),
        (lambda: family("connectivity", [(1, 2), (2, 1)]), "twice"),
        (lambda: family("clique", [(1, 2)]), "graph, K"),
        (lambda: family("shannon", [(1, 2)], 1, 3), "T: 3 is not a vertex"),
        (lambda: solve(nx.path_graph(2)), "family"),
        (lambda: Arena(nx.path_graph(2), start=0, owner={}), "direction"),
        (lambda: Arena({0: [1]}, start=0, owner={0: 0}), "1 is not a position"),
        (lambda: solve(Impartial({0: [1]})), "no tokens"),
        (lambda: solve(Impartial({0: [1], 1: [0]}, tokens=[0])), "cycle"),
    ],
)
def test_a_game_with_no_clear_meaning_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()
