//! What one player knows.

use std::slice;

use super::moves::size;
use super::policy::Tally;
use super::{Action, Card, Chance, Last, Move, Policy, Seat, Situation, Turn};
use crate::Deck;

/// How often a card may be named. The limit makes every game end.
pub(super) const MAX_NAMINGS: u8 = 2;

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    held: bool,
    shown: bool,
    namings: u8,
    /// Its place in `secret` or `unknown`, until it is named.
    place: usize,
}

/// One player's cards and all that has been named. It holds nothing else of the deal.
#[derive(Clone, Debug)]
pub struct View {
    deck: Deck,
    seat: Seat,
    /// By card; entry 0 is unused.
    marks: Vec<Mark>,
    secret: Vec<Card>,
    unknown: Vec<Card>,
    known: Vec<Card>,
    doubted: Vec<Card>,
    history: Vec<Turn>,
    repeats: usize,
    tally: Tally,
}

impl View {
    pub(super) fn new(deck: Deck, seat: Seat, holds: impl Fn(Card) -> bool) -> Self {
        let cards = size(deck);
        let mut marks = vec![Mark::default(); cards + 1];
        let (mut secret, mut unknown) = (Vec::with_capacity(cards), Vec::with_capacity(cards));
        for (card, mark) in marks.iter_mut().enumerate().skip(1) {
            mark.held = holds(card);
            let pool = if mark.held { &mut secret } else { &mut unknown };
            mark.place = pool.len();
            pool.push(card);
        }
        let (known, doubted, history) = (Vec::new(), Vec::new(), Vec::with_capacity(cards));
        let tally = Tally::default();
        Self { deck, seat, marks, secret, unknown, known, doubted, history, repeats: 0, tally }
    }

    pub(super) fn observe(&mut self, turn: Turn) {
        let Mark { held, shown, namings, place } = self.marks[turn.card];
        let mine = turn.seat == self.seat;
        self.marks[turn.card] =
            Mark { held, shown: shown || turn.shown, namings: namings + 1, place };
        self.history.push(turn);
        if mine && !held && !turn.shown && !self.known.contains(&turn.card) {
            self.known.push(turn.card);
        }
        if turn.again {
            self.repeats += 1;
            if mine {
                // The answer settles the doubt, one way or the other.
                self.doubted.retain(|&card| card != turn.card);
            }
            return;
        }
        let pool = if held { &mut self.secret } else { &mut self.unknown };
        pool.swap_remove(place);
        if let Some(&moved) = pool.get(place) {
            self.marks[moved].place = place;
        }
        if !mine && held {
            self.tally.asks += 1;
        } else if !mine {
            self.tally.claims += 1;
            self.doubted.push(turn.card);
        }
    }

    /// The deck as it was dealt.
    pub fn deck(&self) -> Deck {
        self.deck
    }

    /// Whose view this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Every card of the deck.
    pub fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        1..self.marks.len()
    }

    /// Whether I was dealt this card.
    pub fn holds(&self, card: Card) -> bool {
        self.marks.get(card).is_some_and(|mark| mark.held)
    }

    /// Whether either player has shown this card.
    pub fn was_shown(&self, card: Card) -> bool {
        self.marks.get(card).is_some_and(|mark| mark.shown)
    }

    /// Whether the rules let this card be named now.
    pub fn may_name(&self, card: Card) -> bool {
        card > 0 && self.marks.get(card).is_some_and(|mark| mark.namings < MAX_NAMINGS)
    }

    /// The namings so far, oldest first.
    pub fn history(&self) -> &[Turn] {
        &self.history
    }

    /// My cards that nobody has named, in no particular order.
    pub fn secret(&self) -> &[Card] {
        &self.secret
    }

    /// The cards that I lack and nobody has named, in no particular order.
    pub fn unknown(&self) -> &[Card] {
        &self.unknown
    }

    /// The cards that I lack, named, and was not shown: they are hidden.
    pub fn known(&self) -> &[Card] {
        &self.known
    }

    /// The cards that I lack and only the opponent has named, oldest first: bluffs, or hidden.
    pub fn doubted(&self) -> &[Card] {
        &self.doubted
    }

    /// A move of `policy`, drawn at random.
    pub fn follow(&self, policy: &dyn Policy, chance: &mut Chance) -> Move {
        let mut left = chance.unit();
        let mut drawn = Action::Guess;
        // If rounding leaves something over, the last possible action takes it.
        for (action, probability) in self.actions(policy) {
            drawn = action;
            left -= probability;
            if left < 0.0 {
                break;
            }
        }
        drawn.with(chance.pick(self.candidates(drawn)).expect("a possible action has a card"))
    }

    pub(super) fn repeats(&self) -> usize {
        self.repeats
    }

    pub(super) fn was_named(&self, card: Card) -> bool {
        self.marks[card].namings > 0
    }

    /// What the opponent has just done, on my turn.
    pub(super) fn last(&self) -> Last {
        Last::of(self.history.last())
    }

    /// What a policy is told, or else the guess that is forced.
    pub(super) fn situation(&self) -> Result<Situation, Action> {
        if !self.known.is_empty() {
            return Err(Action::GuessKnown);
        }
        let (mine, hidden, last) = (self.secret.len(), self.deck.hidden(), self.last());
        match self.unknown.len().checked_sub(hidden) {
            Some(theirs) => Ok(Situation { mine, theirs, hidden, last, tally: self.tally }),
            // The opponent has claimed more cards than they hold, so one of those is hidden.
            None if last == Last::Claim => Err(Action::Believe),
            None => Err(Action::GuessDoubted),
        }
    }

    /// The actions that `policy` may take now, with their probabilities.
    pub(super) fn actions(&self, policy: &dyn Policy) -> impl Iterator<Item = (Action, f64)> {
        let actions = match self.situation() {
            Ok(situation) => situation.ask(policy).actions(),
            Err(forced) => [1.0, 0.0, 0.0, 0.0, 0.0].map(|probability| (forced, probability)),
        };
        actions.into_iter().filter(|&(_, probability)| probability > 0.0)
    }

    /// The cards among which a policy chooses evenly.
    pub(super) fn candidates(&self, action: Action) -> &[Card] {
        match action {
            Action::GuessKnown => &self.known,
            Action::Guess | Action::Ask => &self.unknown,
            Action::Bluff => &self.secret,
            Action::Believe | Action::Echo => {
                self.history.last().map_or(&[], |turn| slice::from_ref(&turn.card))
            }
            Action::GuessDoubted => &self.doubted,
            Action::Pass | Action::GuessSeen => &[],
        }
    }

    /// What a legal move would mean.
    pub(super) fn classify(&self, played: Move) -> Action {
        let just_named = |card| self.history.last().is_some_and(|t| t.card == card && !t.again);
        match played {
            Move::Name(card) if just_named(card) => Action::Echo,
            Move::Name(card) if self.was_named(card) => Action::Pass,
            Move::Name(card) if self.holds(card) => Action::Bluff,
            Move::Name(_) => Action::Ask,
            Move::Guess(card) if self.holds(card) || self.was_shown(card) => Action::GuessSeen,
            Move::Guess(card) if self.known.contains(&card) => Action::GuessKnown,
            Move::Guess(card) if just_named(card) => Action::Believe,
            Move::Guess(card) if self.was_named(card) => Action::GuessDoubted,
            Move::Guess(_) => Action::Guess,
        }
    }

    /// Every legal move.
    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        let names = self.cards().filter(|&card| self.may_name(card)).map(Move::Name);
        names.chain(self.cards().map(Move::Guess))
    }
}
