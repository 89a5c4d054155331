//! `bluff dice play`.

use std::io::{self, Write};

use app::dice::{Drill, Play, Score, Sitting};
use base::words::joined;
use clap::Args;
use dice::{Action, CardHint, Decision, Opponent, Review, Scoreboard, Showdown, View};

use super::advise::headline;
use super::arguments::{ProfilesArguments, StrategyArguments, TableArguments};
use crate::context::Context;
use crate::failure::Failure;
use crate::prompt::Prompt;
use crate::text::{describe, percent};

/// A decision that costs less win probability than this is not worth a remark.
const SLIGHT: f64 = 0.005;
/// How many of a game's costliest decisions its end recalls.
const RECALLED: usize = 3;

#[derive(Args)]
pub struct Arguments {
    /// Who has the other seats: bayes, threshold, odds, equilibrium, typical, honest, bluffer,
    /// timid, bold, a learnt name, a strategy file, card, bot:COMMAND or exec:COMMAND [default: equilibrium for two
    /// players with up to five dice each and no calls, or with --strategy; otherwise bayes]
    #[arg(long, value_name = "PLAYER", visible_alias = "opponent")]
    model: Option<String>,

    #[command(flatten)]
    strategy: StrategyArguments,

    /// Drill me on the card of `dice thresholds`: hints read it for me, and each move is checked against it
    #[arg(long)]
    drill: bool,

    /// Play a whole match, in which dice are lost; the strategy of a match does so too
    #[arg(long = "match")]
    is_match: bool,

    /// Stop after this many rounds [default: when you quit, or the match ends]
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

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let sitting = context.ask(Play {
            table: self.table.into(),
            opponent: self.model,
            strategy: self.strategy.stored(),
            profiles: self.profiles.profiles,
            seed: self.seed,
            is_match: self.is_match,
            drill: self.drill,
            seat: 0,
        })?;
        let mut prompt = Prompt::new(context);
        let (game, seed) = (describe(sitting.game()), sitting.score.seed);
        prompt.say(format_args!("{game}, against {} (seed {seed}).", sitting.opponent))?;
        prompt.say("Type a bid such as 3x4, or challenge, hint or quit.")?;

        let mut table = Narrator { sitting, prompt };
        // If the opponent fails, the rounds so far are still scored.
        let played = table.play(self.rounds);
        context.emit(&table.sitting.score, |out| write_score(out, &table.sitting.score))?;
        played
    }
}

/// The score, and the review of all the rounds.
fn write_score(out: &mut dyn Write, score: &Score) -> io::Result<()> {
    let Score { rounds, wins, losses, reviews, .. } = score;
    writeln!(out, "\nRounds: {rounds}. You won {wins} and lost {losses}.")?;
    if let Some(Drill { moves, on_card, .. }) = score.drill {
        writeln!(out, "Moves: {moves}. You kept to the card in {on_card}.")?;
    }
    if let Some(board) = score.scoreboard.as_ref().filter(|_| *rounds > 0) {
        match (board.winner, board.out.iter().position(|&player| player == 0)) {
            (Some(0), _) => writeln!(out, "You win the match.")?,
            (Some(winner), _) => writeln!(out, "{} wins the match.", player(winner))?,
            (None, Some(before)) => writeln!(
                out,
                "You are out, in place {} of {}.",
                board.dice.len() - before,
                board.dice.len()
            )?,
            (None, None) => {}
        }
        let costs =
            joined(reviews.iter().map(|review| format!("{:.1}", 100.0 * review.total_cost)), ", ");
        writeln!(
            out,
            "Your decisions cost {:.1} points in all. By round: {costs}.",
            100.0 * score.total_cost
        )?;
    }
    let mut mistakes: Vec<_> = reviews
        .iter()
        .flat_map(|review| mistakes(review).map(move |decision| (review, decision)))
        .collect();
    mistakes.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
    if *rounds > 1 && !mistakes.is_empty() && score.drill.is_none() {
        writeln!(out, "Your costliest decisions:")?;
        for (Review { round, hand, .. }, decision) in mistakes.into_iter().take(RECALLED) {
            writeln!(out, "  Round {round}, holding {hand}. {}", remark(decision))?;
        }
    }
    Ok(())
}

/// A player of a match.
fn player(player: usize) -> String {
    if player == 0 { "You".into() } else { format!("Player {}", player + 1) }
}

/// What each player has left, or has drunk.
fn standing(board: &Scoreboard) -> String {
    let has_drinks = board.drinks.iter().any(|&drinks| drinks > 0);
    let (title, counts) =
        if has_drinks { ("Drinks", &board.drinks) } else { ("Dice", &board.dice) };
    let each = counts.iter().enumerate().map(|(who, count)| match board.out.contains(&who) {
        true => format!("{} (out)", player(who)),
        false => format!("{} ({count})", player(who)),
    });
    format!("{title}: {}.", joined(each, ", "))
}

fn mistakes(review: &Review) -> impl Iterator<Item = &Decision> {
    review.decisions.iter().filter(|decision| decision.cost >= SLIGHT)
}

fn remark(decision: &Decision) -> String {
    let Decision { action, best, .. } = decision;
    let whom = match decision.opponent {
        Some(Opponent::Equilibrium) => "the equilibrium",
        Some(Opponent::Typical) => "typical players",
        _ => "the players that were named",
    };
    let when = decision.bids.last().map_or("At the opening".into(), |bid| format!("After {bid}"));
    let points = 100.0 * decision.cost;
    if [action, best].iter().any(|action| !matches!(action, Action::Bid(_) | Action::Challenge)) {
        return format!(
            "{when}, {action} cost {points:.1} points more than {best}, against {whom}."
        );
    }
    let [win, most] = [decision.win, decision.win + decision.cost].map(percent);
    format!(
        "{when}, {action} cost {points:.1} points: it wins {win} against {whom}, and {best} wins {most}."
    )
}

/// How the card is read, and the bids that this comes to.
fn card_advice(hint: &CardHint) -> String {
    let parts = hint.mix.iter().map(|&(action, chance)| format!("{action} {:.0}%", 100.0 * chance));
    match hint.mix[..] {
        [(action, _)] => format!("{} So: {action}.", hint.reading),
        _ => format!("{} So draw from {}.", hint.reading, joined(parts, ", ")),
    }
}

struct Narrator {
    sitting: Sitting,
    prompt: Prompt,
}

impl Narrator {
    /// Plays until the player leaves, the match ends, or so many `rounds` have been played.
    fn play(&mut self, rounds: Option<u64>) -> Result<(), Failure> {
        while self.play_round()?
            && !self.sitting.is_over()
            && rounds != Some(self.sitting.view().round)
        {
            self.sitting.next_round()?;
        }
        Ok(())
    }

    /// Plays the round that has been dealt, to its review. False if the player left.
    fn play_round(&mut self) -> Result<bool, Failure> {
        let View { round, hand, seat, .. } = self.sitting.view();
        self.prompt.say(format_args!("\nRound {round}. You hold {hand}, in seat {}.", seat + 1))?;
        if self.sitting.game().rules().palifico && self.sitting.score.scoreboard.is_some() {
            self.prompt.say("It is palifico: nothing is wild, and the face is locked.")?;
        }
        let mut told = 0;
        loop {
            let view = self.sitting.view().clone();
            let seats = (0..self.sitting.game().players()).cycle();
            let bids = seats.zip(view.bids.bids().iter().map(|&bid| Action::Bid(bid)));
            for (seat, action) in
                bids.chain(view.calls.iter().map(|call| (call.seat, call.action))).skip(told)
            {
                self.prompt.say(format_args!("{}: {action}", self.name(seat)))?;
                told += 1;
            }
            if let Some(showdown) = view.showdown {
                self.tell(&showdown)?;
                self.review()?;
                view.scoreboard.map_or(Ok(()), |board| self.prompt.say(standing(&board)))?;
                return Ok(true);
            }
            if !self.ask()? {
                return Ok(false);
            }
        }
    }

    /// Takes the player's move, with any hints before it. False if the player left.
    fn ask(&mut self) -> Result<bool, Failure> {
        let View { raises, can_say, .. } = self.sitting.view();
        let may_wait = can_say.contains(&Action::Wait);
        let question = match (&can_say[..], raises.is_empty()) {
            ([] | [Action::Challenge], _) => "Your move?".to_owned(),
            (calls, false) => format!("Your move (a bid, {})?", joined(calls, ", ")),
            (calls, true) if may_wait => {
                format!("Out of turn ({}; Enter waits)?", joined(calls, ", "))
            }
            (calls, true) => format!("Your move ({})?", joined(calls, ", ")),
        };
        loop {
            let said = self.prompt.ask(&question, |text| match &*text.to_lowercase() {
                "hint" | "?" => Ok(None),
                "" if may_wait => self.sitting.say("wait").map(Some),
                _ => self.sitting.say(text).map(Some),
            })?;
            let Some(said) = said else { return Ok(false) };
            if let Some(missed) = said {
                let tell = |hint| {
                    self.prompt.say(format_args!("That is not on the card. {}", card_advice(&hint)))
                };
                return missed.map_or(Ok(()), tell).map(|()| true);
            }
            if let Some(hint) = self.sitting.card_hint()? {
                self.prompt.say(format_args!("Hint: {}", card_advice(&hint)))?;
                continue;
            }
            let advice = self.sitting.hint()?;
            self.prompt.say(format_args!("Hint: {}", headline(&advice)))?;
            if let Some(guarantee) = advice.guarantee.filter(|guarantee| !guarantee.applies) {
                self.prompt.say(guarantee.note)?;
            }
        }
    }

    /// Tells what each decision of the finished round cost, the costliest first.
    fn review(&mut self) -> Result<(), Failure> {
        // A drill has checked each move already, and against another measure.
        let review = self.sitting.review().filter(|_| self.sitting.score.drill.is_none());
        let Some(review) = review else { return Ok(()) };
        let remarks: Vec<String> = mistakes(review).map(remark).collect();
        if !remarks.is_empty() {
            self.prompt.say(format_args!("Review:\n  {}", remarks.join("\n  ")))?;
        } else if !review.decisions.is_empty() {
            self.prompt.say("Review: no decision of yours cost as much as half a point.")?;
        }
        Ok(())
    }

    fn tell(&mut self, showdown: &Showdown) -> Result<(), Failure> {
        let &Showdown { bid, total, winner, loser, bidder, call, stake, .. } = showdown;
        let cups = showdown
            .hands
            .iter()
            .zip(&showdown.matches)
            .enumerate()
            .filter(|_| call != Action::GiveIn);
        let width = (0..showdown.hands.len()).map(|seat| self.name(seat).len()).fold(7, usize::max);
        for (seat, (hand, matches)) in cups {
            self.prompt
                .say(format_args!("  {:<width$} {hand}  counts {matches}", self.name(seat)))?;
        }
        let verdict = match (call, winner == bidder) {
            (Action::GiveIn, _) => "The cups stay down".to_owned(),
            (Action::Calza, true) => format!("That makes {total}, so {bid} is not exact"),
            (Action::Calza, false) => format!("That makes {total}, so {bid} is exact"),
            (_, is_true) => format!("That makes {total}, so {bid} is {is_true}"),
        };
        let &View { seat, wins, losses, .. } = self.sitting.view();
        let result = match showdown.payoff(seat) {
            1.. => "You win".to_owned(),
            ..=-1 => "You lose".to_owned(),
            _ if showdown.payoff(loser) == 0 => format!("{} is right", self.name(winner)),
            _ => format!("{} loses", self.name(loser)),
        };
        let stake = if stake > 1 { format!(", for a stake of {stake}") } else { String::new() };
        self.prompt.say(format_args!("{verdict}. {result}{stake} ({wins} won, {losses} lost)."))
    }

    fn name(&self, seat: usize) -> String {
        let view = self.sitting.view();
        match view.players.get(seat) {
            Some(&who) => player(who),
            None if seat == view.seat => "You".into(),
            None => format!("Seat {}", seat + 1),
        }
    }
}
