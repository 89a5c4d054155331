//! The compiled rules, laid out for the solver's inner loops.

use super::tuning::TUNING;
use crate::rules::Compiled;

/// Floats in one AVX2 vector. Rows of hands are padded to a multiple of it.
pub(crate) const LANES: usize = 8;

/// The position of the root, where nothing has been bid.
pub(crate) const START: u16 = u16::MAX;

/// One seat's hands.
pub(crate) struct Cup {
    pub hands: usize,
    /// Each hand's probability, padded with zeros.
    pub chance: Vec<f32>,
    /// `[tally][hand]`, padded with zeros.
    pub matches: Vec<Vec<u32>>,
    /// The most dice that one hand can count.
    pub most: usize,
}

/// What a bid claims.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub count: usize,
    pub tally: usize,
}

pub(crate) struct Board {
    pub cups: [Cup; 2],
    pub tallies: usize,
    claims: Vec<Claim>,
    /// For each position, and last for the start: the raises on each tally, lowest count first.
    ladders: Vec<Vec<Vec<u16>>>,
    habits: [Vec<Vec<Option<u16>>>; 2],
}

impl Board {
    pub fn new(compiled: &Compiled) -> Self {
        let cups = [0, 1].map(|seat| {
            let seat = &compiled.seats[seat];
            let padded = seat.hands.len().next_multiple_of(LANES);
            let mut chance: Vec<f32> = seat.probabilities.iter().map(|&p| p as f32).collect();
            chance.resize(padded, 0.0);
            let pad = |row: &Vec<u8>| {
                row.iter().map(|&m| u32::from(m)).chain(std::iter::repeat(0)).take(padded).collect()
            };
            let most = seat.matches.iter().flatten().copied().max().unwrap_or(0).into();
            let matches = seat.matches.iter().map(pad).collect();
            Cup { hands: seat.hands.len(), chance, matches, most }
        });
        let claims: Vec<Claim> =
            compiled.positions.iter().map(|p| Claim { count: p.count, tally: p.tally }).collect();
        let tallies = cups[0].matches.len();
        let ladders = |raises: &Vec<usize>| {
            let mut ladders = vec![Vec::new(); tallies];
            for &raise in raises {
                ladders[claims[raise].tally].push(raise as u16);
            }
            ladders.retain(|ladder| !ladder.is_empty());
            for ladder in &mut ladders {
                ladder.sort_by_key(|&raise| claims[usize::from(raise)].count);
            }
            ladders
        };
        let ladders = compiled.raises.iter().chain([&compiled.openings]).map(ladders).collect();
        let mut board = Self { cups, tallies, claims, ladders, habits: Default::default() };
        board.habits = [0, 1].map(|seat| board.find_habits(seat));
        board
    }

    /// For each position and hand: the raise that is likeliest to be true, unless the last bid is
    /// clearly likelier to be false.
    fn find_habits(&self, seat: usize) -> Vec<Vec<Option<u16>>> {
        let (mine, theirs) = (&self.cups[seat], &self.cups[1 - seat]);
        // `[tally][need]`: the chance that the other cup has at least `need`, where a cup is
        // likelier by `trust` for each die that matches.
        let at_least = |trust: f32| -> Vec<Vec<f32>> {
            let tail = |matches: &Vec<u32>, need: u32| -> f32 {
                let enough = matches.iter().zip(&theirs.chance).filter(|(held, _)| **held >= need);
                enough.map(|(&held, chance)| chance * (1.0 + trust * held as f32)).sum()
            };
            let tails = |matches| {
                let all = tail(matches, 0);
                (0..=theirs.most as u32 + 1).map(|need| tail(matches, need) / all).collect()
            };
            theirs.matches.iter().map(tails).collect()
        };
        let (blind, trusting) = (at_least(0.0), at_least(TUNING.habit_trust));
        let truth = |at_least: &[Vec<f32>], position: u16, hand: usize| {
            let Claim { count, tally } = self.claim(position);
            let need = count.saturating_sub(mine.matches[tally][hand] as usize);
            at_least[tally][need.min(theirs.most + 1)]
        };
        let habit = |position: u16, hand: usize| {
            let raises = self.ladders(position).iter().map(|l| (l[0], truth(&blind, l[0], hand)));
            let (raise, chance) = raises.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let challenge = 1.0 - truth(&trusting, position, hand);
            (chance > TUNING.habit_caution * challenge).then_some(raise)
        };
        let habits = |position| (0..mine.hands).map(|hand| habit(position, hand)).collect();
        (0..self.claims.len() as u16).map(habits).collect()
    }

    /// Each hand's reply to a bid by rule of thumb: a raise, or `None` to challenge.
    pub fn habits(&self, seat: usize, position: u16) -> &[Option<u16>] {
        &self.habits[seat][usize::from(position)]
    }

    pub fn claim(&self, position: u16) -> Claim {
        self.claims[usize::from(position)]
    }

    pub fn ladders(&self, position: u16) -> &[Vec<u16>] {
        &self.ladders[usize::from(position).min(self.claims.len())]
    }
}
