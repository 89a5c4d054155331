//! Strategies that treat unnamed cards alike, and so can be evaluated exactly.

use super::{Action, Turn};

/// What the opponent has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Last {
    /// Nothing new: the game has just begun, or they named a card for the second time.
    Nothing,
    /// They named a card of mine, and I showed it.
    Shown,
    /// They named a card that I lack: a bluff, or a hidden card.
    Claim,
}

impl Last {
    pub(super) const ALL: [Self; 3] = [Self::Nothing, Self::Shown, Self::Claim];

    pub(super) fn of(turn: Option<&Turn>) -> Self {
        match turn {
            None | Some(Turn { again: true, .. }) => Self::Nothing,
            Some(Turn { shown: true, .. }) => Self::Shown,
            Some(_) => Self::Claim,
        }
    }
}

/// The opponent's first namings in this game. Only `adaptive` looks at them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    /// Those that I had to show.
    pub(super) asks: usize,
    /// The others.
    pub(super) claims: usize,
}

/// All that a [`Policy`] is told on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// My cards that nobody has named.
    pub mine: usize,
    /// The opponent's, if every card that they have claimed is theirs, the last one included.
    pub theirs: usize,
    /// The cards that lie face down.
    pub hidden: usize,
    /// What the opponent has just done.
    pub last: Last,
    pub(super) tally: Tally,
}

impl Situation {
    pub(super) fn new(mine: usize, theirs: usize, hidden: usize, last: Last) -> Self {
        Self { mine, theirs, hidden, last, tally: Tally::default() }
    }

    /// What `policy` does here, as probabilities of possible actions.
    #[inline]
    pub(super) fn ask(&self, policy: &dyn Policy) -> Plan {
        let wish = policy.plan(self);
        let weight = |weight: f64, possible: bool| {
            if possible && weight.is_finite() && weight > 0.0 { weight } else { 0.0 }
        };
        let believe = weight(wish.believe, self.last == Last::Claim);
        let guess = weight(wish.guess, true);
        let ask = weight(wish.ask, true);
        let bluff = weight(wish.bluff, self.mine > 0);
        let echo = weight(wish.echo, self.last != Last::Nothing);
        let total = believe + guess + ask + bluff + echo;
        let plan = if total > 0.0 && total.is_finite() {
            let [believe, guess, ask, bluff, echo] =
                [believe, guess, ask, bluff, echo].map(|weight| weight / total);
            Plan { believe, guess, ask, bluff, echo }
        } else {
            Plan::ASK
        };
        if self.theirs == 0 { Plan::GUESS.believing(plan.believe) } else { plan }
    }

    /// The chance that `plan` guesses right at once, if `live` of the cards that it guesses among
    /// are hidden, and the card that it would believe is not.
    pub(super) fn guesses_right(&self, plan: Plan, live: usize) -> f64 {
        plan.guess * live as f64 / (self.theirs + self.hidden) as f64
    }
}

/// The weight of each action in one situation. Within an action, each card is as likely as another.
///
/// Weights are scaled to sum to 1. Those of impossible actions are dropped first, as are negative
/// ones and those that are not finite. If none is left, the player asks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// Guess the card that the opponent has just claimed.
    pub believe: f64,
    /// Guess a card that I lack and nobody has named.
    pub guess: f64,
    /// Name a card that I lack and nobody has named.
    pub ask: f64,
    /// Name a card of mine that nobody has named.
    pub bluff: f64,
    /// Name back the card that the opponent has just named for the first time.
    pub echo: f64,
}

impl Plan {
    const NONE: Self = Self { believe: 0.0, guess: 0.0, ask: 0.0, bluff: 0.0, echo: 0.0 };

    /// Always ask.
    pub const ASK: Self = Self { ask: 1.0, ..Self::NONE };

    /// Always guess.
    pub const GUESS: Self = Self { guess: 1.0, ..Self::NONE };

    /// Always echo.
    pub const ECHO: Self = Self { echo: 1.0, ..Self::NONE };

    /// Bluff at this rate, and otherwise ask.
    pub fn bluffing(rate: f64) -> Self {
        Self { bluff: rate, ask: 1.0 - rate, ..Self::NONE }
    }

    /// Believe a claim at this rate, and otherwise follow this plan, whose weights sum to 1.
    #[must_use]
    pub fn believing(self, rate: f64) -> Self {
        let [guess, ask, bluff, echo] =
            [self.guess, self.ask, self.bluff, self.echo].map(|weight| weight * (1.0 - rate));
        Self { believe: rate + self.believe * (1.0 - rate), guess, ask, bluff, echo }
    }

    pub(super) fn actions(self) -> [(Action, f64); 5] {
        [
            (Action::Believe, self.believe),
            (Action::Guess, self.guess),
            (Action::Ask, self.ask),
            (Action::Bluff, self.bluff),
            (Action::Echo, self.echo),
        ]
    }
}

/// A strategy that depends on counts alone. Any `Fn(&Situation) -> Plan` is one.
///
/// Three guesses are made for it: of a card that it asked for and was not shown; of an unnamed
/// card, once the opponent has no secret left and unless it believes; and of a claimed card, once
/// the opponent has claimed more cards than they hold.
///
/// ```
/// use cardgame::{Deck, play::{Plan, Player, Situation, worst_case}};
/// let cautious = |now: &Situation| match now.mine {
///     0 => Plan::GUESS,
///     _ => Plan::bluffing(1.0 / (now.theirs + 1) as f64).believing(0.2),
/// };
/// let player = Player::from_policy("cautious", cautious);
/// let worst = worst_case(Deck::new(5, 5)?, &player, 0, &zerosum::Silent)?;
/// assert!(worst.exact && worst.win < 0.53886);
/// # Ok::<(), cardgame::play::Error>(())
/// ```
pub trait Policy: Send + Sync {
    /// What to do. The same situation must always get the same plan.
    fn plan(&self, situation: &Situation) -> Plan;
}

impl<F: Fn(&Situation) -> Plan + Send + Sync> Policy for F {
    fn plan(&self, situation: &Situation) -> Plan {
        self(situation)
    }
}
