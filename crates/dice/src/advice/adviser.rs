//! A model that has been set up for one table.

use std::sync::Arc;

use base::Budget;

use super::bayes::{Bayes, Outlook, Posterior};
use super::calls::CallCosts;
use super::choice::lean;
use super::equilibrium::ResolvedTurn;
use super::options::checked_risk;
use super::plain::Plain;
use super::{Advice, AdviceOptions, Choice, Model, Opponent, tailored};
use crate::error::{Error, PlayError, Result};
use crate::odds::{EVEN_RISK, Unseen, cup_pmf};
use crate::opponents::Habits;
use crate::policy::{self, InfoSet, Mix, Policy};
use crate::resolve::Resolver;
use crate::rules::{Action, Game, Hand, Round};
use crate::strategy::Strategy;

/// A bold table's bids are more often false, so I should challenge sooner, and a timid table's
/// later: my risk moves against theirs, by this share of its distance from the typical.
const RISK_RESPONSE: f64 = 0.5;

/// A model set up for one table, which keeps what it has worked out from turn to turn.
pub struct Adviser {
    unseen: Arc<Unseen>,
    model: Model,
    method: Method,
    risk: f64,
    table_risk: f64,
}

enum Method {
    Equilibrium(Resolver),
    Tailored(Strategy, Box<Bayes>),
    Bayes(Box<Bayes>),
    Plain(Plain),
}

impl Game {
    /// Sets a model up for this table. It never solves a game: the equilibrium without its strategy is
    /// [`Error::NoStrategy`].
    pub fn adviser(&self, options: &AdviceOptions) -> Result<Adviser> {
        let (unseen, others) = (Arc::new(Unseen::new(self)), self.players() - 1);
        let opponents = match options.opponents[..] {
            [] => vec![Habits::TYPICAL; others],
            [shared] => vec![shared; others],
            ref each if each.len() == others => each.to_vec(),
            ref each => return Err(PlayError::Opponents { given: each.len(), others }.into()),
        };
        let boldness: f64 = opponents.iter().map(|habits| habits.risk - Habits::TYPICAL.risk).sum();
        let boldness = boldness / others as f64;
        let (given, rational) =
            (options.risk.map(checked_risk).transpose()?, opponents[others - 1].is_rational());
        // The forecasts of `bayes` already rest on each opponent's risk.
        let is_plain = matches!(options.model, Model::Threshold | Model::Odds);
        let risk =
            given.unwrap_or(EVEN_RISK - if is_plain { RISK_RESPONSE * boldness } else { 0.0 });
        let bayes = |lean| Box::new(Bayes::new(Arc::clone(&unseen), opponents, lean));

        let method = match options.model {
            Model::Equilibrium => {
                let resolver = options.strategy.clone().ok_or(Error::NoStrategy)?;
                resolver.strategy().game().check_serves("the strategy", self)?;
                match resolver.strategy().is_tailored() {
                    true => Method::Tailored(resolver.strategy().clone(), bayes(0.0)),
                    false => Method::Equilibrium(resolver),
                }
            }
            Model::Bayes => Method::Bayes(bayes(lean(risk))),
            Model::Threshold => Method::Plain(Plain::Threshold { rational }),
            Model::Odds => Method::Plain(Plain::Odds),
        };
        Ok(Adviser {
            unseen,
            model: options.model,
            method,
            risk,
            table_risk: Habits::TYPICAL.risk + boldness,
        })
    }

    /// One answer of an [`Adviser`].
    pub fn advise(&self, round: &Round, hand: &Hand, options: &AdviceOptions) -> Result<Advice> {
        self.adviser(options)?.advise(round, hand)
    }
}

impl Adviser {
    /// Ranks the legal actions of the player whose turn it is, who holds `hand`.
    pub fn advise(&self, round: &Round, hand: &Hand) -> Result<Advice> {
        let game = &self.unseen.game;
        self.advise_at(InfoSet {
            game,
            round,
            seat: game.turn(round),
            hand,
            full_cup: Game::USUAL_DICE,
        })
    }

    /// The same for any seat at its table. Out of turn, it ranks the calls that the rules allow, and waiting.
    pub fn advise_at(&self, at: InfoSet) -> Result<Advice> {
        let (game, InfoSet { round, seat, hand, .. }) = (&self.unseen.game, at);
        game.check_round(round)?;
        game.check_hand(seat, hand)?;
        if seat != game.turn(round) && game.calls(round, seat).is_empty() {
            return Err(PlayError::NothingToSay { seat: seat + 1 }.into());
        }
        let (choices, beliefs, guarantee) = match &self.method {
            Method::Equilibrium(resolver) => {
                let turn = ResolvedTurn::new(resolver, round, hand)?;
                (turn.choices(), vec![turn.belief()], Some(turn.guarantee()))
            }
            Method::Tailored(strategy, bayes) => {
                let posterior = bayes.read(round, seat);
                let (choices, guarantee) = tailored::advice(strategy, &posterior, hand)?;
                (choices, posterior.beliefs(), Some(guarantee))
            }
            Method::Bayes(bayes) => {
                let posterior = bayes.read(round, seat);
                let ranked = || Outlook::new(&posterior, hand).ranked();
                (self.rank_with_calls(at, Some(&posterior), ranked), posterior.beliefs(), None)
            }
            Method::Plain(plain) => {
                let ranked = || plain.ranked(&self.unseen, round, hand, self.risk);
                (self.rank_with_calls(at, None, ranked), Vec::new(), None)
            }
        };
        Ok(Advice {
            action: choices[0].action,
            reason: choices[0].why.to_string(),
            model: self.model,
            opponent: self.opponent(),
            hand: hand.clone(),
            bids: round.clone(),
            risk: self.risk,
            table_risk: self.table_risk,
            options: choices,
            beliefs,
            guarantee,
        })
    }

    fn opponent(&self) -> Option<Opponent> {
        match &self.method {
            Method::Equilibrium(_) => Some(Opponent::Equilibrium),
            Method::Tailored(_, bayes) | Method::Bayes(bayes) => {
                let is_typical = bayes.opponents.iter().all(|habits| *habits == Habits::TYPICAL);
                Some(if is_typical { Opponent::Typical } else { Opponent::Named })
            }
            Method::Plain(_) => None,
        }
    }

    /// The `ranked` bids and challenge, if it is my turn, and among them any calls.
    fn rank_with_calls(
        &self,
        at: InfoSet,
        posterior: Option<&Posterior>,
        ranked: impl FnOnce() -> Vec<Choice>,
    ) -> Vec<Choice> {
        let game = &self.unseen.game;
        let mut choices = if game.is_to_bid(at.round, at.seat) { ranked() } else { Vec::new() };
        if !game.has_calls() {
            return choices;
        }
        choices
            .iter_mut()
            .for_each(|choice| [choice.pays, choice.cost] = [Some(choice.expected_cost()); 2]);
        if let Some(last) = at.round.state() {
            let tally = game.tally(last);
            let unread = |seat: usize| cup_pmf(game, game.cups()[seat], tally.wild.is_some());
            let pmf = |seat| {
                posterior
                    .and_then(|posterior| posterior.histogram(seat, tally))
                    .unwrap_or_else(|| unread(seat))
            };
            CallCosts::new(&self.unseen, at, last, pmf).rank(&mut choices, posterior.is_some());
        }
        choices
    }
}

/// Takes its own advice.
impl Policy for Adviser {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, policy::Error> {
        policy::only_mix(self, round, hand)
    }

    fn mixes(
        &self,
        round: &Round,
        hands: &[Hand],
        budget: &Budget,
    ) -> Result<Vec<Mix>, policy::Error> {
        let (game, seat) = (&self.unseen.game, self.unseen.game.turn(round));
        game.check_round(round)?;
        hands.iter().try_for_each(|hand| game.check_hand(seat, hand))?;
        let each = |mix: &dyn Fn(&Hand) -> Result<Mix>| {
            policy::each_hand(hands, budget, |hand| Ok(mix(hand)?))
        };
        match &self.method {
            _ if game.has_calls() => each(&|hand| Ok(self.advise(round, hand)?.mix())),
            Method::Equilibrium(resolver) => {
                each(&|hand| Ok(ResolvedTurn::new(resolver, round, hand)?.mix()))
            }
            Method::Tailored(strategy, bayes) => {
                let posterior = bayes.read(round, seat);
                each(&|hand| Ok(tailored::mix(strategy, &posterior, hand)?.0))
            }
            Method::Bayes(bayes) => {
                let posterior = bayes.read(round, seat);
                each(&|hand| Ok(Outlook::new(&posterior, hand).mix()))
            }
            Method::Plain(plain) => each(&|hand| {
                Ok(vec![(plain.ranked(&self.unseen, round, hand, self.risk)[0].action, 1.0)])
            }),
        }
    }

    fn act(&self, at: InfoSet, draw: f64, budget: &Budget) -> Result<Action, policy::Error> {
        if !at.game.has_calls() {
            return policy::draw_bid(self, at, draw, budget);
        }
        let advice = self.advise_at(at)?;
        Ok(policy::draw(advice.mix(), draw).unwrap_or(advice.action))
    }
}
