//! The stages of a match of two, and the backward induction that carries their bounds to the whole.

use super::MatchBounds;
use super::affine::Affine;
use crate::error::{Error, Result, SolveError};
use crate::rules::{Game, Match, Outcome, Penalty};
use crate::strategy::{Certificate, unprovable};

/// What a bound is widened by, for the rounding of the sums behind it.
const ROUNDING: f64 = 1e-12;
/// In sharing out the work, the match that starts at each other stage counts this much, so that the whole table of
/// values is filled.
const OWN_WEIGHT: f64 = 0.005;

/// The most tables in a match, which is 50 dice each. Its proof takes memory by their square.
const MAX_STAGES: usize = 2500;

/// Every table with no more dice than the first, for either opener. Each comes after all that it
/// can lead to.
#[derive(Clone, Debug)]
pub(crate) struct MatchGraph {
    pub start: Game,
    stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
struct Stage {
    game: Game,
    /// What follows if its opener wins, and if they lose.
    next: [Next; 2],
}

#[derive(Clone, Copy, Debug)]
enum Next {
    Over { opener_wins: bool },
    Round { stage: usize, same_opener: bool },
}

/// What is proved of the match from one stage.
pub(super) struct Proof {
    pub bounds: MatchBounds,
    /// Bounds on what winning its round adds to the opener's chance of the match.
    pub stake: [f64; 2],
}

impl MatchGraph {
    pub fn new(start: &Game) -> Result<Self> {
        start.check_solvable()?;
        if start.rules().penalty == Penalty::Drink {
            let because = "with drinks the cups stay full, so the match is one round over and over";
            return Err(unprovable(start, because));
        } else if start.rules().palifico {
            return Err(unprovable(start, "a match of two has no palifico round"));
        }
        let within = (1..=start.cups()[0]).flat_map(|a| (1..=start.cups()[1]).map(move |b| (a, b)));
        let mut tables: Vec<[usize; 2]> = within.flat_map(|(a, b)| [[a, b], [b, a]]).collect();
        tables.sort_by_key(|&[a, b]| (a + b, a));
        tables.dedup();
        if tables.len() > MAX_STAGES {
            let (what, found) = ("different rounds", tables.len());
            return Err(SolveError::TooLarge { what, found, limit: MAX_STAGES }.into());
        }

        let stage = |cups: &[usize; 2]| {
            let game = start.in_match(cups, false)?;
            let next = |winner: usize| {
                let after = Match::new(&game)?.after(Outcome::plain(winner, 1 - winner))?;
                let stage = after
                    .game()
                    .and_then(|game| tables.iter().position(|cups| cups == game.cups()));
                Ok::<_, Error>(match stage {
                    Some(stage) => {
                        Next::Round { stage, same_opener: after.scoreboard().seats[0] == 0 }
                    }
                    None => Next::Over { opener_wins: after.scoreboard().winner == Some(0) },
                })
            };
            Ok(Stage { next: [next(0)?, next(1)?], game })
        };
        Ok(Self { start: start.clone(), stages: tables.iter().map(stage).collect::<Result<_>>()? })
    }

    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.stages.iter().map(|stage| &stage.game)
    }

    /// The memory that [`MatchGraph::prove`] takes: each stage's value has an error for every stage.
    pub fn proof_bytes(&self) -> f64 {
        (self.stages.len().pow(2) * size_of::<f64>()) as f64
    }

    /// The stage of the first round.
    pub fn first(&self) -> usize {
        self.games().position(|game| game.cups() == self.start.cups()).expect("it is among them")
    }

    /// A figure for a stage's opener if they win the round, and if they lose it. `onward` has the figures of the
    /// stages that can follow, `sure` makes that of an ended match, and `other` turns one into the other player's.
    fn outcomes<T: Clone>(
        &self,
        stage: usize,
        onward: &[T],
        sure: impl Fn(f64) -> T,
        other: impl Fn(&T) -> T,
    ) -> [T; 2] {
        self.stages[stage].next.map(|next| match next {
            Next::Over { opener_wins } => sure(opener_wins.into()),
            Next::Round { stage, same_opener: true } => onward[stage].clone(),
            Next::Round { stage, .. } => other(&onward[stage]),
        })
    }

    /// The guaranteed win probability from each stage, for its opener and for the other player.
    ///
    /// A strategy guarantees its least chance of a round, but not its most, since the opponent may lose on
    /// purpose. So this allows any chance from the guaranteed one up to 1.
    fn secured(&self, rounds: &[Certificate]) -> Vec<[f64; 2]> {
        let least = |chance: f64, won: f64, lost: f64| {
            ((chance * won + (1.0 - chance) * lost).min(won) - ROUNDING).max(0.0)
        };
        let mut onward = Vec::with_capacity(rounds.len());
        for (stage, round) in rounds.iter().enumerate() {
            let [won, lost] =
                self.outcomes(stage, &onward, |won| [won, 1.0 - won], |&[a, b]| [b, a]);
            onward.push([
                least(round.lower, won[0], lost[0]),
                least(1.0 - round.upper, lost[1], won[1]),
            ]);
        }
        onward
    }

    /// Carries the bounds on each round through M = v·won + (1 − v)·lost.
    pub(super) fn prove(&self, rounds: &[Certificate]) -> Vec<Proof> {
        let mut onward = Vec::with_capacity(rounds.len());
        let proof = |(stage, (round, secured)): (usize, (&Certificate, [f64; 2]))| {
            let sure = |won| Affine::exactly(won, rounds.len());
            let [won, lost] =
                self.outcomes(stage, &onward, sure, |value| sure(1.0).blend(1.0, value, -1.0));
            let stake =
                won.blend(1.0, &lost, -1.0).range(ROUNDING).map(|stake| stake.clamp(-1.0, 1.0));
            // Were losing better, the value would still lie between the two outcomes.
            let error = (round.exploitability / 2.0 * stake[1]).max(-stake[0]);
            let wins = round.lower.midpoint(round.upper);
            let value = won.blend(wins, &lost, 1.0 - wins).with_error(stage, error);
            let bounds = MatchBounds::new(value.range(ROUNDING), secured);
            onward.push(value);
            Proof { bounds, stake }
        };
        rounds.iter().zip(self.secured(rounds)).enumerate().map(proof).collect()
    }

    /// How much each round's exploitability adds to the match's: the chance of coming to the round, times its stake.
    pub(super) fn weights(&self, rounds: &[Certificate], proofs: &[Proof]) -> Vec<f64> {
        let mut reaches = vec![OWN_WEIGHT; rounds.len()];
        reaches[self.first()] = 1.0;
        for (from, round) in rounds.iter().enumerate().rev() {
            let wins = round.lower.midpoint(round.upper);
            for (next, chance) in self.stages[from].next.into_iter().zip([wins, 1.0 - wins]) {
                if let Next::Round { stage, .. } = next {
                    reaches[stage] += reaches[from] * chance;
                }
            }
        }
        // While the bounds are wide the stake is uncertain, so this takes its upper bound.
        reaches.iter().zip(proofs).map(|(reach, proof)| reach * proof.stake[1].abs()).collect()
    }
}
