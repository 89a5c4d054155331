//! The trainer's dice games. The cups stay here: a client sees what its player would.

use std::sync::{Arc, Mutex};

use axum::extract::{Path, State};
use dice::{AdviceOptions, Model, Review, Session, View};
use serde::{Deserialize, Serialize};

use super::{Reply, Shared, seed};
use crate::serve::body::Body;
use crate::serve::store::lock;

pub struct Game {
    session: Mutex<Session>,
    /// The strategy that the opponent plays, and that judges the player.
    equilibrium: AdviceOptions,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    solve: String,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    action: String,
}

#[derive(Serialize)]
pub struct Scene {
    id: String,
    game: dice::Game,
    #[serde(flatten)]
    view: View,
    review: Option<Review>,
}

pub async fn start(State(server): Shared, Body(request): Body<Start>) -> Reply<Scene> {
    let strategy = server.solves.get(&request.solve)?.strategy()?;
    let deal = move || {
        let game = strategy.game().clone();
        let equilibrium = AdviceOptions::equilibrium(strategy);
        let opponent = game.advised_player(Model::Equilibrium.name(), &equilibrium)?;
        let session = Mutex::new(Session::new(game, opponent, seed(request.seed)?));
        Ok(Game { session, equilibrium })
    };
    let id = server.dice_games.add(Arc::new(server.quick.run(deal).await?))?;
    show(State(server), Path(id)).await
}

pub async fn show(server: Shared, Path(id): Path<String>) -> Reply<Scene> {
    step(server, id, |session| Ok(session.view())).await
}

pub async fn play(server: Shared, Path(id): Path<String>, Body(said): Body<Move>) -> Reply<Scene> {
    step(server, id, move |session| session.say(&said.action)).await
}

pub async fn next(server: Shared, Path(id): Path<String>) -> Reply<Scene> {
    step(server, id, Session::next_round).await
}

async fn step(
    State(server): Shared,
    id: String,
    change: impl FnOnce(&mut Session) -> Result<&View, dice::Error> + Send + 'static,
) -> Reply<Scene> {
    let game = server.dice_games.get(&id)?;
    let work = move || {
        let mut session = lock(&game.session);
        let view = change(&mut session)?.clone();
        let review = view.showdown.as_ref().map(|_| session.review(&game.equilibrium));
        Ok(Scene { id, game: session.game().clone(), review: review.transpose()?, view })
    };
    server.answer(work).await
}
