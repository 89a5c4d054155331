//! Friends' habits. The client keeps the profiles file, and sends it to have more added.

use dice::store;
use serde::Deserialize;
use serde_json::json;

use super::told::Told;
use super::{Call, Page, Reply, limits, reply};
use crate::Result;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Body {
    /// The text of each.
    files: Vec<String>,
    rounds: Vec<Told>,
}

pub fn merge(_: &Page, call: Call) -> Result<Reply> {
    let Body { files, rounds } = call.read()?;
    limits::ROUNDS.check(rounds.len())?;
    let rounds = rounds.iter().map(|round| Ok(round.replay()?.1)).collect::<Result<_>>()?;
    let (file, players) = store::merge_profiles(&files, rounds, &*call.monitor)?;
    reply(&json!({ "file": file, "players": players }))
}
