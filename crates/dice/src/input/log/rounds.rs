//! Seats the players of each round of a log, and checks the round against the rules.

use std::collections::HashMap;

use base::words::shown;

use super::drafts::{Draft, Drafts, Note};
use super::following::Cups;
use crate::error::{Error, LogError, Result, RulesError};
use crate::input::Record;
use crate::input::{Said, parse_faces, understand};
use crate::rules::{Action, Call, Game, Hand, Round};

/// A log may be of single rounds or of matches. Unless it is told, this takes whichever fits, and
/// tries first the one that the remarks suggest.
pub(super) fn records(drafts: &Drafts, table: &Game, is_match: bool) -> Result<Vec<Record>> {
    let read = |is_match| {
        Reader { names: &drafts.names, table, games: HashMap::new() }
            .records(&drafts.rounds, is_match)
    };
    let mut changes = drafts.rounds.iter().flat_map(|draft| &draft.changes);
    let seems_match = is_match || changes.any(|change| change.what.is_penalty());
    match read(seems_match) {
        Err((rounds, error)) if !is_match => {
            // One mistyped cup may pass for a lost die, so the other reading must get further than that.
            read(!seems_match)
                .map_err(|(further, other)| if further > rounds + 1 { other } else { error })
        }
        read => read.map_err(|(_, error)| error),
    }
}

struct Reader<'a> {
    names: &'a [String],
    table: &'a Game,
    games: HashMap<(Vec<usize>, bool), Game>,
}

impl Reader<'_> {
    /// An error comes with the number of rounds that were read before it.
    fn records(mut self, drafts: &[Draft], is_match: bool) -> Result<Vec<Record>, (usize, Error)> {
        let mut cups = Cups::new(self.table, self.names);
        let mut company = drafts.iter().find_map(Draft::whole_table).unwrap_or_default();
        let mut record = |draft: &Draft| {
            let palifico = cups.reach(draft)?;
            let seats = self.seats(draft, &mut company, &cups.dice);
            let mut read = |palifico| self.record(draft, &seats, &cups.dice, palifico);
            // Bids that change the face show a table that does without palifico.
            let due = palifico.filter(|&player| player == seats[0]).and_then(|_| read(true).ok());
            let record = due.map_or_else(|| read(draft.palifico), Ok)?;
            if is_match {
                cups.leave(draft, &record);
            }
            Ok(record)
        };
        drafts
            .iter()
            .enumerate()
            .map(|(rounds, draft)| record(draft).map_err(|error| (rounds, error)))
            .collect()
    }

    /// A round that ended early names only some of the table. The rest are taken from `company`, the
    /// latest round that went all the way round (at first, the earliest), or else from the whole log.
    fn seats(&self, draft: &Draft, company: &mut Vec<usize>, dice: &[usize]) -> Vec<usize> {
        let mut seats = draft.speakers();
        if let Some(whole) = draft.whole_table() {
            *company = whole;
            return seats;
        }
        let everyone: Vec<usize> = (0..self.names.len()).collect();
        let usual =
            if seats.iter().all(|player| company.contains(player)) { company } else { &everyone };
        let (seen, callers) =
            (draft.cups.iter().map(|cup| &cup.player), draft.calls.iter().map(|call| &call.player));
        for &player in seen.chain(usual).chain(callers) {
            if dice[player] > 0 && !seats.contains(&player) {
                seats.push(player);
            }
        }
        seats
    }

    fn game(&mut self, cups: Vec<usize>, palifico: bool) -> Result<Game> {
        let key = (cups, palifico || self.table.rules().palifico);
        if let Some(game) = self.games.get(&key) {
            return Ok(game.clone());
        }
        let game = self.table.in_match(&key.0, key.1)?;
        self.games.insert(key, game.clone());
        Ok(game)
    }

    fn name<T>(&self, note: &Note<T>) -> String {
        shown(&self.names[note.player])
    }

    fn record(
        &mut self,
        draft: &Draft,
        seats: &[usize],
        dice: &[usize],
        palifico: bool,
    ) -> Result<Record> {
        let mut cups: Vec<usize> = seats.iter().map(|&player| dice[player]).collect();
        if draft.whole_table().is_none() && !dice.contains(&0) {
            cups.extend(self.table.cups().iter().skip(seats.len()));
        }
        let mut names: Vec<String> =
            seats.iter().map(|&player| self.names[player].clone()).collect();
        names.resize(cups.len(), String::new());
        for (place, turn) in draft.turns.iter().enumerate() {
            if seats.get(place % cups.len()) != Some(&turn.player) || cups.len() == 1 && place > 0 {
                return Err(Error::on_line(turn.line, LogError::Turn { name: self.name(turn) }));
            } else if dice[turn.player] == 0 {
                return Err(Error::on_line(turn.line, LogError::NoDice { name: self.name(turn) }));
            }
        }
        let game = self
            .game(cups, palifico)
            .map_err(|error| Error::on_line(draft.turns[0].line, error))?;

        let mut round = Round::default();
        for turn in draft.turns.iter().filter(|turn| matches!(turn.what, Said::Bid { .. })) {
            let bid = understand(&game, &round, game.turn(&round), turn.what);
            if let Action::Bid(bid) = bid.map_err(|error| Error::on_line(turn.line, error))? {
                game.bid(&mut round, bid)?;
            }
        }
        let (calls, hands) =
            (self.calls(draft, seats, &game, &round)?, self.hands(draft, seats, &game)?);
        Ok(Record { game, names, hands, round, calls })
    }

    /// A log shows that its table has calza or 劈, whatever the switches say.
    fn calls(
        &self,
        draft: &Draft,
        seats: &[usize],
        game: &Game,
        round: &Round,
    ) -> Result<Vec<Call>> {
        let (game, mut round) = (game.with_every_call(), round.clone());
        let mut call = |note: &Note<Action>| {
            let seat = seats.iter().position(|&player| player == note.player);
            let seat = seat.ok_or_else(|| LogError::Turn { name: self.name(note) })?;
            let action = match game.call(&round, seat, note.what) {
                Err(Error::Rules(RulesError::IllegalCall { action, why, .. })) => {
                    return Err(LogError::Call { name: self.name(note), action, why }.into());
                }
                action => action?,
            };
            if matches!(action, Action::Pi | Action::Fanpi) {
                game.double(&mut round, seat)?;
            }
            Ok(Call { seat, action })
        };
        draft
            .calls
            .iter()
            .map(|note| call(note).map_err(|error: Error| Error::on_line(note.line, error)))
            .collect()
    }

    fn hands(&self, draft: &Draft, seats: &[usize], game: &Game) -> Result<Vec<Option<Hand>>> {
        let mut hands = vec![None; game.players()];
        for cup in &draft.cups {
            let name = self.name(cup);
            let mut show = || {
                let seat = seats.iter().position(|&player| player == cup.player);
                let seat = seat.ok_or_else(|| LogError::Absent { name: name.clone() })?;
                let faces = parse_faces(&cup.what, game.sides(), game.cups()[seat])?;
                let hand = game.hand(seat, &faces).map_err(|error| match error {
                    Error::Rules(RulesError::HandSize { found, cup, .. }) => {
                        LogError::CupSize { name: name.clone(), found, cup }.into()
                    }
                    other => other,
                })?;
                match hands[seat].replace(hand.clone()) {
                    Some(first) if first != hand => {
                        Err(LogError::TwoCups { name: name.clone() }.into())
                    }
                    _ => Ok::<_, Error>(()),
                }
            };
            show().map_err(|error| Error::on_line(cup.line, error))?;
        }
        Ok(hands)
    }
}
