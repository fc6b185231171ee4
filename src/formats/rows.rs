//! Lines of names between spaces, commas or semicolons, as plain lists and edge lists have them.

/// A line that has a word.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Row<'a> {
    /// Double quotes hold a name together. A word that starts with `#` or `%` begins a comment.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        let separates = |c: char| c.is_whitespace() || c == ',' || c == ';';
        let mut rest = self.text;
        let words = std::iter::from_fn(move || {
            rest = rest.trim_start_matches(separates);
            if rest.is_empty() || rest.starts_with(['#', '%']) {
                return None;
            }
            let in_quotes = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
            let word;
            (word, rest) = in_quotes.unwrap_or_else(|| rest.split_once(separates).unwrap_or((rest, "")));
            Some(word)
        });
        words.filter(|word| !word.is_empty())
    }
}

pub(super) fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let rows = (1..).zip(text.lines()).map(|(number, line)| Row { number, text: line.trim() });
    // A spreadsheet may name its separator.
    rows.filter(|row| row.words().next().is_some() && !(row.number == 1 && row.text.starts_with("sep=")))
}

pub(super) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The first row, if it starts with a word and stands above rows of numbers, with only other such between.
pub(super) fn title_above_numbers(text: &str) -> Option<Row<'_>> {
    let is_title = |row: &Row| !row.words().take(1).all(is_number);
    let first = rows(text).next().filter(is_title)?;
    let mut body = rows(text).skip_while(is_title).peekable();
    (body.peek().is_some() && body.all(|row| row.words().all(is_number))).then_some(first)
}
