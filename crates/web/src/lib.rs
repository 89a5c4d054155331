//! The page's routes as WebAssembly. `site/worker.js` runs them.

use std::sync::Arc;

use app::page::{Page, Reply};
use app::{Host, Memory};
use base::Silent;
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone's browser closes a tab that takes much more.
const BYTES: u64 = 512 << 20;

struct Tab;

impl Memory for Tab {
    fn available(&self) -> Option<u64> {
        Some(BYTES)
    }
}

/// All that `bluff serve` is to the page.
#[wasm_bindgen]
pub struct Engine(Page);

#[wasm_bindgen]
impl Engine {
    /// One that holds nothing yet.
    pub fn start() -> Self {
        Self(Page::new(Host { threads: None, memory: Box::new(Tab), ..Host::system() }))
    }

    /// The body of the answer. A refusal's is thrown, as text.
    pub fn call(&self, method: &str, route: &str, body: &[u8]) -> Result<Vec<u8>, String> {
        match self.0.call(method, route, body, Arc::new(Silent)) {
            Ok(Reply::Json(text)) => Ok(text.into()),
            Ok(Reply::File(bytes)) => Ok(bytes),
            Err(error) => Err(error.report().to_string()),
        }
    }
}
