//! Columns that are lined up with spaces. A cell may hold single spaces, and a row may have gaps.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::cell::{is_blank, is_currency, is_dash, is_payoff};

/// Whether more than one space stands between any two of the line's words.
pub(super) fn has_wide_gap(line: &str) -> bool {
    line.trim().split(char::is_whitespace).any(str::is_empty)
}

/// Words that belong together, and the characters of their line that they take up.
struct Phrase<'a> {
    text: &'a str,
    span: Range<usize>,
}

/// Where the columns stand. With no spans, cells are taken in order.
#[derive(Clone, Default)]
pub(super) struct Columns {
    spans: Vec<Range<usize>>,
    /// Whether `1 500` is one number.
    pub(super) spaced_thousands: bool,
    /// Whether a Chinese character takes two places, as it does for people but not for pandas.
    is_as_shown: bool,
}

impl Columns {
    /// Finds the columns, if most of the lines have a cell in each, and none has two.
    pub(super) fn line_up<'a>(&mut self, lines: impl Iterator<Item = &'a str> + Clone) {
        for is_as_shown in [true, false] {
            if self.spans.is_empty() {
                self.is_as_shown = is_as_shown;
                self.find_spans(lines.clone());
            }
        }
    }

    fn find_spans<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        let lines: Vec<_> = lines.map(|line| self.phrases(line)).filter(|p| p.len() > 1).collect();
        let mut cells: Vec<(Range<usize>, usize)> = (lines.iter().enumerate())
            .flat_map(|(line, phrases)| phrases.iter().map(move |p| (p.span.clone(), line)))
            .collect();
        cells.sort_by_key(|(span, _)| span.start);
        let mut columns: Vec<(Range<usize>, Vec<usize>)> = Vec::new();
        for (span, line) in cells {
            match columns.last_mut().filter(|(column, _)| span.start < column.end) {
                Some((_, users)) if users.contains(&line) => return,
                Some((column, users)) => {
                    column.end = column.end.max(span.end);
                    users.push(line);
                }
                None => columns.push((span, vec![line])),
            }
        }
        if columns.iter().all(|(_, users)| 2 * users.len() > lines.len()) {
            self.spans = columns.into_iter().map(|(span, _)| span).collect();
        }
    }

    /// The line's cells, with an empty one for each gap.
    pub(super) fn cells<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let phrases = self.phrases(line);
        let has_gaps = (2..self.spans.len()).contains(&phrases.len());
        let mut cells = Vec::new();
        for Phrase { text, span } in phrases {
            if has_gaps {
                let column = self.spans.partition_point(|column| column.end <= span.start);
                cells.resize(column.max(cells.len()), "");
            }
            cells.push(text);
        }
        cells
    }

    fn phrases<'a>(&self, line: &'a str) -> Vec<Phrase<'a>> {
        let mut phrases: Vec<Phrase> = Vec::new();
        let (mut byte, mut start, mut position) = (0, 0, 0);
        for part in line.split_inclusive(char::is_whitespace) {
            let word = part.trim_end();
            let width = if self.is_as_shown { word.width() } else { word.chars().count() };
            let (span, joined) = (position..position + width, &line[start..byte + word.len()]);
            match phrases.last_mut() {
                _ if word.is_empty() => {}
                // Accounts keep the currency sign at the column's far edge.
                Some(last)
                    if is_currency(last.text) && (is_payoff(joined) || is_dash(joined))
                        || last.span.end + 1 == span.start
                            && self.belong_together(last.text, word, joined) =>
                {
                    (last.text, last.span.end) = (joined, span.end);
                }
                _ => {
                    start = byte;
                    phrases.push(Phrase { text: word, span: span.clone() });
                }
            }
            (byte, position) = (byte + part.len(), span.end + 1);
        }
        phrases
    }

    /// Whether a single space stands inside a cell, as in `1 1/2`, `far right` and `Plan 1`.
    fn belong_together(&self, left: &str, right: &str, joined: &str) -> bool {
        let is_whole = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if is_blank(left) && !right.contains('/') {
            false
        } else if is_payoff(left) {
            let splits_thousands = left.ends_with(|c: char| c.is_ascii_digit())
                && right.bytes().take_while(u8::is_ascii_digit).count() == 3;
            (self.spaced_thousands || !splits_thousands) && is_payoff(joined)
        } else {
            let is_numbered = left.rsplit(' ').next().is_some_and(is_whole);
            !is_payoff(right) || is_whole(right) && !is_numbered || is_payoff(joined)
        }
    }
}
