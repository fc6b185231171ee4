//! Times an outside program on the same game.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gamecert::checker::positional::Question;
use gamecert::formats::{self, Format};
use gamecert::game::{Game, Side};
use gamecert::input::end_after;

use crate::cli::exit::Failure;

#[derive(serde::Serialize)]
pub struct Timing {
    pub wins: bool,
    /// By the program's own clock, which leaves out its start as ours does.
    pub seconds: f64,
}

/// `None` when a `.pg` file cannot put the question, or the program gives no answer in time.
pub fn time(
    program: &Path,
    mut game: Game,
    question: Question,
    timeout: Option<Duration>,
) -> Result<Option<Timing>, Failure> {
    if let Some(bound) = question.within {
        end_after(&mut game, bound);
    }
    let (Side::Maker, Ok(text)) = (question.player, formats::write(&game, Format::Pg)) else {
        return Ok(None);
    };
    let printed = run(program, &text, timeout)
        .map_err(|error| Failure::bad_input(format!("{}: cannot be run: {error}", program.display())))?;
    let [wins, _nodes, seconds] = printed.split_whitespace().collect::<Vec<_>>()[..] else { return Ok(None) };
    Ok(wins.parse().ok().zip(seconds.parse().ok()).map(|(wins, seconds)| Timing { wins, seconds }))
}

fn run(program: &Path, game: &str, timeout: Option<Duration>) -> io::Result<String> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("game.pg"), folder.path().join("answer"));
    std::fs::write(&input, game)?;
    let (started, answer) = (Instant::now(), std::fs::File::create(&output)?);
    let mut child =
        Command::new(program).arg(input).stdin(Stdio::null()).stdout(answer).stderr(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() {
        if timeout.is_some_and(|timeout| started.elapsed() > timeout) {
            child.kill()?;
            return child.wait().map(|_| String::new());
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(String::from_utf8_lossy(&std::fs::read(output)?).into())
}
