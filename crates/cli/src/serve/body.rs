//! Request bodies, read within limits.

use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::{FromRequest, Request};
use serde::de::DeserializeOwned;

use super::limits;
use super::refusal::Refusal;

/// A JSON body of at most `LIMIT` bytes. Unlike axum's own, it refuses in JSON, and before reading.
pub struct Body<T, const LIMIT: usize = { limits::BODY_BYTES }>(pub T);

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for Body<T, LIMIT> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let bytes = read(request, LIMIT).await?;
        let json: &[u8] = if bytes.is_empty() { b"{}" } else { &bytes };
        serde_json::from_slice(json).map(Self).map_err(Refusal::Json)
    }
}

async fn read(request: Request, limit: usize) -> Result<Bytes, Refusal> {
    let body = request.into_body();
    if body.size_hint().lower() > limit as u64 {
        return Err(Refusal::Body { limit });
    }
    let reading = tokio::time::timeout(limits::BODY_TIME, to_bytes(body, limit));
    reading.await.map_err(|_| Refusal::SlowBody)?.map_err(|_| Refusal::Body { limit })
}
