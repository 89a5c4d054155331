//! `cards play`.

use std::io;
use std::iter::once;

use app::cards::{Play, Scene, Sitting};
use cardgame::play::{Builtin, Review, Schedule, Seat, Snapshot};
use clap::Args;
use serde::Serialize;

use super::players::{self, STRATEGIES, list};
use super::{DeckArguments, words};
use crate::context::Context;
use crate::failure::Failure;
use crate::prompt::Prompt;
use crate::text::Style;
use crate::text::percent;

const RULES: &str = "\
Type \"name 7\" to name a card: the other player must show it if they hold it. You may name your own.
Type \"guess 7\" to guess a hidden card: right wins, and wrong loses. \"quit\" leaves.";

#[derive(Args)]
#[command(after_help = STRATEGIES)]
pub struct Arguments {
    #[command(flatten)]
    deck: DeckArguments,

    /// The strategy to play against
    #[arg(long, visible_alias = "against", value_name = "STRATEGY", default_value_t)]
    opponent: Builtin,

    /// Whether you move first, with N cards, or second, with M
    #[arg(long, value_name = "first|second", default_value_t)]
    seat: Seat,

    /// How many games to play; adaptive learns from each
    #[arg(long, value_name = "G", default_value_t = 1, value_parser = Schedule::parse_games)]
    games: u64,

    /// The same seed gives the same deal [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct Record {
    seed: u64,
    games: Vec<Scene>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    let (deck, opponent) = (arguments.deck.deck(context)?, arguments.opponent);
    let mut sitting =
        context.ask(Play { deck, opponent, seat: arguments.seat, seed: arguments.seed })?;
    let seed = sitting.seed;
    let mut prompt = Prompt::new(context);
    let (game, cards) = (words::game(deck), sitting.scene().snapshot.cards);
    prompt
        .say(format_args!("{game}, with the cards 1 to {cards}, against {opponent}.\n{RULES}"))?;
    let mut record = Record { seed, games: Vec::new() };
    for number in 1..=arguments.games {
        if number > 1 {
            sitting.next_game(arguments.seat)?;
        }
        prompt.say(format_args!("\nGame {number}. You move {}.", arguments.seat))?;
        let scene = one_game(&mut sitting, &mut prompt)?;
        let left = scene.review.is_none();
        match &scene.review {
            Some(review) => prompt.say(retell(review, arguments.style)?)?,
            None => prompt.say("You left before a guess.")?,
        }
        record.games.push(scene);
        if left {
            break;
        }
    }
    let Snapshot { wins, games, .. } = sitting.scene().snapshot;
    prompt.say(format_args!("\nYou won {wins} of {games}. The seed was {seed}."))?;
    context.emit(&record, |_| Ok(()))
}

/// Plays until a guess, or until the player leaves.
fn one_game(sitting: &mut Sitting, prompt: &mut Prompt) -> Result<Scene, Failure> {
    let mut told = 0;
    loop {
        let scene = sitting.scene();
        let now = &scene.snapshot;
        for &turn in &now.history[told..] {
            prompt.say(players::tell(turn, now.seat))?;
        }
        told = now.history.len();
        if let Some(outcome) = now.outcome {
            let who =
                if outcome.guesser == now.seat { "You guess" } else { "The opponent guesses" };
            let verdict = if outcome.guesser == outcome.winner { "right" } else { "wrong" };
            prompt.say(format_args!("{who} {}, which is {verdict}.", outcome.guess))?;
            return Ok(scene);
        }
        let (hand, seen, unseen) = (list(&now.hand), list(&now.seen), list(&now.unseen));
        prompt
            .say(format_args!("  Your cards: {hand}.  Shown to you: {seen}.  Unseen: {unseen}."))?;
        if prompt.ask("Your move:", |typed| sitting.play(typed.parse()?))?.is_none() {
            return Ok(scene);
        }
    }
}

fn retell(review: &Review, style: Style) -> io::Result<String> {
    let mut text = format!(
        "You {}.\n\nHidden: {}.  The opponent held: {}.  Turns on which it bluffed: {}.\n",
        if review.won { "win" } else { "lose" },
        list(&review.hidden),
        list(&review.opponent_hand),
        list(&review.opponent_bluffs),
    );
    if review.decisions.is_empty() {
        return Ok(text + "You had no choice to make.");
    }
    let share = |figure| match style.is_bare() || style.digits.is_some() {
        true => style.figure(figure, 3),
        false => percent(figure),
    };
    let rows = review.decisions.iter().map(|decision| {
        let best = decision.options.first().filter(|_| decision.cost > 0.0);
        let better = best.map(|best| format!("{} ({})", best.action, share(best.win)));
        [
            decision.turn.to_string(),
            decision.played.to_string(),
            decision.action.to_string(),
            share(decision.win),
            share(decision.cost),
            better.unwrap_or_default(),
        ]
    });
    let titles = ["turn", "you played", "which is", "wins", "cost", "better"].map(str::to_owned);
    let mut table = Vec::new();
    style.write(&mut table, &[1, 2, 5], once(titles).chain(rows))?;
    let (table, gap) = (String::from_utf8_lossy(&table), if style.is_bare() { "\n" } else { "" });
    text += "Your choices, judged on what you knew, against this opponent:";
    let (best, cost) = (percent(review.best_win), percent(review.total_cost));
    Ok(format!(
        "{text}\n{gap}{table}{gap}The best play wins {best} of such games. Your choices cost {cost} in all."
    ))
}
