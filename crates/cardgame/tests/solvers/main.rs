//! The card game's solvers, through the public interface.

mod conformance;
mod huge;
mod limits;
mod oracle;
mod properties;
mod windows;

use cardgame::{Deck, Method, Value};
use zerosum::Silent;

fn deck(n: usize, m: usize, hidden: usize) -> Deck {
    Deck::new(n, m).and_then(|deck| deck.with_hidden(hidden)).unwrap()
}

fn solve(n: usize, m: usize, method: Method) -> Value {
    Value::solve(deck(n, m, 1), method, &Silent).unwrap()
}

fn methods() -> impl Iterator<Item = Method> {
    Method::ALL.iter().copied()
}
