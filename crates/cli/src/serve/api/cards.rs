//! The card game's table, and the strategy of one state.

use axum::extract::State;
use cardgame::{Deck, Method, Show, Table, Turn};
use serde::Deserialize;
use zerosum::Silent;

use super::{Reply, Shared};
use crate::serve::body::Body;
use crate::serve::limits;
use crate::serve::refusal::Refusal;

/// A deck, where whatever is left out is that of the 11-card game.
pub fn deck(n: Option<usize>, m: Option<usize>, hidden: Option<usize>) -> Result<Deck, Refusal> {
    [n, m, hidden].into_iter().flatten().try_for_each(|cards| limits::CARDS.check(cards))?;
    let usual = Deck::default();
    let deck = Deck::new(n.unwrap_or(usual.n()), m.unwrap_or(usual.m()))?;
    Ok(deck.with_hidden(hidden.unwrap_or(usual.hidden()))?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRequest {
    n: Option<usize>,
    m: Option<usize>,
    hidden: Option<usize>,
    show: Option<String>,
}

pub async fn table(State(server): Shared, Body(request): Body<TableRequest>) -> Reply<Table> {
    let deck = deck(request.n, request.m, request.hidden)?;
    let show = request.show.map_or(Ok(Show::default()), |name| name.parse())?;
    server.answer(move || Ok(Table::solve(deck, Method::Auto, show, &Silent)?)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrategyRequest {
    n: Option<usize>,
    m: Option<usize>,
    hidden: Option<usize>,
}

pub async fn strategy(State(server): Shared, Body(request): Body<StrategyRequest>) -> Reply<Turn> {
    let deck = deck(request.n, request.m, request.hidden)?;
    server.answer(move || Ok(Turn::solve(deck, Method::Auto, &Silent)?)).await
}
