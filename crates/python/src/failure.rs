//! The application's errors as Python's exceptions.

use app::{Code, Message};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

/// `ValueError` where the command would exit with 2, and `RuntimeError` where with 1.
pub fn raised(error: impl Into<app::Error>) -> PyErr {
    let app::Error { code, message, .. } = error.into();
    let raise =
        if code == Code::BadInput { PyValueError::new_err } else { PyRuntimeError::new_err };
    raise(with_keywords(&message))
}

/// A message, with its settings spelt as keyword arguments.
pub fn with_keywords(message: &Message) -> String {
    message.spelt(|(name, value)| match value {
        "" => format!("`{name}`"),
        "yes" | "on" => format!("{name}=True"),
        "no" => format!("{name}=False"),
        text => format!("{name}={text:?}"),
    })
}

/// Reads a name, such as a method's.
pub fn named<T: std::str::FromStr<Err: Into<app::Error>>>(name: &str) -> PyResult<T> {
    name.parse().map_err(raised)
}

/// An answer as the command prints it under `--json`.
pub fn json(answer: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(answer).map_err(|cause| raised(app::Error::failed(cause)))
}
