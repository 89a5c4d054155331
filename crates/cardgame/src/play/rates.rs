//! A strategy as a sheet of rates, with a row for each state.

use std::collections::HashMap;

use cells::{Row, Table, number};

use super::builtin::rate;
use super::policies::follow;
use super::{Error, Player, Situation, limits};
use crate::{Deck, Mix};

const NEEDED: [&str; 4] = ["n", "m", "bluff", "believe"];
const OPTIONAL: [&str; 2] = ["guess", "guess_another"];

/// How far past 1 two rates may add up, having been rounded.
const ROUNDING: f64 = 1e-3;

/// The columns of the needed titles and of the optional ones, and how many there are in all.
type Columns = ([usize; 4], [Option<usize>; 2], usize);

impl Player {
    /// The longest text that [`Player::from_rates`] should be given.
    pub const MAX_RATES_BYTES: u64 = 512 << 20;

    /// A player whose figures are exact, from a sheet with the columns `n`, `m`, `bluff` and `believe`,
    /// and optionally `guess` and `guess_another`.
    ///
    /// A row gives the rates of a [`Mix`]: those of a mover with `n` cards, and the replies of an
    /// opponent with `m`. Every state of `deck` in which both hold cards needs one.
    ///
    /// ```
    /// use cardgame::{Deck, play::{Player, worst_case}};
    /// let deck = Deck::new(1, 1)?;
    /// let player = Player::from_rates("mine", "n,m,bluff,believe\n1,1,1/3,50%", deck)?;
    /// assert!((worst_case(deck, &player, 0, &zerosum::Silent)?.win - 0.5).abs() < 1e-12);
    /// # Ok::<(), cardgame::play::Error>(())
    /// ```
    pub fn from_rates(name: impl Into<String>, text: &str, deck: Deck) -> Result<Self, Error> {
        limits::SIMULATE.check(deck)?;
        let mixes = read(text, deck)?;
        let hands = (1..=deck.n()).flat_map(|n| (1..=deck.m()).map(move |m| (n, m)));
        let mut states = hands.flat_map(|(n, m)| [(n, m), (m, n)]);
        if let Some((n, m)) = states.find(|state| !mixes.contains_key(state)) {
            return Err(Error::MissingRates { n, m, deck });
        }
        let mix = move |n, m| mixes.get(&(n, m)).copied().unwrap_or(Mix::honest().guessing());
        Ok(Self::from_policy(name, move |now: &Situation| follow(&mix, now)).made_for(deck))
    }
}

fn plain(title: &str) -> String {
    title.replace([' ', '-'], "_").to_lowercase()
}

/// Refuses a column that would be ignored, but looks meant to be read.
fn check_titles(header: Row, (needed, optional, _): Columns) -> Result<(), Error> {
    let is_read = |column| needed.contains(&column) || optional.contains(&Some(column));
    // `guess_value` is a field of `Turn`, and no rate.
    let is_near = |title: &str| {
        ["bluff", "believe", "guess"].iter().any(|name| strsim::osa_distance(name, title) < 2)
    };
    let is_doubtful = |title: &str| {
        NEEDED.contains(&title)
            || is_near(title)
            || title.contains("guess") && title != "guess_value"
    };
    let mut titles = header.from(0).enumerate();
    let found = titles.find(|&(column, title)| !is_read(column) && is_doubtful(&plain(title)));
    found.map_or(Ok(()), |(_, title)| Err(Error::RatesTitle(title.to_owned())))
}

fn columns(header: Row) -> Option<Columns> {
    let find = |name: &str| header.from(0).position(|title| plain(title) == name);
    let [n, m, bluff, believe] = NEEDED.map(find);
    Some(([n?, m?, bluff?, believe?], OPTIONAL.map(find), header.length))
}

/// The mixes of the states that `deck` leads to, except where a hand is empty.
fn read(text: &str, deck: Deck) -> Result<HashMap<(usize, usize), Mix>, Error> {
    let headed = |row: Row, _| columns(row).map(|found| (found, check_titles(row, found)));
    let ((found, titles), header, table) =
        Table::with_header(text, headed).ok_or(Error::NoRatesHeader)?;
    titles?;
    let (table, mut mixes) = (table?, HashMap::new());
    let rows = Vec::from_iter(table.rows().into_iter().filter(|row| row.line > header));
    // R and pandas number the rows in a column that has no title.
    let is_numbered = |from| {
        rows.iter()
            .zip(from..)
            .all(|(row, k)| row.length == found.2 + 1 && row.cell(0).parse() == Ok::<usize, _>(k))
    };
    let shift = usize::from(is_numbered(0) || is_numbered(1) && rows.len() > 1);
    let found = (found.0.map(|k| k + shift), found.1.map(|k| Some(k? + shift)), found.2 + shift);
    for row in rows {
        let on_line = |cause| Error::RatesLine { line: row.line, cause: Box::new(cause) };
        if row.cell(0).starts_with('#') || columns(row) == Some(found) {
            continue;
        }
        let count = |cell| Deck::parse_count(&number::any(cell).unwrap_or(cell.into()));
        let [n, m] = [0, 1].map(|hand| count(row.cell(found.0[hand])));
        let (n, m) =
            (n.map_err(|cause| on_line(cause.into()))?, m.map_err(|cause| on_line(cause.into()))?);
        let is_wanted =
            (1..=deck.n().min(deck.m())).contains(&n.min(m)) && n.max(m) <= deck.n().max(deck.m());
        if !is_wanted {
            continue;
        }
        let mix = entry(row, found).map_err(on_line)?;
        if mixes.insert((n, m), mix).is_some_and(|first| first != mix) {
            return Err(on_line(Error::RatesTwice { n, m }));
        }
    }
    Ok(mixes)
}

fn entry(row: Row, (needed, optional, width): Columns) -> Result<Mix, Error> {
    if row.width > width {
        return Err(Error::LongRatesRow);
    }
    let [_, _, bluff, believe] = needed.map(|column| row.cell(column));
    let [guess, another] =
        optional.map(|column| Some(row.cell(column?)).filter(|cell| !cell.is_empty()));
    // No rate has thousands, so a comma in one is a decimal mark.
    let read = |name, cell: Option<&str>| {
        rate(name, cell.map(|cell| cell.replace(',', ".")).as_deref(), 0.0)
    };
    let (bluff, guess) = (read("bluff", Some(bluff))?, read("guess", guess)?);
    let (believe, guess_another) =
        (read("believe", Some(believe))?, read("guess_another", another)?);
    let rest = |names, taken: f64| match taken <= 1.0 + ROUNDING {
        true => Ok((1.0 - taken).max(0.0)),
        false => Err(Error::RatesPastOne(names)),
    };
    let ask = rest("bluff and guess", bluff + guess)?;
    let doubt = rest("believe and guess_another", believe + guess_another)?;
    Ok(Mix { guess, ask, bluff, believe, guess_another, doubt })
}
