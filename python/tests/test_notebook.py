"""A result as HTML."""

from xml.etree import ElementTree

import networkx as nx
import pytest

import gamecert
from gamecert import Game, family, solve

EVIL = '<script>"&amp;</script>'


def parsed(result):
    return ElementTree.fromstring(result._repr_html_())


def filled_with(page, colour):
    return {shape.findtext("title") for shape in page.iter("polygon") if shape.get("fill") == colour}


@pytest.mark.parametrize(
    ("game", "cells"),
    [
        ("mnk:3,3,3", 9),
        ("hex:3", 9),
        ("cube:2,3", 8),
        ("clique:5,3", 10),
        (Game([[(0, 0), (0, 1)], [(0, 0), (1, 0)]]), 3),
        (Game([[EVIL, "b"], [EVIL, "c"]]), 3),
        (Game(terminals=[[0, 1], [0, 2]]), 3),
        (family("domination", nx.Graph([(EVIL, 1), (EVIL, 2)])), 3),
        (family("connectivity", nx.MultiGraph([(EVIL, 1), (EVIL, 1)])), 2),
    ],
    ids=str,
)
def test_a_board_has_every_cell_and_marks_the_first_move(game, cells):
    result = solve(game)
    for page in parsed(result), parsed(gamecert.check(result.certificate, game)):
        assert len(list(page.iter("polygon"))) == cells
        assert len(filled_with(page, "#ffe066")) == 1
        assert not list(page.iter("script"))


def test_stones_and_openings_are_marked():
    page = parsed(solve("mnk:3,3,3", strong=True, moves="b2,b1", openings=True))
    assert filled_with(page, "#8fb8ec") == {"b2"} and filled_with(page, "#cfcfcf") == {"b3"}


def test_names_stay_text():
    assert EVIL in filled_with(parsed(solve(Game([[EVIL]]))), "#ffe066")
    page = parsed(gamecert.regions(gamecert.Arena({}, start=EVIL, owner={}, winner={EVIL: 0})))
    assert "<script>" in page.findtext("pre") and not list(page.iter("script"))
