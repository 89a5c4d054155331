//! The trainer's card games. The cards stay here: a client sees what its player would.

use std::sync::{Arc, Mutex};

use axum::extract::{Path, State};
use cardgame::play::{Builtin, Move, Review, Seat, Session, Snapshot};
use serde::{Deserialize, Serialize};

use super::{Reply, Shared, cards, seed};
use crate::serve::body::Body;
use crate::serve::refusal::Refusal;
use crate::serve::store::lock;

pub type Game = Mutex<Session>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    n: Option<usize>,
    m: Option<usize>,
    hidden: Option<usize>,
    seed: Option<u64>,
}

#[derive(Serialize)]
pub struct Scene {
    id: String,
    #[serde(flatten)]
    snapshot: Snapshot,
    /// Once the game is over, with the costliest decision first.
    review: Option<Review>,
}

impl Scene {
    fn of(id: String, session: &Session) -> Result<Self, Refusal> {
        let snapshot = session.snapshot();
        let mut review = snapshot.outcome.map(|_| session.review()).transpose()?;
        if let Some(review) = &mut review {
            review.decisions.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        }
        Ok(Self { id, snapshot, review })
    }
}

pub async fn start(State(server): Shared, Body(request): Body<Start>) -> Reply<Scene> {
    let (deck, seed) = (cards::deck(request.n, request.m, request.hidden)?, seed(request.seed)?);
    let deal = move || Ok(Session::new(deck, Builtin::Equilibrium, Seat::First, seed)?);
    let session = server.quick.run(deal).await?;
    let id = server.card_games.add(Arc::new(Mutex::new(session)))?;
    show(State(server), Path(id)).await
}

pub async fn show(server: Shared, Path(id): Path<String>) -> Reply<Scene> {
    step(server, id, |_| Ok(())).await
}

pub async fn play(
    server: Shared,
    Path(id): Path<String>,
    Body(played): Body<Move>,
) -> Reply<Scene> {
    step(server, id, move |session| session.play(played)).await
}

/// Deals again, with the seats changed over.
pub async fn next(server: Shared, Path(id): Path<String>) -> Reply<Scene> {
    step(server, id, |session| session.next_game(session.snapshot().seat.other())).await
}

async fn step(
    State(server): Shared,
    id: String,
    change: impl FnOnce(&mut Session) -> Result<(), cardgame::play::Error> + Send + 'static,
) -> Reply<Scene> {
    let game = server.card_games.get(&id)?;
    let work = move || {
        let mut session = lock(&game);
        change(&mut session)?;
        Scene::of(id, &session)
    };
    server.answer(work).await
}
