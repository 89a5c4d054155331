//! Reads an `.efg` text, as Gambit or OpenSpiel writes it.

use base::words::{joined, shown};
use cells::gambit::Tokens;
use foldhash::HashMap;

use super::scanner::Scanner;
use crate::builder::{Builder, NOTHING, Outcome};
use crate::fraction::distribution;
use crate::{Error, Tree};

/// By the file's number: the tree's index, and the text that first described it.
/// A description that is repeated letter for letter is skipped, and not read again.
type Known<'a> = HashMap<u64, (u32, &'a str)>;

struct Reader<'a> {
    scanner: Scanner<'a>,
    builder: Builder,
    infosets: [Known<'a>; 2],
    lotteries: Known<'a>,
    outcomes: Known<'a>,
}

impl Tree {
    /// The longest `.efg` file that Bluff's front ends read.
    pub const MAX_BYTES: u64 = 2 << 30;

    /// Reads a game in Gambit's `.efg` format.
    pub fn from_efg(text: &str) -> Result<Self, Error> {
        let mut scanner = Scanner { tokens: Tokens::new(text) };
        let builder = header(&mut scanner)?;
        let (infosets, lotteries, outcomes) = Default::default();
        let mut reader = Reader { scanner, builder, infosets, lotteries, outcomes };
        while !reader.builder.is_complete() {
            reader.node()?;
        }
        if !reader.scanner.tokens.rest().is_empty() {
            let wanted = "nothing after the tree's last node (does a node above lack an action?)";
            return Err(reader.scanner.missing(wanted));
        }
        Ok(reader.builder.finish())
    }
}

fn header(scanner: &mut Scanner) -> Result<Builder, Error> {
    if scanner.tokens.rest().starts_with("NFG") {
        return Err(scanner.error(
            scanner.tokens.offset(),
            "this is a matrix game (.nfg), and not a tree; solve it as a matrix",
        ));
    }
    for choices in [&["EFG"][..], &["2"], &["R", "D"]] {
        scanner.word("an .efg file to start with EFG 2 R", |word| {
            choices.contains(&word).then_some(())
        })?;
    }
    let title = scanner.label("the game's title, in quotation marks")?;
    let players = scanner.list("the players' names, in braces", |scanner| {
        scanner.label("a player's name in quotation marks, or }")
    })?;
    if scanner.tokens.is_at_label() {
        scanner.skip_label("a comment")?;
    }
    let players = players.try_into().map_err(|players: Vec<_>| Error::Players(players.len()))?;
    Ok(Builder::new(title, players))
}

impl Reader<'_> {
    fn node(&mut self) -> Result<(), Error> {
        let wanted = "another node, which starts with p, c or t";
        let kind =
            self.scanner.word(wanted, |word| ["p", "c", "t"].contains(&word).then_some(word))?;
        self.scanner.skip_label("the node's name, in quotation marks")?;
        match kind {
            "p" => {
                let player = self.scanner.word("the player's number, 1 or 2", |word| {
                    ["1", "2"].iter().position(|player| *player == word)
                })?;
                let (set, outcome) = (self.infoset(player)?, self.outcome()?);
                self.builder.decision(player, set, outcome)
            }
            "c" => {
                let (lottery, outcome) = (self.lottery()?, self.outcome()?);
                self.builder.chance(lottery, outcome)
            }
            _ => self.outcome().and_then(|outcome| self.builder.terminal(outcome)),
        }
    }

    fn infoset(&mut self, player: usize) -> Result<u32, Error> {
        let number = self.scanner.whole("the information set's number")?;
        let (known, start) =
            (self.infosets[player].get(&number).copied(), self.scanner.tokens.offset());
        if let Some(set) = repeated(&mut self.scanner, known) {
            return Ok(set);
        }
        let name = self.scanner.label("the name and the actions of this new information set")?;
        let actions = self.scanner.list("the actions, in braces", |scanner| {
            scanner.label("an action's name in quotation marks, or }")
        })?;
        if actions.is_empty() {
            return Err(self.scanner.error(start, "a player's node needs at least one action"));
        }
        match known {
            Some((set, _))
                if *self.builder.tree.infosets[player][set as usize].actions == actions =>
            {
                Ok(set)
            }
            Some((_, before)) => Err(self.changed(
                start,
                &format!("information set {number} of player {}", player + 1),
                before,
            )),
            None => {
                let set = self.builder.infoset(player, number, name, actions);
                self.infosets[player].insert(number, (set, self.scanner.tokens.since(start)));
                Ok(set)
            }
        }
    }

    fn lottery(&mut self) -> Result<u32, Error> {
        let number = self.scanner.whole("the number of chance's information set")?;
        let (known, start) = (self.lotteries.get(&number).copied(), self.scanner.tokens.offset());
        if let Some(lottery) = repeated(&mut self.scanner, known) {
            return Ok(lottery);
        }
        self.scanner.skip_label("the name and the actions of this new information set")?;
        let branches =
            self.scanner.list("the actions and their probabilities, in braces", |scanner| {
                let action = scanner.label("an action's name in quotation marks, or }")?;
                Ok((action, scanner.number("the action's probability, such as 0.25 or 1/4")?))
            })?;
        let (actions, written): (Vec<_>, Vec<_>) = branches.into_iter().unzip();
        let probabilities =
            distribution(&written).map_err(|problem| self.scanner.error(start, problem))?;
        let is_as_written = written.iter().map(|number| &number.value).eq(&probabilities);
        if !is_as_written && self.builder.tree.notes.is_empty() {
            self.builder.tree.notes.push(format!(
                "line {}: rounded probabilities are read as {}, which add up to 1, and any later ones likewise",
                self.scanner.tokens.line(start),
                shown(&joined(&probabilities, ", ")),
            ));
        }
        match known {
            Some((lottery, _))
                if self.builder.tree.lotteries[lottery as usize].probabilities == probabilities =>
            {
                Ok(lottery)
            }
            Some((_, before)) => {
                Err(self.changed(start, &format!("chance's information set {number}"), before))
            }
            None => {
                let lottery = self.builder.lottery(actions, probabilities);
                self.lotteries.insert(number, (lottery, self.scanner.tokens.since(start)));
                Ok(lottery)
            }
        }
    }

    fn outcome(&mut self) -> Result<Outcome, Error> {
        let number = self.scanner.whole("the outcome's number, or 0 for none")?;
        let start = self.scanner.tokens.offset();
        if number == 0 {
            let problem = "outcome 0 pays nothing; give an outcome with payoffs a number from 1";
            return if self.scanner.tokens.is_at_label() {
                Err(self.scanner.error(start, problem))
            } else {
                Ok(NOTHING)
            };
        }
        let known = self.outcomes.get(&number).copied();
        if let Some(outcome) = repeated(&mut self.scanner, known) {
            return Ok(outcome);
        }
        self.scanner.skip_label("the name and the payoffs of this new outcome")?;
        let payoffs = self.scanner.list("the payoffs, in braces", |scanner| {
            Ok(scanner.number("a payoff between -1e150 and 1e150, or }")?.value)
        })?;
        let payoffs = payoffs.try_into().map_err(|payoffs: Vec<_>| {
            let problem = format!(
                "an outcome has one payoff for each of the two players, but this has {}",
                payoffs.len()
            );
            self.scanner.error(start, problem)
        })?;
        let outcome = self.builder.outcome(payoffs);
        match *self.outcomes.entry(number).or_insert((outcome, self.scanner.tokens.since(start))) {
            (first, _) if first == outcome => Ok(outcome),
            (_, before) => Err(self.changed(start, &format!("outcome {number}"), before)),
        }
    }

    fn changed(&self, start: usize, what: &str, before: &str) -> Error {
        let problem = format!(
            "{what} was described before as `{}`; repeat that, or give this one a number of its own",
            shown(before)
        );
        self.scanner.error(start, problem)
    }
}

/// The index of something that is known, if its description is left out here or is the same as before.
fn repeated(scanner: &mut Scanner, known: Option<(u32, &str)>) -> Option<u32> {
    known
        .filter(|(_, text)| !scanner.tokens.is_at_label() || scanner.tokens.take(text))
        .map(|(index, _)| index)
}
