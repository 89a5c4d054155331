//! `bindings WASM FOLDER` writes `engine.js` and `engine_bg.wasm`.
//!
//! The `wasm-bindgen` command would do the same, but must be of exactly the version in `Cargo.lock`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else {
        return Err("usage: bindings WASM FOLDER".into());
    };
    let mut bindings = Bindgen::new();
    bindings.input_path(wasm).out_name("engine").web(true)?.remove_name_section(true);
    Ok(bindings.generate(folder)?)
}
