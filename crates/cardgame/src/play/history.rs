//! A game in progress, as a player types it.

use serde::Deserialize;

use super::moves::{check_card, parse_card, size};
use super::{Card, Error, Seat, Turn, View, limits};
use crate::Deck;

/// My cards and what has been named so far. It is now my turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Position {
    /// The cards that I was dealt, such as `1 4 5 9 J`.
    pub hand: String,
    /// The namings, oldest first, such as `7+ 4 2-`. The last is the opponent's. Each of my own
    /// asks is marked `+` if the card was shown, and `-` if not.
    pub named: String,
    /// How many cards the opponent was dealt. The default is as many as I was.
    pub opponent_cards: Option<usize>,
    /// How many cards lie face down. The default is 1.
    pub hidden: Option<usize>,
}

impl Position {
    /// A position in a game with equal hands and one hidden card.
    pub fn new(hand: impl Into<String>, named: impl Into<String>) -> Self {
        Self { hand: hand.into(), named: named.into(), ..Self::default() }
    }

    /// Replays the history, and refuses it unless some deal leads to it.
    pub(super) fn view(&self) -> Result<View, Error> {
        let hand = words(&self.hand).map(parse_card).collect::<Result<Vec<Card>, _>>()?;
        let entries: Vec<&str> = words(&self.named).collect();
        let (mine, theirs) = (hand.len(), self.opponent_cards.unwrap_or(hand.len()));
        let (seat, deck) = match entries.len() % 2 {
            0 => (Seat::First, Deck::new(mine, theirs)?),
            _ => (Seat::Second, Deck::new(theirs, mine)?),
        };
        let deck = deck.with_hidden(self.hidden.unwrap_or(1))?;
        limits::SIMULATE.check(deck)?;
        for (index, &card) in hand.iter().enumerate() {
            check_card(card, size(deck))?;
            if hand[..index].contains(&card) {
                return Err(Error::HeldTwice(card));
            }
        }
        let mut view = View::new(deck, seat, |card| hand.contains(&card));
        for (index, &entry) in entries.iter().enumerate() {
            let namer = [Seat::First, Seat::Second][index % 2];
            let impossible = |cause| Error::ImpossibleHistory {
                turn: index + 1,
                entry: entry.to_owned(),
                cause,
            };
            view.observe(read_turn(&view, namer, entry).map_err(impossible)?);
        }
        Ok(view)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;，、[]".contains(c);
    text.split(separates).filter(|word| !word.is_empty())
}

/// The turn that `entry` spells, or why there can be none.
fn read_turn(view: &View, seat: Seat, entry: &str) -> Result<Turn, String> {
    let (card, marked) = match (entry.strip_suffix('+'), entry.strip_suffix(['-', '−'])) {
        (Some(card), _) => (card, Some(true)),
        (_, Some(card)) => (card, Some(false)),
        _ => (entry, None),
    };
    let card = parse_card(card).map_err(|cause| format!("{cause}; add + if shown, - if not"))?;
    check_card(card, size(view.deck())).map_err(|cause| cause.to_string())?;
    if !view.may_name(card) {
        return Err(format!("card {card} had been named twice, and no card may be named more"));
    }
    let settled = settled(view, seat, card);
    let shown = match (settled, marked) {
        (Some((shown, why)), Some(marked)) if marked != shown => {
            let (verb, mark) = if shown { ("was", '+') } else { ("was not", '-') };
            let who = if seat == view.seat() { "you" } else { "the opponent" };
            return Err(format!(
                "{who} named it and {why}, so it {verb} shown; write {card}{mark} (the turns \
                 alternate, and the last is the opponent's)"
            ));
        }
        (Some((shown, _)), _) | (None, Some(shown)) => shown,
        (None, None) => {
            return Err(format!(
                "this ask of yours needs its answer; write {card}+ if the card was shown, or \
                 {card}- if not (the turns alternate, and the last is the opponent's)"
            ));
        }
    };
    Ok(Turn { seat, card, shown, again: view.was_named(card) })
}

/// Whether the card must have been shown or not, and why, if what came before decides it.
fn settled(view: &View, seat: Seat, card: Card) -> Option<(bool, &'static str)> {
    let deck = view.deck();
    let seen = || view.cards().filter(|&card| view.was_shown(card) && !view.holds(card)).count();
    Some(match (seat == view.seat(), view.holds(card)) {
        (mine, true) => (!mine, "it is your card"),
        (false, false) => (false, "you do not hold it"),
        _ if view.was_shown(card) => (true, "the opponent had shown it before"),
        _ if view.known().contains(&card) => (false, "the opponent had not shown it before"),
        _ if view.known().len() == deck.hidden() => (true, "you had found every hidden card"),
        _ if seen() == seat.other().dealt(deck) => {
            (false, "you had seen the opponent's whole hand")
        }
        _ => return None,
    })
}
