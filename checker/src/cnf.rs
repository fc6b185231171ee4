//! A formula in conjunctive normal form, as the checker derives it from a game.

/// A variable, counting from 1, or its negation: as in DIMACS.
pub type Literal = i32;

/// Clauses are numbered from 1, in the order in which they were added. None repeats a variable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    variables: Literal,
    literals: Vec<Literal>,
    ends: Vec<usize>,
}

impl Formula {
    /// # Panics
    /// If `count` is not a [`Literal`].
    pub fn with_variables(count: usize) -> Self {
        Formula { variables: Literal::try_from(count).expect("callers limit the size"), ..Formula::default() }
    }

    pub fn new_variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
    }

    pub fn variables(&self) -> usize {
        self.variables as usize
    }

    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Literal]> {
        (0..self.ends.len())
            .map(|i| &self.literals[i.checked_sub(1).map_or(0, |i| self.ends[i])..self.ends[i]])
    }

    /// What is left of each clause once `assumed` is true: `None` of one that it satisfies.
    pub fn clauses_given(&self, assumed: Option<Literal>) -> impl Iterator<Item = Option<Vec<Literal>>> {
        self.clauses().map(move |clause| {
            let rest = clause.iter().copied().filter(|&literal| Some(-literal) != assumed);
            assumed.is_none_or(|literal| !clause.contains(&literal)).then(|| rest.collect())
        })
    }
}
