//! Games against a built-in strategy, a move at a time.

use std::fmt;
use std::sync::Arc;

use base::Silent;
use serde::Serialize;

use super::moves::size;
use super::policies::{Brain, Recursion};
use super::response::Response;
use super::{
    Builtin, Card, Chance, Decision, Error, Move, Outcome, Policy, Referee, Review, Seat, Strategy,
    Turn, View, limits,
};
use crate::{Deck, Solution};

/// All that the player may see. Every list of cards is in rising order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The deck as it was dealt.
    #[serde(flatten)]
    pub deck: Deck,
    /// The deck has the cards from 1 to this one. Any of them may be guessed.
    pub cards: usize,
    /// The player's seat.
    pub seat: Seat,
    /// The opponent's strategy.
    pub opponent: Builtin,
    /// The player's cards.
    pub hand: Vec<Card>,
    /// The namings so far, oldest first.
    pub history: Vec<Turn>,
    /// The opponent's cards that the player has been shown.
    pub seen: Vec<Card>,
    /// The cards that the player neither holds nor has been shown.
    pub unseen: Vec<Card>,
    /// The cards that may be named now.
    pub nameable: Vec<Card>,
    /// How the game ended. Until it has, it is the player's turn.
    pub outcome: Option<Outcome>,
    /// The finished games of this session.
    pub games: u64,
    /// How many of them the player won.
    pub wins: u64,
}

/// A person's games against a built-in strategy. The opponent answers each move at once.
///
/// ```
/// use cardgame::{Deck, play::{Builtin, Move, Seat, Session}};
/// let mut session = Session::new(Deck::default(), Builtin::Equilibrium, Seat::First, 7)?;
/// let card = session.snapshot().unseen[0];
/// session.play(Move::Guess(card))?;
/// // A blind guess wins 1/6, where best play wins 0.53885.
/// assert!((session.review()?.total_cost - (0.53885 - 1.0 / 6.0)).abs() < 1e-5);
/// # Ok::<(), cardgame::play::Error>(())
/// ```
pub struct Session {
    opponent: Builtin,
    brain: Brain,
    equilibrium: Recursion,
    chance: Chance,
    game: Game,
    games: u64,
    wins: u64,
}

struct Game {
    seat: Seat,
    referee: Referee,
    /// How the opponent plays this game.
    policy: Arc<dyn Policy>,
    response: Response,
    decisions: Vec<Decision>,
}

impl Game {
    fn deal(deck: Deck, seat: Seat, brain: &Brain, chance: &mut Chance) -> Result<Self, Error> {
        let policy = brain.policy();
        let response = Response::new(deck, seat.other(), policy.clone(), &Silent)?;
        let referee = Referee::deal(deck, chance)?;
        Ok(Self { seat, referee, policy, response, decisions: Vec::new() })
    }
}

impl Session {
    /// Deals the first game, with the player in `seat`. Whoever knows the seed knows the cards.
    pub fn new(deck: Deck, opponent: Builtin, seat: Seat, seed: u64) -> Result<Self, Error> {
        limits::SESSION.check(deck)?;
        let brain = Brain::new(opponent, deck, &Silent)?;
        let equilibrium = Recursion(Solution::equilibrium(deck, &Silent)?);
        let mut chance = Chance::new(seed);
        let game = Game::deal(deck, seat, &brain, &mut chance)?;
        let mut session = Self { opponent, brain, equilibrium, chance, game, games: 0, wins: 0 };
        session.answer()?;
        Ok(session)
    }

    /// Deals another game, and drops an unfinished one. The opponent keeps what it has learnt.
    pub fn next_game(&mut self, seat: Seat) -> Result<(), Error> {
        self.game = Game::deal(self.view().deck(), seat, &self.brain, &mut self.chance)?;
        self.answer()
    }

    /// The game as the player sees it.
    pub fn snapshot(&self) -> Snapshot {
        let (view, outcome) = (self.view(), self.game.referee.outcome());
        let those = |keep: &dyn Fn(Card) -> bool| view.cards().filter(|&card| keep(card)).collect();
        Snapshot {
            deck: view.deck(),
            cards: size(view.deck()),
            seat: view.seat(),
            opponent: self.opponent,
            hand: those(&|card| view.holds(card)),
            history: view.history().to_vec(),
            seen: those(&|card| !view.holds(card) && view.was_shown(card)),
            unseen: those(&|card| !view.holds(card) && !view.was_shown(card)),
            nameable: those(&|card| outcome.is_none() && view.may_name(card)),
            outcome,
            games: self.games,
            wins: self.wins,
        }
    }

    /// Every move that [`Self::play`] would take now.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.view().moves().filter(|_| self.game.referee.outcome().is_none()).collect()
    }

    /// Makes the player's move, and the opponent's answer. A refused move changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), Error> {
        self.game.referee.check(played)?;
        let decision = Decision::judge(self.view(), played, &self.game.response, &self.equilibrium);
        self.game.decisions.push(decision);
        self.game.referee.play(played)?;
        self.answer()
    }

    /// What each of the player's choices cost, once the game is over.
    pub fn review(&self) -> Result<Review, Error> {
        let Game { seat, referee, response, decisions, .. } = &self.game;
        let outcome = referee.outcome().ok_or(Error::GameNotOver)?;
        let theirs = referee.view(seat.other());
        let is_bluff = |turn: &Turn| turn.seat != *seat && !turn.again && theirs.holds(turn.card);
        let turns = (1..).zip(theirs.history());
        Ok(Review {
            outcome,
            won: outcome.winner == *seat,
            hidden: referee.hidden().to_vec(),
            opponent_hand: theirs.cards().filter(|&card| theirs.holds(card)).collect(),
            opponent_bluffs: turns.filter(|(_, turn)| is_bluff(turn)).map(|(at, _)| at).collect(),
            best_win: response.value(),
            decisions: decisions.clone(),
            total_cost: decisions.iter().fold(0.0, |sum, decision| sum + decision.cost),
        })
    }

    fn view(&self) -> &View {
        self.game.referee.view(self.game.seat)
    }

    /// Lets the opponent move if it is their turn, and scores a game that has ended.
    fn answer(&mut self) -> Result<(), Error> {
        let Game { seat, referee, policy, .. } = &mut self.game;
        if referee.outcome().is_none() && referee.mover() != *seat {
            referee.play(referee.view(seat.other()).follow(&**policy, &mut self.chance))?;
        }
        if let Some(outcome) = referee.outcome() {
            self.games += 1;
            self.wins += u64::from(outcome.winner == *seat);
            if let Brain::Adaptive(adaptive) = &mut self.brain {
                adaptive.learn(referee.view(seat.other()), referee.hidden());
            }
        }
        Ok(())
    }
}

/// Shows no more than the player may see.
impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Session").field(&self.snapshot()).finish()
    }
}
