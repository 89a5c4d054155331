//! The cache of quick solves. One that is damaged or cannot be written costs only a solve.

use std::path::PathBuf;

use base::{Cancelled, Folder, Monitor, Storage};
use sha2::{Digest, Sha256};

use super::tree::StoredGame;
use super::{Error, Start, load_strategy, save_strategy, solve};
use crate::equilibrium::{Options, Stopped, Strategy};
use crate::rules::Game;

/// A name that is the same for all the games that one strategy serves.
pub fn strategy_name(game: &Game) -> String {
    let game = &game.bidding_alone();
    let digest =
        Sha256::digest(serde_json::to_vec(&StoredGame::new(game)).expect("it is plain data"));
    let key: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{}-{key}", game.rules().name().unwrap_or("house"))
}

pub(crate) fn cache_file(storage: &dyn Storage, game: &Game) -> Option<PathBuf> {
    Some(storage.folder(Folder::Cache)?.join(strategy_name(game) + ".bluff"))
}

/// The strategy that was kept for `game`.
pub fn cached(storage: &dyn Storage, game: &Game) -> Option<Strategy> {
    let kept = load_strategy(storage, &cache_file(storage, game)?).ok()?;
    (kept.suits(game).is_ok() && kept.certificate().bears_out(kept.claim)).then_some(kept)
}

/// That strategy, or else one that is solved now and kept. `solved` hears of
/// a solve, and of where it is kept if it could be.
pub fn quick(
    storage: &dyn Storage,
    game: &Game,
    available: Option<u64>,
    monitor: &dyn Monitor,
    solved: impl FnOnce(&Strategy, Option<PathBuf>),
) -> Result<Strategy, Error> {
    if let Some(strategy) = cached(storage, game) {
        return Ok(strategy);
    }
    let solution = solve(storage, Start::Afresh(game), &Options::quick(game), available, monitor)?;
    if solution.stopped == Stopped::Interrupt {
        return Err(Cancelled.into());
    }
    let keep = |file: &PathBuf| {
        storage.claim(file).is_ok() && save_strategy(storage, file, &solution.strategy).is_ok()
    };
    solved(&solution.strategy, cache_file(storage, game).filter(keep));
    Ok(solution.strategy)
}
