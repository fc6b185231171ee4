//! The files that a command writes, and those that it must spare.

use std::io::Read;
use std::path::{Path, PathBuf};

use gamecert::external::Program;
use gamecert::input::Sources;
use gamecert::internal::storage;
use gamecert::solve::Backend;
use gamecert::{Report, Request, split};

use super::exit::{Exit, Failure, bail};
use super::output::{Output, note, printable};
use super::signals::HeldSignals;

/// What becomes of an answer. A command adds those files that it has flags for.
#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct Files {
    /// Save the certificate; a name that ends in .zst compresses it, and {} stands for the member of a range
    #[arg(long, value_name = "FILE")]
    pub cert: Option<PathBuf>,
    /// Exit with 10 for yes and 20 for no
    #[arg(long)]
    pub exit_code: bool,
    #[arg(skip)]
    pub dimacs: Option<PathBuf>,
    #[arg(skip)]
    pub lrat: Option<PathBuf>,
}

impl Files {
    fn by_flag(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let all = [("--cert", &self.cert), ("--dimacs", &self.dimacs), ("--lrat", &self.lrat)];
        all.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    pub fn any(&self) -> bool {
        self.by_flag().next().is_some()
    }

    /// The files of one game of a series.
    pub fn tagged(&self, tag: Option<&str>) -> Files {
        let [cert, dimacs, lrat] = [&self.cert, &self.dimacs, &self.lrat].map(|path| tagged(path, tag));
        Files { cert, dimacs, lrat, exit_code: self.exit_code }
    }

    /// Refuses a name that several games would write.
    pub fn require_patterns(&self, checkpoint: Option<&Path>) -> Result<(), Failure> {
        let mut all = self.by_flag().chain(checkpoint.map(|folder| ("--checkpoint", folder)));
        match all.find(|(_, path)| !path.to_str().is_some_and(|text| text.contains("{}"))) {
            Some((flag, _)) => bail!(
                "each game needs its own file: put {{}} in the name given to {flag}, where the game's \
                 name should go"
            ),
            None => Ok(()),
        }
    }

    /// Finds out before the work whether the results can be saved, without harm to the `inputs` or to each other.
    pub fn require_room(&self, inputs: &[&Path], request: &Request, output: &Output) -> Result<(), Failure> {
        for (flag, path) in self.by_flag() {
            if path == Path::new("-") {
                bail!("{flag} needs a file, since the answer goes to standard output");
            } else if flag == "--cert" && path.extension().is_some_and(|extension| extension == "gz") {
                bail!("{}: a certificate is compressed as .zst, and not as .gz", path.display());
            }
            storage::require_writable(path)?;
        }
        let (options, mut taken) = (&request.options, inputs.to_vec());
        let sat_solver =
            if let Some(Backend::External(program)) = options.sat_backend { Some(program) } else { None };
        for path in output.file().into_iter().chain(self.by_flag().map(|(_, path)| path)) {
            taken.iter().try_for_each(|other| require_distinct(Some(path), other))?;
            spare_programs(Some(path), options.qbf_solver.iter().chain(sat_solver))?;
            options.checkpoint.iter().try_for_each(|folder| spare_folder(folder, [Some(path)]))?;
            taken.push(path);
        }
        Ok(())
    }

    /// Writes the certificate and the refutation. Returns the lines that say so.
    pub fn save(&self, report: &Report) -> Result<String, Failure> {
        let no_proof = "no criterion decides the question, so there is no certificate to save";
        let no_refutation = "the answer is yes, so there is no refutation to write for --lrat";
        let held = |bytes| -> Box<dyn Read> { Box::new(bytes) };
        let proof = match &report.spool {
            Some(spool) => Some(Box::new(spool.reader()?) as Box<dyn Read>),
            None => report.certificate.as_deref().map(held),
        };
        let refutation = report.lrat.as_deref().map(str::as_bytes).map(held);
        let mut saved = String::new();
        for (path, bytes, lack) in [(&self.cert, proof, no_proof), (&self.lrat, refutation, no_refutation)] {
            match (path, bytes) {
                (Some(path), Some(bytes)) => {
                    // The answer may have taken hours.
                    write(path, bytes).inspect_err(|_| note(&report.sentence))?;
                    saved += &format!("\nSaved to {}", printable(&path.display().to_string()));
                }
                (Some(_), None) if report.reason.is_none() => note(&format!("warning: {lack}")),
                _ => {}
            }
        }
        Ok(if report.picture.is_some() { String::new() } else { saved })
    }

    pub fn exit(&self, report: &Report) -> Exit {
        report.reason.as_ref().map_or(Exit::answered(report.is_yes(), self.exit_code), |_| Exit::Unknown)
    }
}

/// The name with `tag` in the place of `{}`.
pub fn tagged(pattern: &Option<PathBuf>, tag: Option<&str>) -> Option<PathBuf> {
    let filled = |path: &PathBuf| Some(path.to_str()?.replace("{}", tag?).into());
    pattern.as_ref().map(|path| filled(path).unwrap_or_else(|| path.clone()))
}

/// Refuses to write over a file that the same command reads or writes. `other` may be a family.
pub fn require_distinct(target: Option<&Path>, other: &Path) -> Result<(), Failure> {
    let Some(target) = target else { return Ok(()) };
    Ok(Sources::files(other).into_iter().try_for_each(|file| storage::require_distinct(target, file))?)
}

/// Refuses to write over an external program, or over a file that its command names.
pub fn spare_programs<'a>(
    target: Option<&Path>,
    programs: impl IntoIterator<Item = &'a Program>,
) -> Result<(), Failure> {
    programs.into_iter().flat_map(Program::files).try_for_each(|file| require_distinct(target, file))
}

/// Refuses those of `files` for which a checkpoint or a split proof in `folder` has its own use.
pub fn spare_folder<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = Option<&'a Path>>,
) -> Result<(), Failure> {
    match files.into_iter().flatten().find(|file| split::uses(folder, file)) {
        Some(file) => bail!(
            "{}: this command would write over a file that it needs, since the proof in {} uses that name",
            file.display(),
            folder.display()
        ),
        None => Ok(()),
    }
}

/// A signal ends the process only after the temporary file is gone. A pipe has none, and may wait for ever.
pub fn write(path: &Path, bytes: impl Read) -> Result<(), Failure> {
    let _signals = (!storage::is_stream(path)).then(HeldSignals::hold);
    Ok(storage::write(path, bytes)?)
}
