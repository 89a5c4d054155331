//! `bluff._native`, the compiled half of the Python package.
//!
//! Each function takes a command's arguments, calls a library, and returns the command's JSON,
//! which the Python half turns into typed results. Large arrays cross as bytes.

#![cfg(feature = "python")]

mod cards;
mod dice;
mod equilibrium;
mod failure;
mod matrix;
mod watch;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    cards::register(module)?;
    dice::register(module)?;
    equilibrium::register(module)?;
    matrix::register(module)
}
