//! A formula with no universal variable, in each syntax.

use super::write::list;
use super::{Formula, Syntax};
use crate::checker::cnf;
use crate::outside::push_clause;

/// For QDIMACS and QCIR, `formula` must use each of its variables, and have no empty clause.
pub(crate) fn existential(formula: &cnf::Formula, comments: &[String], syntax: Syntax) -> Formula {
    let (variables, clauses) = (formula.variables(), formula.clauses().len());
    let all: Vec<i32> = (1..=variables as i32).collect();
    let commented = |mark: char| comments.iter().map(|line| format!("{mark} {line}\n")).collect::<String>();
    if syntax != Syntax::Qcir {
        let mut text = format!("{}p cnf {variables} {clauses}\n", commented('c'));
        if syntax == Syntax::Qdimacs {
            text += "e ";
            push_clause(&mut text, &all);
        }
        formula.clauses().for_each(|clause| push_clause(&mut text, clause));
        return Formula { text, variables, clauses };
    }
    let last = variables + clauses + 1;
    let gates: Vec<i32> = (variables as i32 + 1..last as i32).collect();
    let mut text = format!("#QCIR-G14 {last}\n{}exists({})\noutput({last})\n", commented('#'), list(&all));
    text.extend(gates.iter().zip(formula.clauses()).map(|(gate, it)| format!("{gate} = or({})\n", list(it))));
    text += &format!("{last} = and({})\n", list(&gates));
    Formula { text, variables, clauses: clauses + 1 }
}
