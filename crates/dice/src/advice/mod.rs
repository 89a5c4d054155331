//! Ranks my legal actions under one of the models.

mod bayes;
mod calls;
mod card;
mod equilibrium;
mod error;
mod guarantee;
mod lookahead;
mod options;
mod outlook;
mod reason;
mod rollout;
mod tailored;
mod threshold;

use std::sync::Arc;

use base::Budget;
use serde::Serialize;

use self::bayes::{Bayes, Reading};
use self::calls::Dispute;
pub use self::card::{Card, CardRow, CardSection, HandRow};
use self::equilibrium::Spot;
pub use self::error::Error;
pub use self::guarantee::{Footing, Guarantee};
use self::options::checked_risk;
pub use self::options::{AdviceOptions, Model};
use self::outlook::Outlook;
pub use self::reason::Reason;
use crate::equilibrium::Strategy;
use crate::odds::{EVEN_RISK, TIE, Unseen, cup_pmf};
use crate::opponents::Habits;
use crate::policy::{self, Mix, Policy};
use crate::rules::{Action, Bid, Game, Hand, Luck, Round, Standing};

/// A bold table's bids are more often false, so I should challenge sooner, and a timid table's
/// later: my risk moves against theirs, by this share of its distance from the typical.
const RISK_RESPONSE: f64 = 0.5;
/// In the models that compare chances, risk p takes (p − ½) times this off a challenge's.
const RISK_LEAN: f64 = 0.5;
/// The dice that a player usually begins a match with.
pub(crate) const FULL_CUP: usize = 5;

/// A seat that may speak, and all that it knows.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub round: &'a Round,
    pub seat: usize,
    pub hand: &'a Hand,
    /// The dice that it began the match with.
    pub full_cup: usize,
}

/// What to do, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The best action against the opponents as the model sees them. For the equilibrium, it is the
    /// likeliest of the mix.
    pub action: Action,
    /// Its reason, as a line of English.
    pub reason: String,
    /// The model that chose it.
    pub model: Model,
    /// Whom the options' `win` is against, if they have one.
    pub opponent: Option<Opponent>,
    /// My hand.
    pub hand: Hand,
    /// The bids so far.
    pub bids: Round,
    /// The risk that I took.
    pub risk: f64,
    /// The opponents' mean risk appetite.
    pub table_risk: f64,
    /// Every legal action, the best first.
    pub options: Vec<Choice>,
    /// What `bayes` or the equilibrium makes of each other cup, in the order of play after me.
    pub beliefs: Vec<Belief>,
    /// What the equilibrium proves of this advice.
    pub guarantee: Option<Guarantee>,
}

/// The opponent that a win probability assumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opponent {
    /// One who plays the other seat's side of the equilibrium.
    Equilibrium,
    /// One with the habits of a typical stranger.
    Typical,
    /// Those with the habits of [`AdviceOptions::opponents`].
    Named,
}

/// One legal action, with the figures behind it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The action.
    pub action: Action,
    /// The chance that it is right: that a bid is true, or that a challenged bid is false.
    pub probability: f64,
    /// The chance that the next player challenges this bid, where the model estimates it.
    pub challenged: Option<f64>,
    /// The chance that I do not lose the round, where the model estimates it.
    pub win: Option<f64>,
    /// How often to take it, by `bayes`, or by the equilibrium where it has a mix for my hand.
    pub mix: Option<f64>,
    /// At a table with [calls](Game::has_calls): the dice or drinks that I expect to pay for it.
    pub pays: Option<f64>,
    /// The same, less my share of what the table pays beyond the usual one. The calls rank by it.
    pub cost: Option<f64>,
    /// The reason.
    pub why: Reason,
}

/// What one opponent is thought to hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Belief {
    /// Their seat, from 0.
    pub seat: usize,
    /// What their cup is expected to count towards each face, from the ones up, with the wilds
    /// that are in force.
    pub expected: Vec<f64>,
}

impl Advice {
    /// One action, drawn from the mix if there is one. The same seed draws the same.
    pub fn draw(&self, seed: u64) -> Action {
        policy::draw(self.mix(), Luck::new(seed, 0).draw()).unwrap_or(self.action)
    }

    pub(crate) fn mix(&self) -> Mix {
        let mix: Mix =
            self.options.iter().filter_map(|choice| Some((choice.action, choice.mix?))).collect();
        if mix.is_empty() { vec![(self.action, 1.0)] } else { mix }
    }
}

impl Choice {
    fn new(action: Action, probability: f64, why: Reason) -> Self {
        Self {
            action,
            probability,
            challenged: None,
            win: None,
            mix: None,
            pays: None,
            cost: None,
            why,
        }
    }

    /// Its cost. Without calls that is the chance of losing, and without a forecast a bid is taken to be
    /// challenged.
    pub(crate) fn expense(&self) -> f64 {
        self.cost.unwrap_or(1.0 - self.win.unwrap_or(self.probability))
    }
}

/// A model set up for one table, which keeps what it has worked out from turn to turn.
pub struct Adviser {
    unseen: Arc<Unseen>,
    model: Model,
    method: Method,
    risk: f64,
    table_risk: f64,
    full_cup: usize,
}

enum Method {
    Equilibrium(Arc<Strategy>),
    Tailored(Arc<Strategy>, Box<Bayes>),
    Bayes(Box<Bayes>),
    Plain(Rule),
}

/// A model that goes by the dice alone.
#[derive(Clone, Copy)]
enum Rule {
    Threshold { rational: bool },
    Odds,
}

impl Adviser {
    pub(crate) fn new(game: &Game, options: &AdviceOptions) -> Result<Self, Error> {
        let (unseen, others) = (Arc::new(Unseen::new(game)), game.players() - 1);
        let opponents = match options.opponents[..] {
            [] => vec![Habits::TYPICAL; others],
            [shared] => vec![shared; others],
            ref each if each.len() == others => each.to_vec(),
            ref each => return Err(Error::Opponents { given: each.len(), others }),
        };
        let boldness: f64 = opponents.iter().map(|habits| habits.risk - Habits::TYPICAL.risk).sum();
        let boldness = boldness / others as f64;
        let adjusted = EVEN_RISK - RISK_RESPONSE * boldness;
        let given = options.risk.map(checked_risk).transpose()?;

        let (method, risk) = match options.model {
            Model::Equilibrium => {
                let strategy = options.strategy.clone().ok_or(Error::NoStrategy)?;
                strategy.suits(game)?;
                let method = match strategy.is_tailored {
                    true => Method::Tailored(
                        strategy,
                        Box::new(Bayes::new(Arc::clone(&unseen), opponents, 0.0)),
                    ),
                    false => Method::Equilibrium(strategy),
                };
                (method, EVEN_RISK)
            }
            // Its forecasts of the replies already rest on each opponent's risk.
            Model::Bayes => {
                let bayes =
                    Bayes::new(Arc::clone(&unseen), opponents, lean(given.unwrap_or(EVEN_RISK)));
                (Method::Bayes(Box::new(bayes)), EVEN_RISK)
            }
            Model::Threshold => {
                let rational = opponents[others - 1].is_rational();
                (Method::Plain(Rule::Threshold { rational }), adjusted)
            }
            Model::Odds => (Method::Plain(Rule::Odds), adjusted),
        };
        let risk = given.unwrap_or(risk);
        let (model, table_risk) = (options.model, Habits::TYPICAL.risk + boldness);
        Ok(Self {
            unseen,
            model,
            method,
            risk,
            table_risk,
            full_cup: options.full_cup.unwrap_or(FULL_CUP),
        })
    }

    /// The moment of `seat`, or else of the seat whose turn it is.
    pub(crate) fn moment<'a>(
        &self,
        round: &'a Round,
        seat: Option<usize>,
        hand: &'a Hand,
    ) -> Moment<'a> {
        Moment {
            round,
            seat: seat.unwrap_or(self.unseen.game.turn(round)),
            hand,
            full_cup: self.full_cup,
        }
    }

    pub(crate) fn advice(&self, at: Moment) -> Result<Advice, Error> {
        let (game, Moment { round, seat, hand, .. }) = (&self.unseen.game, at);
        game.check_view(round, seat, hand)?;
        if seat != game.turn(round) && game.calls(round, seat).is_empty() {
            return Err(Error::NothingToSay { seat: seat + 1 });
        }
        let (choices, beliefs, guarantee) = match &self.method {
            Method::Equilibrium(strategy) => {
                let spot = Spot::new(strategy, round, hand)?;
                (spot.choices(), vec![spot.belief()], Some(spot.guarantee()))
            }
            Method::Tailored(strategy, bayes) => {
                let reading = bayes.read(round, seat);
                let (choices, guarantee) = tailored::advice(strategy, &reading, hand)?;
                (choices, reading.beliefs(), Some(guarantee))
            }
            Method::Bayes(bayes) => {
                let reading = bayes.read(round, seat);
                (
                    self.with_calls(at, Some(&reading), || self.by_forecasts(&reading, hand)),
                    reading.beliefs(),
                    None,
                )
            }
            &Method::Plain(rule) => {
                (self.with_calls(at, None, || self.by_rule(rule, round, hand)), Vec::new(), None)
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
    fn with_calls(
        &self,
        at: Moment,
        reading: Option<&Reading>,
        ranked: impl FnOnce() -> Vec<Choice>,
    ) -> Vec<Choice> {
        let game = &self.unseen.game;
        let mut choices = if game.is_to_bid(at.round, at.seat) { ranked() } else { Vec::new() };
        if !game.has_calls() {
            return choices;
        }
        choices
            .iter_mut()
            .for_each(|choice| [choice.pays, choice.cost] = [Some(choice.expense()); 2]);
        if let Some(last) = at.round.standing() {
            let tally = game.tally(last);
            let unread = |seat: usize| cup_pmf(game, game.cups()[seat], tally.wild.is_some());
            let pmf = |seat| {
                reading
                    .and_then(|reading| reading.histogram(seat, tally))
                    .unwrap_or_else(|| unread(seat))
            };
            Dispute::new(&self.unseen, at, last, pmf).rank(&mut choices, reading.is_some());
        }
        choices
    }

    /// Every bid and the challenge, the best first. There is always at least one.
    fn by_rule(&self, rule: Rule, round: &Round, hand: &Hand) -> Vec<Choice> {
        let mut choices = self.by_odds(round, hand);
        match rule {
            Rule::Threshold { rational } => {
                sort_by_score(&mut choices, |choice| choice.probability);
                threshold::promote(&self.unseen, round, hand, self.risk, rational, &mut choices);
            }
            Rule::Odds => {
                sort_by_score(&mut choices, |c| leaning(c.action, c.probability, lean(self.risk)))
            }
        }
        choices
    }

    /// The same for `bayes`. A bid that was not worth a forecast goes below all that were.
    fn by_forecasts(&self, reading: &Reading, hand: &Hand) -> Vec<Choice> {
        let mut choices = Outlook::new(reading, hand).choices(None);
        sort_by_score(&mut choices, |c| {
            c.win.map_or(c.probability - 2.0, |win| leaning(c.action, win, lean(self.risk)))
        });
        choices
    }

    /// Every action with its plain odds. Among equals, the bids on faces that I hold more of come
    /// first, then the lower bids, then the challenge.
    fn by_odds(&self, round: &Round, hand: &Hand) -> Vec<Choice> {
        let (game, last) = (&self.unseen.game, round.standing());
        let seat = game.turn(round);
        let held = |bid: Bid| game.matches(game.tally(game.step(last, bid)), hand);
        let mut bids: Vec<(Bid, usize)> =
            game.raises(round).into_iter().map(|b| (b, held(b))).collect();
        bids.sort_by_key(|&(_, held)| std::cmp::Reverse(held));
        let raise = |&(bid, held): &(Bid, usize)| {
            let chance = self.unseen.truth(seat, hand, game.step(last, bid));
            Choice::new(Action::Bid(bid), chance, Reason::Odds { bid, held, chance })
        };
        let doubt = |last: Standing| {
            challenge(last.bid, 1.0 - self.unseen.truth(seat, hand, last), bids.is_empty())
        };
        bids.iter().map(raise).chain(last.map(doubt)).collect()
    }
}

/// Takes its own advice.
impl Policy for Adviser {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, policy::Error> {
        Ok(self.mixes(round, std::slice::from_ref(hand), &Budget::unlimited())?.remove(0))
    }

    fn mixes(
        &self,
        round: &Round,
        hands: &[Hand],
        budget: &Budget,
    ) -> Result<Vec<Mix>, policy::Error> {
        let game = &self.unseen.game;
        game.check_round(round)?;
        hands.iter().try_for_each(|hand| game.check_hand(game.turn(round), hand))?;
        let each = |mix: &dyn Fn(&Hand) -> Result<Mix, policy::Error>| {
            policy::each_hand(hands, budget, mix)
        };
        match &self.method {
            _ if game.has_calls() => {
                each(&|hand| Ok(self.advice(self.moment(round, None, hand))?.mix()))
            }
            Method::Equilibrium(strategy) => {
                each(&|hand| Ok(Spot::new(strategy, round, hand)?.mix()))
            }
            Method::Tailored(strategy, bayes) => {
                let reading = bayes.read(round, game.turn(round));
                each(&|hand| Ok(tailored::mix(strategy, &reading, hand)?.0))
            }
            Method::Bayes(bayes) => {
                let reading = bayes.read(round, game.turn(round));
                each(&|hand| Ok(Outlook::new(&reading, hand).mix()))
            }
            &Method::Plain(rule) => {
                each(&|hand| Ok(vec![(self.by_rule(rule, round, hand)[0].action, 1.0)]))
            }
        }
    }
}

/// What a risk takes off the chance of a challenge, in the models that compare chances.
fn lean(risk: f64) -> f64 {
    RISK_LEAN * (risk - EVEN_RISK)
}

fn leaning(action: Action, chance: f64, lean: f64) -> f64 {
    if action == Action::Challenge { chance - lean } else { chance }
}

/// The choice of `bid`, which is true with this `chance`, and is `challenged` that often.
fn raise(bid: Bid, chance: f64, challenged: f64) -> Choice {
    let why = if chance < 0.5 {
        Reason::Bluff { bid, chance, challenged }
    } else {
        Reason::Sound { bid, chance, challenged }
    };
    Choice { challenged: Some(challenged), ..Choice::new(Action::Bid(bid), chance, why) }
}

/// The choice of challenging `bid`, which is false with this `chance`.
fn challenge(bid: Bid, chance: f64, forced: bool) -> Choice {
    let why = if forced { Reason::NoRaiseLeft { bid } } else { Reason::Doubt { bid, chance } };
    Choice::new(Action::Challenge, chance, why)
}

/// Puts the highest score first, and keeps the order of those that differ only by rounding.
fn sort_by_score(choices: &mut [Choice], score: impl Fn(&Choice) -> f64) {
    choices.sort_by_cached_key(|choice| (-score(choice) / TIE).round() as i64);
}
