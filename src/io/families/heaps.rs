//! Heap games and their sums, such as `nim@3,4+octal:0.77@10`.

use std::fs::File;
use std::path::Path;

use gamecert_check::impartial::{Game, LONGEST_CODE, MOST_AMOUNTS, Part, Rules};

use super::members::{range, require_few};
use super::{Build, FAMILIES, Family, Refusal, family_of, head, unknown};
use crate::base::error::{InputError, bail};
use crate::base::text::quoted;
use crate::games::AnyGame;
use crate::games::impartial::{read_count, read_pieces};
use crate::io::formats::read_named;

/// The names of the members, if `text` has a range.
pub(super) fn series(text: &str) -> Result<Option<Vec<String>>, InputError> {
    const SEPARATORS: [char; 4] = [':', ',', '@', '+'];
    let (mut names, mut has_range) = (vec![String::new()], false);
    for field in text.split_inclusive(SEPARATORS) {
        let (word, separator) = field.split_at(field.trim_end_matches(SEPARATORS).len());
        if let Some((first, last)) = range(word)? {
            require_few(names.len() as u128 * (u128::from(last - first) + 1))?;
            let members = |name| (first..=last).map(move |number| format!("{name}{number}{separator}"));
            (names, has_range) = (names.iter().flat_map(members).collect(), true);
        } else {
            names.iter_mut().for_each(|name| name.push_str(field));
        }
    }
    Ok(has_range.then_some(names))
}

/// Whether `text` is a sum or a position that starts with the name of a file.
pub(super) fn starts_with_file(text: &str) -> bool {
    text.split_once(['@', '+']).is_some_and(|(file, _)| Path::new(file.trim()).is_file())
}

/// Terms with the same rules become one part. Play is misère if the files among the terms say so.
pub(super) fn sum(text: &str) -> Result<AnyGame, Refusal> {
    let (mut parts, mut misere) = (Vec::<Part>::new(), None);
    for term in text.split('+').map(str::trim) {
        let (part, stated) = read_term(term)?;
        if stated.is_some_and(|stated| *misere.get_or_insert(stated) != stated) {
            bail!(
                "the files of a sum must agree on \"misere\", and {} differs from one before it",
                quoted(term)
            );
        }
        if part.pieces.is_empty() && text.contains('+') {
            bail!("each game of a sum needs its position after an @, and {} has none", quoted(term));
        }
        match parts.iter_mut().find(|other| other.rules == part.rules) {
            Some(other) => other.pieces.extend(part.pieces),
            None => parts.push(part),
        }
    }
    let game = Game { parts, misere: misere.unwrap_or(false) };
    game.validate().map_err(|fault| Refusal::Because(fault.to_string()))?;
    Ok(AnyGame::Impartial(game))
}

/// With the part comes whether play is misère, if the term is a file.
fn read_term(term: &str) -> Result<(Part, Option<bool>), InputError> {
    let (name, position) =
        term.split_once('@').map_or((term, None), |(name, rest)| (name.trim(), Some(rest)));
    let arguments = name.split_once(':').map(|(_, arguments)| arguments);
    let alone = |rules| (Part { rules, pieces: vec![] }, None);
    let (mut part, misere) = match (family_of(name).map(|family| (family, family.name())), arguments) {
        (Some((_, "nim")), None) => alone(Rules::Nim),
        (Some((_, "grundys-game")), None) => alone(Rules::GrundysGame),
        (Some((_, "wythoff")), None) => alone(Rules::Wythoff),
        (Some((_, "subtraction")), Some(amounts)) => alone(subtraction(amounts)?),
        (Some((_, "octal")), Some(code)) => alone(octal(code.trim())?),
        (Some((family, _)), _) if matches!(family.build, Build::Heaps) => {
            let usage = family.usage;
            bail!("this family is written {usage}, and with heaps {usage}@3,5");
        }
        _ => graph(name)?,
    };
    if let Some(position) = position {
        part.pieces = read_pieces(&part.rules, position.split(','))?;
    }
    Ok((part, misere))
}

fn subtraction(amounts: &str) -> Result<Rules, InputError> {
    let mut amounts =
        amounts.split(',').map(|it| read_count("an amount", it, 1)).collect::<Result<Vec<_>, _>>()?;
    amounts.sort_unstable();
    amounts.dedup();
    if amounts.len() > MOST_AMOUNTS {
        bail!("there are more amounts than the limit of {MOST_AMOUNTS}");
    }
    Ok(Rules::Subtraction(amounts))
}

fn octal(code: &str) -> Result<Rules, InputError> {
    let digits = code.split_once(['.', '·']).and_then(|(before, after)| {
        let first = match before {
            "" | "0" if !after.is_empty() => '0',
            "0" | "4" => before.chars().next()?,
            _ => return None,
        };
        let digits = std::iter::once(first).chain(after.trim_end_matches('0').chars());
        digits.map(|digit| Some(digit.to_digit(8)? as u8)).collect::<Option<Vec<u8>>>()
    });
    digits.filter(|digits| digits.len() <= LONGEST_CODE + 1).map(Rules::Octal).ok_or_else(|| {
        InputError::new(format!(
            "a code is 0. or 4. and up to {LONGEST_CODE} digits from 0 to 7, such as 0.77, and not {}",
            quoted(code)
        ))
    })
}

fn graph(name: &str) -> Result<(Part, Option<bool>), InputError> {
    if name.is_empty() {
        bail!("a game is missing beside a + or before an @");
    } else if !Path::new(name).is_file() {
        let heap_games = FAMILIES.iter().filter(|family| matches!(family.build, Build::Heaps));
        let names: Vec<&str> = heap_games.map(Family::name).collect();
        return Err(InputError::new(unknown("file or heap game", head(name), &names)));
    }
    let game = File::open(name).map_err(Into::into).and_then(|file| read_named(file, None, name));
    match game.map_err(|error| error.of(name))? {
        AnyGame::Impartial(mut game) => Ok((game.parts.swap_remove(0), Some(game.misere))),
        other => bail!("{name}: + and @ are for impartial games, and this is {}", other.kind()),
    }
}
