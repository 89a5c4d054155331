//! The hands that an unseen cup may hold.

use crate::rules::{Game, Hand, Random, Tally};

/// Hands with their prior weights, and what each counts under every tally.
pub(crate) struct Cup {
    pub prior: Vec<f64>,

    /// Indexed by face, then by whether the wilds help, then by hand.
    matches: Vec<[Vec<u16>; 2]>,
}

impl Cup {
    /// Every hand of a cup, or a fixed sample of about `limit` if there are more.
    pub fn every(game: &Game, dice: usize, limit: usize) -> Self {
        let sides = game.sides();
        if Hand::kinds(dice, sides) <= limit as f64 {
            let hands = Hand::all(dice, sides);
            return Self::of(
                game,
                &hands,
                hands.iter().map(|h| h.probability(game.rules(), game.sides())).collect(),
            );
        }
        // Each roll is also taken with its faces rotated, so that no face is favoured by chance.
        let mut random = Random::new(0, dice as u64);
        let mut hands = Vec::new();
        while hands.len() < limit {
            let roll = random.roll(game, dice);
            let rotated = |by: usize, face: u8| ((usize::from(face) + by) % sides + 1) as u8;
            let rotate = |by| Hand::new(roll.dice().iter().map(|&f| rotated(by, f)).collect());
            hands.extend((0..sides).map(rotate));
        }
        Self::of(game, &hands, vec![1.0 / hands.len() as f64; hands.len()])
    }

    /// Each of these hands, as if it had been seen.
    pub fn known(game: &Game, hands: &[Hand]) -> Self {
        Self::of(game, hands, vec![1.0; hands.len()])
    }

    fn of(game: &Game, hands: &[Hand], prior: Vec<f64>) -> Self {
        let counts = |face: usize| {
            [None, game.wild_face().filter(|&wild| wild != face)].map(|wild| {
                hands.iter().map(|hand| game.matches(Tally { face, wild }, hand) as u16).collect()
            })
        };
        Self { prior, matches: (1..=game.sides()).map(counts).collect() }
    }

    pub fn len(&self) -> usize {
        self.prior.len()
    }

    pub fn matches(&self, tally: Tally) -> &[u16] {
        &self.matches[tally.face - 1][usize::from(tally.wild.is_some())]
    }

    /// The pmf of what the cup counts, when its hands have these weights.
    pub fn histogram(&self, tally: Tally, weights: &[f64]) -> Vec<f64> {
        let matches = self.matches(tally);
        let mut pmf = vec![0.0; usize::from(matches.iter().copied().max().unwrap_or(0)) + 1];
        matches.iter().zip(weights).for_each(|(&held, weight)| pmf[usize::from(held)] += weight);
        pmf
    }
}
