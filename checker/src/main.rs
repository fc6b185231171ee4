//! `gamecert-check CERT`: the checker alone, for those who would rather not trust the rest of gamecert.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let path = match arguments.as_slice() {
        [path] if !path.as_encoded_bytes().starts_with(b"--") => Path::new(path),
        _ => return fail(2, "usage: gamecert-check CERTIFICATE"),
    };
    let text = match File::open(path).and_then(gamecert_check::decompressed) {
        Ok(text) => text,
        Err(error) => return fail(2, &format!("{}: {error}", path.display())),
    };
    match gamecert_check::check(text) {
        Ok(proved) => {
            // The exit code carries the verdict even if nobody reads the output.
            let _ = writeln!(std::io::stdout(), "Valid: {}\nGame hash: {}", proved.claim(), proved.hash());
            ExitCode::SUCCESS
        }
        Err(rejection) => fail(1, &format!("{}:{rejection}", path.display())),
    }
}

fn fail(code: u8, message: &str) -> ExitCode {
    let _ = writeln!(std::io::stderr(), "{message}");
    ExitCode::from(code)
}
