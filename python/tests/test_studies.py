import networkx as nx
import pytest

from gamecert import Game, InputError, Rejected, check, family, solve


def test_a_class_keeps_the_labels_and_is_checked():
    game = family("domination", nx.path_graph("abc"))
    result = solve(game, classify=True)
    assert (result.class_, result.to_dict()["class"], result.starts["maker"]["first_move"]) == ("first", "first", "b")
    assert check(result.certificate, game, classify=True).class_ == "first"
    assert "first player" in result._repr_html_()
    with pytest.raises(Rejected):
        check(solve(game).certificate, game, classify=True)


def test_an_explanation_keeps_the_labels():
    game = Game(sets=[[(0, 0), (0, 1)], [(0, 0), (1, 0)]])
    result = solve(game, moves=[(0, 1), (0, 0)], explain=True)
    plies = [(ply["move"], ply["best"], ply["keeps"]) for ply in result.line]
    assert plies == [((0, 1), [(0, 0)], False), ((0, 0), [(0, 0)], True)]
    assert check(result.certificate, game, moves=[(0, 1), (0, 0)], explain=True).line == result.line


def test_the_families_of_copies_and_of_vertices_take_a_graph():
    assert solve(family("copies", "path-3", nx.path_graph("abcd"))).first_move == ("b", "c")
    assert solve(family("copies", 3, 5)).wins
    assert solve(family("total-domination", nx.star_graph("cxy")), shortest=True).first_move == "c"
    assert solve(family("resolving", nx.complete_graph(3))).wins
    with pytest.raises(InputError, match="H is a name"):
        family("copies", nx.path_graph(3), 5)
