//! The sequence-form LP of a player who keeps to some of their sequences, against every reply.
//!
//! The variables are the player's realisation plan, and the opponent's best counterfactual value at each of
//! their information sets, which is at least that of each reply there. The cost is the value at the root.
//! Most of that program is never written down:
//!
//! - an action that is the only one allowed shares the variable of the sequence before it;
//! - a reply is left out if another gains at least as much against every plan;
//! - a set with one reply left needs no variable, since its value is that reply's.

use base::{Budget, Stop};

use super::simplex::{Allowance, Optimum, Program};
use crate::form::{Form, Set, largest};
use crate::scalar::Scalar;
use crate::sparse::Sparse;
use crate::tree::Profile;

/// A reply is compared with at most this many others.
const MAX_RIVALS: usize = 32;

const SETS_PER_CHECK: usize = 4096;

/// A basis, in terms that still hold when more sequences are allowed. For each of the player's sequences it says whether
/// its weight is basic, and for each reply whether its row is tight. It says nothing of those that the program left out.
pub(crate) struct Basis([Vec<Option<bool>>; 2]);

impl Basis {
    fn empty<T: Scalar>(form: &Form<T>) -> Self {
        Self(form.sides.each_ref().map(|side| vec![None; side.sequences()]))
    }
}

pub(crate) struct Restricted<'a, T> {
    form: &'a Form<T>,
    player: usize,
    program: Program<T>,
    height: usize,
    /// The column of each of the player's sequences that can be played.
    columns: Vec<Option<u32>>,
    /// What has become of each of the opponent's sequences.
    replies: Vec<Reply>,
}

#[derive(Clone, Copy)]
enum Reply {
    /// It is dominated, or nothing that the player may do leads to it.
    Unused,
    /// It is the only one left at its set, and so needs no row.
    Only,
    /// It has a row, which is tight unless this slack column is basic.
    Row { row: usize, slack: usize },
}

impl<'a, T: Scalar> Restricted<'a, T> {
    /// Each of the player's sets must have an action that is `allowed`. The first basis is `start`, and the `guess`'s
    /// likeliest actions at the sets of which that says nothing.
    pub fn new(
        form: &'a Form<T>,
        player: usize,
        allowed: &[bool],
        start: Option<&Basis>,
        guess: &Profile<f64>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (own, other) = (&form.sides[player], &form.sides[1 - player]);
        let empty = Basis::empty(form);
        let start = start.unwrap_or(&empty);
        let program = Program {
            columns: vec![vec![(0, T::ONE)]],
            costs: vec![T::ZERO],
            is_free: vec![true],
            basis: vec![0],
        };
        let (columns, replies) =
            (vec![None; own.sequences()], vec![Reply::Unused; other.sequences()]);
        let mut lp = Self { form, player, program, height: 1, columns, replies };
        lp.columns[0] = Some(0);
        own.sets
            .iter()
            .for_each(|&set| lp.add_choice(set, allowed, &start.0[player], &guess[player]));

        // Each reply's counterfactual value, as a sum of multiples of the variables.
        let mut values = vec![Vec::new(); other.sequences()];
        for (sequence, column) in lp.columns.iter().enumerate() {
            let Some(column) = *column else { continue };
            let losses = own.losses.row(sequence).iter();
            losses.for_each(|(reply, loss)| values[*reply as usize].push((column, loss.clone())));
        }
        for sets in other.sets.rchunks(SETS_PER_CHECK) {
            budget.check()?;
            for &set in sets.iter().rev() {
                if values[set.sequences()].iter().any(|terms| !terms.is_empty()) {
                    let best = lp.add_replies(
                        set,
                        &mut values[set.sequences()],
                        &start.0[1 - player],
                        &guess[1 - player],
                    );
                    values[set.parent as usize].extend(best);
                }
            }
        }
        values[0].iter().for_each(|(column, amount)| lp.program.costs[*column as usize] += amount);
        Ok(lp)
    }

    fn add_row(&mut self) -> usize {
        self.height += 1;
        self.height - 1
    }

    fn add_column(&mut self, entries: Sparse<T>, is_free: bool, is_basic: bool) -> usize {
        self.program.basis.extend(is_basic.then_some(self.program.columns.len()));
        self.program.columns.push(entries);
        self.program.costs.push(T::ZERO);
        self.program.is_free.push(is_free);
        self.program.columns.len() - 1
    }

    /// Adds the row which says that the weights of a set's actions add up to that of the sequence before it.
    fn add_choice(&mut self, set: Set, allowed: &[bool], start: &[Option<bool>], guess: &[f64]) {
        let Some(parent) = self.columns[set.parent as usize] else { return };
        let actions = Vec::from_iter(set.sequences().filter(|&sequence| allowed[sequence]));
        if let [only] = actions[..] {
            self.columns[only] = Some(parent);
            return;
        }
        let row = self.add_row() as u32;
        self.program.columns[parent as usize].push((row, -T::ONE));
        let likeliest = largest(&Vec::from_iter(actions.iter().map(|&sequence| guess[sequence])));
        let is_new = actions.iter().all(|&sequence| start[sequence].is_none());
        for (rank, sequence) in actions.into_iter().enumerate() {
            let is_basic = start[sequence].unwrap_or(is_new && rank == likeliest);
            self.columns[sequence] =
                Some(self.add_column(vec![(row, T::ONE)], false, is_basic) as u32);
        }
    }

    /// Adds the rows which say that a set's value is at least each of these, and gives that value.
    fn add_replies(
        &mut self,
        set: Set,
        values: &mut [Sparse<T>],
        start: &[Option<bool>],
        guess: &[f64],
    ) -> Sparse<T> {
        values.iter_mut().for_each(collect_terms);
        let (start, guess) = (&start[set.sequences()], &guess[set.sequences()]);
        // The replies that the basis speaks of keep their rows, or it would be no basis.
        let (mut kept, mut others): (Vec<_>, Vec<_>) =
            (0..values.len()).partition(|&reply| start[reply].is_some());
        let is_new = kept.is_empty();
        others.sort_by(|&a, &b| guess[b].total_cmp(&guess[a]));
        for reply in others {
            let mut rivals = kept.iter().take(MAX_RIVALS);
            if !rivals.any(|&rival| self.is_at_least(&values[rival], &values[reply])) {
                if is_new && kept.len() <= MAX_RIVALS {
                    kept.retain(|&rival| !self.is_at_least(&values[reply], &values[rival]));
                }
                kept.push(reply);
            }
        }
        if let [only] = kept[..] {
            self.replies[set.first as usize + only] = Reply::Only;
            return std::mem::take(&mut values[only]);
        }
        let best = self.add_column(Vec::new(), true, true);
        for (rank, reply) in kept.into_iter().enumerate() {
            let row = self.add_row();
            for (column, amount) in values[reply].drain(..).chain([(best as u32, -T::ONE)]) {
                self.program.columns[column as usize].push((row as u32, amount));
            }
            let is_tight = start[reply].unwrap_or(is_new && rank == 0);
            let slack = self.add_column(vec![(row as u32, T::ONE)], false, !is_tight);
            self.replies[set.first as usize + reply] = Reply::Row { row, slack };
        }
        vec![(best as u32, T::ONE)]
    }

    /// Whether one sum is at least another, term by term.
    fn is_at_least(&self, one: &Sparse<T>, other: &Sparse<T>) -> bool {
        let zero = T::ZERO;
        let holds = |column: u32| {
            let [one, other] = [one, other].map(|sum| {
                sum.binary_search_by_key(&column, |term| term.0)
                    .map_or(&zero, |index| &sum[index].1)
            });
            // Column 0 is the constant 1. Any other that is free may have either sign.
            one >= other && (column == 0 || !self.program.is_free[column as usize])
        };
        one.iter().rev().chain(other.iter().rev()).all(|(column, _)| holds(*column))
    }

    pub fn rows(&self) -> usize {
        self.height
    }

    /// Lets floating point find the first basis for fractions, which then seldom need a pivot.
    pub fn warm_up(&mut self, allowance: &mut Allowance, budget: &Budget) -> Result<(), Stop> {
        let mut rounded = self.program.rounded();
        if rounded.solve(allowance, budget)?.is_some() {
            self.program.basis = rounded.basis;
        }
        Ok(())
    }

    /// The player's best strategy, and the opponent's strategy that shows that no allowed one does better.
    /// At sets that these never reach, they keep what `profile` has. Says whether the program was solved.
    pub fn solve(
        &mut self,
        profile: &mut Profile<T>,
        allowance: &mut Allowance,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        // Terms that became negligible as the program grew can take rows from under a start basis.
        if self.program.basis.len() != self.height {
            return Ok(false);
        }
        let Some(Optimum { values, duals }) = self.program.solve(allowance, budget)? else {
            return Ok(false);
        };
        self.play(self.player, profile, |sequence| {
            self.columns[sequence].map_or(T::ZERO, |column| values[column as usize].clone())
        });
        self.play(1 - self.player, profile, |sequence| match self.replies[sequence] {
            Reply::Unused => T::ZERO,
            Reply::Only => T::ONE,
            Reply::Row { row, .. } => -duals[row].clone(),
        });
        Ok(true)
    }

    /// The basis that the program has now.
    pub fn basis(&self) -> Basis {
        let mut is_basic = vec![false; self.program.columns.len()];
        self.program.basis.iter().for_each(|&column| is_basic[column] = true);
        let mut basis = Basis::empty(self.form);
        for set in &self.form.sides[self.player].sets {
            let is_only = |column| Some(column) == self.columns[set.parent as usize];
            for sequence in set.sequences() {
                basis.0[self.player][sequence] = self.columns[sequence]
                    .map(|column| is_only(column) || is_basic[column as usize]);
            }
        }
        for (is_tight, reply) in basis.0[1 - self.player].iter_mut().zip(&self.replies) {
            *is_tight = match *reply {
                Reply::Unused => None,
                Reply::Only => Some(true),
                Reply::Row { slack, .. } => Some(!is_basic[slack]),
            };
        }
        basis
    }

    /// Has a player take each action in proportion to its weight, at the sets where one has any.
    fn play(&self, player: usize, profile: &mut Profile<T>, weight: impl Fn(usize) -> T) {
        let least = T::tolerance(1e-13);
        let weight =
            |sequence| Some(weight(sequence)).filter(|weight| *weight > least).unwrap_or(T::ZERO);
        for set in &self.form.sides[player].sets {
            let mut sum = T::ZERO;
            set.sequences().for_each(|sequence| sum += &weight(sequence));
            if sum > T::ZERO {
                set.sequences()
                    .for_each(|sequence| profile[player][sequence] = weight(sequence) / &sum);
            }
        }
    }
}

/// Sorts a sum's terms by their columns, and adds up those of the same column.
fn collect_terms<T: Scalar>(terms: &mut Sparse<T>) {
    terms.sort_by_key(|term| term.0);
    terms.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        if is_same {
            earlier.1 += &later.1;
        }
        is_same
    });
    terms.retain(|(_, amount)| !amount.is_negligible());
}
