//! The libraries' errors as Python's exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

pub type Outcome<T> = Result<T, Failure>;

/// `ValueError` where the command would exit with 2, and `RuntimeError` where with 1.
pub struct Failure(PyErr);

impl Failure {
    pub fn new(is_bad_input: bool, cause: impl ToString) -> Self {
        let raise = if is_bad_input { PyValueError::new_err } else { PyRuntimeError::new_err };
        Self(raise(cause.to_string()))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

macro_rules! library_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::new(error.is_bad_input(), error)
            }
        }
    )*};
}

library_errors!(zerosum::Error, cardgame::Error, cardgame::play::Error, dice::Error);

/// A result as the command prints it under `--json`.
pub fn json(result: &impl Serialize) -> Outcome<String> {
    serde_json::to_string(result).map_err(|cause| Failure::new(false, cause))
}
