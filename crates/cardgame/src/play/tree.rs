//! The whole game as a tree, for any solver of game trees.
//!
//! Cards that nobody has named are interchangeable. So one deal stands for all, a card goes by the order in which it
//! was first named, and when a player picks a card that they lack, chance says only then whose it is.

use std::fmt::{self, Display};

use base::words::joined;
use gametree::{State, Tree};

use super::{Card, Move, Referee, Seat};
use crate::Deck;

/// A larger deck's tree is past the limit on nodes, or nearly.
const MAX_CARDS: usize = 15;

/// What a guess must do to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Guess {
    /// Name any one of the hidden cards. This is the usual rule.
    #[default]
    Any,
    /// Name every hidden card.
    All,
}

/// The game's tree, in which the winner gets 1 and the loser 0. Each card may be named once.
pub fn tree(deck: Deck, guess: Guess) -> Result<Tree, gametree::Error> {
    with_repeats(deck, guess, false)
}

/// With `may_repeat`, a card may be named as often as the referee allows.
pub(super) fn with_repeats(
    deck: Deck,
    guess: Guess,
    may_repeat: bool,
) -> Result<Tree, gametree::Error> {
    let (n, m, hidden) = (deck.n(), deck.m(), deck.hidden());
    if n + m + hidden > MAX_CARDS {
        return Err(gametree::Error::TooLarge {
            limit: MAX_CARDS,
            what: "cards",
            fix: "a tree needs a smaller deck",
        });
    }
    let owners =
        [vec![Some(Seat::First); n], vec![Some(Seat::Second); m], vec![None; hidden]].concat();
    let referee = Referee::with_owners(deck, &owners);
    let (named, picked) = (Vec::new(), Vec::new());
    let start = Position { referee, guess, may_repeat, named, picked, stage: Stage::Choosing };
    let rule =
        if guess == Guess::All { ", in which a guess must name every hidden card" } else { "" };
    Tree::from_rules(&format!("The card game {n} + {m} + {hidden}{rule}"), start)
}

#[derive(Clone)]
struct Position {
    referee: Referee,
    guess: Guess,
    may_repeat: bool,
    /// In the order in which they were first named.
    named: Vec<Card>,
    /// The cards of a guess, so far.
    picked: Vec<Card>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Choosing,
    Asking,
    Guessing,
}

enum Action {
    Bluff(Card),
    Ask,
    /// It holds a place among the named cards.
    Repeat(usize),
    /// These named cards, and so many that have not been named.
    Guess(Vec<usize>, usize),
    /// Chance picks this card, which is hidden or else the opponent's.
    Pick(Card, bool),
}

fn letter(place: usize) -> char {
    char::from(b'A' + place as u8)
}

impl Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bluff(_) => write!(out, "bluff"),
            Self::Ask => write!(out, "ask"),
            Self::Repeat(place) => write!(out, "name {} again", letter(*place)),
            Self::Guess(places, others) => {
                let named = places.iter().map(|&place| letter(place).to_string());
                write!(
                    out,
                    "guess {}",
                    joined(named.chain((*others > 0).then(|| format!("{others} unnamed"))), " + ")
                )
            }
            Self::Pick(_, is_hidden) => out.write_str(if *is_hidden { "hidden" } else { "held" }),
        }
    }
}

impl Position {
    /// The cards that have been neither named nor picked: the mover's, the opponent's, and the hidden ones.
    fn fresh(&self) -> [Vec<Card>; 3] {
        let (mover, mut fresh) = (self.referee.mover(), <[Vec<Card>; 3]>::default());
        for card in self
            .referee
            .view(mover)
            .cards()
            .filter(|card| !self.named.contains(card) && !self.picked.contains(card))
        {
            let holder =
                [mover, mover.other()].iter().position(|&seat| self.referee.view(seat).holds(card));
            fresh[holder.unwrap_or(2)].push(card);
        }
        fresh
    }

    fn cards_in_guess(&self) -> usize {
        if self.guess == Guess::All { self.referee.hidden().len() } else { 1 }
    }

    /// A guess that is sure to lose, of a card that the mover has seen, is left out.
    fn choices(&self) -> Vec<Action> {
        let (view, [own, theirs, hidden]) = (self.referee.view(self.referee.mover()), self.fresh());
        let (lacking, places) = (theirs.len() + hidden.len(), 0..self.named.len());
        let mut guesses = vec![Vec::new()];
        for place in places
            .clone()
            .filter(|&place| !view.holds(self.named[place]) && !view.was_shown(self.named[place]))
        {
            let open = guesses.iter().filter(|guess| guess.len() < self.cards_in_guess());
            guesses.extend(Vec::from_iter(open.map(|guess| [&guess[..], &[place]].concat())));
        }
        let guesses = guesses.into_iter().map(|guess| (self.cards_in_guess() - guess.len(), guess));
        let guesses = guesses
            .filter(|(others, _)| *others <= lacking)
            .map(|(others, guess)| Action::Guess(guess, others));
        let repeats = places
            .filter(|&place| self.may_repeat && view.may_name(self.named[place]))
            .map(Action::Repeat);
        let namings = (lacking > 0)
            .then_some(Action::Ask)
            .into_iter()
            .chain(own.first().copied().map(Action::Bluff));
        namings.chain(repeats).chain(guesses).collect()
    }

    /// Every turn so far, as the mover saw it.
    fn knowledge(&self) -> String {
        let view = self.referee.view(self.referee.mover());
        let turns = view.history().iter().map(|turn| {
            let card = letter(self.named.iter().take_while(|&&card| card != turn.card).count());
            let deed = match (turn.seat == view.seat(), view.holds(turn.card)) {
                (true, true) => "I bluff",
                (true, false) => "I ask",
                (false, _) => "they name",
            };
            format!("{deed} {card}{}", if turn.shown { ", shown" } else { "" })
        });
        if view.history().is_empty() { "start".to_owned() } else { joined(turns, "; ") }
    }

    fn name(&mut self, card: Card) {
        self.referee.play(Move::Name(card)).expect("only legal moves are offered");
        self.named.extend((!self.named.contains(&card)).then_some(card));
        self.stage = Stage::Choosing;
    }
}

impl State for Position {
    type Action = Action;

    fn turn(&self) -> gametree::Turn<Action> {
        let mover = self.referee.mover();
        let is_right = self.picked.iter().all(|card| self.referee.hidden().contains(card));
        match self.stage {
            Stage::Choosing => gametree::Turn::Player {
                player: mover as usize,
                infoset: self.knowledge(),
                actions: self.choices(),
            },
            Stage::Guessing if !is_right || self.picked.len() == self.cards_in_guess() => {
                gametree::Turn::Over(f64::from(is_right == (mover == Seat::First)))
            }
            _ => {
                let [_, theirs, hidden] = self.fresh();
                let share =
                    |cards: &[Card]| cards.len() as f64 / (theirs.len() + hidden.len()) as f64;
                let pick = |(cards, is_hidden): (&Vec<Card>, bool)| {
                    Some((Action::Pick(*cards.first()?, is_hidden), share(cards)))
                };
                gametree::Turn::Chance(
                    [(&theirs, false), (&hidden, true)].into_iter().filter_map(pick).collect(),
                )
            }
        }
    }

    fn after(&self, action: &Action) -> Self {
        let mut next = self.clone();
        match *action {
            Action::Ask => next.stage = Stage::Asking,
            Action::Pick(card, _) if self.stage == Stage::Guessing => next.picked.push(card),
            Action::Bluff(card) | Action::Pick(card, _) => next.name(card),
            Action::Repeat(place) => next.name(self.named[place]),
            Action::Guess(ref places, _) => {
                next.picked = places.iter().map(|&place| self.named[place]).collect();
                next.stage = Stage::Guessing;
            }
        }
        next
    }

    fn total(&self) -> f64 {
        1.0
    }
}
