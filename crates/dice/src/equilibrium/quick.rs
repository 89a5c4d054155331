//! The quick solve that advice and play fall back on, and its cache.

use std::path::PathBuf;

use sha2::{Digest, Sha256};
use zerosum::Monitor;

use super::header::StoredGame;
use super::{Options, Stopped, Strategy, solve};
use crate::{Error, Game};

/// The exploitability of a quick solve, for up to so many dice on the table, and for more.
const TARGETS: (usize, f64, f64) = (4, 1e-3, 1e-2);

/// Games far larger than five dice each stop here, with wider bounds.
const SECONDS: f64 = 120.0;

/// Where the quick solve of a game is kept: under `BLUFF_CACHE` if that is set, or else in the
/// user's cache folder.
pub fn cache_file(game: &Game) -> Option<PathBuf> {
    let chosen = std::env::var_os("BLUFF_CACHE").filter(|folder| !folder.is_empty());
    let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("bluff")))?;
    let digest = Sha256::digest(serde_json::to_vec(&StoredGame::new(game)).ok()?);
    let key: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    Some(folder.join(format!("{}-{key}.bluff", game.rules().name().unwrap_or("house"))))
}

/// A strategy that is good enough to play: from the cache, or else solved now and cached.
///
/// A cache that is damaged or cannot be written costs only the time to solve again.
pub fn quick(game: &Game, monitor: &dyn Monitor) -> Result<Strategy, Error> {
    let file = cache_file(game);
    let cached = file.as_ref().and_then(|file| Strategy::load(file).ok());
    if let Some(strategy) = cached.filter(|strategy| strategy.game() == game) {
        return Ok(strategy);
    }
    let (few, tight, loose) = TARGETS;
    let target = if game.cups().iter().sum::<usize>() <= few { tight } else { loose };
    let solution = solve(game, &Options::default().target(target).time_limit(SECONDS), monitor)?;
    if solution.stopped == Stopped::Interrupt {
        return Err(Error::Cancelled);
    }
    if let Some(file) = file
        && file.parent().is_some_and(|folder| std::fs::create_dir_all(folder).is_ok())
    {
        solution.strategy.save(file).ok();
    }
    Ok(solution.strategy)
}
