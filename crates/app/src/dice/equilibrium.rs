//! What can be asked of a solved strategy.

use std::sync::Arc;

use dice::Action;
use dice::equilibrium::{self, Certificate, EquilibriumError, MatchValues, Overview, Strategy};
use serde::Serialize;

use super::stored::Opened;
use super::{AtTable, Mine, Stored, Table};
use crate::{App, Request, Result};

/// Reads a strategy once, for many requests. Of a match, it is the first round's.
pub struct Open(pub Stored);

impl Request for Open {
    type Answer = Arc<Strategy>;

    fn answer(self, app: &App) -> Result<Arc<Strategy>> {
        let stored = self.0.open(app)?;
        stored.unchecked(stored.game())
    }
}

/// What a strategy proves. A file that claims more still holds a strategy, so that is a warning.
pub struct Bounds<'a>(pub &'a Strategy);

impl Request for Bounds<'_> {
    type Answer = Certificate;

    fn answer(self, app: &App) -> Result<Certificate> {
        match self.0.audit(app.monitor) {
            Err(dice::Error::Equilibrium(fault @ EquilibriumError::Overclaim { proved, .. })) => {
                app.warn(fault.into());
                Ok(proved)
            }
            audited => Ok(audited?),
        }
    }
}

/// The same, where such a file is refused.
pub struct Verify(pub Stored);

#[derive(Serialize)]
#[serde(untagged)]
pub enum Verified {
    Round(Certificate),
    Match(MatchValues),
}

impl Request for Verify {
    type Answer = AtTable<Verified>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let stored = self.0.open(app)?;
        let answer = match &stored {
            Opened::Round(strategy) => Verified::Round(strategy.audit(app.monitor)?),
            Opened::Match(strategy) => Verified::Match(strategy.verify(app.monitor)?),
            Opened::Folder(folder) => Verified::Match(folder.load()?.verify(app.monitor)?),
        };
        Ok(AtTable { game: stored.game().clone(), seat: 0, answer })
    }
}

/// A strategy boiled down to what a person can learn.
pub struct Chart {
    pub strategy: Stored,
    pub table: Table,
    pub mine: Mine,
}

impl Request for Chart {
    type Answer = AtTable<equilibrium::Chart>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let stored = self.strategy.open(app)?;
        let game = self.table.game(Some(stored.game()), app)?;
        let strategy = stored.round(&game, app)?;
        let answer = strategy.chart(self.mine.hand(&game, 0)?.as_ref(), app.monitor)?;
        Ok(AtTable { game, seat: 0, answer })
    }
}

/// Every hand's mix after some bids.
pub struct Policy<'a> {
    pub strategy: &'a Strategy,
    pub bids: &'a str,
    /// Whether to re-solve where the bids leave the strategy's path.
    pub resolve: bool,
}

impl Request for Policy<'_> {
    type Answer = equilibrium::Policy;

    fn answer(self, _: &App) -> Result<Self::Answer> {
        let policy = if self.resolve { Strategy::resolved_policy } else { Strategy::policy };
        Ok(policy(self.strategy, &self.strategy.game().parse_round(self.bids)?)?)
    }
}

/// The same, with what every legal action would win.
pub struct Explore<'a>(pub Policy<'a>);

impl Request for Explore<'_> {
    type Answer = Overview;

    fn answer(self, _: &App) -> Result<Overview> {
        let Policy { strategy, bids, resolve } = self.0;
        let overview = if resolve { Strategy::resolved_overview } else { Strategy::overview };
        Ok(overview(strategy, &strategy.game().parse_round(bids)?)?)
    }
}

/// One hand's mix, unless the strategy would not have made its bids.
pub struct Mix<'a> {
    pub strategy: &'a Strategy,
    pub hand: &'a str,
    pub bids: &'a str,
}

impl Request for Mix<'_> {
    type Answer = Option<Vec<(Action, f64)>>;

    fn answer(self, _: &App) -> Result<Self::Answer> {
        let game = self.strategy.game();
        let round = game.parse_round(self.bids)?;
        Ok(self.strategy.mix(&round, &game.parse_hand(game.turn(&round), self.hand)?)?)
    }
}
