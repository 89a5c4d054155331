//! What has been solved, in whichever form Python gives it.

use std::path::PathBuf;
use std::sync::Arc;

use app::dice::{Stored, Verify};
use pyo3::prelude::*;

use crate::caller::Caller;
use crate::equilibrium::Strategy;
use crate::matches::MatchStrategy;

/// What has been solved, or its file or folder.
#[derive(FromPyObject)]
pub enum Held {
    Round(Py<Strategy>),
    Match(Py<MatchStrategy>),
    File(PathBuf),
}

impl From<Held> for Stored {
    fn from(held: Held) -> Self {
        match held {
            Held::Round(strategy) => strategy.get().stored(),
            Held::Match(strategy) => Self::Match(Arc::clone(&strategy.get().0)),
            Held::File(path) => Self::File(path),
        }
    }
}

#[pyfunction]
pub fn dice_verify(py: Python, strategy: Held, caller: Caller) -> PyResult<String> {
    caller.json(py, Verify(strategy.into()))
}
