//! Friends' habits. The client keeps the profiles file, and sends it to have more added.

use dice::{Log, Profiles};
use serde::Deserialize;
use serde_json::json;

use super::reported::{ReportedRound, SeenRound};
use super::{Call, Page, Reply, limits, reply};
use crate::Result;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Body {
    /// The text of each.
    files: Vec<String>,
    rounds: Vec<ReportedRound>,
    /// Rounds that were added before, and are to go.
    taken_back: Vec<ReportedRound>,
}

pub fn merge(_: &Page, call: Call) -> Result<Reply> {
    let Body { files, rounds, taken_back } = call.read()?;
    limits::ROUNDS.check(rounds.len() + taken_back.len())?;
    let log = |round: &ReportedRound| {
        let (_, SeenRound { referee, names, hands }) = round.replay()?;
        Ok(Log::of_round(&referee, &names, hands))
    };
    let logs = |rounds: &[ReportedRound]| rounds.iter().map(log).collect::<Result<Vec<_>>>();
    let mut files = files.iter().map(|text| Profiles::from_json(text));
    let first = files.next().transpose()?.unwrap_or_default();
    let first = first.without(&logs(&taken_back)?, &*call.monitor)?;
    let profiles = first.merge(
        files.collect::<std::result::Result<_, _>>()?,
        logs(&rounds)?,
        &*call.monitor,
    )?;
    reply(&json!({ "file": profiles.to_json(), "players": profiles.players() }))
}
