//! The best response to a policy: a player who knows the policy, but not its cards.
//!
//! "I" am the responder. After the policy names a card that I lack, it has either bluffed or found
//! a hidden card, which it will guess next. So if I name anything then, only the bluff matters, and
//! my belief is again even over the unnamed cards. The state is therefore the two counts, and the
//! number of second namings, which tells how many cards I can still pass with.

use std::sync::Arc;

use base::{Budget, Monitor};

use super::policy::Tally;
use super::{Action, Chance, Error, Last, Move, Plan, Policy, Seat, Situation, Strategy, View};
use crate::Deck;
use crate::error::filled;

/// A row depends on the two before it.
const ROLLING_ROWS: usize = 3;

/// The counts, as the policy takes them.
#[derive(Clone, Copy)]
struct State {
    /// The policy's unnamed cards.
    n: usize,
    /// Mine, less the hidden cards that I have named, which the policy counts as mine.
    m: usize,
    /// The second namings so far.
    repeats: usize,
    /// The hidden cards that I have not named. Fewer than K means that I am certain.
    live: usize,
}

/// What I win against one policy, in every state.
#[derive(Clone)]
pub(super) struct Response {
    deck: Deck,
    /// The policy's seat.
    seat: Seat,
    policy: Arc<dyn Policy>,
    rows: usize,
    /// What my best naming wins, by n (modulo `rows`), m and repeats.
    naming: Vec<f64>,
}

impl Response {
    /// The policy's win probability, moving first against the best response.
    pub(super) fn worst_case(
        deck: Deck,
        policy: Arc<dyn Policy>,
        monitor: &dyn Monitor,
    ) -> Result<f64, Error> {
        let response = Self::solve(deck, Seat::First, policy, ROLLING_ROWS, monitor)?;
        Ok((1.0 - response.value()).clamp(0.0, 1.0))
    }

    /// The whole response to a policy that sits in `seat`.
    pub(super) fn new(
        deck: Deck,
        seat: Seat,
        policy: Arc<dyn Policy>,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        Self::solve(deck, seat, policy, seat.dealt(deck) + 1, monitor)
    }

    fn solve(
        deck: Deck,
        seat: Seat,
        policy: Arc<dyn Policy>,
        rows: usize,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let (theirs, mine) = (seat.dealt(deck), seat.other().dealt(deck));
        let naming = filled(0.0, rows * (mine + 1) * (theirs + mine + 1))?;
        let mut response = Self { deck, seat, policy, rows, naming };
        let progress = Budget::new(monitor).steps("best response", theirs as u64 + 1, 1);
        for n in 0..=theirs {
            for m in 0..=mine {
                let named = (theirs - n) + (mine - m);
                for repeats in 0..=named {
                    let state = State { n, m, repeats, live: deck.hidden() };
                    let bluff = if m > 0 { response.bluff(state) } else { 0.0 };
                    let pass = if repeats < named { response.pass(state) } else { 0.0 };
                    let index = response.index(state);
                    response.naming[index] = response.ask(state).max(bluff).max(pass);
                }
            }
            progress.advance(1)?;
        }
        Ok(response)
    }

    /// My win probability before the deal.
    pub(super) fn value(&self) -> f64 {
        let (n, m) = (self.seat.dealt(self.deck), self.seat.other().dealt(self.deck));
        let start = State { n, m, repeats: 0, live: self.deck.hidden() };
        match self.seat {
            Seat::First => self.their_turn(start, Last::Nothing),
            Seat::Second => self.my_turn(start),
        }
    }

    /// The clamp matters only against a strategy that strays from the policy.
    fn index(&self, state: State) -> usize {
        let (mine, named) = (self.seat.other().dealt(self.deck), self.deck.n() + self.deck.m());
        ((state.n % self.rows) * (mine + 1) + state.m) * (named + 1) + state.repeats.min(named)
    }

    fn plan(&self, state: State, last: Last) -> (Situation, Plan) {
        // `adaptive` only ever asks. Its turns so far are my cards that it has seen, and mine are
        // asks + claims + repeats, one more if I began. My cards named are its turns + claims.
        let asks = self.seat.dealt(self.deck) - state.n;
        let named = self.seat.other().dealt(self.deck) - state.m + self.seat as usize;
        let tally = Tally { asks, claims: named.saturating_sub(asks + state.repeats) / 2 };
        let situation =
            Situation { mine: state.n, theirs: state.m, hidden: self.deck.hidden(), last, tally };
        (situation, situation.ask(&*self.policy))
    }

    fn my_turn(&self, state: State) -> f64 {
        share(state.live, state.n).max(self.naming[self.index(state)])
    }

    fn ask(&self, state: State) -> f64 {
        let hit = share(state.live, state.n);
        let shown = state.n.checked_sub(1).map(|n| State { n, ..state });
        let shown = shown.map_or(0.0, |next| self.their_turn(next, Last::Shown));
        // The policy must believe a claim of more cards than I hold.
        let found = state.m.checked_sub(1).map_or(0.0, |m| {
            let (situation, plan) = self.plan(State { m, ..state }, Last::Claim);
            1.0 - plan.believe - situation.guesses_right(plan, state.live.saturating_sub(1))
        });
        (1.0 - hit) * shown + hit * found
    }

    fn bluff(&self, state: State) -> f64 {
        state.m.checked_sub(1).map_or(1.0, |m| self.their_turn(State { m, ..state }, Last::Claim))
    }

    fn pass(&self, state: State) -> f64 {
        self.their_turn(State { repeats: state.repeats + 1, ..state }, Last::Nothing)
    }

    /// What I win when the policy is to move, and any card that I have just claimed is mine.
    fn their_turn(&self, state: State, last: Last) -> f64 {
        let (situation, plan) = self.plan(state, last);
        let State { n, m, repeats, live } = state;
        if live < self.deck.hidden() {
            return 1.0 - situation.guesses_right(plan, live);
        }
        let mut win = plan.believe + plan.guess - situation.guesses_right(plan, live);
        if plan.echo > 0.0 {
            win += plan.echo * self.my_turn(State { repeats: repeats + 1, ..state });
        }
        let hit = plan.ask * share(live, m);
        if plan.ask > 0.0 {
            win += (plan.ask - hit) * self.my_turn(State { m: m - 1, ..state });
        }
        // A bluff and a hit look alike, so one reply serves both: believe, guess another, or name.
        let another =
            (plan.bluff * live as f64 + hit * (live - 1) as f64) / (n + live - 1).max(1) as f64;
        let doubt = n.checked_sub(1).map_or(0.0, |n| self.naming[self.index(State { n, ..state })]);
        win + hit.max(another).max(plan.bluff * doubt)
    }

    /// What each action wins on my turn, given what I know, if I play my best from then on.
    pub(super) fn prospects<'a>(&'a self, view: &View) -> impl Fn(Action) -> f64 + use<'a> {
        let hidden = self.deck.hidden();
        let (known, pool) = (view.known().len(), view.unknown().len());
        let live = hidden - known;
        let (n, m) = (pool.saturating_sub(live), view.secret().len().saturating_sub(known));
        let state = State { n, m, repeats: view.repeats(), live };
        // The chance that the card just claimed is hidden.
        let hit = if view.last() != Last::Claim {
            0.0
        } else if pool < live {
            1.0
        } else {
            let before = Last::of(view.history().iter().nth_back(1));
            let n = (n + 1).min(self.seat.dealt(self.deck));
            let (_, plan) = self.plan(State { n, ..state }, before);
            let hit = plan.ask * live as f64 / (m + hidden) as f64;
            if hit > 0.0 { hit / (hit + plan.bluff) } else { 0.0 }
        };
        // An echo of a card that I found tells the policy that it is hidden.
        let given_away = view.history().last().is_some_and(|t| view.known().contains(&t.card));
        let goes_on = if given_away { 0.0 } else { 1.0 - hit };
        move |action| {
            let win = match action {
                Action::GuessKnown => 1.0,
                Action::Believe => hit,
                Action::Guess => (live as f64 - hit) / pool as f64,
                Action::Ask => goes_on * self.ask(state),
                Action::Bluff => goes_on * self.bluff(state),
                Action::Echo | Action::Pass => goes_on * self.pass(state),
                // Had the policy found such a card, it would have guessed it by now.
                Action::GuessDoubted | Action::GuessSeen => 0.0,
            };
            win.clamp(0.0, 1.0)
        }
    }
}

/// The share of `hidden + held` cards that are hidden.
fn share(hidden: usize, held: usize) -> f64 {
    hidden as f64 / (hidden + held).max(1) as f64
}

/// Plays a response with real cards.
#[derive(Clone)]
pub(super) struct Responder(pub(super) Arc<Response>);

impl Strategy for Responder {
    fn choose(&mut self, view: &View, chance: &mut Chance) -> Move {
        let win = self.0.prospects(view);
        let claim = (view.last() == Last::Claim).then_some(Action::Believe);
        // Of equal moves the last is taken, so a guess comes before a naming.
        let actions = [Action::Bluff, Action::Ask, Action::GuessDoubted, Action::Guess];
        let drawn = actions.into_iter().chain(claim).chain([Action::GuessKnown]);
        let drawn =
            drawn.filter_map(|action| Some((action, chance.pick(view.candidates(action))?)));
        let spare = view.history().iter().map(|turn| turn.card).rfind(|&card| view.may_name(card));
        let options = spare.map(|card| (Action::Pass, card)).into_iter().chain(drawn);
        let best = options.map(|(action, card)| (win(action), action.with(card)));
        best.max_by(|a, b| a.0.total_cmp(&b.0)).expect("some card may be hidden").1
    }
}
