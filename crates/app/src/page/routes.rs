//! Which handler answers each path.

use std::collections::BTreeMap;
use std::sync::Arc;

use base::Monitor;
use dice::Rules;
use serde_json::json;

use super::{
    Call, Page, Reply, cards, games, limits, matrix, profiles, reply, sheets, solves, table,
    thresholds, turn,
};
use crate::{Code, Error, Result};

type Handler = fn(&Page, Call) -> Result<Reply>;

/// Each route's method and path, whether it takes a slot among the quick requests, and its handler.
const ROUTES: [(&str, &str, bool, Handler); 25] = [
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
    ("POST", "dice/board", true, turn::lay_out),
    ("POST", "dice/thresholds", false, thresholds::card),
    ("POST", "dice/drills", true, thresholds::drill),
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

impl Page {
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
            "drinks": Rules::MAX_DRINKS,
            "bodies": BTreeMap::from(limits::BODIES),
        },
    }))
}
