//! Gathers a log's entries into rounds, as they were written.

use base::words::shown;

use super::entry::{Change, Entry, Line};
use crate::error::{Error, LogError, Result};
use crate::input::Said;
use crate::input::same_name;
use crate::rules::{Action, Game};

/// Something that a line says of a player, who is an index into the log's names.
pub(super) struct Note<T> {
    pub line: usize,
    pub player: usize,
    pub what: T,
}

#[derive(Default)]
pub(super) struct Draft {
    /// What became of the dice since the round before.
    pub changes: Vec<Note<Change>>,
    pub palifico: bool,
    /// The bids, and the challenge where that must come in turn.
    pub turns: Vec<Note<Said>>,
    pub calls: Vec<Note<Action>>,
    pub cups: Vec<Note<String>>,
    /// Who is said to have lost.
    pub loser: Option<usize>,
}

#[derive(Default)]
pub(super) struct Drafts {
    pub names: Vec<String>,
    pub rounds: Vec<Draft>,
}

impl Draft {
    /// The last bidder, and who called.
    pub fn rivals(&self) -> Option<[usize; 2]> {
        let bid = self.turns.iter().rfind(|turn| matches!(turn.what, Said::Bid { .. }))?;
        Some([bid.player, self.calls.first()?.player])
    }

    /// Whether it has ended, so that `said` starts the next. A doubling may be left unanswered.
    fn ends_before(&self, said: Option<Said>) -> bool {
        let is_doubling = |call: &Note<Action>| matches!(call.what, Action::Pi | Action::Fanpi);
        self.calls
            .last()
            .is_some_and(|last| !(is_doubling(last) && matches!(said, Some(Said::Call(_)))))
    }

    /// Those who took a turn, in order, up to the first who took a second.
    pub fn speakers(&self) -> Vec<usize> {
        let mut speakers = Vec::new();
        for turn in &self.turns {
            if speakers.contains(&turn.player) {
                break;
            }
            speakers.push(turn.player);
        }
        speakers
    }

    /// Everyone at the table, if the turn went all the way round.
    pub fn whole_table(&self) -> Option<Vec<usize>> {
        Some(self.speakers()).filter(|speakers| speakers.len() < self.turns.len())
    }
}

pub(super) fn gather(lines: Vec<Line>, table: &Game) -> Result<Drafts> {
    let (mut drafts, mut draft, mut label) = (Drafts::default(), Draft::default(), None);
    // Changes belong to the round of the next turn.
    let mut changes: Vec<Note<Change>> = Vec::new();
    for (line, entry) in lines {
        let starts_round = match &entry {
            Entry::Label(new) => label.replace(new.clone()).as_ref() != Some(new),
            Entry::Gap | Entry::Turn { said: Said::Call(Action::Wait), .. } => continue,
            Entry::Start => true,
            Entry::Turn { said, .. } => draft.ends_before(Some(*said)),
            Entry::Palifico => draft.ends_before(None),
            Entry::Cup { .. } | Entry::Dice { .. } | Entry::Outcome { .. } | Entry::Tally => false,
        };
        if starts_round && !draft.turns.is_empty() {
            drafts.finish(std::mem::take(&mut draft))?;
        }
        let known = drafts.names.len();
        let player = entry.player().map_or(0, |name| drafts.player(name));
        match entry {
            Entry::Tally | Entry::Outcome { .. } if draft.calls.is_empty() => {
                return Err(Error::on_line(line, LogError::Unfinished));
            }
            Entry::Label(_) | Entry::Gap | Entry::Start | Entry::Tally => {}
            Entry::Palifico => draft.palifico = true,
            Entry::Dice { name, change } => {
                // Anyone may leave the table, and a further penalty may be of a round that was not noted.
                let is_its_own = !matches!(change, Change::IsOut)
                    && !changes.iter().any(|note| note.what.is_penalty());
                let is_stray =
                    |rivals: [usize; 2]| player >= known || is_its_own && !rivals.contains(&player);
                if change.is_penalty() && draft.rivals().is_some_and(is_stray) {
                    return Err(Error::on_line(line, LogError::Outcome { name: shown(&name) }));
                }
                changes.push(Note { line, player, what: change });
            }
            Entry::Outcome { name, has_lost } => {
                let rivals = draft.rivals().filter(|rivals| rivals.contains(&player));
                let [bidder, caller] = rivals.ok_or_else(|| {
                    Error::on_line(line, LogError::Outcome { name: shown(&name) })
                })?;
                let other = if player == bidder { caller } else { bidder };
                draft.loser =
                    has_lost.map(|has_lost| if has_lost { player } else { other }).or(draft.loser);
            }
            Entry::Turn { said, .. } => {
                let is_turn = match said {
                    Said::Bid { .. } => true,
                    Said::Call(call) => {
                        draft.turns.is_empty()
                            || draft.calls.is_empty()
                                && call != Action::Calza
                                && !table.rules().out_of_turn
                    }
                };
                draft.turns.extend(is_turn.then_some(Note { line, player, what: said }));
                if let Said::Call(what) = said {
                    draft.calls.push(Note { line, player, what });
                }
                draft.changes.append(&mut changes);
            }
            Entry::Cup { text, .. } => {
                // A cup that is shown after the challenge may come with its size.
                let is_size = |note: &mut Note<Change>| {
                    note.player == player && matches!(note.what, Change::Has(_))
                };
                draft.changes.extend(changes.extract_if(.., is_size));
                draft.cups.push(Note { line, player, what: text });
            }
        }
    }
    if !draft.turns.is_empty() || !draft.cups.is_empty() {
        drafts.finish(draft)?;
    }
    Ok(drafts)
}

impl Drafts {
    fn player(&mut self, name: &str) -> usize {
        if let Some(known) = self.names.iter().position(|known| same_name(known, name)) {
            return known;
        }
        self.names.push(name.to_owned());
        self.names.len() - 1
    }

    fn finish(&mut self, draft: Draft) -> Result<()> {
        if draft.calls.is_empty() {
            let line =
                draft.turns.last().map(|turn| turn.line).or(draft.cups.last().map(|cup| cup.line));
            return Err(Error::on_line(line.unwrap_or(1), LogError::Unfinished));
        }
        self.rounds.push(draft);
        Ok(())
    }
}
