//! The card game's table, and the strategy of one state.

use cardgame::{Deck, Show};
use serde::Deserialize;

use super::{Call, Page, Reply, limits, reply};
use crate::{Result, cards};

/// A deck, where whatever is left out is that of the 11-card game.
pub fn deck([n, m, hidden]: [Option<usize>; 3]) -> Result<Deck> {
    [n, m, hidden].into_iter().flatten().try_for_each(|cards| limits::CARDS.check(cards))?;
    let usual = Deck::default();
    let deck = Deck::new(n.unwrap_or(usual.n()), m.unwrap_or(usual.m()))?;
    Ok(deck.with_hidden(hidden.unwrap_or(usual.hidden()))?)
}

pub fn table(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        n: Option<usize>,
        m: Option<usize>,
        hidden: Option<usize>,
        show: Option<String>,
    }
    let Body { n, m, hidden, show } = call.read()?;
    let (deck, show) =
        (deck([n, m, hidden])?, show.map_or(Ok(Show::default()), |name| name.parse())?);
    reply(&page.app().ask(cards::Tabulate { deck, show, ..Default::default() })?)
}

pub fn strategy(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        n: Option<usize>,
        m: Option<usize>,
        hidden: Option<usize>,
    }
    let Body { n, m, hidden } = call.read()?;
    reply(&page.app().ask(cards::Strategy { deck: deck([n, m, hidden])?, ..Default::default() })?)
}
