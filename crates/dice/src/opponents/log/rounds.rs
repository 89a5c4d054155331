//! Gathers a log's entries into rounds, seats their players, and checks them against the rules.

use std::collections::HashMap;

use base::words::shown;

use super::{Entry, Error, Line};
use crate::input::{Said, parse_faces, understand};
use crate::opponents::Record;
use crate::opponents::record::same_name;
use crate::rules::{self, Action, Game, Hand, Round};

/// More different names than this is a column of something else.
const MAX_NAMES: usize = 1000;

/// A round as written. Players are indices into the log's names.
#[derive(Default)]
struct Draft {
    palifico: bool,
    turns: Vec<(usize, usize, Said)>,
    cups: Vec<(usize, usize, String)>,
    /// Each player's dice when the round was played.
    dice: Vec<usize>,
}

impl Draft {
    fn is_over(&self) -> bool {
        matches!(self.turns.last(), Some((_, _, Said::Challenge)))
    }

    /// Those who took a turn, in order, up to the first who took a second.
    fn speakers(&self) -> Vec<usize> {
        let mut speakers = Vec::new();
        for &(_, player, _) in &self.turns {
            if speakers.contains(&player) {
                break;
            }
            speakers.push(player);
        }
        speakers
    }

    /// Everyone at the table, if the turn went all the way round.
    fn whole_table(&self) -> Option<Vec<usize>> {
        Some(self.speakers()).filter(|speakers| speakers.len() < self.turns.len())
    }
}

#[derive(Default)]
struct Reader {
    names: Vec<String>,
    dice: Vec<usize>,
    drafts: Vec<Draft>,
    games: HashMap<(Vec<usize>, bool), Game>,
}

pub(super) fn records(lines: Vec<Line>, table: &Game) -> Result<Vec<Record>, Error> {
    let mut reader = Reader::default();
    reader.gather(lines, table)?;
    let drafts = std::mem::take(&mut reader.drafts);
    // A round that ended early names only some of the table. The rest are taken from the latest
    // round that went all the way round (at first, the earliest), or else from the whole log.
    let mut company = drafts.iter().find_map(Draft::whole_table).unwrap_or_default();
    let everyone: Vec<usize> = (0..reader.names.len()).collect();
    let record = |draft: &Draft| {
        let mut seats = draft.speakers();
        if let Some(whole) = draft.whole_table() {
            company = whole;
        } else {
            let familiar = seats.iter().all(|player| company.contains(player));
            let seen = draft.cups.iter().map(|(_, player, _)| player);
            let in_play = |player: &&usize| draft.dice.get(**player) != Some(&0);
            for player in seen.chain(if familiar { &company } else { &everyone }).filter(in_play) {
                if !seats.contains(player) {
                    seats.push(*player);
                }
            }
        }
        reader.record(draft, &seats, table)
    };
    drafts.iter().map(record).collect()
}

/// The dice of the player whom the log names in this place, until it says otherwise.
fn starting_dice(table: &Game, player: usize) -> usize {
    table.cups()[player.min(table.players() - 1)]
}

impl Reader {
    fn player(&mut self, name: String, table: &Game) -> Result<usize, Error> {
        if let Some(known) = self.names.iter().position(|known| same_name(known, &name)) {
            return Ok(known);
        } else if self.names.len() == MAX_NAMES {
            return Err(Error::LogNames { most: MAX_NAMES });
        }
        self.dice.push(starting_dice(table, self.names.len()));
        self.names.push(name);
        Ok(self.names.len() - 1)
    }

    fn gather(&mut self, lines: Vec<Line>, table: &Game) -> Result<(), Error> {
        let mut draft = Draft::default();
        let mut label = None;
        for (line, entry) in lines {
            let starts_round = match &entry {
                Entry::Label(new) => label.replace(new.clone()).as_ref() != Some(new),
                Entry::Turn { .. } | Entry::Palifico => draft.is_over(),
                Entry::Cup { .. } | Entry::Dice { .. } | Entry::Outcome { .. } | Entry::Tally => {
                    false
                }
            };
            if starts_round && !draft.turns.is_empty() {
                self.finish(std::mem::take(&mut draft))?;
            }
            let mut player = |name| self.player(name, table).map_err(|error| error.on_line(line));
            match entry {
                Entry::Tally if !draft.is_over() => return Err(Error::LogUnfinished.on_line(line)),
                Entry::Label(_) | Entry::Tally => {}
                Entry::Palifico => draft.palifico = true,
                Entry::Dice { name, dice } => {
                    let player = player(name)?;
                    self.dice[player] = dice;
                }
                Entry::Outcome { name } => {
                    let who = player(name.clone())?;
                    if !draft.is_over() {
                        return Err(Error::LogUnfinished.on_line(line));
                    } else if draft.turns.iter().rev().take(2).all(|turn| turn.1 != who) {
                        return Err(Error::LogOutcome { name: shown(&name) }.on_line(line));
                    }
                }
                Entry::Turn { name, said } => {
                    draft.turns.push((line, player(name)?, said));
                    draft.dice.clone_from(&self.dice);
                }
                Entry::Cup { name, text } => {
                    // A cup that is shown after the challenge may come with its size.
                    let player = player(name)?;
                    draft.cups.push((line, player, text));
                    draft.dice.extend(&self.dice[draft.dice.len()..]);
                    draft.dice[player] = self.dice[player];
                }
            }
        }
        if draft.turns.is_empty() && draft.cups.is_empty() { Ok(()) } else { self.finish(draft) }
    }

    fn finish(&mut self, draft: Draft) -> Result<(), Error> {
        if !draft.is_over() {
            let line = draft.turns.last().map(|turn| turn.0).or(draft.cups.last().map(|cup| cup.0));
            return Err(Error::LogUnfinished.on_line(line.unwrap_or(1)));
        }
        self.drafts.push(draft);
        Ok(())
    }

    fn game(&mut self, cups: Vec<usize>, palifico: bool, table: &Game) -> Result<Game, Error> {
        let key = (cups, palifico);
        if let Some(game) = self.games.get(&key) {
            return Ok(game.clone());
        }
        let mut rules = table.rules().clone();
        rules.palifico |= palifico;
        let game = Game::checked(rules, &key.0, table.sides())?;
        self.games.insert(key, game.clone());
        Ok(game)
    }

    fn record(&mut self, draft: &Draft, seats: &[usize], table: &Game) -> Result<Record, Error> {
        let (first_line, ..) = draft.turns[0];
        let dice = |player: usize| draft.dice.get(player).copied();
        let mut cups: Vec<usize> = seats
            .iter()
            .map(|&player| dice(player).unwrap_or(starting_dice(table, player)))
            .collect();
        if draft.whole_table().is_none() && !draft.dice.contains(&0) {
            cups.extend(table.cups().iter().skip(seats.len()));
        }
        let mut names: Vec<String> =
            seats.iter().map(|&player| self.names[player].clone()).collect();
        names.resize(cups.len(), String::new());
        for (place, &(line, player, _)) in draft.turns.iter().enumerate() {
            if seats.get(place % cups.len()) != Some(&player) || cups.len() == 1 && place > 0 {
                return Err(Error::LogTurn { name: shown(&self.names[player]) }.on_line(line));
            }
        }
        let game = self.game(cups, draft.palifico, table).map_err(|e| e.on_line(first_line))?;

        let mut round = Round::default();
        for &(line, _, said) in &draft.turns {
            match understand(&game, &round, said)
                .map_err(|error| Error::from(error).on_line(line))?
            {
                Action::Bid(bid) => game.raise(&mut round, bid)?,
                Action::Challenge => {}
            }
        }
        let mut hands = vec![None; game.players()];
        for (line, player, text) in &draft.cups {
            let name = shown(&self.names[*player]);
            let mut show = || {
                let seat = seats.iter().position(|seated| seated == player);
                let seat = seat.ok_or_else(|| Error::LogAbsent { name: name.clone() })?;
                let faces = parse_faces(text, game.sides(), game.cups()[seat])?;
                let hand = Hand::checked(&game, seat, &faces).map_err(|error| match error {
                    rules::Error::HandSize { found, cup, .. } => {
                        Error::LogCupSize { name: name.clone(), found, cup }
                    }
                    other => other.into(),
                })?;
                match hands[seat].replace(hand.clone()) {
                    Some(first) if first != hand => Err(Error::LogTwoCups { name: name.clone() }),
                    _ => Ok(()),
                }
            };
            show().map_err(|error| error.on_line(*line))?;
        }
        Ok(Record { game, names, hands, round })
    }
}
