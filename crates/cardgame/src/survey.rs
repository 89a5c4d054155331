//! Chosen states of one game, from as few passes as will reach them all.
//!
//! Memory follows the states that are chosen and the size of a hand, not the table around them.

use std::collections::BTreeMap;

use base::Monitor;

use crate::band::{self, Interval, Intervals};
use crate::enclosure::Enclosure;
use crate::limits::MAX_PICKED_WORK;
use crate::lp::Lp;
use crate::memo::Memo;
use crate::stage::{ClosedForm, Rule, guess};
use crate::taylor::{self, Solved};
use crate::walk::{WALK_COST, walk_past};
use crate::{Deck, Error, Method, naive};

/// What a state costs in states of the sweep: in a walk with bounds, and without bluffs.
const INTERVAL_COST: f64 = 80.0;
const NAIVE_COST: f64 = 20.0;

/// A band encloses the states whose difference of the hands is within about this of its own.
const LEADS_PER_BAND: isize = 8;

/// What is known of one state.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub(crate) value: f64,
    pub(crate) edge: f64,
    pub(crate) bluff: f64,
    pub(crate) believe: f64,
    pub(crate) bounds: Option<Enclosure>,
}

impl Entry {
    /// A state in which nobody bluffs.
    fn honest(value: f64) -> Self {
        Self { value, edge: value - 0.5, believe: 1.0, ..Self::default() }
    }

    fn within(self, bounds: Enclosure) -> Self {
        Self { value: bounds.value.middle, edge: bounds.edge.middle, bounds: Some(bounds), ..self }
    }

    fn of(Solved { enclosure, mix, .. }: Solved) -> Self {
        Self { bluff: mix.bluff, believe: mix.believe, ..Self::default() }.within(enclosure)
    }
}

/// The faster of the two methods that prove bounds on `states`.
pub(crate) fn proving(states: &[Deck]) -> Method {
    let survey = Survey::new(states, &base::Silent);
    if survey.taylor_cost() < survey.band_cost() { Method::Taylor } else { Method::Band }
}

/// Solves `states`, of which there is at least one. Returns the method that ran, and their entries.
pub(crate) fn solve(
    states: &[Deck],
    method: Method,
    monitor: &dyn Monitor,
) -> Result<(Method, Vec<Entry>), Error> {
    let survey = Survey::new(states, monitor);
    let (deck, rectangles) = (survey.deck, survey.rectangles());
    let bands = survey.band_cost();
    let method = match method {
        Method::Auto if survey.taylor_cost() < bands.min(WALK_COST * rectangles as f64) => {
            Method::Taylor
        }
        Method::Auto if bands < WALK_COST * rectangles as f64 => Method::Band,
        Method::Auto if Method::Sweep.checked(deck, rectangles).is_err() => Method::Band,
        Method::Auto => Method::Sweep,
        chosen => chosen,
    };
    let plain = |_: &f64, entry| entry;
    // These two check each state, since the deck around them all may be far from even.
    let limited =
        if matches!(method, Method::Taylor | Method::Naive) { states } else { &[deck][..] };
    limited.iter().try_for_each(|&state| method.checked(state, rectangles).map(drop))?;
    let entries = match method {
        Method::Auto | Method::Sweep => survey.walk(&ClosedForm, plain),
        Method::Lp => survey.walk(&Lp, plain),
        Method::Memo | Method::NaiveMemo => {
            let memo = Memo(method);
            memo.run(deck, rectangles as usize, || survey.walk(&memo, plain))
        }
        Method::Exact => unreachable!("a table in fractions is cut from the whole grid"),
        Method::Taylor => survey.check_work(survey.taylor_cost()).and_then(|()| survey.taylor()),
        Method::Band if INTERVAL_COST * rectangles as f64 <= bands => {
            survey.check_work(INTERVAL_COST * rectangles as f64)?;
            survey.walk(&Intervals, |value: &Interval, entry| entry.within(value.enclosure()))
        }
        Method::Band => survey.check_work(bands).and_then(|()| survey.band()),
        Method::Naive => survey.naive(),
    }?;
    Ok((method, entries))
}

struct Survey<'a> {
    states: &'a [Deck],
    deck: Deck,
    /// The indices of the states that are not final, the smallest first.
    open: Vec<usize>,
    monitor: &'a dyn Monitor,
}

impl<'a> Survey<'a> {
    fn new(states: &'a [Deck], monitor: &'a dyn Monitor) -> Self {
        let mut open: Vec<usize> = (0..states.len()).filter(|&k| !states[k].is_final()).collect();
        open.sort_by_key(|&k| states[k].total());
        Self { states, deck: Deck::around(states).unwrap_or_default(), open, monitor }
    }

    /// The open states that share each `key`, the smallest first, with their indices.
    fn groups<K: Ord>(&self, key: impl Fn(Deck) -> K) -> Vec<(Vec<usize>, Vec<Deck>)> {
        let mut groups = BTreeMap::<K, (Vec<usize>, Vec<Deck>)>::new();
        for &index in &self.open {
            let (indices, states) = groups.entry(key(self.states[index])).or_default();
            indices.push(index);
            states.push(self.states[index]);
        }
        groups.into_values().collect()
    }

    /// An entry for each state: from `last` if it is final, and else from solving its group.
    fn gather<K: Ord>(
        &self,
        last: impl Fn(Deck) -> Entry,
        key: impl Fn(Deck) -> K,
        solve: impl Fn(&[Deck]) -> Result<Vec<Entry>, Error>,
    ) -> Result<Vec<Entry>, Error> {
        let start = |&state: &Deck| if state.is_final() { last(state) } else { Entry::default() };
        let mut entries: Vec<Entry> = self.states.iter().map(start).collect();
        for (indices, states) in self.groups(key) {
            indices.into_iter().zip(solve(&states)?).for_each(|(k, entry)| entries[k] = entry);
        }
        Ok(entries)
    }

    /// The states in the walks: whose move it is alternates, so odd and even totals need one each.
    fn rectangles(&self) -> u64 {
        let groups = self.groups(|state| state.total() % 2);
        let decks = groups.iter().filter_map(|(_, states)| Deck::around(states));
        decks.map(Deck::open_states).fold(0, u64::saturating_add)
    }

    fn band_cost(&self) -> f64 {
        let groups = self.groups(|state| (state.lead() / LEADS_PER_BAND, state.total() % 2));
        groups.iter().filter_map(|(_, states)| states.last().copied()).map(band::cost).sum()
    }

    /// It is infinite if a state is out of that method's reach.
    fn taylor_cost(&self) -> f64 {
        if !self.states.iter().all(|&state| taylor::reaches(state)) {
            return f64::INFINITY;
        }
        self.groups(taylor::pass_of)
            .iter()
            .filter_map(|(_, states)| states.last().copied())
            .map(taylor::cost)
            .sum()
    }

    fn check_work(&self, work: f64) -> Result<(), Error> {
        if work <= MAX_PICKED_WORK as f64 {
            return Ok(());
        }
        Err(Error::TooLarge {
            work: format!("{} states up to {} by {}", self.states.len(), self.deck.n, self.deck.m),
            needed: work as u64,
            limit: MAX_PICKED_WORK,
            unit: "steps (estimated)",
            advice: "ask for fewer, or for smaller hands",
        })
    }

    /// `prove` adds to an entry whatever evidence the rule's values hold.
    fn walk<R: Rule>(
        &self,
        rule: &R,
        prove: impl Fn(&R::Value, Entry) -> Entry,
    ) -> Result<Vec<Entry>, Error> {
        let plain = |value: &R::Value| prove(value, Entry::honest(R::float(value)));
        let solve = |states: &[Deck]| {
            let corners = walk_past(rule, states, self.monitor)?.into_iter().zip(states);
            let entries = corners.map(|(corner, &state)| {
                let (a, b) = corner.successors.expect("the state is not final");
                let mix = rule.mix(state, &a, &b)?;
                Ok(Entry { bluff: mix.bluff, believe: mix.believe, ..plain(&corner.value) })
            });
            entries.collect()
        };
        self.gather(|state| plain(&rule.last(state)), |state| state.total() % 2, solve)
    }

    fn band(&self) -> Result<Vec<Entry>, Error> {
        let solve = |states: &[Deck]| {
            let enclosed = band::enclose_all(states, self.monitor)?.into_iter().zip(states);
            Ok(enclosed.map(|(three, &state)| Entry::of(Solved::by_band(state, three))).collect())
        };
        self.gather(enclosed_last, |_| (), solve)
    }

    fn taylor(&self) -> Result<Vec<Entry>, Error> {
        let solve = |states: &[Deck]| {
            Ok(taylor::solve(states, self.monitor)?.into_iter().map(Entry::of).collect())
        };
        self.gather(enclosed_last, taylor::pass_of, solve)
    }

    fn naive(&self) -> Result<Vec<Entry>, Error> {
        let longest =
            self.groups(Deck::lead).into_iter().filter_map(|(_, line)| line.last().copied());
        self.check_work(longest.map(|end| NAIVE_COST * naive::turns(end) as f64).sum())?;
        let solve = |line: &[Deck]| {
            let entry = |edge| Entry { edge, ..Entry::honest(0.5 + edge) };
            Ok(naive::edges(line, self.monitor)?.into_iter().map(entry).collect())
        };
        self.gather(|state| Entry::honest(guess(state)), Deck::lead, solve)
    }
}

fn enclosed_last(state: Deck) -> Entry {
    Entry::honest(0.0).within(Intervals.last(state).enclosure())
}
