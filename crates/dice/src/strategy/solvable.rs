//! Which games have a strategy with a proof, and which games one strategy serves.

use std::sync::Arc;

use base::words::joined;

use crate::error::{Error, Result, SolveError};
use crate::rules::{Compiled, Game, Hand, Penalty};

/// The most hands that one cup may have.
const MAX_HANDS: usize = 25_000;
/// The most bids that a game may have, which also bounds the depth of every recursion.
const MAX_BIDS: usize = 600;

impl Game {
    /// Refuses a game that the solver does not take.
    pub fn check_solvable(&self) -> Result<()> {
        check_two_outcomes(self)?;
        let within = |what, found, limit| match found > limit {
            true => Err(SolveError::TooLarge { what, found, limit }.into()),
            false => Ok(()),
        };
        within("bids", self.max_count() * self.sides(), MAX_BIDS)?;
        let most_dice = self.cups()[0].max(self.cups()[1]);
        within("dice in a cup", most_dice, Compiled::MAX_CUP)?;
        within("hands in a cup", Hand::kinds(most_dice, self.sides()) as usize, MAX_HANDS)
    }

    /// Every hand of `seat` in rising order, with the probability of being dealt it, in a game that the solver takes.
    pub fn hands(&self, seat: usize) -> Result<Vec<(Hand, f64)>> {
        self.cup(seat)?;
        let cup = &self.compile()?.seats[seat];
        Ok(cup.hands.iter().cloned().zip(cup.probabilities.iter().copied()).collect())
    }

    /// Refuses a `wanted` game that a strategy for this one does not serve. The error says that `name` is for
    /// another game, and gives the difference.
    pub fn check_serves(&self, name: &str, wanted: &Game) -> Result<()> {
        check_two_outcomes(wanted)?;
        let cups = |game: &Game| joined(game.cups(), ",");
        let rules =
            |game: &Game| game.rules().name().map_or("house".into(), |name| format!("`{name}`"));
        let difference = if self.cups() != wanted.cups() {
            format!("it has dice {}, not {}", cups(self), cups(wanted))
        } else if self.sides() != wanted.sides() {
            format!("its dice have {} sides, not {}", self.sides(), wanted.sides())
        } else if self.rules().bidding_alone() == wanted.rules().bidding_alone() {
            return Ok(());
        } else if rules(self) != rules(wanted) {
            format!("it has {} rules, not {} rules", rules(self), rules(wanted))
        } else {
            "its rules have other switches".into()
        };
        Err(SolveError::OtherGame { name: name.into(), difference }.into())
    }

    /// Compiles a game that the solver takes.
    pub(crate) fn compile(&self) -> Result<Arc<Compiled>> {
        self.check_solvable()?;
        Ok(Compiled::of(self)?.into())
    }
}

/// Refuses a round that is not simply won by one of two players.
fn check_two_outcomes(game: &Game) -> Result<()> {
    if game.players() != 2 {
        Err(SolveError::NotTwoPlayers { players: game.players() }.into())
    } else if game.has_calza() {
        Err(unprovable(game, "calza gives a round outcomes besides a win and a loss"))
    } else if game.has_calls() {
        Err(unprovable(game, "劈 changes what a round is played for"))
    } else {
        Ok(())
    }
}

/// The refusal of rules that allow no proof, which names the nearest rules that do.
pub(crate) fn unprovable(game: &Game, because: &'static str) -> Error {
    let rules = game.rules();
    let changes = [
        (game.has_calza(), "`calza = false`"),
        (rules.pi, "`pi = false`"),
        (rules.penalty == Penalty::Drink, "`penalty = \"lose-die\"`"),
        (rules.palifico, "no palifico"),
    ];
    let changes = joined(changes.iter().filter(|change| change.0).map(|change| change.1), " and ");
    let preset = rules.bidding_alone().name().map(|name| format!(", such as `{name}`"));
    let nearest = format!("the same with {changes}{}", preset.unwrap_or_default());
    SolveError::Unprovable { because, nearest }.into()
}
