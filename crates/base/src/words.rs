//! The parts of messages: names, users' text, and the settings that a message points to.

use std::fmt::Display;
use std::path::Path;

/// A setting and its value, such as `("row_labels", "yes")`. The value may be empty, or `on`
/// for a switch that takes none.
///
/// A library never names a flag. It gives the setting, and each front end spells it in its own way.
pub type Setting = (&'static str, &'static str);

/// The choice whose name is `typed`, in any case and with `_` for `-`.
pub fn choose<T: Copy + Display>(typed: &str, choices: &[T]) -> Option<T> {
    let typed = typed.trim().replace('_', "-");
    choices.iter().copied().find(|choice| choice.to_string().eq_ignore_ascii_case(&typed))
}

/// The items, with `between` them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// A user's text, short and safe to print in a message.
pub fn shown(text: &str) -> String {
    printable(text.trim(), 40)
}

/// A path, safe to print in a message.
pub fn shown_path(path: &Path) -> String {
    printable(&path.to_string_lossy(), 400)
}

/// At most `limit` characters of `text`, with control characters escaped.
pub fn printable(text: &str, limit: usize) -> String {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    let cut = if text.chars().nth(limit).is_some() { "…" } else { "" };
    text.chars().take(limit).map(escaped).collect::<String>() + cut
}

/// Makes a user's text safe to show on one line: no escape sequence or change of direction survives.
pub fn sanitise(text: &str) -> String {
    text.chars()
        .map(|character| match character {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                '\u{fffd}'
            }
            _ if character.is_control() => '\u{fffd}',
            _ => character,
        })
        .collect()
}
