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
}

pub fn merge(_: &Page, call: Call) -> Result<Reply> {
    let Body { files, rounds } = call.read()?;
    limits::ROUNDS.check(rounds.len())?;
    let log = |round: &ReportedRound| {
        let (_, SeenRound { referee, names, hands }) = round.replay()?;
        Ok(Log::of_round(&referee, &names, hands))
    };
    let logs = rounds.iter().map(log).collect::<Result<_>>()?;
    let mut files = files.iter().map(|text| Profiles::from_json(text));
    let first = files.next().transpose()?.unwrap_or_default();
    let profiles =
        first.merge(files.collect::<std::result::Result<_, _>>()?, logs, &*call.monitor)?;
    reply(&json!({ "file": profiles.to_json(), "players": profiles.players() }))
}
