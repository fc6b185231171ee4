import csv
import io
import itertools

import networkx as nx
import pytest

from gamecert import Game, InputError, Rules, check, family, solve, sweep


@pytest.mark.parametrize("threads", [1, 2])
def test_the_rows_are_those_of_solve_in_order(threads):
    games = [family("domination", graph) for graph in nx.graph_atlas_g()[1:60]]
    rows = list(sweep(iter(games), classify=True, threads=threads))
    assert [row.game for row in rows] == games
    assert [row.verdict for row in rows] == [solve(game, classify=True).class_ for game in games]
    assert check(rows[-1].result.certificate, games[-1], classify=True).valid


@pytest.mark.parametrize("bias", ["1..2:1", [(1, 1), (2, 1)], ["1:1", "2:1"]])
@pytest.mark.parametrize("within", [range(3, 5), "3..4"])
def test_ranges_multiply(bias, within):
    rows = list(sweep("mnk:3,3,3..4", bias=bias, within=within))
    cases = list(itertools.product(["mnk:3,3,3", "mnk:3,3,4"], ["1:1", "2:1"], [3, 4]))
    assert [(row.game, row.flags["bias"], row.flags["within"]) for row in rows] == cases
    assert [row.result.wins for row in rows] == [solve(game, bias=b, within=w).wins for game, b, w in cases]


def test_one_bias_is_no_range():
    assert [(row.flags, row.verdict) for row in sweep("fano", bias=(1, 2))] == [({}, "no")]


def test_until_stops_an_endless_stream():
    table = sweep((f"clique:{order},3" for order in itertools.count(3)), until="yes")
    assert (table.found.game, table.tally()) == ("clique:5,3", {"no": 2, "yes": 1})


def test_no_find_among_games_with_no_answer_is_a_warning():
    with pytest.warns(UserWarning, match="3 of the games got no answer"):
        assert sweep(nx.nonisomorphic_trees(5), until=False).found is None


def test_a_generator_may_reuse_its_rules_its_dict_or_its_file(tmp_path):
    class Count(Rules):
        start = 0

        def player(self, position):
            return position % 2

        def moves(self, position):
            return {"on": position + 1} if position < self.last else {}

    def games():
        rules, fields = Count(), {"sets": []}
        for rules.last in range(4):
            yield rules
        for cells in (["a", "b"], ["a", "c"]):
            fields["sets"].append(cells)
            yield fields
        for text in ('{"sets": [["a", "b"]]}', '{"sets": [["a"]]}'):
            (tmp_path / "g.json").write_text(text)
            yield tmp_path / "g.json"

    assert [row.verdict for row in sweep(games(), threads=2)] == ["no", "yes"] * 4


def test_an_exception_of_the_generator_waits_for_its_turn():
    def games():
        return (family("domination", graph) for graph in [nx.path_graph(2), nx.path_graph(3), nx.DiGraph()])

    assert sweep(games(), until=True, threads=2).found.game.edges == [(0, 1), (1, 2)]
    with pytest.raises(InputError, match="undirected"):
        sweep(games()).tally()


def test_the_table_does_not_replace_a_game(tmp_path):
    (tmp_path / "g.txt").write_text("a b\na c\n")
    with pytest.raises(InputError):
        sweep(tmp_path).to_csv(tmp_path / "g.txt")
    assert (tmp_path / "g.txt").read_text() == "a b\na c\n"


def test_a_file_of_graphs_gives_each_its_line(tmp_path):
    (tmp_path / "g.g6").write_text("Bw\nDhC\nC~\n")
    table = sweep(f"domination:{tmp_path / 'g.g6'}", player="staller", until=True)
    assert ([row.graph6 for row in table], table.found.graph6) == (["Bw", "DhC"], "DhC")


def test_a_refused_or_unknown_game_stops_no_other(tmp_path):
    for name, text in [("g10.txt", "a b\na c\n"), ("g9.txt", '{"sets": 1}'), (".hidden", "")]:
        (tmp_path / name).write_text(text)
    rows = list(sweep([tmp_path, "clique:9..3,3", 7, "hex:11", "fano"], timeout=1))
    assert [row.verdict for row in rows] == ["refused", "yes", "refused", "refused", "unknown", "yes"]
    assert rows[0].name.endswith("g9.txt") and rows[0].error and "time limit" in str(rows[4])


def test_the_sweep_goes_on_after_ctrl_c():
    class Interrupted(Rules):
        start, calls = 0, itertools.count()

        def player(self, position):
            return 0

        def moves(self, position):
            if next(self.calls) == 0:
                raise KeyboardInterrupt
            return {}

    table = sweep(["fano", Interrupted(), "clique:4,3"])
    with pytest.raises(KeyboardInterrupt):
        table.tally()
    assert [row.name for row in table.rows] == ["fano"]
    assert [(row.name, row.verdict) for row in table] == [("fano", "yes"), ("#2", "no"), ("clique:4,3", "no")]


def test_a_list_that_breaks_off_is_not_taken_for_a_whole_one():
    def games():
        yield "fano"
        raise KeyboardInterrupt

    table = sweep(games())
    with pytest.raises(KeyboardInterrupt):
        table.tally()
    with pytest.raises(InputError, match="interrupted"):
        table.tally()
    assert [row.verdict for row in table.rows] == ["yes"]


def test_names_stay_text_in_a_spreadsheet_and_a_terminal(tmp_path):
    table = sweep([Game(sets=[["=1+1"]]), "no\x1b[2J"], within=[1])
    text = table.to_csv(tmp_path / "t.csv")
    first, second = csv.DictReader(io.StringIO(text))
    assert (first["first_move"], first["wins"], first["within"], second["wins"]) == ("'=1+1", "true", "1", "")
    assert (tmp_path / "t.csv").read_text() == text and "\x1b" not in text + str(table)


@pytest.mark.parametrize(
    "flags",
    [
        {"cert": "a.cert"},
        {"until": "maybe"},
        {"within": range(0)},
        {"lead": "a..b"},
        {"player": "stalker"},
        {"bias": [1, 2]},
        {"within": itertools.count()},
        {"until": [True]},
    ],
)
def test_a_bad_keyword_is_refused_at_once(flags):
    with pytest.raises(InputError):
        sweep("fano", **flags)
