//! Follows each player's dice from round to round of a log.

use base::words::shown;

use super::drafts::Draft;
use super::entry::Change;
use crate::error::{Error, LogError, Result};
use crate::input::Record;
use crate::input::parse_faces;
use crate::rules::{Action, Game, Outcome, Penalty};

pub(super) struct Cups<'a> {
    table: &'a Game,
    names: &'a [String],
    /// What each player began with.
    full: Vec<usize>,
    pub dice: Vec<usize>,
    has_dropped: Vec<bool>,
    /// In a match, each way that the last round may have ended.
    verdicts: Vec<Outcome>,
}

impl Change {
    /// Whether it tells of a penalty, which only a match has.
    pub fn is_penalty(self) -> bool {
        !matches!(self, Self::Has(_))
    }
}

impl<'a> Cups<'a> {
    /// The table's dice go to the players in the order that the log names them.
    pub fn new(table: &'a Game, names: &'a [String]) -> Self {
        let full: Vec<usize> =
            (0..names.len()).map(|player| table.cups()[player.min(table.players() - 1)]).collect();
        Self {
            table,
            names,
            dice: full.clone(),
            full,
            has_dropped: vec![false; names.len()],
            verdicts: Vec::new(),
        }
    }

    /// Comes to the round of `draft`. Gives the player who must open it if it is to be palifico.
    pub fn reach(&mut self, draft: &Draft) -> Result<Option<usize>> {
        let is_told = draft.changes.iter().any(|change| change.what.is_penalty());
        let verdicts = std::mem::take(&mut self.verdicts);
        let mut ways: Vec<_> = verdicts
            .iter()
            .filter(|_| !is_told)
            .map(|&outcome| self.after(Some(outcome), draft))
            .collect();
        let first = ways.first().cloned().unwrap_or_else(|| self.after(None, draft));
        ways.retain(|way| self.fits(&way.dice, draft));
        if matches!(&ways[..], [one, other] if one.dice != other.dice) {
            let name = shown(&self.names[verdicts[0].loser]);
            return Err(Error::on_line(draft.turns[0].line, LogError::WhoLost { name }));
        }
        let Step { dice, dropped, is_fresh } = ways.pop().unwrap_or(first);
        self.dice = dice;
        if is_fresh {
            self.has_dropped.fill(false);
        }
        let is_due = self.table.rules().has_palifico()
            && self.dice.iter().filter(|&&dice| dice > 0).count() > 2;
        Ok(dropped
            .filter(|&player| !std::mem::replace(&mut self.has_dropped[player], true) && is_due))
    }

    fn after(&self, outcome: Option<Outcome>, draft: &Draft) -> Step {
        let mut dice = self.dice.clone();
        if let Some(outcome) = outcome {
            outcome.charge(self.table.rules().penalty, &mut dice, &self.full);
        }
        for change in &draft.changes {
            let held = &mut dice[change.player];
            match change.what {
                Change::Loses(lost) => *held = held.saturating_sub(lost),
                Change::Gains(gained) => *held = held.saturating_add(gained),
                Change::IsOut => *held = 0,
                Change::Has(_) => {}
            }
        }
        // Play goes on after a match's end only in a new one.
        let left = dice.iter().filter(|&&dice| dice > 0).count();
        let is_fresh = dice != self.dice
            && (left < 2 || self.table.rules().penalty == Penalty::ShedDie && left < dice.len());
        if is_fresh {
            dice.clone_from(&self.full);
        }
        let dropped = (0..dice.len()).find(|&player| dice[player] == 1 && self.dice[player] > 1);
        for change in &draft.changes {
            if let Change::Has(stated) = change.what {
                dice[change.player] = stated;
            }
        }
        Step { dice, dropped, is_fresh }
    }

    /// Whether everyone who plays has dice, and as many as they show.
    fn fits(&self, dice: &[usize], draft: &Draft) -> bool {
        let shows = |text, dice| {
            parse_faces(text, self.table.sides(), dice).is_ok_and(|faces| faces.len() == dice)
        };
        draft.turns.iter().all(|turn| dice[turn.player] > 0)
            && draft.cups.iter().all(|cup| shows(&cup.what, dice[cup.player]))
    }

    /// Notes how a round of a match ended, as far as its cups or the log tell.
    pub fn leave(&mut self, draft: &Draft, record: &Record) {
        let Some([bidder, caller]) = draft.rivals() else { return };
        let said = |call: Action| draft.calls.iter().filter(move |note| note.what == call);
        let calza = said(Action::Calza).next().map(|_| caller);
        let yielder = said(Action::GiveIn).next().map(|note| note.player);
        let doublings =
            said(Action::Pi).chain(said(Action::Fanpi)).count() - usize::from(yielder.is_some());
        let held =
            record.hands.iter().map(|hand| record.game.matching(&record.round, hand.as_ref()?));
        let by_cups = held.sum::<Option<usize>>().zip(record.round.last()).map(|(total, bid)| {
            let bidder_wins =
                if calza.is_some() { total != bid.count() } else { total >= bid.count() };
            if bidder_wins { caller } else { bidder }
        });
        let loser = yielder.or(by_cups).or(draft.loser);
        let outcome = |(winner, loser)| Outcome {
            winner,
            loser,
            stake: 2_usize.saturating_pow(doublings as u32),
            calza,
        };
        let ways = [(bidder, caller), (caller, bidder)].into_iter();
        self.verdicts =
            ways.filter(|way| loser.is_none_or(|loser| loser == way.1)).map(outcome).collect();
    }
}

/// The dice of the next round.
#[derive(Clone)]
struct Step {
    dice: Vec<usize>,
    /// Who has come down to one die.
    dropped: Option<usize>,
    /// Whether it starts a new match.
    is_fresh: bool,
}
