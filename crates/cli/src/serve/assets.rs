//! The page's files, compiled into the binary. Each has its own route, so no request names a path.

use axum::Router;
use axum::http::header;
use axum::response::Redirect;
use axum::routing::get;

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../assets/", $name))),)*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "app.js",
    "icon.svg",
    "index.html",
    "lib/api.js",
    "lib/dom.js",
    "lib/saved.js",
    "lib/words.js",
    "locales/en.json",
    "locales/zh-Hans.json",
    "locales/zh-Hant.json",
    "parts/advice.js",
    "parts/controls.js",
    "parts/dice.js",
    "parts/review.js",
    "parts/rules.js",
    "parts/solve.js",
    "parts/solver.js",
    "styles/base.css",
    "styles/controls.css",
    "styles/dice.css",
    "styles/figures.css",
    "views/cards.js",
    "views/explorer.js",
    "views/matrix.js",
    "views/table.js",
    "views/trainer-cards.js",
    "views/trainer-dice.js",
    "views/trainer.js",
];

pub fn routes(base: &str) -> Router {
    let mut router = Router::new();
    for &(name, content) in FILES {
        let path = format!("{base}/{}", name.trim_end_matches("index.html"));
        let reply = ([(header::CONTENT_TYPE, media_type(name))], content);
        router = router.route(&path, get(reply));
    }
    if !base.is_empty() {
        // The page's links are relative, so they keep the token only if a slash follows it.
        router = router.route(base, get(Redirect::temporary(&format!("{base}/"))));
    }
    router
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/json",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message of a language, with the slots that it fills.
    fn slots(language: &str) -> BTreeMap<String, BTreeSet<String>> {
        let name = format!("locales/{language}.json");
        let (_, json) = FILES.iter().find(|(file, _)| *file == name).unwrap();
        let messages: BTreeMap<String, String> = serde_json::from_str(json).unwrap();
        let slots =
            |text: &str| text.split(['{', '}']).skip(1).step_by(2).map(Into::into).collect();
        messages.into_iter().map(|(key, text)| (key, slots(&text))).collect()
    }

    #[test]
    fn every_language_has_the_same_messages() {
        assert_eq!(slots("en"), slots("zh-Hans"));
        assert_eq!(slots("en"), slots("zh-Hant"));
    }

    #[test]
    fn every_message_that_a_script_names_exists() {
        let messages = slots("en");
        for (name, script) in FILES {
            for (at, _) in script.match_indices("t(\"").chain(script.match_indices("rich(\"")) {
                if !script[..at].ends_with(char::is_alphabetic) {
                    let key = script[at..].split('"').nth(1).unwrap();
                    assert!(messages.contains_key(key), "{name} needs {key}");
                }
            }
        }
    }

    #[test]
    fn no_script_turns_text_into_markup() {
        for (name, script) in FILES {
            assert!(!script.contains("HTML(") && !script.contains("erHTML"), "{name}");
        }
    }
}
