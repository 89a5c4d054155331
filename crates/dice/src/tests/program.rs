//! The opener's sequence-form program, over every history that the uncompiled rules allow. It checks locks and
//! safe exploitation, whose constraints a game tree cannot state.

use good_lp::{Expression, ProblemVariables, Solution as _, SolverModel, microlp, variable};

use crate::policy::Policy;
use crate::{Action, Game, Hand, Round};

/// How far off the linear program's solver may be.
pub const LP_ERROR: f64 = 1e-7;

/// The probability that a lock gives an action, if it gives one.
pub type Fixed<'a> = &'a dyn Fn(&Round, &Hand, Action) -> Option<f64>;

pub struct Program<'a> {
    game: &'a Game,
    pub fixed: Fixed<'a>,
    /// Whom the opener also meets in the second seat.
    pub player: Option<&'a dyn Policy>,
    hands: [Vec<(Hand, f64)>; 2],
    variables: ProblemVariables,
    constraints: Vec<good_lp::Constraint>,
    /// What the opener wins against the player.
    gain: Expression,
}

impl<'a> Program<'a> {
    pub fn new(game: &'a Game) -> Self {
        let seats = &game.compile().unwrap().seats;
        let hands = [0, 1]
            .map(|s| seats[s].hands.iter().cloned().zip(seats[s].probabilities.clone()).collect());
        let (variables, constraints, gain) = Default::default();
        Self { game, fixed: &|_, _, _| None, player: None, hands, variables, constraints, gain }
    }

    pub fn value(mut self) -> f64 {
        let value = self.guarantee();
        self.maximum(value)
    }

    /// The most that an opener who wins at least `lower` against anyone can win against the player.
    pub fn best_gain(mut self, lower: f64) -> f64 {
        let guarantee = self.guarantee();
        self.constraints.push(guarantee.geq(lower));
        let gain = self.gain.clone();
        self.maximum(gain)
    }

    fn guarantee(&mut self) -> Expression {
        let deal: Vec<f64> = self.hands[1].iter().map(|hand| hand.1).collect();
        let wins = self.wins(&Round::default(), &vec![1.into(); self.hands[0].len()], &deal);
        wins.into_iter().zip(deal).map(|(win, chance)| win * chance).sum()
    }

    fn maximum(self, goal: Expression) -> f64 {
        let model = self.variables.maximise(goal.clone()).using(microlp);
        model.with_all(self.constraints).solve().unwrap().eval(goal)
    }

    /// For each of the second seat's hands, what the opener wins at least from `round` on, where
    /// the opener's hands come with `reach`, and the player's with `theirs`.
    fn wins(&mut self, round: &Round, reach: &[Expression], theirs: &[f64]) -> Vec<Expression> {
        let (game, fixed) = (self.game, self.fixed);
        let actions = game.raises(round).into_iter().map(Action::Bid);
        let actions = actions.chain(round.last().map(|_| Action::Challenge));
        if game.turn(round) == 1 {
            let (wins, mut mixed) = (self.fresh(1), vec![None; theirs.len()]);
            for action in actions {
                let share = |(hand, _): &(Hand, f64)| {
                    let mix =
                        self.player.map_or(Vec::new(), |player| player.mix(round, hand).unwrap());
                    mix.iter().filter(|part| part.0 == action).map(|part| part.1).sum::<f64>()
                };
                let theirs: Vec<f64> =
                    self.hands[1].iter().zip(theirs).map(|(hand, w)| w * share(hand)).collect();
                for (hand, won) in self.after(round, action, reach, &theirs).into_iter().enumerate()
                {
                    match fixed(round, &self.hands[1][hand].0, action) {
                        None => self.constraints.push(wins[hand].clone().leq(won)),
                        Some(0.0) => {}
                        Some(share) => {
                            *mixed[hand].get_or_insert(Expression::from(0)) += won * share
                        }
                    }
                }
            }
            let mixed =
                wins.iter().zip(mixed).filter_map(|(win, mixed)| Some(win.clone().leq(mixed?)));
            self.constraints.extend(mixed);
            return wins;
        }
        let mut left = reach.to_vec();
        let mut wins = vec![Expression::from(0); theirs.len()];
        for action in actions {
            let taken = self.fresh(0);
            for ((hand, _), (taken, reach)) in self.hands[0].iter().zip(taken.iter().zip(reach)) {
                self.constraints.extend(
                    fixed(round, hand, action).map(|share| taken.clone().eq(reach.clone() * share)),
                );
            }
            wins.iter_mut()
                .zip(self.after(round, action, &taken, theirs))
                .for_each(|(sum, won)| *sum += won);
            left.iter_mut().zip(taken).for_each(|(left, taken)| *left -= taken);
        }
        self.constraints.extend(left.into_iter().map(|left| left.eq(0)));
        wins
    }

    fn after(
        &mut self,
        round: &Round,
        action: Action,
        reach: &[Expression],
        theirs: &[f64],
    ) -> Vec<Expression> {
        if let Action::Bid(bid) = action {
            let mut next = round.clone();
            self.game.bid(&mut next, bid).unwrap();
            return self.wins(&next, reach, theirs);
        }
        let held = |hand: &Hand| self.game.matching(round, hand).unwrap();
        let won = |(theirs, _): &(Hand, f64)| -> Expression {
            let met = |mine| held(mine) + held(theirs) >= round.last().unwrap().count();
            let hands = self.hands[0].iter().zip(reach);
            let winning = hands.filter(|((mine, _), _)| met(mine) == (self.game.turn(round) == 1));
            winning.map(|((_, chance), reach)| reach.clone() * *chance).sum()
        };
        let wins: Vec<Expression> = self.hands[1].iter().map(won).collect();
        self.gain += wins.iter().zip(theirs).map(|(win, &w)| win.clone() * w).sum::<Expression>();
        wins
    }

    fn fresh(&mut self, seat: usize) -> Vec<Expression> {
        self.hands[seat].iter().map(|_| self.variables.add(variable().min(0)).into()).collect()
    }
}
