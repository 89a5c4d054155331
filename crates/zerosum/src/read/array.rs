//! Arrays in square brackets, as JSON, numpy, Python, MATLAB and Julia write them, and a JSON object
//! that holds one with its names.

use std::collections::BTreeMap;

use cells::{Delimiter, Table};
use serde_json::value::RawValue;

use super::grid::{Grid, Kind};
use super::{LabelledGame, Labels, Problem, ReadOptions, SkippedKind, cell, game, results};
use crate::Error;

/// The game, unless the text is no array and no object.
pub(super) fn parse(text: &str, options: &ReadOptions) -> Option<Result<LabelledGame, Error>> {
    let inside = text.trim_start().strip_prefix('{');
    if inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '}'])) {
        return Some(object(text, options));
    }
    let mut labels = Labels::default();
    Some(read(find(text, &mut labels)?, labels, &[], options))
}

/// Finds `[…]`, `A = […];` or `np.array([…], dtype=float)`, under any comments, captions and prompts.
/// Whatever else stands around the brackets, such as a sign or a transposing quote, may change the
/// payoffs, and is not read.
fn find<'a>(text: &'a str, labels: &mut Labels) -> Option<&'a str> {
    let is_prompt = |line: &str| line.starts_with(">>") || line.starts_with("In [");
    let mut code = text.trim_start();
    while let Some(line) = cells::lines(code).next().map(str::trim_end)
        && (line.starts_with(['%', '#'])
            || line.ends_with(':')
            || is_prompt(line) && !line.contains(['=', ',', ';']))
    {
        labels.skip(SkippedKind::Comment, line);
        code = code[line.len()..].trim_start();
    }
    let code =
        code.strip_prefix("Out[").and_then(|rest| rest.split_once("]:")).map_or(code, |out| out.1);
    let is_in_name = |c: char| c.is_alphanumeric() || c.is_whitespace() || "_.>=(".contains(c);
    let (before, array) = code.split_at(code.find(|c| !is_in_name(c))?);
    let (array, after) = array.split_at(array.rfind(']').map_or(array.len(), |end| end + 1));
    let call = before.rsplit(['=', '>', '.']).next()?.trim();
    let after = after.trim_matches(|c: char| c.is_whitespace() || ",;)".contains(c));
    let is_plain = matches!(call, "" | "array(" | "asarray(" | "matrix(" | "Matrix(" | "tensor(")
        && (after.is_empty() || after.starts_with("dtype="));
    // `[1, -1] [0, 0]` is a row of a table of pairs.
    let is_one = is_nested(array) || array.lines().all(|line| line.matches('[').count() < 2);
    (array.starts_with('[') && is_plain && is_one).then_some(array)
}

fn is_nested(array: &str) -> bool {
    array.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with(['[', '{']))
}

/// Writes each of the array's rows on a line, and reads those as a table. `lists` may label it.
fn read(
    array: &str,
    mut labels: Labels,
    lists: &[(&str, Vec<String>)],
    options: &ReadOptions,
) -> Result<LabelledGame, Error> {
    let (is_nested, mut code) = (is_nested(array), String::new());
    for line in cells::lines(array) {
        let start = line
            .find('#')
            .or_else(|| line.find('%').filter(|_| !is_nested && !line.contains(['"', '\''])));
        let (line, comment) = line.split_at(start.unwrap_or(line.len()));
        start.inspect(|_| labels.skip(SkippedKind::Comment, comment.trim()));
        // MATLAB carries a row over a line break with dots. In numpy's print, they stand for payoffs.
        let carried = if is_nested { Some(line) } else { line.trim_end().strip_suffix("...") };
        code.extend(carried.map_or([line, ";"], |line| [line, " "]));
    }
    let rows = code.split([']', ';']).map(|row| row.trim_matches([' ', '\t', '[', ',']));
    let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
    let [opened, closed] = ['[', ']'].map(|bracket| code.matches(bracket).count());
    let is_one = opened == rows.len() + usize::from(is_nested) || opened == 1;
    if opened != closed || !is_one && !rows.is_empty() || code.contains('{') {
        return Err(Problem::Json("the brackets hold no single matrix".to_owned()).at(1, None));
    }
    let lines = rows.join("\n");
    drop(code);
    let table = Table::cut(&lines, cells::Options::default())?;
    let rows = table.rows();
    let width = rows.first().map_or(0, |row| row.width);
    if let Some(row) = rows.iter().find(|row| row.width != width && row.cell(0) != "...") {
        return Err(Error::Ragged { row: row.line, found: row.width, expected: width });
    }
    // A list labels the side that its key names, or else a side that no other list of names fits.
    let side = |key: &str| [key.starts_with("row") || key == "index", key.starts_with("col")];
    for (axis, (expected, labels)) in
        [(rows.len(), &mut labels.rows), (width, &mut labels.columns)].into_iter().enumerate()
    {
        let is_names =
            |names: &[String]| cell::repeated(names.iter().map(String::as_str)).is_none();
        let mut fitting = lists.iter().filter(|(key, names)| {
            side(key) == [false; 2] && names.len() == expected && is_names(names)
        });
        let only = fitting.next().filter(|_| fitting.next().is_none());
        *labels =
            lists.iter().find(|(key, _)| side(key)[axis]).or(only).map(|(_, names)| names.clone());
        if let Some(found) = labels.as_ref().map(Vec::len).filter(|&found| found != expected) {
            return Err(Problem::Json(format!(
                "{found} names are given for {expected} strategies"
            ))
            .at(1, None));
        }
    }
    let pairs = Some(rows.first().is_some_and(|row| row.from(0).any(|cell| cell.starts_with('('))));
    let grid = Grid {
        shape: [rows.len(), width],
        text: &|[i, j]| untyped(rows[i].cell(j)),
        fail: &|[i, j], problem| Error::BadEntry { row: i + 1, column: j + 1, problem },
        options: &ReadOptions { pairs, ..options.clone() },
        delimiter: Delimiter::Comma,
        kind: Kind::Array,
    };
    game::read(&grid, labels)
}

/// The number in `'1/3'` or `np.float64(4.0)`.
fn untyped(cell: &str) -> &str {
    if !cell.starts_with(['n', '\'']) {
        return cell;
    }
    let call = cell.strip_prefix("np.float").or(cell.strip_prefix("np.int"));
    let number = call.and_then(|call| call.strip_suffix(')')?.split_once('('));
    number.map_or(cell, |(_, number)| number).trim_matches('\'')
}

/// Reads the object's one matrix, or the one whose key says that it holds payoffs.
fn object(text: &str, options: &ReadOptions) -> Result<LabelledGame, Error> {
    // Python writes NaN, which JSON lacks.
    let outside = |(k, part): (usize, &str)| {
        if k % 2 == 0 { part.replace("NaN", "null") } else { part.to_owned() }
    };
    let text = Vec::from_iter(text.split('"').enumerate().map(outside)).join("\"");
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(&text)
        .map_err(|error| Problem::Json(error.to_string()).at(error.line(), None))?;
    let mut fields = Vec::from_iter(fields.iter().map(|(key, value)| (&**key, value.get())));
    fields.sort_by_key(|(_, value)| value.as_ptr());
    let names = |&(key, value)| Some((key, serde_json::from_str(value).ok()?));
    let lists = Vec::from_iter(fields.iter().filter_map(names));
    fields.retain(|(_, value)| is_nested(value) && !value.contains('{'));
    let count = fields.len();
    fields.retain(|(key, _)| count == 1 || results::heads_payoffs(key));
    match fields[..] {
        [(_, matrix)] => read(matrix, Labels::default(), &lists, options),
        _ => Err(Problem::Json(format!("the object holds {count} matrices")).at(1, None)),
    }
}
