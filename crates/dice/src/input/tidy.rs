//! Plain text, from what keyboards and editors make of it.

use unicode_normalization::UnicodeNormalization;

/// Undoes what keyboards and editors do to plain text: full-width forms, curly quotes, long
/// dashes, invisible marks and foreign line ends.
pub(crate) fn tidy(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{1a}' => None,
        '‘' | '’' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ => Some(c),
    };
    text.replace("\r\n", "\n").nfkc().filter_map(plain).collect()
}
