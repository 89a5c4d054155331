//! What to do with my dice: odds and advice.

use std::path::PathBuf;

use base::words::shown;
use dice::policy::InfoSet;
use dice::{Action, Advice, AdviceOptions, Model, Opponent, PlayError};
use serde::Serialize;

use super::cache::quick;
use super::players::look_up;
use super::{AtTable, Mine, Stored, TableSpec};
use crate::{App, Error, Request, Result, defaults};

pub struct Odds {
    pub table: TableSpec,
    pub mine: Mine,
    pub bids: String,
    /// From 0. Unless given, it is my turn.
    pub seat: Option<usize>,
}

impl Request for Odds {
    type Answer = AtTable<dice::Odds>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let game = self.table.game(None, app)?;
        let round = game.parse_round(&self.bids)?;
        let seat = self.seat.map_or(Ok(game.turn(&round)), |place| self.table.seat(place))?;
        let hand = self.mine.hand(&game, seat)?;
        let answer = game.odds(&round, hand.as_ref().map(|hand| (seat, hand)))?;
        Ok(AtTable { game, seat, answer })
    }
}

#[derive(Default)]
pub struct Advise {
    pub table: TableSpec,
    pub mine: Mine,
    pub bids: String,
    /// From 0. Unless given, it is my turn.
    pub seat: Option<usize>,
    /// The dice that I began the match with.
    pub full_cup: Option<usize>,
    /// Unless given, it is the equilibrium with a strategy, `bayes` with opponents or a risk, and
    /// otherwise [the table's own](defaults::model).
    pub model: Option<Model>,
    pub strategy: Option<Stored>,
    pub risk: Option<f64>,
    /// Their names, with commas between.
    pub opponents: Option<String>,
    pub profiles: Option<PathBuf>,
    /// Whether to draw one action from the mix too.
    pub draw: bool,
    pub seed: Option<u64>,
}

#[derive(Serialize)]
pub struct Advised {
    #[serde(flatten)]
    pub advice: Advice,
    /// Its `opponent`, as a sentence.
    pub assumption: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawn: Option<Action>,
}

impl Advised {
    /// Advice against opponents with these `names`, with an action drawn from it if there is a seed.
    pub(crate) fn new(advice: Advice, names: &str, seed: Option<u64>) -> Self {
        let whom = |opponent| match opponent {
            Opponent::Equilibrium => {
                "an opponent who plays the equilibrium, and my best play afterwards".into()
            }
            Opponent::Typical => {
                "that I face typical players, who mostly bid what they hold".into()
            }
            _ => format!("that I face the habits of {}", shown(names)),
        };
        let assumption = advice
            .opponent
            .map(|opponent| format!("The chances of winning assume {}.", whom(opponent)));
        Self { drawn: seed.map(|seed| advice.draw(seed)), assumption, advice }
    }
}

impl Request for Advise {
    type Answer = AtTable<Advised>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let mut options = AdviceOptions::default();
        options.risk = self.risk;
        let model = match (self.model, &self.strategy) {
            (None, None) if self.opponents.is_some() || self.risk.is_some() => Some(Model::Bayes),
            (model, None) => model,
            (None | Some(Model::Equilibrium), Some(_)) => Some(Model::Equilibrium),
            (Some(model), Some(_)) => {
                let text =
                    format!("a strategy is for the equilibrium, not for {model}; leave one out");
                return Err(Error::bad_input(text).pointing_to(&[("strategy", ""), ("model", "")]));
            }
        };
        let (game, strategy) = self.table.open(self.strategy, app)?;
        let round = game.parse_round(&self.bids)?;
        let seat = self.seat.map_or(Ok(game.turn(&round)), |place| self.table.seat(place))?;
        let ways = [("hand", "12336"), ("counts", "1,1,2,0,0,1")];
        let missing = || Error::bad_input("give your dice").pointing_to(&ways);
        let hand = self.mine.hand(&game, seat)?.ok_or_else(missing)?;
        if let Some(names) = &self.opponents {
            options.opponents =
                look_up(self.profiles.as_deref(), app, |known| known.opponents(names))?;
        }
        (options.model, options.strategy) =
            (model.unwrap_or_else(|| defaults::model(&game)), strategy);
        // Whatever else is wrong is refused before the wait for a solve.
        let adviser = match game.adviser(&options) {
            Err(dice::Error::NoStrategy) if seat != game.turn(&round) => {
                Err(PlayError::NothingToSay { seat: seat + 1 }.into())
            }
            Err(dice::Error::NoStrategy) => {
                options.strategy = Some(quick(&game, app)?);
                game.adviser(&options)
            }
            adviser => adviser,
        };
        let full_cup = self.full_cup.unwrap_or(defaults::DICE);
        let advice = adviser?.advise_at(InfoSet {
            game: &game,
            round: &round,
            seat,
            hand: &hand,
            full_cup,
        })?;
        let seed = self.draw.then(|| app.seed_or_fresh(self.seed)).transpose()?;
        Ok(AtTable {
            answer: Advised::new(advice, &self.opponents.unwrap_or_default(), seed),
            game,
            seat,
        })
    }
}
