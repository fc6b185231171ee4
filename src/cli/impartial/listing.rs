//! A list of Grundy values, as JSON fields and as a table.

use std::collections::BTreeSet;

use gamecert::checker::impartial::{Listing, Piece, Rules};
use gamecert::impartial::{Strategy, may_prove_period};
use serde_json::{Value, json};

use crate::cli::output::printable;

const VALUES_PER_ROW: u64 = 20;

/// The values that a [`Listing`] speaks of.
pub struct Values<'a> {
    pub strategy: &'a Strategy,
    pub listing: Listing,
}

impl Values<'_> {
    fn rules(&self) -> &Rules {
        &self.strategy.game().parts[0].rules
    }

    fn of(&self, piece: Piece) -> u64 {
        self.strategy.value(0, piece).expect("a listing's table has each piece and all that it can leave")
    }

    fn pieces(&self) -> Box<dyn Iterator<Item = Piece>> {
        let upto = self.listing.upto;
        match self.rules() {
            Rules::Wythoff => {
                Box::new((0..=upto).flat_map(move |a| (0..=upto).map(move |b| Piece::Two(a, b))))
            }
            _ => Box::new((0..=upto).map(Piece::One)),
        }
    }

    fn reached(&self, piece: Piece) -> BTreeSet<u64> {
        self.rules().options(piece).map(|option| self.of(option)).collect()
    }

    pub fn fields(&self, with_mex: bool) -> Value {
        let Listing { upto, period } = self.listing;
        let mut fields = json!({
            "upto": upto, "period": period.map(|it| it.period), "preperiod": period.map(|it| it.preperiod),
            "game_hash": self.strategy.game().hash(),
        });
        let each = |entry: &dyn Fn(Piece) -> Value| -> Value {
            let row = |a| (0..=upto).map(|b| entry(Piece::Two(a, b))).collect::<Value>();
            match self.rules() {
                Rules::Wythoff => (0..=upto).map(row).collect(),
                _ => self.pieces().map(entry).collect(),
            }
        };
        fields["values"] = each(&|piece| json!(self.of(piece)));
        if with_mex {
            fields["option_values"] = each(&|piece| json!(self.reached(piece)));
        }
        let lost = self.pieces().filter(|&piece| self.of(piece) == 0);
        if let Rules::Graph(graph) = self.rules() {
            fields["nodes"] = json!(graph.ids);
            fields["lost"] = lost.map(|piece| self.rules().name(piece)).collect();
        } else {
            fields["lost"] = lost.map(|piece| json!(piece)).collect();
        }
        fields
    }

    /// `sentence` is the certificate's.
    pub fn words(&self, sentence: String, with_mex: bool) -> String {
        let mut text = sentence;
        if may_prove_period(self.rules()) && self.listing.period.is_none() {
            text += " They prove no period; without --upto, one is looked for further.";
        }
        text += "\n";
        text += &match self.rules() {
            rules if with_mex || matches!(rules, Rules::Graph(_)) => self.one_a_line(with_mex),
            Rules::Wythoff => self.grid(self.listing.upto + 1),
            _ => self.grid(VALUES_PER_ROW),
        };
        text + &format!(
            "The player to move loses exactly where the value is 0.\nGame: {}.",
            self.strategy.game()
        )
    }

    fn one_a_line(&self, with_mex: bool) -> String {
        let names: Vec<String> = self.pieces().map(|piece| printable(&self.rules().name(piece))).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(40);
        let line = |(piece, name): (Piece, String)| {
            let value = self.of(piece);
            let mex = with_mex.then(|| {
                format!(
                    " = mex {{{}}}",
                    self.reached(piece).iter().map(u64::to_string).collect::<Vec<_>>().join(", ")
                )
            });
            format!(
                "{name:>width$}  {}  {value}{}\n",
                if value == 0 { "lost" } else { "won " },
                mex.unwrap_or_default()
            )
        };
        self.pieces().zip(names).map(line).collect()
    }

    /// Each row is headed by its first heap.
    fn grid(&self, per_row: u64) -> String {
        let digits = |number: u64| number.to_string().len();
        let (margin, width) =
            (digits(self.listing.upto), digits(self.pieces().map(|it| self.of(it)).fold(0, u64::max)));
        let mut text = String::new();
        for (index, piece) in (0..).zip(self.pieces()) {
            if index % per_row == 0 {
                let (Piece::One(heap) | Piece::Two(heap, _)) = piece;
                text += &format!("{}{heap:margin$}:", if index > 0 { "\n" } else { "" });
            }
            text += &format!(" {:width$}", self.of(piece));
        }
        text + "\n"
    }
}
