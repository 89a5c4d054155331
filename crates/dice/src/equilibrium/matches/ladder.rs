//! The rounds of a match of two, and how bounds on each carry through to the whole.

use super::MatchBounds;
use super::affine::Affine;
use crate::equilibrium::solver::check_solvable;
use crate::equilibrium::{Certificate, EquilibriumError, Error};
use crate::rules::{Game, Match, Penalty, Verdict};

/// What a bound is widened by, for the rounding of the sums behind it.
const ROUNDING: f64 = 1e-12;
/// The strategies' exploitability counts this much beside the width of the value.
const PLAY_WEIGHT: f64 = 0.25;
/// And each round's own match this much, so that the whole table is filled.
const OWN_WEIGHT: f64 = 0.005;

/// The most tables in a match, which is 50 dice each. Its proof takes memory by their square.
const MAX_ROUNDS: usize = 2500;

/// Every table with no more dice than the first, for either opener. Each comes after all that it
/// can lead to.
#[derive(Clone, Debug)]
pub(crate) struct Ladder {
    pub start: Game,
    rungs: Vec<Rung>,
}

#[derive(Clone, Debug)]
struct Rung {
    game: Game,
    /// What follows if its opener wins, and if they lose.
    next: [Next; 2],
}

#[derive(Clone, Copy, Debug)]
enum Next {
    Over { opener_wins: bool },
    Round { rung: usize, same_opener: bool },
}

/// What is proved of the match from one rung.
pub(super) struct Proof {
    pub bounds: MatchBounds,
    /// Bounds on what winning its round adds to the opener's chance of the match.
    pub stake: [f64; 2],
}

impl Ladder {
    pub fn new(start: &Game) -> Result<Self, Error> {
        check_solvable(start)?;
        if start.rules().penalty == Penalty::Drink {
            let because = "with drinks the cups stay full, so the match is one round over and over";
            return Err(EquilibriumError::unprovable(start, because).into());
        } else if start.rules().palifico {
            return Err(EquilibriumError::unprovable(
                start,
                "a match of two has no palifico round",
            )
            .into());
        }
        let within = (1..=start.cups()[0]).flat_map(|a| (1..=start.cups()[1]).map(move |b| (a, b)));
        let mut tables: Vec<[usize; 2]> = within.flat_map(|(a, b)| [[a, b], [b, a]]).collect();
        tables.sort_by_key(|&[a, b]| (a + b, a));
        tables.dedup();
        if tables.len() > MAX_ROUNDS {
            let (what, found) = ("different rounds", tables.len());
            return Err(EquilibriumError::TooLarge { what, found, limit: MAX_ROUNDS }.into());
        }

        let rung = |cups: &[usize; 2]| {
            let game = start.in_match(cups, false)?;
            let next = |winner: usize| {
                let after = Match::new(&game)?.after(Verdict::plain(winner, 1 - winner))?;
                let rung = after
                    .game()
                    .and_then(|game| tables.iter().position(|cups| cups == game.cups()));
                Ok::<_, Error>(match rung {
                    Some(rung) => {
                        Next::Round { rung, same_opener: after.scoreboard().seats[0] == 0 }
                    }
                    None => Next::Over { opener_wins: after.scoreboard().winner == Some(0) },
                })
            };
            Ok(Rung { next: [next(0)?, next(1)?], game })
        };
        Ok(Self {
            start: start.clone(),
            rungs: tables.iter().map(rung).collect::<Result<_, Error>>()?,
        })
    }

    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.rungs.iter().map(|rung| &rung.game)
    }

    /// The memory that [`Ladder::prove`] takes: each rung's value has an error for every rung.
    pub fn proof_bytes(&self) -> f64 {
        (self.rungs.len().pow(2) * size_of::<f64>()) as f64
    }

    /// The rung of the first round.
    pub fn first(&self) -> usize {
        self.games().position(|game| game.cups() == self.start.cups()).expect("it is among them")
    }

    /// A figure for a rung's opener if they win the round, and if they lose it. `onward` has the
    /// earlier rungs', `sure` makes that of an ended match, and `other` gives the other player's.
    fn outcomes<T: Clone>(
        &self,
        rung: usize,
        onward: &[T],
        sure: impl Fn(f64) -> T,
        other: impl Fn(&T) -> T,
    ) -> [T; 2] {
        self.rungs[rung].next.map(|next| match next {
            Next::Over { opener_wins } => sure(opener_wins.into()),
            Next::Round { rung, same_opener: true } => onward[rung].clone(),
            Next::Round { rung, .. } => other(&onward[rung]),
        })
    }

    /// What the strategies win at least from each rung, for its opener and for the other.
    ///
    /// A strategy promises its least chance of a round, but not its most, since the opponent may
    /// throw it. So this allows any chance from the promised one up to 1.
    fn secured(&self, rounds: &[Certificate]) -> Vec<[f64; 2]> {
        let least = |chance: f64, won: f64, lost: f64| {
            ((chance * won + (1.0 - chance) * lost).min(won) - ROUNDING).max(0.0)
        };
        let mut onward = Vec::with_capacity(rounds.len());
        for (rung, round) in rounds.iter().enumerate() {
            let [won, lost] =
                self.outcomes(rung, &onward, |won| [won, 1.0 - won], |&[a, b]| [b, a]);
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
        let proof = |(rung, (round, secured)): (usize, (&Certificate, [f64; 2]))| {
            let sure = |won| Affine::exactly(won, rounds.len());
            let [won, lost] =
                self.outcomes(rung, &onward, sure, |value| sure(1.0).blend(1.0, value, -1.0));
            let stake =
                won.blend(1.0, &lost, -1.0).range(ROUNDING).map(|stake| stake.clamp(-1.0, 1.0));
            // Were losing better, the value would still lie between the two outcomes.
            let error = (round.exploitability / 2.0 * stake[1]).max(-stake[0]);
            let wins = round.lower.midpoint(round.upper);
            let value = won.blend(wins, &lost, 1.0 - wins).with_error(rung, error);
            let bounds = MatchBounds::new(value.range(ROUNDING), secured);
            onward.push(value);
            Proof { bounds, stake }
        };
        rounds.iter().zip(self.secured(rounds)).enumerate().map(proof).collect()
    }

    /// What it is worth to close each round's bounds: the chance of coming to the round, times what
    /// hangs on it. For the value, ways there with the players' places swapped count against the rest.
    pub(super) fn weights(&self, rounds: &[Certificate], proofs: &[Proof]) -> Vec<f64> {
        let (mut for_value, mut for_play) =
            (vec![0.0; rounds.len()], vec![OWN_WEIGHT; rounds.len()]);
        (for_value[self.first()], for_play[self.first()]) = (1.0, PLAY_WEIGHT);
        for (from, round) in rounds.iter().enumerate().rev() {
            let wins = round.lower.midpoint(round.upper);
            for (next, chance) in self.rungs[from].next.into_iter().zip([wins, 1.0 - wins]) {
                if let Next::Round { rung, same_opener } = next {
                    for_value[rung] += for_value[from] * if same_opener { chance } else { -chance };
                    for_play[rung] += for_play[from] * chance;
                }
            }
        }
        // Wide bounds hide what hangs on a round, so this takes the most that may.
        let weight = |(rung, proof): (usize, &Proof)| {
            (f64::abs(for_value[rung]) + for_play[rung]) * proof.stake[1].abs()
        };
        proofs.iter().enumerate().map(weight).collect()
    }
}
