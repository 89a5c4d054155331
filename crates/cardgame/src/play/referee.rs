//! The rules, and nothing else.

use serde::Serialize;

use super::moves::{check_card, size};
use super::{Card, Chance, Error, Move, Seat, Strategy, Turn, View, limits};
use crate::Deck;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Who guessed.
    pub guesser: Seat,
    /// What they guessed.
    pub guess: Card,
    /// The guesser if that card is hidden, and otherwise the opponent.
    pub winner: Seat,
}

/// One game with real cards.
///
/// A turn guesses any card, or names any card that has been named less than twice, shown or not.
#[derive(Clone, Debug)]
pub struct Referee {
    views: [View; 2],
    hidden: Vec<Card>,
    mover: Seat,
    outcome: Option<Outcome>,
}

impl Referee {
    /// Shuffles and deals.
    pub fn deal(deck: Deck, chance: &mut Chance) -> Result<Self, Error> {
        limits::SIMULATE.check(deck)?;
        let mut owners = Vec::with_capacity(size(deck));
        owners.resize(deck.n(), Some(Seat::First));
        owners.resize(deck.n() + deck.m(), Some(Seat::Second));
        owners.resize(size(deck), None);
        chance.shuffle(&mut owners);
        Ok(Self::with_owners(deck, &owners))
    }

    /// `owners[0]` holds card 1, and so on. Nobody holds a hidden card.
    pub(super) fn with_owners(deck: Deck, owners: &[Option<Seat>]) -> Self {
        let view = |seat| View::new(deck, seat, |card| owners[card - 1] == Some(seat));
        let hidden = (1..=owners.len()).filter(|card| owners[card - 1].is_none()).collect();
        let views = [Seat::First, Seat::Second].map(view);
        Self { views, hidden, mover: Seat::First, outcome: None }
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// What `seat` knows.
    pub fn view(&self, seat: Seat) -> &View {
        &self.views[seat as usize]
    }

    /// The cards that lie face down.
    pub fn hidden(&self) -> &[Card] {
        &self.hidden
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Makes the mover's move. A refused move changes nothing.
    pub fn play(&mut self, played: Move) -> Result<Option<Outcome>, Error> {
        self.check(played)?;
        let (seat, other) = (self.mover, self.mover.other());
        match played {
            Move::Guess(guess) => {
                let winner = if self.hidden.contains(&guess) { seat } else { other };
                self.outcome = Some(Outcome { guesser: seat, guess, winner });
            }
            Move::Name(card) => {
                let opponent = self.view(other);
                let (shown, again) = (opponent.holds(card), opponent.was_named(card));
                for view in &mut self.views {
                    view.observe(Turn { seat, card, shown, again });
                }
                self.mover = other;
            }
        }
        Ok(self.outcome)
    }

    pub(super) fn check(&self, played: Move) -> Result<(), Error> {
        let view = self.view(self.mover);
        let (Move::Name(card) | Move::Guess(card)) = played;
        if self.outcome.is_some() {
            return Err(Error::GameOver);
        }
        check_card(card, size(view.deck()))?;
        match played {
            Move::Name(_) if !view.may_name(card) => Err(Error::NamedTwice(card)),
            _ => Ok(()),
        }
    }

    /// Lets two strategies finish the game, and then shows both of them the hidden cards.
    pub fn play_out(
        &mut self,
        first: &mut dyn Strategy,
        second: &mut dyn Strategy,
        chance: &mut Chance,
    ) -> Result<Outcome, Error> {
        if self.outcome.is_some() {
            return Err(Error::GameOver);
        }
        loop {
            let (seat, view) = (self.mover, self.view(self.mover));
            let chosen = match seat {
                Seat::First => first.choose(view, chance),
                Seat::Second => second.choose(view, chance),
            };
            let foul = |cause| Error::Foul { seat, cause: Box::new(cause) };
            if let Some(outcome) = self.play(or_guess(chosen, view, chance)).map_err(foul)? {
                first.learn(self.view(Seat::First), &self.hidden);
                second.learn(self.view(Seat::Second), &self.hidden);
                return Ok(outcome);
            }
        }
    }
}

/// A player with nothing left to name guesses, among the cards that they have not seen.
fn or_guess(chosen: Move, view: &View, chance: &mut Chance) -> Move {
    if matches!(chosen, Move::Guess(_)) || view.repeats() < size(view.deck()) {
        return chosen;
    }
    let cards = if view.known().is_empty() { view.doubted() } else { view.known() };
    Move::Guess(chance.pick(cards).expect("every hidden card has been named and not shown"))
}
