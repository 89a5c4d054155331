//! A request to a route, and its reply.

use std::sync::Arc;

use base::Monitor;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// One request to a route.
pub(super) struct Call<'a> {
    /// What stood for `ID` in its path.
    pub(super) id: &'a str,
    pub(super) body: &'a [u8],
    /// Stops the work once its answer is no longer wanted.
    pub(super) monitor: Arc<dyn Monitor + Send>,
}

pub enum Reply {
    Json(String),
    File(Vec<u8>),
}

impl Call<'_> {
    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(if self.body.is_empty() { b"{}" } else { self.body }).map_err(unfit)
    }
}

pub(super) fn unfit(cause: serde_json::Error) -> Error {
    Error::bad_input(format!("the request is not the JSON that this route takes: {cause}"))
}

pub(super) fn crashed() -> Error {
    Error::failed("the solver crashed")
}

pub(super) fn reply(answer: &impl Serialize) -> Result<Reply> {
    serde_json::to_string(answer).map(Reply::Json).map_err(Error::failed)
}
