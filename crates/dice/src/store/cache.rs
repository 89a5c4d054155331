//! The cache of quick solves. One that is damaged or cannot be written costs only a solve.

use std::path::PathBuf;

use base::{Folder, Storage};
use sha2::{Digest, Sha256};

use super::tree::StoredGame;
use super::{load_strategy, save_strategy};
use crate::equilibrium::Strategy;
use crate::rules::Game;

pub(crate) fn cache_file(storage: &dyn Storage, game: &Game) -> Option<PathBuf> {
    let digest = Sha256::digest(serde_json::to_vec(&StoredGame::new(game)).ok()?);
    let key: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let name = format!("{}-{key}.bluff", game.rules().name().unwrap_or("house"));
    Some(storage.folder(Folder::Cache)?.join(name))
}

/// The strategy that was kept for `game`.
pub fn cached(storage: &dyn Storage, game: &Game) -> Option<Strategy> {
    let strategy = load_strategy(storage, &cache_file(storage, game)?).ok();
    strategy.filter(|strategy| strategy.game() == game)
}

/// Keeps a strategy, and says where, unless it could not.
pub fn cache(storage: &dyn Storage, strategy: &Strategy) -> Option<PathBuf> {
    let file = cache_file(storage, strategy.game())?;
    storage.claim(&file).ok()?;
    save_strategy(storage, &file, strategy).ok().map(|()| file)
}
