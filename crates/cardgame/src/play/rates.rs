//! A strategy as a sheet of rates, with a row for each state.

use std::collections::HashMap;

use super::builtin::rate;
use super::policies::follow;
use super::{Error, Player, Situation, limits};
use crate::{Deck, Mix};

const NEEDED: [&str; 4] = ["n", "m", "bluff", "believe"];
const OPTIONAL: [&str; 2] = ["guess", "guess_another"];

/// A title and remarks may take this many lines above the header.
const HEADER_WITHIN: usize = 30;

/// How far past 1 two rates may add up, having been rounded.
const ROUNDING: f64 = 1e-3;

/// The columns of the needed titles and of the optional ones, and how many there are in all.
type Columns = ([usize; 4], [Option<usize>; 2], usize);

impl Player {
    /// The longest text that [`Player::from_rates`] should be given.
    pub const MAX_RATES_BYTES: u64 = 512 << 20;

    /// A player whose figures are exact, from CSV with the columns `n`, `m`, `bluff` and `believe`,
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

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    // A flexible reader of text in memory has no way to fail.
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

fn plain(title: &str) -> String {
    title.replace([' ', '-'], "_").to_lowercase()
}

/// Refuses a column that would be ignored, but looks meant to be read.
fn check_titles(header: &csv::StringRecord, (needed, optional, _): Columns) -> Result<(), Error> {
    let is_read = |column| needed.contains(&column) || optional.contains(&Some(column));
    // `guess_value` is a field of `Turn`, and no rate.
    let is_doubtful =
        |title: &str| NEEDED.contains(&title) || title.contains("guess") && title != "guess_value";
    let mut titles = header.iter().enumerate();
    let found = titles.find(|&(column, title)| !is_read(column) && is_doubtful(&plain(title)));
    found.map_or(Ok(()), |(_, title)| Err(Error::RatesTitle(title.to_owned())))
}

fn columns(header: &csv::StringRecord) -> Option<Columns> {
    let find = |name: &str| header.iter().position(|title| plain(title) == name);
    let [n, m, bluff, believe] = NEEDED.map(find);
    Some(([n?, m?, bluff?, believe?], OPTIONAL.map(find), header.len()))
}

/// The mixes of the states that `deck` leads to, except where a hand is empty.
fn read(text: &str, deck: Deck) -> Result<HashMap<(usize, usize), Mix>, Error> {
    let text = text.trim_start_matches('\u{feff}');
    let headed = |delimiter| {
        let mut rows = rows(text, delimiter);
        let header = rows.by_ref().take(HEADER_WITHIN).find(|row| columns(row).is_some())?;
        Some((columns(&header)?, header, rows))
    };
    let (found, header, rows) =
        b",;\t".iter().copied().find_map(headed).ok_or(Error::NoRatesHeader)?;
    check_titles(&header, found)?;
    let mut mixes = HashMap::new();
    for row in rows {
        let is_blank = row.iter().all(str::is_empty) || row[0].starts_with(['#', '`']);
        let on_line = |cause| {
            // A position is where the reader stood, before any empty lines.
            let start = row.position().map_or(0, |at| at.byte() as usize);
            let above = &text[..text.len() - text[start..].trim_start_matches(['\r', '\n']).len()];
            let line = 1 + above.matches('\n').count().max(above.matches('\r').count());
            Error::RatesLine { line, cause: Box::new(cause) }
        };
        if is_blank || columns(&row) == Some(found) {
            continue;
        }
        let [n, m] = [0, 1].map(|hand| Deck::parse_count(row.get(found.0[hand]).unwrap_or("")));
        let (n, m) =
            (n.map_err(|cause| on_line(cause.into()))?, m.map_err(|cause| on_line(cause.into()))?);
        let is_wanted =
            (1..=deck.n().min(deck.m())).contains(&n.min(m)) && n.max(m) <= deck.n().max(deck.m());
        if !is_wanted {
            continue;
        }
        let mix = entry(&row, found).map_err(on_line)?;
        if mixes.insert((n, m), mix).is_some_and(|first| first != mix) {
            return Err(on_line(Error::RatesTwice { n, m }));
        }
    }
    Ok(mixes)
}

fn entry(row: &csv::StringRecord, (needed, optional, width): Columns) -> Result<Mix, Error> {
    if row.iter().skip(width).any(|cell| !cell.is_empty()) {
        return Err(Error::LongRatesRow);
    }
    let [_, _, bluff, believe] = needed.map(|column| row.get(column).unwrap_or(""));
    let [guess, another] = optional.map(|column| row.get(column?).filter(|cell| !cell.is_empty()));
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
