//! How the built-in strategies play.

use std::sync::Arc;

use base::Monitor;

use super::adaptive::Adaptive;
use super::{Builtin, Error, Last, Plan, Policy, Situation, limits};
use crate::{Deck, Mix, Solution};

/// A built-in strategy, with the tables that it needs.
#[derive(Clone)]
pub(super) enum Brain {
    Fixed(Arc<dyn Policy>),
    Adaptive(Adaptive),
}

impl Brain {
    pub(super) fn new(strategy: Builtin, deck: Deck, monitor: &dyn Monitor) -> Result<Self, Error> {
        limits::SIMULATE.check(deck)?;
        Ok(match strategy {
            Builtin::Equilibrium => Self::fixed(Recursion(Solution::equilibrium(deck, monitor)?)),
            Builtin::Naive => Self::fixed(Recursion(Solution::naive(deck, monitor)?)),
            Builtin::Uniform { bias } => Self::fixed(move |now: &Situation| {
                let own = (1.0 - bias) * now.mine as f64;
                Plan::bluffing(own / (own + (now.theirs + now.hidden) as f64))
            }),
            Builtin::AlwaysBluff => Self::fixed(|_: &Situation| Plan::bluffing(1.0)),
            Builtin::GuessNow => Self::fixed(|_: &Situation| Plan::GUESS),
            Builtin::Echo { shown } => {
                Self::fixed(
                    move |now: &Situation| {
                        if shown || now.last == Last::Claim { Plan::ECHO } else { Plan::ASK }
                    },
                )
            }
            // With no card to bluff on, its asks take the bluffs' share, and belief keeps its rate.
            Builtin::Fixed { bluff, believe } => Self::fixed(move |now: &Situation| {
                let plan = if now.mine > 0 { Plan::bluffing(bluff) } else { Plan::ASK };
                if now.last == Last::Claim { plan.believing(believe) } else { plan }
            }),
            Builtin::Adaptive { bluffs, asks, folk } => {
                let solution = Arc::new(Solution::equilibrium(deck, monitor)?);
                Self::Adaptive(Adaptive { bluffs, asks, folk, solution })
            }
        })
    }

    fn fixed(policy: impl Policy + 'static) -> Self {
        Self::Fixed(Arc::new(policy))
    }

    /// How it will play its next game.
    pub(super) fn policy(&self) -> Arc<dyn Policy> {
        match self {
            Self::Fixed(policy) => policy.clone(),
            Self::Adaptive(adaptive) => Arc::new(adaptive.clone()),
        }
    }
}

/// Plays a solved recursion.
///
/// A card that is named again changes neither count, so it only hands over the move. That cannot
/// hurt the equilibrium, since to move is worth F\[n]\[m] ≥ 1 − F\[m]\[n].
pub(super) struct Recursion(pub(super) Solution);

impl Policy for Recursion {
    fn plan(&self, now: &Situation) -> Plan {
        follow(|n, m| self.0.mix(n, m), now)
    }
}

/// The plan of a player who has a `mix` for each state.
pub(super) fn follow(mix: impl Fn(usize, usize) -> Mix, now: &Situation) -> Plan {
    let Mix { guess, ask, bluff, .. } = mix(now.mine, now.theirs);
    if now.last != Last::Claim {
        return Plan { guess, ask, bluff, ..Plan::default() };
    }
    // The claim was made in the opponent's state, before the card was counted as theirs.
    let reply = mix(now.theirs + 1, now.mine);
    Plan {
        believe: reply.believe,
        guess: reply.guess_another + reply.doubt * guess,
        ask: reply.doubt * ask,
        bluff: reply.doubt * bluff,
        echo: 0.0,
    }
}
