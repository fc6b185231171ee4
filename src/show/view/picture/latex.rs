//! Any text as ASCII that LaTeX sets in its default fonts, with no package but those that TikZ loads.

use unicode_normalization::UnicodeNormalization;

/// From α to ω.
const GREEK: [&str; 25] = [
    r"\alpha",
    r"\beta",
    r"\gamma",
    r"\delta",
    r"\varepsilon",
    r"\zeta",
    r"\eta",
    r"\theta",
    r"\iota",
    r"\kappa",
    r"\lambda",
    r"\mu",
    r"\nu",
    r"\xi",
    "o",
    r"\pi",
    r"\rho",
    r"\varsigma",
    r"\sigma",
    r"\tau",
    r"\upsilon",
    r"\varphi",
    r"\chi",
    r"\psi",
    r"\omega",
];
/// Combining marks, and the commands that set them.
const ACCENTS: [(char, char); 12] = [
    ('\u{300}', '`'),
    ('\u{301}', '\''),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{304}', '='),
    ('\u{306}', 'u'),
    ('\u{307}', '.'),
    ('\u{308}', '"'),
    ('\u{30a}', 'r'),
    ('\u{30b}', 'H'),
    ('\u{30c}', 'v'),
    ('\u{327}', 'c'),
];

pub(super) fn escaped(words: &str) -> String {
    // Twice, since the first pass leaves the middle of `---` joined.
    String::from_iter(words.nfc().map(letter)).replace("--", "-{}-").replace("--", "-{}-")
}

fn letter(letter: char) -> String {
    let command = match letter {
        '%' | '&' | '#' | '_' => return format!(r"\{letter}"),
        // The typewriter font has these at their ASCII places in every encoding.
        '\\' | '{' | '}' | '$' | '^' | '~' | '<' | '>' | '|' | '"' => {
            return format!(r"{{\ttfamily\char{}}}", letter as u32);
        }
        // These would form ligatures.
        '`' | '\'' => return format!("{{{letter}}}"),
        ' '..='~' => return letter.into(),
        'α'..='ω' => return format!("${}$", GREEK[letter as usize - 'α' as usize]),
        '−' => "$-$",
        '×' => r"$\times$",
        '→' => r"$\to$",
        '…' => r"\dots",
        'ß' => r"\ss",
        'æ' => r"\ae",
        'Æ' => r"\AE",
        'œ' => r"\oe",
        'Œ' => r"\OE",
        'ø' => r"\o",
        'Ø' => r"\O",
        'ł' => r"\l",
        'Ł' => r"\L",
        _ => return accented(letter).unwrap_or_else(|| code_point(letter)),
    };
    format!("{{{command}}}")
}

fn accented(letter: char) -> Option<String> {
    let [base, mark] = Vec::from_iter(std::iter::once(letter).nfd())[..] else { return None };
    let (_, command) = ACCENTS.iter().find(|&&(known, _)| known == mark && base.is_ascii_alphabetic())?;
    Some(if base == 'i' { format!(r"\{command}{{\i}}") } else { format!(r"\{command}{{{base}}}") })
}

/// The fonts lack the character, so a box of its size holds its number.
fn code_point(letter: char) -> String {
    let digits = format!("{:04X}", letter as u32);
    let (upper, lower) = digits.split_at(digits.len() / 2);
    format!(r"\resizebox{{0.95em}}{{!}}{{\fboxsep=1pt\fbox{{\shortstack{{{upper}\\{lower}}}}}}}")
}
