//! A card: a whole policy that a person can learn, with a proof of what it wins.
//!
//! `moves` and `turn` say how a card is played, and `terms`, `words` and `hint` say it to a person. `search` finds
//! one, against the opponents in `response` and `sparring`. `proof` bounds what it loses.

mod descent;
mod hint;
mod moves;
mod proof;
mod response;
mod rounding;
mod search;
mod seating;
mod sparring;
mod terms;
mod turn;
mod words;

use base::Budget;

pub use self::hint::{CardHint, CardLookup};
pub(crate) use self::moves::Sixths;
pub use self::moves::{CardCell, CardMove};
use self::seating::Seating;
pub use self::terms::CardTerms;
pub(crate) use self::turn::Frame;
use self::turn::Turn;
pub use self::words::{CardRow, CardText};
use crate::error::{PlayError, Result, RulesError};
use crate::policy::{self, InfoSet, Mix, Policy};
use crate::rules::{Action, Game, Hand, Round};

/// The most players at a table that has a card.
const MAX_PLAYERS: usize = 20;

/// A policy of at most 30 numbers for one player at one table, whoever opens.
///
/// ```
/// let game = dice::Game::new(dice::Rules::default(), &[1, 1], 6)?;
/// let card = game.card(0, &dice::Budget::unlimited())?;
/// println!("{}", card.text().lines.join("\n"));
/// let [opening, second] = card.least_wins(&dice::Budget::unlimited())?.expect("it is for two");
/// assert!(opening + second > 0.7);
/// # Ok::<(), dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// Its table, where its player opens.
    game: Game,
    pub(crate) frame: Frame,
    pub(crate) sixths: Sixths,
}

impl Game {
    /// Searches for the card of the player in `seat`. With five dice each that takes some seconds.
    pub fn card(&self, seat: usize, budget: &Budget) -> Result<Card> {
        let game = self.card_table(seat)?;
        let (frame, sixths) = search::search(&Seating::all(&game.bidding_alone())?, budget)?;
        Ok(Card { game, frame, sixths })
    }

    /// This table when the player in `seat` opens. Two seats have the same card if these are the same.
    pub fn card_table(&self, seat: usize) -> Result<Self> {
        if self.players() > MAX_PLAYERS {
            return Err(RulesError::Players {
                what: "card",
                players: self.players(),
                most: MAX_PLAYERS,
            }
            .into());
        }
        self.cup(seat)?;
        self.opened_by(seat)
    }
}

impl Card {
    /// The card with these numbers, if they make one for the opener of `game`.
    pub(crate) fn checked(game: Game, frame: Frame, sixths: Sixths) -> Option<Self> {
        (frame.fits(&game) && sixths.is_whole()).then_some(Self { game, frame, sixths })
    }

    /// Its table, where its player opens.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its words.
    pub fn text(&self) -> CardText {
        CardText::new(&self.game, self.frame, &self.sixths)
    }

    /// The facts behind its sentences.
    pub fn terms(&self) -> CardTerms {
        CardTerms::new(&self.game, self.frame, &self.sixths)
    }

    /// Proves what it wins at least against anyone who knows it and only bids and challenges: as the opener, and
    /// in the second seat. There is no proof for more than two players, or for a very large table.
    pub fn least_wins(&self, budget: &Budget) -> Result<Option<[f64; 2]>> {
        let mut wins = Vec::new();
        for seating in Seating::all(&self.game.bidding_alone())? {
            wins.extend(
                proof::least_wins(&seating, (self.frame, self.sixths), budget)?.unwrap_or_default(),
            );
        }
        Ok(wins.try_into().ok())
    }
}

/// Plays each seat of a table by its card.
#[derive(Clone, Debug)]
pub struct CardPolicy {
    game: Game,
    cards: Vec<Option<Card>>,
}

impl CardPolicy {
    /// Gives each seat of `game` the one of these `cards` that is for it. It refuses to play a seat that has none.
    pub fn new(game: &Game, cards: &[Card]) -> Result<Self> {
        let card = |seat| {
            game.card_table(seat).map(|table| cards.iter().find(|card| card.game == table).cloned())
        };
        Ok(Self {
            game: game.clone(),
            cards: (0..game.players()).map(card).collect::<Result<_>>()?,
        })
    }

    /// What the card does at an information set of this table, and why.
    pub fn hint(&self, at: InfoSet) -> Result<CardHint> {
        if self.game.is_to_bid(at.round, at.seat) {
            let Card { frame, sixths, .. } = self.card(at.seat)?;
            return Ok(CardHint::new(&self.game, (*frame, sixths), at.round, at.hand));
        }
        let action = if at.round.stake() > 1 { Action::Open } else { Action::Wait };
        Ok(CardHint::of(CardLookup::NotInTurn, vec![(action, 1.0)]))
    }

    fn card(&self, seat: usize) -> Result<&Card> {
        Ok(self.cards[seat]
            .as_ref()
            .ok_or_else(|| PlayError::OtherTable { name: "the card".into() })?)
    }
}

impl Policy for CardPolicy {
    fn mix(&self, round: &Round, hand: &Hand) -> Result<Mix, policy::Error> {
        policy::only_mix(self, round, hand)
    }

    fn mixes(&self, round: &Round, hands: &[Hand], _: &Budget) -> Result<Vec<Mix>, policy::Error> {
        let Card { frame, sixths, .. } = self.card(self.game.turn(round))?;
        let turn = Turn::after(&self.game, *frame, round);
        Ok(hands.iter().map(|hand| hint::mix(&self.game, &turn, sixths, hand)).collect())
    }
}
