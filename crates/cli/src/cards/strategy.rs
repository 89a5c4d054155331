//! `cards value` and `cards strategy`.

use std::io::{self, Write};
use std::iter::once;

use app::cards::{Strategy, Value};
use app::sheet::Markup;
use cardgame::{Mix, Turn};

use super::SolveArguments;
use super::words::{self, percent};
use crate::context::Context;
use crate::failure::Failure;
use crate::text::Style;

const HOW_OFTEN: &str = "how often";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    solve: SolveArguments,

    #[command(flatten)]
    style: Style,
}

pub fn value(arguments: &SolveArguments, context: &Context) -> Result<(), Failure> {
    let solved =
        context.ask(Value { deck: arguments.deck.deck(context)?, method: arguments.method })?;
    context.emit(&solved, |out| {
        words::verdict(out, solved.deck, solved.value, solved.method)?;
        writeln!(out)?;
        words::evidence(out, &solved)
    })
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    let (style, arguments) = (arguments.style, &arguments.solve);
    let turn =
        context.ask(Strategy { deck: arguments.deck.deck(context)?, method: arguments.method })?;
    context.emit(&turn, |out| {
        if style.is_bare() {
            return matrix(out, &turn, style);
        }
        words::verdict(out, turn.solved.deck, turn.solved.value, turn.solved.method)?;
        writeln!(out)?;
        if turn.matrix.is_empty() {
            last_move(out, &turn)?;
        } else {
            moves(out, &turn)?;
            writeln!(out)?;
            writeln!(out, "The first player's win probability after each move and reply:")?;
            matrix(out, &turn, style)?;
        }
        writeln!(out)?;
        words::evidence(out, &turn.solved)
    })
}

fn last_move(out: &mut dyn Write, turn: &Turn) -> io::Result<()> {
    let reason = match turn.solved.deck.m() {
        0 => "Your opponent has no secret left, so any card that you have not seen is right",
        _ => "You have no secret left, so your opponent would win on the next turn",
    };
    writeln!(out, "Guess now. {reason}. A guess wins {}.", percent(turn.guess_value))
}

fn moves(out: &mut dyn Write, turn: &Turn) -> io::Result<()> {
    const ADVICE: [&str; 6] = [
        "Guess: pick a card that you have not seen, at random.",
        "Ask: name a card that you have not seen, at random.",
        "Bluff: name one of your own cards, at random.",
        "Believe it: guess that card.",
        "Guess another card that you have not seen, at random.",
        "Doubt it: count the card as theirs, and take your turn.",
    ];
    let fractions = turn.exact_mix.as_ref().map(in_order);
    let list = |out: &mut dyn Write, actions: [usize; 3]| {
        for action in actions {
            let probability = *in_order(&turn.mix)[action];
            let exactly = fractions.map(|exact| format!(" Exactly {}.", exact[action]));
            if probability > 0.0 {
                let (share, exactly) = (percent(probability), exactly.unwrap_or_default());
                writeln!(out, "  {share:>8}  {}{exactly}", ADVICE[action])?;
            }
        }
        io::Result::Ok(())
    };
    writeln!(out, "If it is your move, draw lots with these odds:")?;
    list(out, [0, 1, 2])?;
    if turn.mix.guess == 0.0 {
        let odds = percent(turn.guess_value);
        writeln!(out, "There is no need to guess yet: a guess now wins {odds}.")?;
    }
    writeln!(out, "\nIf you move second, show the named card if you hold it. If you do not:")?;
    list(out, [3, 4, 5])
}

fn in_order<T>(mix: &Mix<T>) -> [&T; 6] {
    [&mix.guess, &mix.ask, &mix.bluff, &mix.believe, &mix.guess_another, &mix.doubt]
}

/// The turn's game. On its own, it also says how often to play each row and column.
fn matrix(out: &mut dyn Write, turn: &Turn, style: Style) -> io::Result<()> {
    let figure = |value: f64| style.small_figure(value, 6);
    let row = |name: &str, cells: Vec<String>| [vec![style.words(name)], cells].concat();
    let mut rows = vec![row("", turn.columns.iter().map(|name| style.words(name)).collect())];
    let payoffs = turn.rows.iter().zip(&turn.matrix);
    rows.extend(payoffs.map(|(name, wins)| row(name, wins.iter().copied().map(figure).collect())));
    if style.is_bare() {
        rows.push(row("guess", turn.columns.iter().map(|_| figure(turn.guess_value)).collect()));
        let decimals = in_order(&turn.mix).map(|&share| figure(share));
        let fractions =
            turn.exact_mix.as_ref().map(|exact| in_order(exact).map(|share| style.fraction(share)));
        let in_place = fractions.clone().filter(|_| style.has_fractions_in_place());
        add_shares(&mut rows, turn, HOW_OFTEN, in_place.unwrap_or(decimals));
        if let Some(fractions) = fractions.filter(|_| style.has_fractions_beside()) {
            add_shares(&mut rows, turn, &Markup::exact_title(HOW_OFTEN), fractions);
        }
    }
    style.write(out, &[0], rows)
}

/// Adds a column with the share of each move, and a row with that of each reply.
fn add_shares(rows: &mut Vec<Vec<String>>, turn: &Turn, title: &str, shares: [String; 6]) {
    let [guess, ask, bluff, believe, guess_another, doubt] = shares;
    let moves = [bluff, ask].into_iter().take(turn.matrix.len()).chain([guess]);
    let mut column = once(title.to_owned()).chain(moves);
    rows.iter_mut().for_each(|row| row.push(column.next().unwrap_or_default()));
    if !turn.columns.is_empty() {
        let another = Some(guess_another).filter(|_| turn.columns.len() > 2);
        let mut replies: Vec<String> =
            [Some(title.to_owned()), Some(believe), another, Some(doubt)]
                .into_iter()
                .flatten()
                .collect();
        replies.resize(rows[0].len(), String::new());
        rows.push(replies);
    }
}
