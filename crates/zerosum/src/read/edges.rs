//! Whether a table's first row and first column are labels, where they hold numbers.

use std::collections::HashSet;

use cells::Row;
use cells::number::{is_figure, value};

use super::cell::{self, is_among};
use super::layout::{Layout, is_banner};
use super::note::Note;
use super::{Problem, SkippedKind, excerpt};
use crate::Error;

/// Moves the table's left edge past what stands before the row labels: the row player's name, as in
/// a textbook, or the rows' numbers, or anything before a chart's entrants.
pub(super) fn find_label_column(table: &mut Layout) {
    let left = table.left;
    let mut names = table.column(left).filter(|cell| !cell.is_empty());
    let top = table.header.unwrap_or(table.body[0]);
    if let Some(name) = names.next().filter(|&name| table.is_word(name) && names.all(|n| n == name))
        && top.indent() > left + 1
    {
        let banner = table.title.pop_if(|row| row.indent() > left);
        let other = banner.map_or("", |row| row.cell(row.width - 1));
        table.labels.players = Some([name, other].map(str::to_owned));
        table.left += 1;
        return;
    }
    let (next, headings) = (table.column(left + 1), [1, 2, 3].map(|k| table.heading(left + k)));
    let has_labels = next.clone().all(|cell| table.is_word(cell))
        || table.is_word(headings[0]) && may_be_labels(std::iter::empty(), headings);
    let is_index = table.header.is_some() && table.heading(left).is_empty();
    let is_numbered = is_index && counts_up(table.column(left), 2) && has_labels;
    let labels = (left..left + 4).find(|&k| names_entrants(table, k));
    table.left = labels.unwrap_or(left + usize::from(is_numbered));
    for k in left..table.left {
        let heading = Some(table.heading(k)).filter(|heading| !heading.is_empty());
        table.labels.skip(SkippedKind::Name, heading.unwrap_or("the rows' numbers"));
    }
}

/// Whether the header repeats most of the names in this column.
pub(super) fn names_entrants(table: &Layout, index: usize) -> bool {
    let Some(header) = table.header else { return false };
    let mut names: HashSet<String> = header.from(index).map(cell::name_key).collect();
    let is_shared = |name: &&str| table.is_word(name) && names.remove(&cell::name_key(name));
    2 * table.column(index).filter(is_shared).count() > table.body.len().max(2)
}

/// Settles the header, and says whether the first column is labels.
pub(super) fn has_labels(table: &mut Layout) -> Result<bool, Error> {
    if table.header.is_none() && !skip_size(table)? && has_numeric_header(table)? {
        (table.header, table.body) = (Some(table.body[0]), &table.body[1..]);
    }
    let is_indexed = skip_index_name(table);
    let (&top, left) = (table.body.first().ok_or(Error::Empty)?, table.left);
    let (side, choice) = (table.column(left), table.options.row_labels);
    let ask = |row: &Row| {
        Err(Problem::AmbiguousRowLabels(excerpt(row.cell(left))).at(row.line, Some(left)))
    };
    // Only row labels explain a header that is one cell short, so without them it is a title.
    let is_short = table.header.is_some_and(|header| header.width + 1 == table.width);
    if is_short && !choice.unwrap_or(table.is_word(top.cell(left)) || counts_up(side.clone(), 2)) {
        if choice.is_none() && !table.delimiter.is_spaces() {
            return ask(&top);
        }
        table.title.extend(table.header.take());
    } else if is_short && choice.is_none() && !table.is_word(top.cell(left)) {
        table.labels.note([Note::MayBePayoffs]);
    }
    let is_cornerless = table.header.is_some() && table.heading(left).is_empty();
    if choice.is_some() || is_cornerless || is_indexed || names_entrants(table, left) {
        return Ok(choice.unwrap_or(true));
    }
    // A line of one word is a stray, which the reading of the payoffs will name.
    let is_word = |row: &&Row| table.is_word(row.cell(left)) && row.width > left + 1;
    let words = Vec::from_iter(table.body.iter().filter(is_word));
    let numbers = Vec::from_iter(table.body.iter().filter(|row| table.is_payoff(row.cell(left))));
    if !words.is_empty() && !numbers.is_empty() {
        return ask(if words.len() > numbers.len() { numbers[0] } else { words[0] });
    } else if !words.is_empty() {
        // Figures like `1-3` may be numbers in a form that is not known.
        return if table.header.is_none() && side.clone().all(is_figure) {
            ask(&top)
        } else {
            Ok(true)
        };
    }
    let headings = [0, 1, 2].map(|k| table.heading(left + k));
    let names = (left + 1..table.width).map(|k| table.heading(k));
    let is_counted = table.width > left + 1 && counts_up(side.clone(), 3);
    let are_rates = [left, left + 1].iter().all(|&k| cell::is_percentage(top.cell(k)));
    let may_head = table.is_word(headings[0]) && (table.width > left + 2 || is_counted);
    // (1), (2), (3) number the rows as often as they are losses.
    let is_bracketed = counts_up(side.clone().map(|cell| cell::loss(cell).unwrap_or("")), 2);
    if may_head && are_in_order(side.clone()) && are_in_order(names) {
        return Ok(true);
    } else if may_head && !are_rates && may_be_labels(side, headings) || is_bracketed {
        return ask(&top);
    }
    table
        .labels
        .note((is_counted || is_short && table.header.is_none()).then_some(Note::MayBeLabels));
    Ok(false)
}

/// Skips the line on which pandas prints the name of the index, between the header and the payoffs.
/// Any other line of one word may be a row that lacks its payoffs.
fn skip_index_name(table: &mut Layout) -> bool {
    let (Some(header), [name, top, ..]) = (table.header, table.body) else { return false };
    let is_padded = name.length > 1 || header.indent() == 0 || !table.is_word(top.cell(0));
    let is_pandas = table.delimiter.is_spaces() && is_padded || table.title.iter().any(is_banner);
    let is_name = is_pandas && name.width == 1 && table.is_word(name.cell(0));
    if is_name {
        table.labels.skip(SkippedKind::Name, name.cell(0));
        table.body = &table.body[1..];
    }
    is_name
}

/// Skips a first line that gives the counts of the rows and columns below it.
fn skip_size(table: &mut Layout) -> Result<bool, Error> {
    let (top, below, choice) = (table.body[0], &table.body[1..], table.options.header);
    let size: Option<Vec<usize>> = top.from(table.left).map(|cell| cell.parse().ok()).collect();
    let (Some(&[rows, columns]) | Some(&[rows @ columns])) = size.as_deref() else {
        return Ok(false);
    };
    let fits = rows.min(columns) > 1 && below.iter().all(|row| row.width - table.left == columns);
    match choice {
        None if fits && below.len() == rows => Err(Problem::AmbiguousSize.at(top.line, None)),
        None if fits && below.len() / 2 == rows => Err(Problem::TwoMatrices.at(top.line, None)),
        Some(true) if fits && below.len() == rows => {
            (table.width, table.body) = (table.left + columns, below);
            table.labels.skip(SkippedKind::Size, &format!("{rows} × {columns}"));
            Ok(true)
        }
        _ => Ok(false),
    }
}

/// Whether the first row, which holds numbers, labels the columns.
fn has_numeric_header(table: &mut Layout) -> Result<bool, Error> {
    let (&[top, next, ..], None, left) = (table.body, table.options.header, table.left) else {
        return Ok(table.options.header == Some(true));
    };
    let (corner, side) = (top.cell(left), table.column(left).skip(1));
    let has_words = side.clone().all(|cell| table.is_word(cell));
    let is_labelled = table.options.row_labels.unwrap_or(has_words);
    // pandas may print the name of the index under the header, and a summary's name may end it.
    let side = side.skip(usize::from(next.width == 1));
    let is_name = |cell: &&str| table.is_word(cell) && !cell.contains(char::is_numeric);
    let names = (left + 1..table.width).map(|k| top.cell(k)).filter(|cell| !is_name(cell));
    let both_in_order = are_in_order(side.clone()) && are_in_order(names.clone());
    // The corner says whether the row is surely a header, and if not, whether it may be one.
    let (is_header, is_doubtful) = if corner.is_empty() {
        // An empty corner has labels on both edges, unless it starts a chart's blank diagonal.
        let has_blank_diagonal = next.cell(left + 1).is_empty() && top.width > left + 2;
        (is_labelled || both_in_order, !has_blank_diagonal)
    } else if table.is_word(corner) && table.body.len() > 2 && top.width > left + 2 {
        // A word may be the corner of two edges of numbers, or the first row's label. It is a label if
        // the table is square and has one number all along its diagonal.
        let mirrors = table.body.iter().zip(left + 1..).map(|(row, k)| row.cell(k));
        let is_chart = mirrors.eq(top.from(left + 1).map(|_| top.cell(left + 1)));
        let labels = [corner, next.cell(left), table.body[2].cell(left)];
        let is_header =
            both_in_order && is_name(&corner) && table.options.row_labels != Some(false);
        (is_header, !has_words || !is_chart && may_be_labels(names, labels))
    } else {
        // The corner may be left out.
        let is_short = top.width + 1 == next.width && !table.is_word(corner);
        let both_count = counts_up(side, 2) && counts_up(top.from(left), 2);
        let is_header = is_labelled && are_in_order(top.from(left)) || both_count;
        (is_short && is_header, is_short && is_labelled || corner.contains('\\'))
    };
    // Markdown must have a row above its rule, whether or not that is a header.
    if !is_header && (is_doubtful || top.is_ruled && !next.is_ruled && table.body.len() > 2) {
        return Err(Problem::AmbiguousHeader.at(top.line, Some(left)));
    }
    table.labels.note((!is_header && counts_up(top.from(left), 3)).then_some(Note::MayBeHeader));
    Ok(is_header)
}

/// Whether the numbers along an edge may be labels, going by the corner and the two labels that
/// follow it along the other edge. They may if the corner is divided like `me\you`, or if it is no
/// kin of those labels and either they are each other's, as in `Bid,a,b`, or the numbers are in order.
fn may_be_labels<'a>(numbers: impl Iterator<Item = &'a str>, labels: [&str; 3]) -> bool {
    let [corner, second, third] = labels;
    let is_divided = |cell: &str| cell.contains(['\\', '/', '↓', '→']);
    is_divided(corner) && !is_divided(second)
        || !are_kin(corner, second) && (are_kin(second, third) || are_in_order(numbers))
}

/// Whether two names are of one series: `B1` and `B2`, `a` and `b`, `dive left` and `dive right`,
/// or `left` and whatever follows it.
fn are_kin(name: &str, neighbour: &str) -> bool {
    fn stem(name: &str) -> Option<&str> {
        let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || "]IVX".contains(c));
        let first_word = || name.split_once([' ', '_']).map(|(word, _)| word);
        Some(unnumbered).filter(|stem| stem.len() < name.len()).or_else(first_word)
    }
    let are_letters = matches!((name.as_bytes(), neighbour.as_bytes()),
        (&[a], &[b]) if a.abs_diff(b) == 1 || a.is_ascii_uppercase() && b.is_ascii_uppercase());
    are_letters
        || is_among("left up top high low rock heads", name)
        || stem(name).is_some() && stem(name) == stem(neighbour)
}

/// Whether there are at least `least` cells, and they count up from 0 or 1.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone, least: usize) -> bool {
    let counts_from =
        |first: usize| cells.clone().zip(first..).all(|(cell, k)| cell.parse() == Ok(k));
    cells.clone().nth(least - 1).is_some() && (counts_from(0) || counts_from(1))
}

/// Whether the cells are numbers in an order that people and programs put strategies in: amounts
/// that rise or fall, or even steps.
fn are_in_order<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let Some(numbers) = cells.map(value).collect::<Option<Vec<f64>>>() else { return false };
    let steps = Vec::from_iter(numbers.windows(2).map(|pair| pair[1] - pair[0]));
    let is_even =
        steps.len() > 1 && steps.iter().all(|step| (step - steps[0]).abs() < 1e-9 * steps[0]);
    let rises = !steps.is_empty() && steps.iter().all(|&step| step > 0.0);
    let falls = steps.len() > 1 && steps.iter().all(|&step| step < 0.0);
    is_even || (rises || falls) && numbers.iter().all(|&number| number >= 0.0)
}
