//! The page's files, compiled into the binary, so that no request names a path on the disk.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../web/page");

/// The media type and the content of the file with this name. No name at all is the page itself.
pub fn find(name: &str) -> Option<(&'static str, &'static [u8])> {
    let name = if name.is_empty() { "index.html" } else { name };
    Some((media_type(name), FILES.get_file(name)?.contents()))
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

    use strum::VariantNames;

    use super::*;

    fn texts(folder: &'static Dir) -> Vec<(String, &'static str)> {
        let text = |file: &'static include_dir::File| {
            (file.path().display().to_string(), file.contents_utf8().unwrap())
        };
        folder.files().map(text).chain(folder.dirs().flat_map(texts)).collect()
    }

    /// Each message of a language, with the slots that it fills.
    fn slots(language: &str) -> BTreeMap<String, BTreeSet<String>> {
        let name = format!("locales/{language}.json");
        let messages: BTreeMap<String, String> =
            serde_json::from_slice(find(&name).unwrap().1).unwrap();
        let slots =
            |text: &str| text.split(['{', '}']).skip(1).step_by(2).map(Into::into).collect();
        messages.into_iter().map(|(key, text)| (key, slots(&text))).collect()
    }

    #[test]
    fn every_language_has_the_same_messages() {
        let mut chinese = slots("zh-Hans");
        assert_eq!(chinese, slots("zh-Hant"));
        // English has these from the matrix reader itself.
        for (prefix, names) in
            [("problem", zerosum::Problem::VARIANTS), ("note", zerosum::Note::VARIANTS)]
        {
            for name in names {
                assert!(chinese.remove(&format!("{prefix}.{name}")).is_some(), "{name}");
            }
        }
        assert_eq!(chinese, slots("en"));
    }

    #[test]
    fn every_message_that_a_script_names_exists() {
        let messages = slots("en");
        for (name, script) in texts(&FILES) {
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
        for (name, script) in texts(&FILES) {
            assert!(!script.contains("HTML(") && !script.contains("erHTML"), "{name}");
        }
    }
}
