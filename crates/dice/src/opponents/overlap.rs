//! Tells whether a log is one that was learnt before, a correction of it, or another.
//!
//! Single rounds cannot tell, since "3x4, challenge" happens on many evenings. So two logs are
//! compared as sequences, and rounds that they share in a row count only if chance would hardly
//! repeat them. The surprise of a round is guessed in bits, from its bids and the dice that it shows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::zip;
use std::ops::Range;

use crate::input::{Log, Record, same_name};

const BITS_OF_A_BID: f64 = 2.0;
const BITS_OF_A_DIE: f64 = 1.5;
/// Rounds with this many bits are no coincidence at a given place in a log. Anywhere in a log of n
/// rounds, they need log₂ n more.
const UNLIKELY: f64 = 10.0;
/// At the top of both logs, where a log that has grown repeats itself, this many will do.
const UNLIKELY_AT_THE_TOP: f64 = 8.0;
/// Two rounds that show this many dice, all the same, are one round whatever their bids.
const TELLING_DICE: usize = 5;
/// The most rounds that can be too few for [`UNLIKELY`], at one bid each.
const SHORT_RUN: usize = 16;
/// The most places by which a correction is taken to move a round of a short log.
const MOST_SHIFT: usize = 2;

/// Rounds that are the same in both logs, in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    /// Where they start in the known log.
    pub known: usize,
    /// Where they start in the new one.
    pub new: usize,
    pub length: usize,
}

/// Something about each of some known logs, with that log's place in the list.
pub(super) type ByPlace<T> = Vec<(usize, T)>;

/// How a new log stands to all the known ones.
pub(super) struct Comparison {
    /// Those that are versions of it or of a part of it. No round of it is in two of the runs.
    pub versions: ByPlace<Run>,
    /// Those that the rest of it may correct, the likeliest first.
    pub suspects: ByPlace<Likeness>,
}

/// How a new log stands to one known log.
enum Overlap {
    /// It is of other rounds.
    None,
    /// It is that log, which may have grown or been cut at either end. This is all that they share.
    Same(Run),
    /// It may be a correction.
    Doubtful(Likeness),
}

/// The rounds that are the same or alike in two logs.
pub(super) struct Likeness {
    /// For each such round of the new log, its place in the known one. There is at least one.
    pub alike: BTreeMap<usize, usize>,
    /// The rounds of the known log that the new one would replace, as a correction.
    pub span: Range<usize>,
}

impl Run {
    pub fn in_new(self) -> Range<usize> {
        self.new..self.new + self.length
    }

    pub fn in_known(self) -> Range<usize> {
        self.known..self.known + self.length
    }

    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        zip(self.in_new(), self.in_known())
    }
}

impl Log {
    /// Whether the two were read from one file.
    pub(super) fn is_file_of(&self, other: &Self) -> bool {
        !self.name.is_empty() && self.name == other.name
    }
}

impl Likeness {
    /// A correction replaces all that its own file held. Of another log it replaces the rounds from
    /// the first that is alike to the last, and those at either end if it has as many there.
    fn new(alike: BTreeMap<usize, usize>, known: &Log, new: &Log) -> Self {
        let ends = |places: Vec<&usize>, all: usize| {
            let (first, last) = (places.iter().min(), places.iter().max());
            (first.map_or(0, |&&first| first), last.map_or(0, |&&last| all - 1 - last))
        };
        let (before, after) = ends(alike.values().collect(), known.rounds());
        let (new_before, new_after) = ends(alike.keys().collect(), new.rounds());
        let kept = |theirs, ours| if theirs <= ours || known.is_file_of(new) { 0 } else { theirs };
        Self { alike, span: kept(before, new_before)..known.rounds() - kept(after, new_after) }
    }
}

impl Comparison {
    pub fn of(known: &[Log], new: &Log) -> Self {
        let (mut versions, mut suspects) = (Vec::new(), Vec::new());
        for (place, log) in known.iter().enumerate() {
            match overlap(log, new) {
                Overlap::None => {}
                Overlap::Same(run) => versions.push((place, run)),
                Overlap::Doubtful(likeness) => suspects.push((place, likeness)),
            }
        }
        versions.sort_by_key(|&(_, run)| Reverse(run.length));
        let mut is_known = vec![false; new.rounds()];
        versions.retain(|(_, run)| {
            let is_apart = !is_known[run.in_new()].contains(&true);
            is_known[run.in_new()].iter_mut().for_each(|known| *known |= is_apart);
            is_apart
        });
        suspects.retain(|(_, likeness)| likeness.alike.keys().any(|&round| !is_known[round]));

        // Where several logs have been joined into one, a short one starts where a known one ends.
        let mut found = Self { versions, suspects };
        let mut next = 0;
        while let Some(&(_, run)) = found.versions.get(next) {
            let start = run.in_new().end;
            let end = (start..new.rounds()).find(|&round| is_known[round]).unwrap_or(new.rounds());
            if let Some(run) = found.add_part(known, new, start..end) {
                is_known[run.in_new()].fill(true);
            }
            next += 1;
        }
        found.suspects.sort_by_key(|(_, likeness)| Reverse(likeness.alike.len()));
        found
    }

    /// Compares these rounds of the new log with each known log that has not been placed. Gives the run
    /// of the one that they start with, if there is one.
    fn add_part(&mut self, known: &[Log], new: &Log, rounds: Range<usize>) -> Option<Run> {
        let part = (!rounds.is_empty()).then(|| Log::of(new.records[rounds.clone()].to_vec()))?;
        for (place, log) in known.iter().enumerate() {
            if self.versions.iter().any(|found| found.0 == place)
                || self.suspects.iter().any(|found| found.0 == place)
            {
                continue;
            }
            match overlap(log, &part) {
                Overlap::Same(run) if run.length == log.rounds() && run.length > 1 => {
                    let run = Run { new: rounds.start + run.new, ..run };
                    self.versions.push((place, run));
                    return Some(run);
                }
                Overlap::Doubtful(likeness) if 2 * likeness.alike.len() > log.rounds() => {
                    let alike =
                        likeness.alike.iter().map(|(here, &there)| (rounds.start + here, there));
                    self.suspects.push((place, Likeness { alike: alike.collect(), ..likeness }));
                }
                _ => {}
            }
        }
        None
    }
}

fn overlap(known_log: &Log, new_log: &Log) -> Overlap {
    let is_one_file = known_log.is_file_of(new_log);
    let is_unnamed = known_log.name.is_empty() || new_log.name.is_empty();
    let (known, new) = (&known_log.records[..], &new_log.records[..]);
    let doubtful = |alike| Overlap::Doubtful(Likeness::new(alike, known_log, new_log));
    let bits = |run: Run| new[run.in_new()].iter().map(Record::bits).sum::<f64>();

    let top = run_through(known, new, 0, 0);
    if top.length == known.len().min(new.len()) {
        let is_equal = known.len() == new.len();
        let is_sure = match is_one_file {
            // A file that has lost its last rounds has probably had them struck out.
            true => known.len() <= new.len(),
            false => bits(top) >= UNLIKELY_AT_THE_TOP || is_equal && (is_unnamed || top.length > 1),
        };
        return if is_sure { Overlap::Same(top) } else { doubtful(top.places().collect()) };
    }

    let enough = UNLIKELY + (known.len().max(new.len()) as f64).log2();
    let runs = unlikely_runs(known, new, enough);
    let is_all_they_could_share = |run: &&Run| {
        (run.known == 0 || run.new == 0)
            && (run.in_known().end == known.len() || run.in_new().end == new.len())
    };
    if let Some(&run) = runs.iter().filter(is_all_they_could_share).max_by_key(|run| run.length) {
        return Overlap::Same(run);
    }

    let mut alike: BTreeMap<usize, usize> = runs.iter().flat_map(|run| run.places()).collect();
    let is_related = 2 * alike.len() > new.len()
        || runs.iter().any(|&run| run.length > 2 && bits(run) > 3.0 * enough);
    // A round that was struck out or put in shifts all those after it.
    let shift = if is_one_file || is_unnamed && known.len() > 2 { MOST_SHIFT } else { 0 };
    let from_top = (0..=shift).flat_map(|by| {
        zip(by..new.len(), 0..known.len()).chain(zip(0..new.len(), by..known.len()))
    });
    let from_end = zip((0..new.len()).rev(), (0..known.len()).rev());
    for (here, there) in from_top.chain(from_end) {
        if new[here].is_like(&known[there])
            || is_one_file && here == there && new[here].is_mistyped(&known[there])
        {
            alike.entry(here).or_insert(there);
        }
    }
    let count = alike.values().collect::<BTreeSet<_>>().len();
    if is_related || 2 * count + usize::from(is_one_file) > known.len() {
        return doubtful(alike);
    }
    // A file that starts as it used to end may have lost its top, or may do so by chance.
    let endings = known.len().saturating_sub(SHORT_RUN)..known.len();
    let mut endings =
        endings.filter(|_| is_one_file).map(|start| run_through(known, new, start, 0));
    let ending = endings.find(|run| run.in_known().end == known.len());
    ending.map_or(Overlap::None, |run| doubtful(run.places().collect()))
}

/// The longest run in which the round at `there` in the known log is that at `here` in the new one.
fn run_through(known: &[Record], new: &[Record], there: usize, here: usize) -> Run {
    let is_same = |(known, new): &(&Record, &Record)| known.is_same(new);
    let after = zip(&known[there..], &new[here..]).take_while(is_same).count();
    let before =
        zip(known[..there].iter().rev(), new[..here].iter().rev()).take_while(is_same).count();
    let before = if after == 0 { 0 } else { before };
    Run { known: there - before, new: here - before, length: before + after }
}

/// The runs that have at least `enough` bits.
fn unlikely_runs(known: &[Record], new: &[Record], enough: f64) -> Vec<Run> {
    let starts =
        (0..known.len()).rev().filter_map(|start| Some((digest(&known[start..], enough)?, start)));
    let starts: HashMap<u64, usize> = starts.collect();
    let (mut runs, mut here) = (Vec::new(), 0);
    while let Some(digest) = new.get(here..).and_then(|rest| digest(rest, enough)) {
        let run = starts.get(&digest).map(|&there| run_through(known, new, there, here));
        here = run.map_or(0, |run| run.in_new().end).max(here + 1);
        runs.extend(run);
    }
    runs.retain(|run| new[run.in_new()].iter().map(Record::bits).sum::<f64>() >= enough);
    runs
}

/// A hash of the fewest first rounds that have `enough` bits, if all of them do.
fn digest(records: &[Record], enough: f64) -> Option<u64> {
    let (mut hasher, mut bits) = (DefaultHasher::new(), 0.0);
    records.iter().find_map(|record| {
        (record.round.bids(), record.speakers_hands()).hash(&mut hasher);
        bits += record.bits();
        (bits >= enough).then(|| hasher.finish())
    })
}

impl Record {
    fn dice_shown(&self) -> usize {
        self.speakers_hands().iter().flatten().map(|hand| hand.dice().len()).sum()
    }

    fn bits(&self) -> f64 {
        BITS_OF_A_BID * self.round.bids().len() as f64 + BITS_OF_A_DIE * self.dice_shown() as f64
    }

    fn has_speakers_of(&self, other: &Self) -> bool {
        self.speakers().len() == other.speakers().len()
            && zip(self.speakers(), other.speakers()).all(|(a, b)| same_name(a, b))
    }

    /// Whether it teaches just what `other` does, however each log spelt it.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let speakers = ..self.speakers().len();
        let actions =
            |record: &Self| record.calls.iter().map(|call| call.action).collect::<Vec<_>>();
        self.round.bids() == other.round.bids()
            && self.speakers_hands() == other.speakers_hands()
            && self.has_speakers_of(other)
            && actions(self) == actions(other)
            && self.game.cups()[speakers] == other.game.cups()[speakers]
            && self.game.sides() == other.game.sides()
            && self.game.rules().bidding_alone() == other.game.rules().bidding_alone()
    }

    /// Whether it may be `other` with its names, its cups or its bids corrected.
    fn is_like(&self, other: &Self) -> bool {
        let shares_a_name = self.speakers().iter().any(|name| other.seat_of(name).is_some());
        self.round.bids() == other.round.bids() && shares_a_name
            || self.dice_shown() >= TELLING_DICE && self.speakers_hands() == other.speakers_hands()
    }

    /// Whether it differs from `other` in one bid, and in nothing else.
    fn is_mistyped(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.round.bids(), other.round.bids());
        mine.len() == theirs.len()
            && zip(mine, theirs).filter(|(a, b)| a != b).count() == 1
            && self.speakers_hands() == other.speakers_hands()
            && self.has_speakers_of(other)
    }
}
