//! Gambit's `.nfg` format, in its payoff and its outcome form.
//!
//! ```text
//! NFG 1 R "title" { "player" "player" } STRATEGIES ["comment"] BODY
//! STRATEGIES  { 2 3 }  or  { { "up" "down" } { "left" "middle" "right" } }
//! BODY        two payoffs for each cell,  or  { { "name" 1, -1 } … } and an outcome for each cell
//! ```
//!
//! Player 1's strategy varies fastest. Outcomes count from 1, and outcome 0 pays nothing.

use std::borrow::Cow;

use cells::Decimal;
use cells::gambit::{Tokens, unquoted};

use super::payoffs::Payoffs;
use super::sums::Sums;
use super::{LabelledGame, Labels, Problem, excerpt, number};
use crate::{Error, Game};

/// Whether the text starts like a Gambit file, of a normal or an extensive form.
pub(super) fn recognises(text: &str) -> bool {
    let mut words = text.split_whitespace();
    matches!(words.next(), Some("NFG" | "EFG"))
        && words.next().is_some_and(|version| version.parse::<u32>().is_ok())
}

pub(super) fn parse(text: &str) -> Result<LabelledGame, Error> {
    let mut tokens = Reader(Tokens::new(text));
    tokens.expect("NFG", "NFG (convert an extensive form to a normal form first)")?;
    tokens.expect("1", "version 1")?;
    tokens.take("R or D", |token| matches!(token, "R" | "D").then_some(()))?;
    let title = tokens.string()?;
    let players = <[String; 2]>::try_from(tokens.strings()?)
        .map_err(|players| tokens.fail(Problem::Players(players.len())))?;
    tokens.expect("{", "{ before the strategies")?;
    let (rows, row_labels) = tokens.strategies()?;
    let (columns, column_labels) = tokens.strategies()?;
    tokens.expect("}", "} after the second player's strategies")?;
    Game::check_shape(rows, columns)?;
    if tokens.0.is_at_label() {
        tokens.string()?;
    }

    let (cells, sums) = read_cells(&mut tokens, rows, columns)?;
    tokens.expect("", "the end of the file, as every cell has its payoffs")?;
    let mut payoffs = Payoffs::default();
    for index in (0..rows).flat_map(|row| (row..cells.len()).step_by(rows)) {
        payoffs.push(Some(&cells[index])).map_err(|problem| tokens.fail(problem))?;
    }
    let mut labels = Labels::default();
    labels.title = Some(title).filter(|title| !title.is_empty());
    (labels.players, labels.rows, labels.columns) = (Some(players), row_labels, column_labels);
    labels.note(sums.note().map_err(|(start, problem)| tokens.fail_at(start, problem))?);
    Ok(LabelledGame { game: payoffs.into_game(columns)?, labels })
}

/// Both players' payoffs.
type Outcome<'a> = [Cow<'a, str>; 2];

/// Player 1's payoffs, column by column, and the sums of both players'.
fn read_cells<'a>(
    tokens: &mut Reader<'a>,
    rows: usize,
    columns: usize,
) -> Result<(Vec<Cow<'a, str>>, Sums), Error> {
    let outcomes = if tokens.0.peek() == "{" { Some(tokens.outcomes()?) } else { None };
    // The declared size is not trusted with memory: the list grows as cells turn up.
    let mut cells = Vec::new();
    let mut sums = Sums::default();
    for index in 0..rows * columns {
        let [payoff, other] = match &outcomes {
            None => tokens.outcome()?,
            Some(outcomes) => {
                let found = tokens.take("an outcome's number", |token| token.parse().ok())?;
                let missing = Problem::NoSuchOutcome { found, listed: outcomes.len() - 1 };
                outcomes.get(found).cloned().ok_or_else(|| tokens.fail(missing))?
            }
        };
        let added =
            sums.add([&payoff, &other], (index % rows, index / rows), tokens.0.last_offset());
        added.map_err(|problem| tokens.fail(problem))?;
        cells.push(payoff);
    }
    Ok((cells, sums))
}

/// The tokens, with an error where one is missing.
struct Reader<'a>(Tokens<'a>);

impl<'a> Reader<'a> {
    /// A problem with the last token that was taken.
    fn fail(&self, problem: Problem) -> Error {
        self.fail_at(self.0.last_offset(), problem)
    }

    fn fail_at(&self, offset: usize, problem: Problem) -> Error {
        problem.at(self.0.line(offset), None)
    }

    fn take<T>(
        &mut self,
        expected: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, Error> {
        self.0.read(read).ok_or_else(|| {
            let (offset, found) = match self.0.peek() {
                "" => (self.0.last_offset(), "the end of the file".to_owned()),
                token => (self.0.offset(), format!("{:?}", excerpt(token))),
            };
            self.fail_at(offset, Problem::Expected { expected, found })
        })
    }

    fn expect(&mut self, wanted: &str, expected: &'static str) -> Result<(), Error> {
        self.take(expected, |token| (token == wanted).then_some(()))
    }

    fn string(&mut self) -> Result<String, Error> {
        self.take("a name between quotes", unquoted)
    }

    /// Items between braces.
    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        self.expect("{", "{")?;
        let mut items = Vec::new();
        while !self.0.take("}") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn strings(&mut self) -> Result<Vec<String>, Error> {
        self.list(Self::string)
    }

    /// One player's count of strategies, and their names if they have any.
    fn strategies(&mut self) -> Result<(usize, Option<Vec<String>>), Error> {
        if self.0.peek() == "{" {
            return self.strings().map(|names| (names.len(), Some(names)));
        }
        let expected = "a count of strategies, within the limit of 100000000 payoffs";
        Ok((self.take(expected, |token| token.parse().ok())?, None))
    }

    fn payoff(&mut self) -> Result<Cow<'a, str>, Error> {
        let expected = "a finite payoff (each cell has two)";
        let plain = self.take(expected, |token| cells::number::plain(token, Decimal::Point))?;
        number::nearest(&plain).map_err(|problem| self.fail(problem))?;
        Ok(plain)
    }

    fn outcome(&mut self) -> Result<Outcome<'a>, Error> {
        Ok([self.payoff()?, self.payoff()?])
    }

    /// The list of outcomes, after outcome 0.
    fn outcomes(&mut self) -> Result<Vec<Outcome<'a>>, Error> {
        let mut outcomes = self.list(|tokens| {
            tokens.expect("{", "{ before an outcome")?;
            tokens.string()?;
            let outcome = tokens.outcome()?;
            tokens.expect("}", "} after an outcome's two payoffs").map(|()| outcome)
        })?;
        outcomes.insert(0, ["0", "0"].map(Cow::Borrowed));
        Ok(outcomes)
    }
}
