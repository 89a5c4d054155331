//! What can be asked of a solved strategy.

use dice::Action;
use dice::equilibrium::{self, Analysis, Certificate, MatchValues, Mixes, Resolver, Strategy};
use serde::Serialize;

use super::stored::{Opened, bounds};
use super::{AtTable, Mine, Stored, TableSpec};
use crate::{App, Request, Result};

/// Reads a strategy once, for many requests. Of a match, it is the first round's.
pub struct Open(pub Stored);

impl Request for Open {
    type Answer = Resolver;

    fn answer(self, app: &App) -> Result<Resolver> {
        let stored = self.0.open(app)?;
        stored.unchecked(stored.game())
    }
}

/// What a strategy proves, with a warning if its file claims more.
pub struct Bounds<'a>(pub &'a Strategy);

impl Request for Bounds<'_> {
    type Answer = Certificate;

    fn answer(self, app: &App) -> Result<Certificate> {
        bounds(self.0, app)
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
            Opened::Round(strategy) => Verified::Round(strategy.strategy().audit(app.monitor)?),
            Opened::Match(strategy) => Verified::Match(strategy.audit(app.monitor)?),
            Opened::Folder(folder) => Verified::Match(folder.load()?.audit(app.monitor)?),
        };
        Ok(AtTable { game: stored.game().clone(), seat: 0, answer })
    }
}

/// A summary of a strategy that a person can learn.
pub struct Chart {
    pub strategy: Stored,
    pub table: TableSpec,
    pub mine: Mine,
}

impl Request for Chart {
    type Answer = AtTable<equilibrium::Chart>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let stored = self.strategy.open(app)?;
        let game = self.table.game(Some(stored.game()), app)?;
        let strategy = stored.round(&game, app)?;
        let answer = strategy.strategy().chart(self.mine.hand(&game, 0)?.as_ref(), app.monitor)?;
        Ok(AtTable { game, seat: 0, answer })
    }
}

/// Every hand's mix after some bids.
pub struct Policy<'a> {
    pub strategy: &'a Resolver,
    pub bids: &'a str,
    /// Whether to re-solve where the bids leave the strategy's path.
    pub resolve: bool,
}

impl Request for Policy<'_> {
    type Answer = Mixes;

    fn answer(self, _: &App) -> Result<Self::Answer> {
        let stored = self.strategy.strategy();
        let round = stored.game().parse_round(self.bids)?;
        Ok(if self.resolve { self.strategy.policy(&round) } else { stored.policy(&round) }?)
    }
}

/// The same, with what every legal action would win.
pub struct Explore<'a>(pub Policy<'a>);

impl Request for Explore<'_> {
    type Answer = Analysis;

    fn answer(self, _: &App) -> Result<Analysis> {
        let Policy { strategy, bids, resolve } = self.0;
        let round = strategy.strategy().game().parse_round(bids)?;
        Ok(if resolve { strategy.analyse(&round) } else { strategy.strategy().analyse(&round) }?)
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
        Ok(self.strategy.mix_on_path(&round, &game.parse_hand(game.turn(&round), self.hand)?)?)
    }
}
