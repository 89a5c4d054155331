//! A card against typical players: how often it loses, and how that changes with each of its chances.
//!
//! At each of the card's turns, every move is played out on the same deal and the same random numbers.

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use super::moves::{ByMove, CardMove, MOVES};
use super::seating::Seating;
use super::turn::{Frame, Reading, Turn};
use crate::opponents::{self, Cup, Habits};
use crate::rules::{Action, BidState, Random};

/// The rounds that one thread plays at a time.
const BATCH: usize = 250;

/// What a card loses.
#[derive(Default)]
pub(super) struct Lost {
    /// The share of the rounds.
    pub share: f64,
    /// What it would lose in each case, if it made this move there.
    pub by_move: ByMove,
}

/// A card at a table of typical players.
#[derive(Clone, Copy)]
pub(super) struct Sparring<'a> {
    pub seating: &'a Seating,
    pub frame: Frame,
    pub chances: &'a ByMove,
}

/// A round in progress.
#[derive(Clone)]
struct Play<'a> {
    cups: &'a Cup,
    /// The card's seat.
    seat: usize,
    last: Option<BidState>,
    /// The seat whose turn it is.
    turn: usize,
    /// Whether the card has made a bid that was not a fixed one.
    is_later: bool,
    random: Random,
}

/// One thread's rounds, with the turns that they have come to.
struct Batch<'a> {
    sparring: Sparring<'a>,
    theirs: HashMap<(usize, Option<BidState>), opponents::Turn<'a>>,
    mine: HashMap<(Option<BidState>, bool), Turn>,
    by_move: ByMove,
}

impl Sparring<'_> {
    /// Plays at least so many rounds, with the card in each of its seats in turn.
    pub fn play(self, rounds: usize, seed: u64) -> Lost {
        let (Seating { unseen, seats, .. }, batches) = (self.seating, rounds.div_ceil(BATCH));
        let game = &unseen.game;
        let batch = |index: usize| {
            let (theirs, mine) = (HashMap::new(), HashMap::new());
            let mut batch = Batch { sparring: self, theirs, mine, by_move: ByMove::default() };
            let is_lost = |&number: &usize| {
                let mut random = Random::new(seed, number as u64);
                let hands = Vec::from_iter(game.cups().iter().map(|&dice| random.roll(game, dice)));
                let (cups, seat) = (&Cup::known(game, &hands), seats[number % seats.len()]);
                batch.loses(Play { cups, seat, last: None, turn: 0, is_later: false, random }, None)
            };
            ((index * BATCH..(index + 1) * BATCH).filter(is_lost).count(), batch.by_move)
        };
        let (mut lost, rounds) = (Lost::default(), (batches * BATCH) as f64);
        for (losses, by_move) in (0..batches).into_par_iter().map(batch).collect::<Vec<_>>() {
            lost.share += losses as f64 / rounds;
            lost.by_move.add(&by_move, 1.0 / rounds as f32);
        }
        lost
    }
}

impl Batch<'_> {
    /// Whether the card loses the round from here. On a trial of one move, that move is its next,
    /// and no further trials branch off.
    fn loses(&mut self, mut play: Play, mut tried: Option<CardMove>) -> bool {
        let (unseen, is_trial) = (&self.sparring.seating.unseen, tried.is_some());
        let (game, players) = (&unseen.game, unseen.game.players());
        loop {
            let Play { cups, seat, last, turn, .. } = play;
            let action = if turn == seat {
                if !is_trial {
                    self.try_moves(&play);
                }
                self.card_action(&mut play, tried.take())
            } else {
                let theirs = self.theirs.entry((game.cups()[turn], last));
                let theirs = theirs.or_insert_with(|| opponents::Turn::new(unseen, turn, last));
                theirs.draw(cups, turn, &Habits::TYPICAL, last.is_none(), &mut play.random)
            };
            if let (Action::Challenge, Some(last)) = (action, last) {
                let found: usize =
                    cups.matches(game.tally(last)).iter().map(|&n| usize::from(n)).sum();
                let bidder = (turn + players - 1) % players;
                return seat == if found >= last.bid.count() { turn } else { bidder };
            }
            (play.last, play.turn) =
                (action.bid().map(|bid| game.step(last, bid)), (turn + 1) % players);
        }
    }

    /// The card's turn, and what it reads there. It reads nothing if it must make a fixed bid, or challenge.
    fn read(&mut self, play: &Play) -> (&Turn, Option<Reading>) {
        let Sparring { seating, frame, .. } = self.sparring;
        let (game, &Play { cups, seat, last, is_later, .. }) = (&seating.unseen.game, play);
        let turn = self
            .mine
            .entry((last, is_later))
            .or_insert_with(|| Turn::new(game, frame, last, is_later));
        let reading = turn.read(game, |tally| cups.matches(tally)[seat].into());
        (turn, reading.filter(|_| turn.fixed_bid.is_none()))
    }

    /// Plays out each move of the card's case, and counts its loss.
    fn try_moves(&mut self, play: &Play) {
        let Some(reading) = self.read(play).1 else { return };
        for &tried in reading.case.moves() {
            let loses = self.loses(play.clone(), Some(tried));
            self.by_move.0[reading.case.index()][tried as usize] += f32::from(loses);
        }
    }

    /// Makes the move that is `tried`, or else draws one. Either takes two random numbers.
    fn card_action(&mut self, play: &mut Play, tried: Option<CardMove>) -> Action {
        let (chances, mut left, face) =
            (self.sparring.chances, play.random.draw() as f32, play.random.draw());
        let (turn, Some(reading)) = self.read(play) else {
            return self.read(play).0.fixed_bid.map_or(Action::Challenge, Action::Bid);
        };
        let drawn = MOVES.into_iter().zip(chances.0[reading.case.index()]).find(|(_, chance)| {
            left -= chance;
            left < 0.0
        });
        let chosen = tried.or(drawn.map(|drawn| drawn.0)).unwrap_or(CardMove::Best);
        let raises = turn.raises_of(chosen, &reading);
        let bid =
            raises.get((face * raises.len() as f64) as usize).map(|&raise| turn.raises[raise].0);
        play.is_later = true;
        bid.map_or(Action::Challenge, Action::Bid)
    }
}
