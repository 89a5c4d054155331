//! `bluff dice play`.

use clap::Args;
use dice::{Action, AdviceOptions, Session, Showdown, View};
use serde::Serialize;

use super::arguments::{ProfilesArguments, TableArguments, describe};
use crate::context::Context;
use crate::failure::Failure;
use crate::prompt::Prompt;

#[derive(Args)]
pub struct Arguments {
    /// Who has the other seats: bayes, threshold, odds, typical, honest, bluffer, timid, bold, or
    /// a learnt name
    #[arg(long, value_name = "PLAYER", visible_alias = "opponent", default_value = "bayes")]
    model: String,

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
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let game = self.table.game()?;
        let opponent = self.profiles.players(&game, std::slice::from_ref(&self.model))?.remove(0);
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

        let mut table = Table { session: Session::new(game, opponent, seed), prompt };
        let mut showdowns = Vec::new();
        while let Some(showdown) = table.play_round()? {
            showdowns.push(showdown);
            if self.rounds == Some(showdowns.len() as u64) {
                break;
            }
            table.session.next_round()?;
        }
        let &View { wins, losses, .. } = table.session.view();
        let score = Score { seed, rounds: showdowns.len(), wins, losses, showdowns };
        context.emit(&score, |out| {
            writeln!(out, "\nRounds: {}. You won {wins} and lost {losses}.", score.rounds)
        })
    }
}

struct Table {
    session: Session,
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
            let advice = game.advise(&view.bids, &view.hand, &AdviceOptions::default())?;
            self.prompt.say(format_args!("Hint: {} ({})", advice.action, advice.reason))?;
        }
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
