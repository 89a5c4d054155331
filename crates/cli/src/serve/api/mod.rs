//! The JSON routes under `/api/v1`. Each checks its sizes, calls a library and returns its result.

mod card_games;
mod cards;
mod dice_games;
mod matrix;
mod solves;
mod table;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Json, Router};
use dice::Rules;
use serde_json::{Value, json};

use super::limits;
use super::refusal::Refusal;
use super::store::Store;
use super::work::Slots;

type Reply<T> = Result<Json<T>, Refusal>;
type Shared = axum::extract::State<Arc<Server>>;

/// What the routes share.
struct Server {
    quick: Slots,
    matrix_solves: Slots,
    dice_solves: Slots,
    solves: Store<solves::Solve>,
    dice_games: Store<dice_games::Game>,
    card_games: Store<card_games::Game>,
}

impl Server {
    /// Answers with a computation whose size is already known to be small.
    async fn answer<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Reply<T> {
        self.quick.run(work).await.map(Json)
    }
}

pub fn routes() -> Router {
    let server = Server {
        quick: Slots::new("requests", limits::QUICK_REQUESTS),
        matrix_solves: Slots::new("matrix solves", limits::MATRIX_SOLVES),
        dice_solves: Slots::new("dice solves", limits::DICE_SOLVES),
        solves: Store::new("solve", limits::KEPT_SOLVES),
        dice_games: Store::new("game", limits::KEPT_GAMES),
        card_games: Store::new("game", limits::KEPT_GAMES),
    };
    Router::new()
        .route("/about", get(about))
        .route("/cards/table", post(cards::table))
        .route("/cards/strategy", post(cards::strategy))
        .route("/cards/games", post(card_games::start))
        .route("/cards/games/{id}", get(card_games::show))
        .route("/cards/games/{id}/move", post(card_games::play))
        .route("/cards/games/{id}/next", post(card_games::next))
        .route("/matrix/solve", post(matrix::solve))
        .route("/dice/table", post(table::consult))
        .route("/dice/solves", post(solves::start))
        .route("/dice/solves/{id}", get(solves::show))
        .route("/dice/solves/{id}/cancel", post(solves::cancel))
        .route("/dice/solves/{id}/explore", post(solves::explore))
        .route("/dice/games", post(dice_games::start))
        .route("/dice/games/{id}", get(dice_games::show))
        .route("/dice/games/{id}/move", post(dice_games::play))
        .route("/dice/games/{id}/next", post(dice_games::next))
        .with_state(Arc::new(server))
}

async fn about() -> Reply<Value> {
    let preset = |name: &&str| Ok(json!({ "name": name, "rules": Rules::preset(name)? }));
    let presets: Result<Vec<_>, Refusal> = Rules::PRESETS.iter().map(preset).collect();
    Ok(Json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "presets": presets?,
        "limits": {
            "players": limits::PLAYERS.most,
            "cup": limits::CUP.most,
            "sides": limits::SIDES.most,
            "solved_cup": limits::SOLVED_CUP.most,
            "solved_sides": limits::SOLVED_SIDES.most,
            "cards": limits::CARDS.most,
            "matrix_bytes": limits::MATRIX_BODY_BYTES,
        },
    })))
}

/// The seed that a client gave, or one that it cannot know: whoever has the seed has the deal.
fn seed(given: Option<u64>) -> Result<u64, Refusal> {
    given.map_or_else(|| getrandom::u64().map_err(Refusal::internal), Ok)
}
