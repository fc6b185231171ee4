//! The graphs that have names, and the families of copies, total domination and resolving sets.

use std::collections::BTreeSet;

use gamecert::Source;
use gamecert::families::{FAMILIES, build};
use gamecert::game::Game;
use rand::{Rng, SeedableRng};
use rstest::rstest;

use crate::common::{Folder, family};

fn sets(game: &Game) -> BTreeSet<BTreeSet<String>> {
    game.goal.sets().iter().map(|set| set.iter().map(|&cell| game.name(cell).into()).collect()).collect()
}

fn ends(edge: &str) -> (usize, usize) {
    edge.split_once('-').map(|(a, b)| (a.parse().unwrap(), b.parse().unwrap())).unwrap()
}

#[rstest]
#[case("path-1", "")]
#[case("Path-3", "1-2 2-3")]
#[case("cycle-4", "1-2 1-4 2-3 3-4")]
#[case("star-3", "1-2 1-3 1-4")]
#[case("grid-2x3", "1-2 1-4 2-3 2-5 3-6 4-5 5-6")]
#[case("complete-2x2", "1-3 1-4 2-3 2-4")]
#[case("complete-3", "1-2 1-3 2-3")]
#[case("hypercube-2", "1-2 1-3 2-4 3-4")]
fn a_name_has_these_edges(#[case] graph: &str, #[case] edges: &str) {
    assert_eq!(family(&format!("connectivity:{graph}")).cells.join(" "), edges);
}

#[rstest]
#[case("copies:cycle-4,6", 15, 45)]
#[case("copies:cycle-4,petersen", 15, 0)]
#[case("copies:cycle-5,petersen", 15, 12)]
#[case("copies:petersen,petersen", 15, 1)]
#[case("copies:cycle-4,hypercube-4", 32, 24)]
#[case("copies:cycle-4,torus-5x6", 60, 30)]
#[case("copies:star-12,star-13", 13, 13)]
#[case("copies:complete-3x3,7", 21, 70)]
#[case("copies:path-9,4", 6, 0)]
fn there_are_so_many_copies(#[case] name: &str, #[case] cells: usize, #[case] count: usize) {
    let game = family(name);
    assert_eq!((game.cells.len(), game.goal.sets().len()), (cells, count));
}

#[test]
fn the_copies_are_the_images_of_every_injection() {
    let copies = FAMILIES.iter().find(|it| it.name() == "copies").unwrap();
    let (mut random, folder) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Folder::new());
    let mut found = 0;
    for _ in 0..150 {
        let mut graph = |order: usize, density| -> Vec<(usize, usize)> {
            let pairs = (0..order).flat_map(|b| (0..b).map(move |a| (a, b)));
            pairs.filter(|&pair| pair == (0, 1) || random.random_bool(density)).collect()
        };
        let (pattern, host) = (graph(5, 0.4), graph(6, 0.8));
        let lines: String = pattern.iter().map(|(a, b)| format!("e {} {}\n", a + 1, b + 1)).collect();
        folder.write("h.col", &format!("p edge 5 {}\n{lines}", pattern.len()));
        let (path, names) = (folder.0.path().join("h.col"), (0..6).map(|it| it.to_string()).collect());
        let source = Source::on_graph(copies, names, host.clone(), vec![path.display().to_string()]).unwrap();
        let maps = (0..6usize.pow(5)).map(|code| [1, 6, 36, 216, 1296].map(|unit| code / unit % 6));
        let images = maps.filter(|map| (1..5).all(|it| !map[..it].contains(&map[it]))).map(|map| {
            BTreeSet::from_iter(pattern.iter().map(|&(a, b)| (map[a].min(map[b]), map[a].max(map[b]))))
        });
        let expected =
            BTreeSet::from_iter(images.filter(|edges| edges.iter().all(|edge| host.contains(edge))));
        let listed = sets(&source.load().unwrap().positional().unwrap());
        let listed = listed.iter().map(|set| set.iter().map(|edge| ends(edge)).collect());
        assert_eq!(BTreeSet::from_iter(listed), expected, "{pattern:?} in {host:?}");
        found += expected.len();
    }
    assert!(found > 1000);
}

#[rstest]
#[case("total-domination:path-4", "2, 1 3, 2 4, 3")]
#[case("resolving:path-3", "1 2 3, 1 3")]
#[case("resolving:cycle-4", "1 2 3 4, 1 3, 2 4")]
#[case("resolving:star-3", "1 2 3 4, 2 3, 2 4, 3 4")]
fn a_family_on_vertices_has_these_sets(#[case] name: &str, #[case] expected: &str) {
    let expected = expected.split(", ").map(|set| set.split(' ').map(String::from).collect()).collect();
    assert_eq!(sets(&family(name)), expected);
}

#[rstest]
#[case("domination:cycle-2", "from 3")]
#[case("domination:grid-3", "grid-AxB")]
#[case("domination:petersen-3", "written petersen")]
#[case("domination:hypercube-9999", "over the limit")]
#[case("domination:grid-9999999x9999999", "over the limit")]
#[case("domination:path-5..3", "runs upwards")]
#[case("domination:grid-1..9999x1..9999", "more than the limit")]
#[case("copies:path-1,4", "needs an edge")]
#[case("copies:cycle-4", "copies:H,GRAPH")]
#[case("copies:3,4,5", "copies:H,GRAPH")]
#[case("copies:-,4", "standard input")]
fn a_bad_name_is_refused(#[case] name: &str, #[case] cause: &str) {
    let error = build(name).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_file_keeps_its_name_and_is_not_written_over() {
    let folder = Folder::with(&[("path-3", "a b\n"), ("apart.g6", "B?\n")]);
    assert_eq!(folder.json("convert domination:path-3 --to json", 0)["cells"], serde_json::json!(["a", "b"]));
    assert!(folder.text("solve copies:path-3,4 -o path-3", 2).contains("write over"));
    // A vertex with no neighbour cannot be dominated totally.
    assert_eq!(folder.json("solve total-domination:apart.g6 --player staller --shortest", 0)["moves"], 0);
    assert_eq!(folder.json("solve resolving:apart.g6", 0)["wins"], true);
}
