//! `cards advise`.

use std::io::{self, Write};

use cardgame::Deck;
use cardgame::play::{Action, Advice, Position, Recommendation};
use clap::Args;

use super::{players, words};
use crate::context::Context;
use crate::failure::Failure;
use crate::text::percent;

#[derive(Args)]
#[command(after_help = "Example:\n  bluff cards advise --hand \"1 4 5 9 11\" --named \"7+ 2\"")]
pub struct Arguments {
    /// The cards that you were dealt, numbered from 1 (A, J, Q, K are 1, 11, 12, 13)
    #[arg(long, visible_alias = "cards", value_name = "CARDS", required = true, num_args = 1..)]
    hand: Vec<String>,

    /// What has been named, oldest first, ending with the opponent's last turn
    ///
    /// Mark each of your own asks: 7+ if the opponent showed the card, and 7- if not.
    #[arg(long, visible_alias = "history", value_name = "CARDS", num_args = 1..)]
    named: Vec<String>,

    /// How many cards the opponent was dealt [default: as many as you]
    #[arg(long, value_name = "M", value_parser = Deck::parse_count)]
    opponent_cards: Option<usize>,

    /// The cards face down [default: 1]
    #[arg(long, value_name = "K", value_parser = Deck::parse_count)]
    hidden: Option<usize>,

    /// Also draw one move with the advised probabilities
    #[arg(long)]
    draw: bool,

    /// Draw with this seed, and not a fresh one
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    let mut position = Position::new(arguments.hand.join(" "), arguments.named.join(" "));
    position.opponent_cards = arguments.opponent_cards;
    position.hidden = arguments.hidden;
    let advice =
        context.ask(app::cards::Advise { position, draw: arguments.draw, seed: arguments.seed })?;
    context.emit(&advice, |out| describe(out, &advice))
}

fn describe(out: &mut dyn Write, advice: &Advice) -> io::Result<()> {
    writeln!(out, "{}, and you moved {}.", words::game(advice.deck), advice.seat)?;
    for &turn in &advice.history {
        writeln!(out, "  {}", players::tell(turn, advice.seat))?;
    }
    let lots = if advice.options.len() > 1 { ". Draw lots with these odds" } else { "" };
    writeln!(out, "\nIt is your turn{lots}:")?;
    for option in &advice.options {
        writeln!(out, "  {:>6}  {}", percent(option.probability), instruction(option))?;
    }
    writeln!(out)?;
    if let Some(hidden) = advice.hidden_chance {
        let hidden = percent(hidden);
        writeln!(
            out,
            "If a perfect player named that card, it is hidden with probability {hidden}."
        )?;
    }
    match advice.win {
        Some(win) => writeln!(out, "Against perfect play you now win {}.", percent(win))?,
        None => writeln!(out, "Perfect play does not lead here, so your chances are unknown.")?,
    }
    advice.drawn.map_or(Ok(()), |drawn| writeln!(out, "The lot says: {drawn}."))
}

fn instruction(option: &Recommendation) -> String {
    let cards = match &option.cards[..] {
        [card] => card.to_string(),
        cards => format!("one of {}, at random", players::list(cards)),
    };
    match option.action {
        Action::GuessKnown => format!("Guess {cards}: neither of you holds it."),
        Action::Believe => format!("Believe: guess {cards}."),
        Action::GuessDoubted => format!("Guess {cards}: not every claim can have been a bluff."),
        Action::Ask => format!("Ask: name {cards}."),
        Action::Bluff => format!("Bluff: name {cards}."),
        _ => format!("Guess {cards}."),
    }
}
