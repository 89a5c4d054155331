//! `--strategy`, and the quick solve that stands in for it.

use std::path::PathBuf;
use std::sync::{Arc, Once};

use clap::Args;
use dice::Game;
use dice::equilibrium::{Strategy, cache_file, quick};
use zerosum::{Monitor, Progress};

use super::arguments::{TableArguments, describe};
use crate::context::Context;
use crate::failure::Failure;

/// The equilibrium's file.
#[derive(Args)]
#[group(id = "stored")]
pub struct StrategyArguments {
    /// Use the equilibrium that `dice solve --out FILE` wrote; the table is then the file's
    #[arg(long, value_name = "FILE")]
    strategy: Option<PathBuf>,
}

impl StrategyArguments {
    pub fn is_given(&self) -> bool {
        self.strategy.is_some()
    }

    /// The game, and the file's strategy if there is a file. Table flags must agree with it.
    pub fn open(&self, table: &TableArguments) -> Result<(Game, Option<Arc<Strategy>>), Failure> {
        let Some(file) = &self.strategy else { return Ok((table.game()?, None)) };
        let strategy = Strategy::load(file)?;
        let game = table.game_like(strategy.game())?;
        strategy.check_game(&game)?;
        Ok((game, Some(Arc::new(strategy))))
    }
}

/// The `stored` strategy, or else the quick solve if a strategy is `needed`.
pub fn or_quick(
    stored: Option<Arc<Strategy>>,
    needed: bool,
    game: &Game,
    context: &Context,
) -> Result<Option<Arc<Strategy>>, Failure> {
    if stored.is_some() || !needed {
        return Ok(stored);
    }
    // Only a solve reports progress, so a cached strategy is used in silence.
    let (bar, solving) = (context.progress(), Once::new());
    let strategy = quick(game, &|progress: Progress| {
        solving.call_once(|| context.note(format_args!("Solving {}, once…", describe(game))));
        bar.proceed(progress)
    })?;
    drop(bar);
    if solving.is_completed() {
        let exploitability = strategy.certificate().exploitability;
        match cache_file(game).filter(|file| file.is_file()) {
            Some(file) => context.note(format_args!(
                "Solved to an exploitability of {exploitability:.1e}, and cached in {}",
                file.display()
            )),
            None => context.warn(
                "the strategy could not be cached, so it will be solved again next time; set \
                 BLUFF_CACHE to a folder that you can write to",
            ),
        }
    }
    Ok(Some(Arc::new(strategy)))
}

/// A win probability that is proved from below, rounded so that what is printed is still proved.
pub fn at_least(bound: f64) -> String {
    format!("{:.2}%", (bound * 1e4).floor() / 100.0)
}
