//! Messages name one thing, such as the first of several flags that was given.

/// The first name whose condition holds.
pub fn first_true<T>(cases: impl IntoIterator<Item = (bool, T)>) -> Option<T> {
    cases.into_iter().find_map(|(holds, name)| holds.then_some(name))
}
