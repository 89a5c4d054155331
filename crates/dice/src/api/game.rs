//! What can be asked of a table.

use std::str::FromStr;
use std::sync::Arc;

use base::Monitor;
use serde::{Deserialize, Deserializer, de};

use super::players::{Player, seated};
use crate::equilibrium::{Exploit, ExploitOptions};
use crate::play::{self, Contender, Contestant, Entrants};
use crate::policy::Policy;
use crate::{
    Action, Advice, AdviceOptions, Adviser, ArenaOptions, Bid, Card, Compiled, Error, Game,
};
use crate::{Grade, GradeOptions, Tournament, equilibrium::Strategy, input, odds};
use crate::{Habits, Hand, MixOptions, Model, Odds, Profiles, Round, Rules, Square, ThresholdMix};

/// Reads each seat's dice from a list such as `5,3`, or from one number for all `players`
/// (two, unless given).
pub fn parse_cups(dice: &str, players: Option<usize>) -> Result<Vec<usize>, Error> {
    Ok(input::cups(dice, players)?)
}

impl Game {
    /// A game in which seat `i` has `cups[i]` dice, and seat 0 opens. A player with none is out, and
    /// gets no seat.
    pub fn new(rules: Rules, cups: &[usize], sides: usize) -> Result<Self, Error> {
        let seated: Vec<usize> = cups.iter().copied().filter(|&dice| dice > 0).collect();
        Ok(Self::checked(rules, if seated.len() < 2 { cups } else { &seated }, sides)?)
    }

    /// The hand of `seat` that shows these faces, in any order.
    pub fn hand(&self, seat: usize, faces: &[usize]) -> Result<Hand, Error> {
        Ok(Hand::checked(self, seat, faces)?)
    }

    /// Adds a bid to the round, if it is legal. Under 斋 rules a bid on ones needs no mark.
    pub fn bid(&self, round: &mut Round, bid: Bid) -> Result<(), Error> {
        Ok(self.raise(round, bid)?)
    }

    /// Lists every position and every hand. Refuses at once a game with too many of either.
    pub fn compile(&self) -> Result<Compiled, Error> {
        Ok(Compiled::of(self)?)
    }

    /// Reads the bids of a round so far, the opening first. Empty text is a round not yet opened.
    pub fn parse_round(&self, text: &str) -> Result<Round, Error> {
        Ok(input::round(self, text)?)
    }

    /// Reads one action, and checks that it may follow `round`.
    pub fn parse_action(&self, round: &Round, text: &str) -> Result<Action, Error> {
        Ok(input::understand(self, round, self.turn(round), input::parse_one(text)?)?)
    }

    /// Reads the hand of `seat`: `12336`, `1 2 3 3 6`, `[1, 2, 3, 3, 6]`, `⚀⚁⚂⚂⚅` and the like.
    pub fn parse_hand(&self, seat: usize, text: &str) -> Result<Hand, Error> {
        Ok(input::hand(self, seat, text)?)
    }

    /// Reads the hand of `seat` from how many dice show each face: `1,1,2,0,0,1`.
    pub fn parse_counts(&self, seat: usize, text: &str) -> Result<Hand, Error> {
        Ok(input::counts(self, seat, text)?)
    }

    /// The odds of the round's last bid, to the player with that seat and hand, or else blind.
    pub fn odds(&self, round: &Round, mine: Option<(usize, &Hand)>) -> Result<Odds, Error> {
        Ok(odds::odds(self, round, mine)?)
    }

    /// Every bid, face by face, as the player with that seat and hand sees it, or else blind.
    pub fn board(&self, round: &Round, mine: Option<(usize, &Hand)>) -> Result<Vec<Square>, Error> {
        Ok(odds::board(self, round, mine)?)
    }

    /// The card of the player in `seat`, at a risk from 0 to 1 (½ unless given).
    pub fn card(&self, seat: usize, hand: Option<&Hand>, risk: Option<f64>) -> Result<Card, Error> {
        Ok(Card::of(self, seat, hand, risk)?)
    }

    /// Plays the threshold policies against each other, and solves the matrix of their results.
    pub fn threshold_mix(
        &self,
        options: &MixOptions,
        monitor: &dyn Monitor,
    ) -> Result<ThresholdMix, Error> {
        Ok(ThresholdMix::of(self, options, monitor)?)
    }

    /// A model set up for this table. The equilibrium without its strategy is [`Error::NoStrategy`].
    pub fn adviser(&self, options: &AdviceOptions) -> Result<Adviser, Error> {
        Ok(Adviser::new(self, options)?)
    }

    /// One answer of an [`Adviser`].
    pub fn advise(
        &self,
        round: &Round,
        hand: &Hand,
        options: &AdviceOptions,
    ) -> Result<Advice, Error> {
        self.adviser(options)?.advise(round, hand)
    }

    /// The names that [`Game::player`] knows without any profiles: the models, then the
    /// simulated people.
    pub fn player_names() -> Vec<&'static str> {
        play::player_names()
    }

    /// A player by name: a model (`bayes`), a model that is told whom it faces
    /// (`threshold:irrational`, `bayes:Ann`), a simulated person (`bluffer`), or an imitation of
    /// someone in `profiles`. `equilibrium` is [`Error::NoStrategy`]; see [`Game::advised_player`].
    pub fn player(&self, name: &str, profiles: &Profiles) -> Result<Arc<dyn Player>, Error> {
        Ok(Arc::new(Contestant::named(self, name, profiles)?))
    }

    /// A player who always takes the advice. The equilibrium draws from its mix, and is never
    /// overruled, so it keeps its guarantee.
    pub fn advised_player(
        &self,
        name: &str,
        options: &AdviceOptions,
    ) -> Result<Arc<dyn Player>, Error> {
        Ok(Arc::new(Contestant::advised(self, name, options.clone())?))
    }

    /// A person with these habits.
    pub fn simulated_player(&self, name: &str, habits: Habits) -> Arc<dyn Player> {
        Arc::new(Contestant::simulated(self, name, habits))
    }

    /// A player who follows a policy of your own.
    pub fn policy_player(&self, name: &str, policy: impl Policy + 'static) -> Arc<dyn Player> {
        Arc::new(Contestant::new(self, name, Arc::new(policy)))
    }

    /// A player who follows a strategy as it is stored, and never re-solves.
    pub fn strategy_player(
        &self,
        name: &str,
        strategy: Arc<Strategy>,
    ) -> Result<Arc<dyn Player>, Error> {
        strategy.check_game(self)?;
        Ok(Arc::new(Contestant::stored(name, strategy)))
    }

    /// Seeks a best response to one of two players, from each seat.
    pub fn grade(
        &self,
        player: &Arc<dyn Player>,
        options: &GradeOptions,
        monitor: &dyn Monitor,
    ) -> Result<Grade, Error> {
        Ok(seated(self, player).grade(self, options, monitor)?)
    }

    /// A strategy for each seat that beats one of two players, at the risk that `options` accepts.
    pub fn exploit(
        &self,
        player: &Arc<dyn Player>,
        options: &ExploitOptions,
        monitor: &dyn Monitor,
    ) -> Result<Exploit, Error> {
        Ok(seated(self, player).exploit(self, options, monitor)?)
    }

    /// Plays single rounds, with the seats changed each time. Give a player for
    /// each seat, or two: the first, and one for all the rest.
    pub fn arena(
        &self,
        players: &[Arc<dyn Player>],
        options: &ArenaOptions,
        monitor: &dyn Monitor,
    ) -> Result<Tournament, Error> {
        let players = players.iter().map(|player| seated(self, player).into()).collect();
        Ok(play::arena(self, Entrants::Rounds(players), options, monitor)?)
    }

    /// The same with whole matches, of which this is the first round. [`ArenaOptions::rounds`] and
    /// [`ArenaOptions::learn`] count matches.
    pub fn match_arena(
        &self,
        players: &[Contender],
        options: &ArenaOptions,
        monitor: &dyn Monitor,
    ) -> Result<Tournament, Error> {
        Ok(play::arena(self, Entrants::Matches(players.to_vec()), options, monitor)?)
    }

    /// Refuses the sizes that [`Game::arena`] would, before its players are made.
    pub fn check_arena(&self, players: usize, options: &ArenaOptions) -> Result<(), Error> {
        play::schedule(self, players, options)?;
        Ok(())
    }
}

impl Adviser {
    /// Ranks the legal actions of the player whose turn it is, who holds `hand`.
    pub fn advise(&self, round: &Round, hand: &Hand) -> Result<Advice, Error> {
        Ok(self.advice(self.moment(round, None, hand))?)
    }

    /// The same for any seat. Out of turn, it ranks the calls that the rules allow, and waiting.
    pub fn advise_seat(&self, round: &Round, seat: usize, hand: &Hand) -> Result<Advice, Error> {
        Ok(self.advice(self.moment(round, Some(seat), hand))?)
    }
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(Self::named(name)?)
    }
}

macro_rules! read_as_text {
    ($($name:ty: $read:path),*) => {$(
        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Ok($read(text)?)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

read_as_text!(Bid: input::bid, Action: input::action);
