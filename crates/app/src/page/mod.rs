//! The page's routes, as JSON in and JSON out, whatever carries them.
//!
//! Whoever can reach the page may ask, so each route checks its sizes before it makes its request,
//! and none reads or writes a file. The page keeps its own state, and may make any request twice.

mod cards;
mod games;
mod kept;
mod limits;
mod matrix;
mod profiles;
mod sheets;
mod solves;
mod table;
mod told;
mod turn;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use base::Monitor;
use dice::Rules;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use self::kept::{Kept, Slots};
use crate::{App, Code, Error, Host, Result};

/// One request to a route.
struct Call<'a> {
    /// What stood for `ID` in its path.
    id: &'a str,
    body: &'a [u8],
    /// Stops the work once its answer is no longer wanted.
    monitor: Arc<dyn Monitor + Send>,
}

pub enum Reply {
    Json(String),
    File(Vec<u8>),
}

type Handler = fn(&Page, Call) -> Result<Reply>;

/// Each route's method and path, whether it takes a slot among the quick requests, and its handler.
const ROUTES: [(&str, &str, bool, Handler); 22] = [
    ("GET", "about", false, about),
    ("POST", "cards/table", true, cards::table),
    ("POST", "cards/strategy", true, cards::strategy),
    ("POST", "cards/games", true, games::start_cards),
    ("GET", "cards/games/ID", true, games::show_cards),
    ("POST", "cards/games/ID/move", true, games::play_cards),
    ("POST", "cards/games/ID/next", true, games::next_cards),
    ("POST", "matrix/solve", false, matrix::solve),
    ("POST", "dice/table", true, table::consult),
    ("POST", "dice/turn", true, turn::consult),
    ("POST", "dice/profiles", true, profiles::merge),
    ("POST", "dice/strategies", true, solves::take),
    ("POST", "dice/solves", false, solves::start),
    ("GET", "dice/solves/ID", false, solves::show),
    ("POST", "dice/solves/ID/cancel", false, solves::cancel),
    ("POST", "dice/solves/ID/explore", true, solves::explore),
    ("GET", "dice/solves/ID/strategy", true, solves::give),
    ("POST", "dice/games", true, games::start_dice),
    ("GET", "dice/games/ID", true, games::show_dice),
    ("POST", "dice/games/ID/move", true, games::play_dice),
    ("POST", "dice/games/ID/next", true, games::next_dice),
    ("POST", "sheets", true, sheets::write),
];

/// All that lies behind the page: its solves, its games, and the room for more.
pub struct Page {
    host: Arc<Host>,
    quick: Slots,
    matrix_solves: Slots,
    dice_solves: Slots,
    solves: Kept<solves::Solve>,
    /// The strategies of the quick solves that requests have needed, by the names of their games.
    equilibria: Kept<dice::equilibrium::Strategy>,
    dice_games: Kept<Mutex<crate::dice::Sitting>>,
    card_games: Kept<Mutex<crate::cards::Sitting>>,
}

impl Page {
    pub fn new(host: Host) -> Self {
        Self {
            // No route names a player, and none that came to could run a program.
            host: Arc::new(Host { programs: None, ..host }),
            quick: Slots::new("requests", limits::QUICK_REQUESTS),
            matrix_solves: Slots::new("matrix solves", limits::MATRIX_SOLVES),
            dice_solves: Slots::new("dice solves", limits::DICE_SOLVES),
            solves: Kept::new("solve", limits::KEPT_SOLVES),
            equilibria: Kept::new("strategy", limits::KEPT_SOLVES),
            dice_games: Kept::new("game", limits::KEPT_GAMES),
            card_games: Kept::new("game", limits::KEPT_GAMES),
        }
    }

    /// The most bytes that the body of a request to `path` may have.
    pub fn body_limit(path: &str) -> usize {
        limits::BODIES
            .iter()
            .find(|(route, _)| *route == path)
            .map_or(limits::BODY_BYTES, |body| body.1)
    }

    /// The refusal of a request that no route takes. `other_method` is whether one has its path.
    pub fn no_route(other_method: bool) -> Error {
        if other_method {
            return Error::new(Code::NoMethod, "this route does not take that method");
        }
        Error::new(
            Code::NoRoute,
            "there is nothing here; the page is at the URL that `bluff serve` printed",
        )
    }

    /// Answers a request to a path such as `dice/table`. It blocks until the answer is ready.
    pub fn call(
        &self,
        method: &str,
        path: &str,
        body: &[u8],
        monitor: Arc<dyn Monitor + Send>,
    ) -> Result<Reply> {
        let mut parts: Vec<&str> = path.split('/').collect();
        let id = parts.get_mut(2).map_or("", |id| std::mem::replace(id, "ID"));
        let route = ROUTES.iter().find(|route| route.1 == parts.join("/"));
        let Some((.., quick, handler)) = route.filter(|route| route.0 == method) else {
            return Err(Self::no_route(route.is_some()));
        };
        let _slot = quick.then(|| self.quick.take()).transpose()?;
        handler(self, Call { id, body, monitor })
    }

    fn app(&self) -> App<'_> {
        App::quiet(&self.host)
    }

    /// Starts long work, or where there are no threads, does it.
    fn spawn(&self, work: impl FnOnce(&Host) + Send + 'static) -> Result<()> {
        let host = Arc::clone(&self.host);
        match &self.host.threads {
            Some(threads) => threads.spawn(Box::new(move || work(&host))).map_err(Error::failed)?,
            None => work(&host),
        }
        Ok(())
    }
}

impl Call<'_> {
    fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(if self.body.is_empty() { b"{}" } else { self.body }).map_err(unfit)
    }
}

fn unfit(cause: serde_json::Error) -> Error {
    Error::bad_input(format!("the request is not the JSON that this route takes: {cause}"))
}

fn crashed() -> Error {
    Error::failed("the solver crashed")
}

fn reply(answer: &impl Serialize) -> Result<Reply> {
    serde_json::to_string(answer).map(Reply::Json).map_err(Error::failed)
}

fn about(_: &Page, _: Call) -> Result<Reply> {
    let preset = |name: &&str| Ok(json!({ "name": name, "rules": Rules::preset(name)? }));
    reply(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "presets": Rules::PRESETS.iter().map(preset).collect::<Result<Vec<_>>>()?,
        "limits": {
            "players": limits::PLAYERS.most,
            "cup": limits::CUP.most,
            "sides": limits::SIDES.most,
            "solved_cup": limits::SOLVED_CUP.most,
            "solved_sides": limits::SOLVED_SIDES.most,
            "cards": limits::CARDS.most,
            "matrix_bytes": limits::MATRIX_BODY_BYTES,
            "drinks": dice::rules::MOST_DRINKS,
            "bodies": BTreeMap::from(limits::BODIES),
        },
    }))
}
