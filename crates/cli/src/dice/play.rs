//! `bluff dice play`.

use clap::Args;
use dice::{Action, AdviceOptions, Decision, Model, Review, Session, Showdown, View};
use serde::Serialize;

use super::advise::headline;
use super::arguments::{ProfilesArguments, TableArguments, describe};
use super::strategy::{StrategyArguments, or_quick};
use crate::context::Context;
use crate::failure::Failure;
use crate::prompt::Prompt;
use crate::text::percent;

/// A decision that costs less win probability than this is not worth a remark.
const SLIGHT: f64 = 0.005;
/// How many of a game's costliest decisions its end recalls.
const RECALLED: usize = 3;

#[derive(Args)]
pub struct Arguments {
    /// Who has the other seats: bayes, threshold, odds, equilibrium, typical, honest, bluffer,
    /// timid, bold, or a learnt name [default: bayes, or with --strategy equilibrium]
    #[arg(long, value_name = "PLAYER", visible_alias = "opponent")]
    model: Option<String>,

    #[command(flatten)]
    strategy: StrategyArguments,

    /// Stop after this many rounds [default: when you quit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,

    /// Fixes the dice and the model's choices [default: a new game each time]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    profiles: ProfilesArguments,

    #[command(flatten)]
    table: TableArguments,
}

/// The end of a game.
#[derive(Serialize)]
struct Score {
    seed: u64,
    rounds: usize,
    wins: u64,
    losses: u64,
    showdowns: Vec<Showdown>,
    reviews: Vec<Review>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (game, stored) = self.strategy.open(&self.table)?;
        let usual = if stored.is_some() { Model::Equilibrium } else { Model::default() };
        let name = self.model.unwrap_or_else(|| usual.to_string());
        let solved = Model::of_player(&name) == Some(Model::Equilibrium);
        let strategy = or_quick(stored, solved, &game, context)?;
        let opponent = self.profiles.players(&game, &[name], strategy.as_ref())?.remove(0);
        let coach = strategy.map(AdviceOptions::equilibrium).unwrap_or_default();
        let seed = self
            .seed
            .map_or_else(|| getrandom::u32().map(u64::from), Ok)
            .map_err(Failure::other)?;
        let mut prompt = Prompt::new(context);
        prompt.say(format_args!(
            "{}, against {} (seed {seed}).",
            describe(&game),
            opponent.name()
        ))?;
        prompt.say("Type a bid such as 3x4, or challenge, hint or quit.")?;

        let mut table = Table { session: Session::new(game, opponent, seed), coach, prompt };
        let (mut showdowns, mut reviews) = (Vec::new(), Vec::new());
        while let Some(showdown) = table.play_round()? {
            showdowns.push(showdown);
            reviews.push(table.review()?);
            if self.rounds == Some(showdowns.len() as u64) {
                break;
            }
            table.session.next_round()?;
        }
        let &View { wins, losses, .. } = table.session.view();
        let score = Score { seed, rounds: showdowns.len(), wins, losses, showdowns, reviews };
        context.emit(&score, |out| {
            writeln!(out, "\nRounds: {}. You won {wins} and lost {losses}.", score.rounds)?;
            let mut mistakes: Vec<_> = (score.reviews.iter())
                .flat_map(|review| mistakes(review).map(move |decision| (review, decision)))
                .collect();
            mistakes.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
            if score.rounds > 1 && !mistakes.is_empty() {
                writeln!(out, "Your costliest decisions:")?;
                for (Review { round, hand, .. }, decision) in mistakes.into_iter().take(RECALLED) {
                    writeln!(out, "  Round {round}, holding {hand}. {}", remark(decision))?;
                }
            }
            Ok(())
        })
    }
}

fn mistakes(review: &Review) -> impl Iterator<Item = &Decision> {
    review.decisions.iter().filter(|decision| decision.cost >= SLIGHT)
}

fn remark(decision: &Decision) -> String {
    let Decision { action, best, figures, .. } = decision;
    let when = decision.bids.last().map_or("At the opening".into(), |bid| format!("After {bid}"));
    let [win, most] = [decision.win, decision.win + decision.cost].map(percent);
    let points = 100.0 * decision.cost;
    format!(
        "{when}, {action} cost {points:.1} points: {win}, against {most} for {best} (by {figures})."
    )
}

struct Table {
    session: Session,
    /// The model behind the hints and the reviews.
    coach: AdviceOptions,
    prompt: Prompt,
}

impl Table {
    /// Plays the round that has been dealt, to its showdown or until the player leaves.
    fn play_round(&mut self) -> Result<Option<Showdown>, Failure> {
        let View { round, hand, seat, .. } = self.session.view();
        self.prompt.say(format_args!("\nRound {round}. You hold {hand}, in seat {}.", seat + 1))?;
        let mut told = 0;
        loop {
            let view = self.session.view().clone();
            for (place, bid) in view.bids.bids().iter().enumerate().skip(told) {
                let who = self.name(place % self.session.game().players());
                self.prompt.say(format_args!("{who}: {bid}"))?;
            }
            told = view.bids.bids().len();
            if let Some(showdown) = view.showdown {
                self.tell(&showdown)?;
                return Ok(Some(showdown));
            }
            let Some(action) = self.ask()? else { return Ok(None) };
            self.session.act(action)?;
        }
    }

    fn ask(&mut self) -> Result<Option<Action>, Failure> {
        let (game, view) = (self.session.game(), self.session.view());
        loop {
            let answer = self.prompt.ask("Your move?", |text| match &*text.to_lowercase() {
                "hint" | "?" => Ok(None),
                _ => game.parse_action(&view.bids, text).map(Some),
            })?;
            if answer != Some(None) {
                return Ok(answer.flatten());
            }
            let advice = game.advise(&view.bids, &view.hand, &self.coach)?;
            self.prompt.say(format_args!("Hint: {}", headline(&advice)))?;
            if let Some(guarantee) = advice.guarantee.filter(|guarantee| !guarantee.applies) {
                self.prompt.say(guarantee.note)?;
            }
        }
    }

    /// Tells what each decision of the finished round cost, the costliest first.
    fn review(&mut self) -> Result<Review, Failure> {
        let review = self.session.review(&self.coach)?;
        let remarks: Vec<String> = mistakes(&review).map(remark).collect();
        if !remarks.is_empty() {
            self.prompt.say(format_args!("Review:\n  {}", remarks.join("\n  ")))?;
        } else if !review.decisions.is_empty() {
            self.prompt.say("Review: no decision of yours cost as much as half a point.")?;
        }
        Ok(review)
    }

    fn tell(&mut self, showdown: &Showdown) -> Result<(), Failure> {
        self.prompt.say(format_args!("{}: challenge", self.name(showdown.challenger)))?;
        for (seat, (hand, matches)) in showdown.hands.iter().zip(&showdown.matches).enumerate() {
            self.prompt.say(format_args!("  {:<7} {hand}  counts {matches}", self.name(seat)))?;
        }
        let &Showdown { bid, total, winner, loser, bidder, .. } = showdown;
        let verdict = if winner == bidder { "true" } else { "false" };
        let &View { seat, wins, losses, .. } = self.session.view();
        let result = match seat {
            _ if seat == winner => "You win".to_owned(),
            _ if seat == loser => "You lose".to_owned(),
            _ => format!("{} loses", self.name(loser)),
        };
        self.prompt.say(format_args!(
            "That makes {total}, so {bid} is {verdict}. {result} ({wins} won, {losses} lost)."
        ))
    }

    fn name(&self, seat: usize) -> String {
        if seat == self.session.view().seat { "You".into() } else { format!("Seat {}", seat + 1) }
    }
}
