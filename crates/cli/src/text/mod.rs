//! Text for people at a terminal, and tables in a markup.

mod formats;
mod table;

pub use base::words::sanitise;
pub use formats::{Format, Style, in_full, push_in_full};
pub use table::TextTable;

/// The table in a line: `2 players × 5 dice, dahua rules`.
pub fn describe(game: &dice::Game) -> String {
    let cups = game.cups();
    let dice = if cups.iter().all(|&dice| dice == cups[0]) {
        format!("× {} {}", cups[0], if cups[0] == 1 { "die" } else { "dice" })
    } else {
        format!("with {} dice", base::words::joined(cups, ","))
    };
    let sides =
        if game.sides() == 6 { String::new() } else { format!(" of {} sides", game.sides()) };
    let rules = game.rules().name().unwrap_or("house");
    let palifico = if game.rules().palifico { ", palifico" } else { "" };
    format!("{} players {dice}{sides}, {rules} rules{palifico}", cups.len())
}

/// As [`sanitise`], for a message that keeps its line breaks.
pub fn sanitise_lines(text: &str) -> String {
    text.split('\n').map(sanitise).collect::<Vec<_>>().join("\n")
}

/// A bar that fills `fraction` of `width` columns, to the nearest eighth of one. It is not padded.
pub fn bar(fraction: f64, width: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (fraction.clamp(0.0, 1.0) * (8 * width) as f64).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// A probability as `53.9%`. Only certainty is shown as 0% or 100%.
pub fn percent(probability: f64) -> String {
    match format!("{:.1}%", 100.0 * probability) {
        text if text == "0.0%" && probability > 0.0 => "<0.1%".to_owned(),
        text if text == "100.0%" && probability < 1.0 => ">99.9%".to_owned(),
        text if text == "-0.0%" => "0.0%".to_owned(),
        text => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_do_not_survive() {
        assert_eq!(sanitise("石头\x1b[2J\u{9b}\u{202e}\n"), "石头\u{fffd}[2J\u{fffd}\u{fffd} ");
        assert_eq!(sanitise_lines("a\x07\nb"), "a\u{fffd}\nb");
    }

    #[test]
    fn bars_and_percentages_are_to_scale() {
        assert_eq!([bar(0.0, 4), bar(0.375, 4), bar(2.0, 4)], ["", "█▌", "████"]);
        assert_eq!([0.0, 1e-9, 0.539, 0.99999].map(percent), ["0.0%", "<0.1%", "53.9%", ">99.9%"]);
    }
}
