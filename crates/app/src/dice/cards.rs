//! The cards of a table: from the cache, or else tuned and then kept there.

use std::sync::Once;

use base::{Budget, Progress, files};
use dice::{Card, Game, Match};

use super::cache::{claim, warn_not_kept};
use crate::{App, Error, Notice, Result};

/// What the player who follows the card is called.
pub(super) const CARD: &str = "card";

const ENDING: &str = ".card.json";
const MAX_BYTES: u64 = 1 << 16;

/// The cards of these seats, each at its table. Seats that have the same card give it once.
pub(super) fn of_seats<'a>(
    seats: impl Iterator<Item = (&'a Game, usize)>,
    app: &App,
) -> Result<Vec<Card>> {
    let (mut tables, mut first) = (Vec::new(), None);
    for (game, seat) in seats {
        first.get_or_insert(game);
        let table = game.card_table(seat)?;
        if !tables.contains(&table) {
            tables.push(table);
        }
    }
    let (begun, failed) = (Once::new(), Once::new());
    let card = |(done, table): (usize, &Game)| {
        if let Some(card) = cached(table, app) {
            return Ok(card);
        }
        begun.call_once(|| (app.listener)(Notice::Tuning(first.unwrap_or(table), tables.len())));
        let monitor = |mut progress: Progress| {
            progress.fraction = (done as f64 + progress.fraction) / tables.len() as f64;
            app.monitor.proceed(progress)
        };
        let card = table.card(0, &Budget::new(&monitor))?;
        if let Err(cause) = keep(&card, app) {
            failed.call_once(|| warn_not_kept(&cause, app));
        }
        Ok(card)
    };
    tables.iter().enumerate().map(card).collect()
}

/// The card of every seat, at every table that play can come to.
pub(super) fn for_play(game: &Game, is_match: bool, app: &App) -> Result<Vec<Card>> {
    let tables = match (is_match, game.players()) {
        (false, _) => vec![game.clone()],
        (true, 2) => Match::new(game)?.tables_for_two()?,
        (true, players) => {
            return Err(Error::bad_input(format!(
                "each table has its own card, and a match of {players} passes through too many tables; play single \
                 rounds, or a match of two"
            )));
        }
    };
    of_seats(
        tables.iter().flat_map(|table| (0..table.players()).map(move |seat| (table, seat))),
        app,
    )
}

fn cached(table: &Game, app: &App) -> Option<Card> {
    let path = app.host.cache.as_ref()?.join(table.strategy_name() + ENDING);
    Card::from_json(&files::read(&path, MAX_BYTES).ok()?, table, 0).ok()
}

fn keep(card: &Card, app: &App) -> Result<()> {
    let (path, _lock) = claim(&card.game().strategy_name(), ENDING, |_| true, app)?;
    Ok(files::write(&path, card.to_json().as_bytes())?)
}
