//! A table of two, laid out for hedging.

use std::collections::HashMap;
use std::rc::Rc;

use super::rows::{Claim, ME, THEM, dot, product, raise_to, total};
use crate::advice::bayes::Bayes;

use crate::equilibrium::solver::board::{Board, LANES, START};
use crate::rules::{Compiled, Game, Hand, Standing, standings};

/// Hands times bids times faces, at most.
const MOST_CELLS: f64 = 1e6;
/// A bid that passes less often than this has no higher one on its face that is worth weighing.
const HOPELESS: f32 = 0.05;
/// What a raise is worth when it is challenged and true, and when it passes. Both were tuned with
/// the constants of the skirmish.
const WORTH: (f32, f32) = (1.06, 0.44);

pub struct Field {
    pub board: Board,
    hands: [Vec<Hand>; 2],
    pub standings: Vec<Standing>,
    positions: HashMap<Standing, u16>,
    /// For each position, its chance of being true before either cup is seen.
    pub truths: Vec<f32>,
}

impl Field {
    /// The field of a game that is small enough to hedge in.
    pub fn new(game: &Game) -> Option<Self> {
        let (cup, faces) = (*game.cups().iter().max()?, game.kinds().count());
        let cells = Hand::kinds(cup, game.sides()) * (game.max_count() * faces * faces) as f64;
        if game.players() > 2
            || cup + 2 * usize::from(game.rules().baozi) >= LANES
            || cells > MOST_CELLS
        {
            return None;
        }
        let (compiled, standings) = (Compiled::of(game).ok()?, standings(game).ok()?);
        let (board, positions) =
            (Board::new(&compiled), standings.iter().copied().zip(0..).collect());
        let hands = [0, 1].map(|seat| compiled.seats[seat].hands.clone());
        let mut field = Self { board, hands, standings, positions, truths: Vec::new() };
        let truth = |position: usize| {
            let claim = field.claim(0, position as u16);
            dot(&claim.upheld(&claim.spread(THEM, field.deal(1))), &claim.spread(ME, field.deal(0)))
        };
        field.truths = (0..field.standings.len()).map(truth).collect();
        Some(field)
    }

    /// The place of a hand in the cup of `seat`.
    pub fn place(&self, seat: usize, hand: &Hand) -> usize {
        self.hands[seat].partition_point(|other| other < hand)
    }

    pub fn deal(&self, seat: usize) -> &[f32] {
        &self.board.cups[seat].chance
    }

    pub fn position(&self, standing: Option<Standing>) -> u16 {
        standing.map_or(START, |standing| self.positions[&standing])
    }

    /// A bid, where I am in `seat`.
    pub(super) fn claim(&self, seat: usize, position: u16) -> Claim<'_> {
        let claim = self.board.claim(position);
        let held = [seat, 1 - seat].map(|seat| &self.board.cups[seat].matches[claim.tally][..]);
        Claim { count: claim.count, held }
    }
}

/// A rough worth, to each hand of one seat, of bidding on: what its best raise wins when habit
/// challenges it, and a fixed share of the rest.
pub(super) struct Onward<'a> {
    bayes: &'a Bayes,
    field: &'a Field,
    seat: usize,
    /// The other seat's.
    range: &'a [f32],
    /// By position: the worth of that bid or a higher one on its face, and of raising that bid.
    known: Vec<[Option<Rc<[f32]>>; 2]>,
}

impl<'a> Onward<'a> {
    pub fn new(bayes: &'a Bayes, field: &'a Field, seat: usize, range: &'a [f32]) -> Self {
        Self { bayes, field, seat, range, known: vec![[None, None]; field.standings.len() + 1] }
    }

    pub fn over(&mut self, last: u16) -> Rc<[f32]> {
        let (field, row) = (self.field, self.field.board.merges.row(last));
        if let Some(known) = &self.known[row][1] {
            return Rc::clone(known);
        }
        let mut best = vec![0.0; field.deal(self.seat).len()];
        field
            .board
            .ladders(last)
            .iter()
            .for_each(|ladder| raise_to(&mut best, &self.along(ladder)));
        Rc::clone(self.known[row][1].insert(best.into()))
    }

    fn along(&mut self, ladder: &[u16]) -> Rc<[f32]> {
        let lowest = usize::from(ladder[0]);
        if let Some(known) = &self.known[lowest][0] {
            return Rc::clone(known);
        }
        let forecast = self.bayes.forecast(1 - self.seat, self.field.standings[lowest]);
        let claim = self.field.claim(self.seat, ladder[0]);
        let challengers = claim.spread(THEM, &product(self.range, &forecast.challenges));
        let passes = 1.0 - total(&challengers);
        let mut worth =
            claim.row(ME, &claim.upheld(&challengers).map(|won| WORTH.0 * won + WORTH.1 * passes));
        if passes > HOPELESS && ladder.len() > 1 {
            raise_to(&mut worth, &self.along(&ladder[1..]));
        }
        Rc::clone(self.known[lowest][0].insert(worth.into()))
    }
}
