//! No command writes over what it reads.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rstest::rstest;

use crate::{Folder, Run};

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let below = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => contents(&path),
    };
    folder.read_dir().unwrap().flat_map(|entry| below(entry.unwrap().path())).collect()
}

#[test]
fn every_output_flag_spares_every_input() {
    let suite = "tier\tgame\twins\nA\tg.cnf\t?\nB\tconnectivity:graphs.g6#1\t?\n";
    let folder = Folder::with(&[
        ("g.cnf", "p cnf 3 2\n1 2 0\n2 3 0\n"),
        ("graphs.g6", "C~\nD~{\n"),
        ("suite.tsv", suite),
        ("yes.sh", "exit 10"),
        ("model", "SAT\n1 0\n"),
    ]);
    let at = |name: &str| folder.0.path().join(name);
    fs::create_dir(at("games")).unwrap();
    fs::copy(at("g.cnf"), at("games/g.cnf")).unwrap();
    fs::hard_link(at("g.cnf"), at("hard")).unwrap();
    std::os::unix::fs::symlink("g.cnf", at("soft.html")).unwrap();
    folder.run("solve g.cnf --cert g.cert").exits(0);
    folder.run("split mnk:7,7,5 --jobs 2 --lookahead 0 -o work").exits(0);
    fs::copy(at("work/round-1/1.job"), at("job.result")).unwrap();
    let audit = |flags: &str| Run::of(folder.command(&format!("audit {flags} --solver")).arg("sh yes.sh"));
    audit("--cases 2 --only maker-breaker -o found").exits(1);
    let failure = at("found").read_dir().unwrap().next().unwrap().unwrap().file_name();
    let failure = format!("found/{}", failure.display());

    let before = contents(folder.0.path());
    let refused = |run: Run, command: &str| {
        assert!(run.code == 2 && run.err.contains("write over"), "{command}: {}{}", run.out, run.err);
        assert!(contents(folder.0.path()) == before, "{command}");
    };
    for command in [
        "bench suite.tsv -o suite.tsv",
        "bench suite.tsv -o g.cnf",
        "bench suite.tsv --tier A -o graphs.g6",
        "bench suite.tsv --baseline ./yes.sh -o yes.sh",
        "solve g.cnf -o hard",
        "solve g.cnf --cert soft.html",
        "solve soft.html --cert g.cnf",
        "solve - --cert g.cnf",
        "solve connectivity:graphs.g6 -o graphs.g6",
        "solve g.cnf --engine qbf --qbf-solver ./yes.sh --cert yes.sh",
        "solve mnk:7,7,5 --checkpoint work --cert work/maker.lemmas",
        "analyse connectivity:graphs.g6 -o graphs.g6",
        "colour clique:graphs.g6,3 -o graphs.g6",
        "colour g.cnf --dimacs g.cnf",
        "pairing g.cnf --lrat hard",
        "regions g.cnf --cert g.cnf",
        "grundy g.cnf -o g.cnf",
        "check g.cnf g.cert -o g.cert",
        "view g.cnf -o soft.html",
        "play g.cert -o g.cnf",
        "encode g.cnf --to qdimacs -o hard",
        "decode g.cnf model --cert model",
        "convert g.cnf --to json -o hard",
        "split work/jobs.slurm -o work",
        "split mnk:7,7,5 -o work --cert work/split.json",
        "merge work --cert work/maker.lemmas",
        "merge work -o work/round-1/1.job",
        "job work/round-1/1.job -o work/round-1/1.job",
        "job work/round-1/1.job -o work/round-1/1.result",
        "job job.result",
    ] {
        refused(Run::of(folder.command(command).stdin(fs::File::open(at("g.cnf")).unwrap())), command);
    }
    for flags in [
        "--games games --junit games/g.cnf".into(),
        "--junit yes.sh".into(),
        format!("--replay found --junit {failure}/answer.cert"),
        format!("--games {failure}/game.json -o found"),
    ] {
        refused(audit(&flags), &flags);
    }
}

#[rstest]
#[case("x.html", 0)]
#[case("x.HTM", 0)]
#[case("x.html.gz", 0)]
#[case("x.htm.zst", 0)]
#[case("x.pdf", 2)]
#[case("x.png.gz", 2)]
#[case("html", 2)]
fn view_writes_only_under_the_name_of_a_page(#[case] name: &str, #[case] code: i32) {
    let folder = Folder::new();
    let text = folder.text(&format!("view mnk:2,2,2 -o {name}"), code);
    assert_eq!(text.contains("must end in .html"), code == 2, "{text}");
    assert_eq!(folder.0.path().join(name).exists(), code == 0);
}
