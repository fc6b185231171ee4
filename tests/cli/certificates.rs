//! Every stored certificate still proves the claim that its row of the table states.

use std::path::Path;

use crate::{Folder, Run};

#[test]
fn the_stored_certificates_replay() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("certificates");
    let table = std::fs::read_to_string(stored.join("README.md")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .filter(|line| line.contains("| `gamecert check "))
        .map(|line| line.split('|').map(|field| field.trim_matches([' ', '`'])).collect())
        .collect();
    assert_eq!(rows.len() + 1, stored.read_dir().unwrap().count(), "each file but the README needs a row");
    for row in rows {
        let [_, _game, claim, _size, command, _] = row[..] else { panic!("not a row: {row:?}") };
        let run = Run::of(Folder::new().command(&command["gamecert ".len()..]).current_dir(&stored)).exits(0);
        assert_eq!(run.out.lines().next().unwrap(), format!("The certificate is valid: {claim}"));
    }
}
