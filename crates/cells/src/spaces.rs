//! Cells between spaces, where a single space may also stand inside a cell.
//!
//! The table's width is the count of cells that most of its lines can be cut into. Each line is cut
//! into that many, unless the columns line up and show where it has gaps.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::number::{is_currency, is_dash, is_figure, is_number};
use crate::{Error, start_of};

/// What a single space may join into one cell.
#[derive(Clone, Copy, Default, PartialEq)]
enum Joins {
    #[default]
    Nothing,
    /// As in `far left`.
    Words,
    /// Words, and also `Bid 10`, `1 1/2` and `2 000`.
    Numbers,
}

const JOINS: [Joins; 3] = [Joins::Nothing, Joins::Words, Joins::Numbers];

/// A cell, and the places that it takes up on its line.
type Piece<'a> = (&'a str, Range<usize>);

/// How a table's lines are cut. By default, they are cut at every space.
#[derive(Clone, Default)]
pub(crate) struct Spacing<'a> {
    joins: Joins,
    /// The count of cells in a row.
    width: usize,
    /// The lines that are one cell each.
    titles: Vec<usize>,
    /// The word that every row starts with. Labels differ, so the number after it is part of one.
    stem: &'a str,
    /// Where the first column ends. A line that starts beyond it has an empty first cell.
    margin: usize,
    /// Where each column ends, if they line up.
    ends: Vec<usize>,
}

impl<'a> Spacing<'a> {
    /// The spacing of a table that starts with these numbered lines. If the user has said that it
    /// `is_aligned`, single spaces are inside cells wherever they can be.
    pub(crate) fn find(top: &[(usize, &'a str)], is_aligned: bool) -> Result<Self, Error> {
        let is_wide = top.iter().any(|(_, line)| figures(line) > 0 && has_wide_gap(line));
        let titles = titles(top, is_wide);
        let lines = top.iter().filter(|(number, _)| !titles.contains(number));
        let rows = Vec::from_iter(lines.clone().filter(|(_, line)| figures(line) > 0));
        let Some(&&(_, last)) = rows.last() else { return Ok(Self::default()) };
        let (name, Range { end: margin, .. }) = label(last);
        let others = rows.iter().filter(|(_, line)| label(line).0 != name).count();
        let is_stem =
            others < 2 && rows.len() > others + 1 && !is_figure(name) && figures(last) > 1;
        let lines = Vec::from_iter(lines.map(|&(_, line)| line));
        let plain =
            Self { titles, margin, stem: if is_stem { name } else { "" }, ..Self::default() };

        // Each way of joining gives a width, and a count of the lines that can be cut to it.
        let [(word_fits, words), (phrase_fits, phrases), (number_fits, numbers)] =
            JOINS.map(|joins| {
                let counts =
                    Vec::from_iter(rows.iter().map(|row| plain.pieces(row.1, joins).len()));
                let votes = |&n: &usize| (counts.iter().filter(|&&m| m == n).count(), n);
                let width = counts.iter().copied().max_by_key(votes).unwrap_or(1);
                let spacing = Self { joins, width, ..plain.clone() };
                (lines.iter().filter(|line| spacing.fitted(line).is_some()).count(), spacing)
            });
        // Two words before one number are likelier a long form's two names than one label.
        let is_phrased =
            phrase_fits > word_fits || phrase_fits == word_fits && (is_wide || phrases.width > 2);
        let (fits, mut best) = if is_phrased { (phrase_fits, phrases) } else { (word_fits, words) };
        // Joining numbers is no serious reading if it leaves each row a single payoff.
        let has_choice =
            numbers.width != best.width && numbers.width + usize::from(is_figure(name)) > 2;
        if is_aligned || is_wide && number_fits > fits {
            best = numbers;
        } else if is_wide && number_fits == fits && has_choice {
            for &&(line, text) in &rows {
                let mut cells =
                    plain.pieces(text, Joins::Numbers).into_iter().map(|(cell, _)| cell);
                if let Some(cell) = cells.find(|cell| cell.contains(' ') && figures(cell) > 0) {
                    return Err(Error::AmbiguousSpace { line, cell: cell.to_owned() });
                }
            }
        }
        let mut ways = [best.joins, Joins::Words, Joins::Nothing].into_iter().filter(|_| is_wide);
        Ok(ways.find_map(|joins| best.lined_up(&lines, joins)).unwrap_or(best))
    }

    /// The same with its columns, if no line has two cells in one, and the header or a row has a cell
    /// in each, or else most lines do. The first column may hold nothing but the row player's name.
    fn lined_up(&self, lines: &[&str], joins: Joins) -> Option<Self> {
        let (mut cells, mut counts) = (Vec::new(), Vec::new());
        for line in lines {
            let (pieces, is_header) = (self.pieces(line, joins), figures(line) == 0);
            if has_wide_gap(line) || is_header && pieces.len() >= self.width.max(2) {
                cells.extend(pieces.iter().map(|(_, span)| (span.start, span.end, counts.len())));
                // A header has no cell above the labels.
                counts.push(pieces.len() + usize::from(is_header && line.starts_with(' ')));
            }
        }
        // From left to right, cells that overlap make a column. `users` has the lines of its cells.
        cells.sort_unstable();
        let (mut ends, mut users) = (Vec::new(), Vec::<Vec<usize>>::new());
        for (start, end, line) in cells {
            if ends.last().is_none_or(|&last| start >= last) {
                ends.push(end);
                users.push(Vec::new());
            }
            *ends.last_mut()? = end.max(*ends.last()?);
            users.last_mut().filter(|users| !users.contains(&line))?.push(line);
        }
        let has_full_line = counts.iter().any(|&count| count >= ends.len());
        let is_used = |users: &Vec<usize>| {
            users.len()
                > if has_full_line { usize::from(counts.len() > 2) } else { counts.len() / 2 }
        };
        let is_lined_up = ends.len() >= self.width && users.iter().skip(1).all(is_used);
        is_lined_up.then(|| Self { joins, width: ends.len(), ends, ..self.clone() })
    }

    /// The cells of the line with this number, with an empty one for each gap.
    pub(crate) fn cells(&self, number: usize, line: &'a str) -> Vec<&'a str> {
        let is_placed = !self.ends.is_empty() && has_wide_gap(line);
        let fitted = (self.width > 0 && !is_placed).then(|| self.fitted(line)).flatten();
        let pieces = fitted.unwrap_or_else(|| self.pieces(line, self.joins));
        let mut cells = Vec::new();
        if self.titles.contains(&number) {
            cells.push(line);
        } else if pieces.len() < self.ends.len() && line.trim_end().contains("  ") {
            for (cell, span) in pieces {
                let column = self.ends.partition_point(|&end| end <= span.start);
                cells.resize(column.max(cells.len()), "");
                cells.push(cell);
            }
            cells.resize(self.ends.len().max(cells.len()), "");
        } else {
            cells.extend(pieces.into_iter().map(|(cell, _)| cell));
            cells.extend((self.width > 0 && line.ends_with("  ")).then_some(""));
        }
        cells
    }

    /// The line cut to the table's width, if it can be. A header may lack its corner.
    fn fitted<'b>(&self, line: &'b str) -> Option<Vec<Piece<'b>>> {
        let cut = |count| {
            let is_allowed = |&joins: &Joins| joins != Joins::Numbers || has_wide_gap(line);
            let ways = [self.joins].into_iter().chain(JOINS.into_iter().filter(is_allowed));
            ways.map(|joins| self.pieces(line, joins)).find(|pieces| pieces.len() == count)
        };
        if line.chars().take_while(|c| c.is_whitespace()).count() >= self.margin {
            let cornered = cut(self.width - 1).map(|pieces| [vec![("", 0..0)], pieces].concat());
            cornered.or_else(|| cut(self.width).filter(|_| figures(line) > 0))
        } else {
            cut(self.width).or_else(|| cut(self.width - 1).filter(|_| figures(line) == 0))
        }
    }

    fn pieces<'b>(&self, line: &'b str, joins: Joins) -> Vec<Piece<'b>> {
        let is_ascii = line.is_ascii();
        let measure = |text: &str| if is_ascii { text.len() } else { text.width() };
        let (mut pieces, mut done, mut place) = (Vec::<Piece>::new(), 0, 0);
        for word in line.split_whitespace() {
            let gap = measure(&line[done..start_of(word, line)]);
            (done, place) = (start_of(word, line) + word.len(), place + gap + measure(word));
            if let Some((left, span)) = pieces.last_mut()
                && let joined = &line[start_of(left, line)..done]
                && (is_unfinished(left)
                    || gap == 1 && self.is_inside(joins, [left, word, joined], &line[done..]))
            {
                (*left, span.end) = (joined, place);
            } else {
                pieces.push((word, place - measure(word)..place));
            }
        }
        pieces
    }

    /// Whether the single space between `left` and `right` is inside a cell. `rest` follows them.
    fn is_inside(&self, joins: Joins, [left, right, joined]: [&str; 3], rest: &str) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        if left.ends_with(is_digit) && right.starts_with(|c| is_digit(c) || c == '-') {
            return joins == Joins::Numbers && is_number(joined);
        }
        // Any table keeps these whole: `5, -5`, `38% (56-93)`, `25 %` and `3 €`.
        let is_whole = left.ends_with([',', ';']) && (is_figure(left) || left.contains('('))
            || left.ends_with('%') && right.starts_with('(') && !right.contains('%')
            || (right == "%" || is_currency(right)) && is_number(joined) && !left.contains(right);
        let may_number = left == self.stem || joins == Joins::Numbers && rest.starts_with("  ");
        match [left, right].map(|text| !is_figure(text) && !is_dash(text)) {
            _ if is_whole => true,
            [true, true] => joins != Joins::Nothing,
            [true, false] => may_number && right.chars().all(is_digit),
            [false, is_word] => joins == Joins::Numbers && (is_word || is_number(joined)),
        }
    }
}

/// The lines that are titles, though their words would make cells: a first line with a single number,
/// like `Table 1`, and, if the columns are set wide apart, words above the header.
fn titles(top: &[(usize, &str)], is_wide: bool) -> Vec<usize> {
    let Some((_, row)) = top.iter().rfind(|(_, line)| figures(line) > 1) else { return Vec::new() };
    let length = |line: &str| line.split_whitespace().count();
    let is_title = |(k, two): &(usize, &[(usize, &str)])| {
        let (line, is_above_header) = (two[0].1, figures(two[1].1) == 0);
        // It may instead be a row with a spoilt cell, or, between single spaces, one that stops short.
        let is_row = length(line) == length(row) || !is_wide && length(line) + 1 == length(row);
        match figures(line) {
            0 => is_wide && is_above_header && !line.starts_with(' '),
            _ => *k == 0 && !is_figure(label(line).0) && (is_above_header || !is_row),
        }
    };
    let above = top.windows(2).take_while(|two| figures(two[0].1) < 2 && !has_wide_gap(two[0].1));
    above.enumerate().filter(is_title).map(|(_, two)| two[0].0).collect()
}

/// The first cell of a line that is not blank.
fn label(line: &str) -> Piece<'_> {
    Spacing::default().pieces(line, Joins::Words).swap_remove(0)
}

/// Whether the cell goes on after any gap: it has opened a quotation, or it is a currency sign,
/// which accounts keep at the column's far edge.
fn is_unfinished(cell: &str) -> bool {
    cell.strip_prefix('"').is_some_and(|rest| !rest.contains('"')) || is_currency(cell)
}

/// How many of the line's words are figures: none, one, or 2 for more.
fn figures(line: &str) -> usize {
    line.split_whitespace().filter(|word| is_figure(word)).take(2).count()
}

fn has_wide_gap(line: &str) -> bool {
    line.trim().split(char::is_whitespace).any(str::is_empty)
}
