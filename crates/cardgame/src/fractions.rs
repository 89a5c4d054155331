//! A table in fractions.

use base::Monitor;
use dashu_ratio::RBig;
use ndarray::Array2;

use crate::exact::{self, Exact};
use crate::grid::{Grid, progress};
use crate::stage::{Mix, Rule};
use crate::{Deck, Error, Method, Show, Table, Value};

impl Table {
    /// The table with these rows and columns, each entry as a fraction too.
    pub(crate) fn in_fractions(
        deck: Deck,
        [ns, ms]: [Vec<usize>; 2],
        show: Show,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        // The naive fractions are far shorter, so a table of those alone may be far larger.
        let solve = || exact::check(deck, true).and_then(|()| Grid::solve(&Exact, deck, monitor));
        let perfect = (show != Show::Naive).then(solve).transpose()?;
        let naive = matches!(show, Show::Gap | Show::Naive)
            .then(|| exact::naive(deck, monitor))
            .transpose()?;
        let entry = |state: Deck| -> Result<RBig, Error> {
            let claim = || naive.as_ref().map(|naive| naive.get(state).clone()).unwrap_or_default();
            let Some(perfect) = &perfect else { return Ok(claim()) };
            let mix = || match state.is_final() {
                true => Ok(Mix::honest().guessing()),
                false => Exact::mix_in_fractions(
                    state,
                    perfect.successors(state).0,
                    perfect.successors(state).1,
                ),
            };
            Ok(match show {
                Show::Bluff => mix()?.bluff,
                Show::Believe => mix()?.believe,
                Show::Edge => exact::edge(perfect.get(state)),
                Show::Gap => perfect.get(state) - claim(),
                Show::Value | Show::Naive => perfect.get(state).clone(),
            })
        };
        let (shape, mut entries) = ((ns.len(), ms.len()), Vec::new());
        let progress = progress::<Exact>(monitor, (shape.0 * shape.1) as u64);
        for state in ns.iter().flat_map(|&n| ms.iter().map(move |&m| deck.at(n, m))) {
            entries.push(entry(state)?);
            progress.advance(1)?;
        }
        let entries =
            Array2::from_shape_vec(shape, entries).expect("there is one for each row and column");
        let value = match &perfect {
            Some(perfect) => Exact::float(perfect.get(deck)),
            None => Value::solve(deck, Method::Sweep, monitor)?.value,
        };
        let (values, exact) = (entries.map(Exact::float), Some(entries.map(RBig::to_string)));
        Ok(Self {
            deck,
            value,
            show,
            ns,
            ms,
            values,
            lower: None,
            upper: None,
            exact,
            method: Method::Exact,
            seconds: 0.0,
        })
    }
}
