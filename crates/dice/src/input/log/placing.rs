//! Which round the cups between two rounds belong to.
//!
//! A blank line on one side of them parts them from the round on that side. Failing that, they go
//! where cups of the same wording are known to stand in this log: before the bids, or after the
//! challenge. Failing that, `had` goes with the round above, and `rolled` is refused.

use base::words::shown;

use super::entry::{Entry, Line, Wording};
use crate::error::{Error, LogError, Result};
use crate::input::Said;
use crate::rules::Action;

/// What a cup meets first on one side, other cups and remarks aside.
#[derive(Clone, Copy, PartialEq)]
enum Neighbour {
    /// A heading, or an end of the log.
    Edge,
    Bid,
    Call,
}

/// For each entry, its neighbour on the side that the entries come from, and whether a gap lies between.
fn neighbours<'a>(lines: impl Iterator<Item = &'a Line>) -> Vec<(Neighbour, bool)> {
    let mut last = (Neighbour::Edge, false);
    let step = |(_, entry): &Line| {
        let before = last;
        last = match entry {
            Entry::Label(_) => (Neighbour::Edge, false),
            Entry::Turn { said: Said::Bid { .. }, .. } => (Neighbour::Bid, false),
            Entry::Turn { said: Said::Call(Action::Wait), .. } => last,
            Entry::Turn { .. } => (Neighbour::Call, false),
            _ => (last.0, last.1 || matches!(entry, Entry::Gap)),
        };
        before
    };
    lines.map(step).collect()
}

/// The same entries, with a start before the cups that open a round.
pub(super) fn mark_starts(lines: Vec<Line>) -> Result<Vec<Line>> {
    use Neighbour::*;
    let (above, mut below) = (neighbours(lines.iter()), neighbours(lines.iter().rev()));
    below.reverse();
    let habits = [Wording::Shown, Wording::Rolled].map(|wanted| {
        [[Edge, Bid], [Call, Edge]].map(|sides| {
            let is_there = |k: usize| [above[k].0, below[k].0] == sides;
            let is_worded =
                |k: usize| matches!(lines[k].1, Entry::Cup { wording, .. } if wording == wanted);
            (0..lines.len()).any(|k| is_there(k) && is_worded(k))
        })
    });
    let (mut marked, mut has_started) = (Vec::new(), false);
    for (k, (line, entry)) in lines.into_iter().enumerate() {
        has_started &= above[k].0 == Call;
        if let Entry::Cup { name, wording: wording @ (Wording::Shown | Wording::Rolled), .. } =
            &entry
            && let ((Call, gap_above), (Bid, gap_below), false) = (above[k], below[k], has_started)
        {
            let is_roll = *wording == Wording::Rolled;
            let [opens, closes] = habits[usize::from(is_roll)];
            let (is_parted_above, is_parted_below) =
                (gap_above && !gap_below, gap_below && !gap_above);
            let is_opening = if is_parted_below {
                Some(false)
            } else if is_parted_above {
                // `had` would look back, but the blank line says otherwise.
                (is_roll || opens).then_some(true)
            } else if opens != closes {
                Some(opens)
            } else {
                (!is_roll && !opens).then_some(false)
            };
            let doubt = || Error::on_line(line, LogError::WhichRound { name: shown(name) });
            has_started = is_opening.ok_or_else(doubt)?;
            marked.extend(has_started.then_some((line, Entry::Start)));
        }
        marked.push((line, entry));
    }
    Ok(marked)
}
