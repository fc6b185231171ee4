from xml.etree import ElementTree

import networkx as nx
import pytest

from gamecert import Game, InputError, LimitReached, Rejected, family, picture, solve


def words(figure):
    return [element.text for element in ElementTree.fromstring(figure.svg).findall(".//{*}text")]


def test_a_position_needs_no_solving_and_takes_the_labels():
    assert {"1", "2", "3"} <= set(words(picture("hex:11", moves=["f6", "e7", "g4"], timeout=30)))
    figure = picture(family("domination", nx.grid_2d_graph(2, 2)), moves=[(0, 0), (1, 1)], bare=True)
    assert sorted(words(figure)) == ["(0,0)", "(0,1)", "(1,0)", "(1,1)", "1", "2"]


def test_a_result_its_bytes_and_its_file_give_one_picture(tmp_path):
    result = solve("hex:3", openings=True, cert=tmp_path / "proof")
    figures = {picture(source, bare=True) for source in (result, result.certificate, tmp_path / "proof")}
    assert len(figures) == 1
    assert sorted(word for word in words(figures.pop()) if word in "+−") == ["+"] * 5 + ["−"] * 4


def test_the_ending_chooses_the_format(tmp_path):
    figure = picture(Game(sets=[["a_1", "50%"], ["a_1", "R&D"]]), tree=1)
    figure.save(tmp_path / "tree.svg")
    figure.save(tmp_path / "tree.TEX")
    assert (tmp_path / "tree.svg").read_text() == figure._repr_svg_() and figure.whole
    assert r"R\&D" in (tmp_path / "tree.TEX").read_text()
    with pytest.raises(InputError, match=r"\.svg"):
        figure.save(tmp_path / "tree.png")


def test_what_is_not_proved_is_not_drawn():
    with pytest.raises(LimitReached):
        picture("hex:11", timeout=0.1)
    with pytest.raises(InputError, match="no certificate"):
        picture(solve("hex:11", timeout=0.1))
    forged = solve("mnk:3,3,3", shortest=True).certificate.replace(b'"moves":4', b'"moves":3')
    with pytest.raises(Rejected, match="rejected: line "):
        picture(forged)
