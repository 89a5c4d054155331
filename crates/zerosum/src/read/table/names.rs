//! What tells the labels along a table's edge from payoffs.

use std::collections::HashSet;

use crate::read::number;

/// Headings under which numbers are likelier to name the rows than to be payoffs.
const HEADINGS: &str = "# id index no no. row rows name label strategy strategies action actions \
    unnamed: player agent plan price offer amount level size year 策略";

/// Words that name one strategy, and hardly a list of them.
const STRATEGIES: &str = "left right up down top high low north heads rock 左 上";

pub(super) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry.eq_ignore_ascii_case(word))
}

/// Whether a corner cell says that labels follow, like `strategy` or `me\you`.
pub(super) fn is_heading(cell: &str, neighbour: &str) -> bool {
    let is_divided = |cell: &str| cell.contains(['\\', '/', '↓', '→']);
    is_among(HEADINGS, cell.strip_suffix(" 0").unwrap_or(cell)) && cell != neighbour
        || is_divided(cell) && !is_divided(neighbour) && !number::is_number(cell)
}

/// Whether `name` is surely a strategy's, going by itself and by the name beside it.
pub(super) fn is_strategy(name: &str, neighbour: &str) -> bool {
    is_among(STRATEGIES, name) || are_kin(name, neighbour)
}

/// Whether the first of three headings is not of the others' series, as in `Bid,a,b`.
pub(super) fn is_odd_one_out([first, second, third]: [&str; 3]) -> bool {
    are_kin(second, third) && !is_strategy(first, second)
}

/// Whether any cell that is not empty comes twice.
pub(super) fn repeats<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    !cells.all(|cell| cell.is_empty() || seen.insert(cell))
}

/// Whether two names are of one series: `B1` and `B2`, `a` and `b`, `dive left` and `dive right`.
fn are_kin(name: &str, neighbour: &str) -> bool {
    fn stem(name: &str) -> Option<&str> {
        let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ']');
        let first_word = || name.split_once([' ', '_']).map(|(word, _)| word);
        Some(unnumbered).filter(|stem| stem.len() < name.len()).or_else(first_word)
    }
    let is_roman = |name: &str| !name.is_empty() && name.chars().all(|c| "IVX".contains(c));
    let are_letters = matches!(
        (name.as_bytes(), neighbour.as_bytes()),
        (&[a], &[b]) if a.abs_diff(b) == 1 || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    );
    are_letters
        || is_roman(name) && is_roman(neighbour)
        || stem(name).is_some() && stem(name) == stem(neighbour)
}

/// Whether there are at least `least` cells, and they count up from 0 or 1.
pub(super) fn counts_up<'a>(cells: impl Iterator<Item = &'a str>, least: usize) -> bool {
    let numbers: Option<Vec<usize>> = cells.map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() >= least
            && numbers[0] <= 1
            && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    })
}

/// Whether the cells are numbers in an order that people and programs put strategies in: amounts
/// that rise or fall, or even steps.
pub(super) fn are_in_order<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let Some(numbers) = cells.map(number::value).collect::<Option<Vec<f64>>>() else {
        return false;
    };
    let steps = || numbers.windows(2).map(|pair| pair[1] - pair[0]);
    let Some(step) = steps().next() else { return false };
    let is_even =
        numbers.len() > 2 && steps().all(|other| (other - step).abs() < 1e-9 * step.abs());
    let are_amounts = numbers.iter().all(|&number| number >= 0.0);
    if step > 0.0 {
        is_even || are_amounts && steps().all(|step| step > 0.0)
    } else {
        are_amounts && numbers.len() > 2 && steps().all(|step| step < 0.0)
    }
}
