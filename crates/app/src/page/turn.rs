//! One moment of a match at a real table: the odds, advice for player 0, and what may happen next.

use base::words::joined;
use dice::policy::InfoSet;
use dice::{
    Action, AdviceOptions, Game, Match, Model, Profile, Profiles, Round, Showdown, Standing,
};
use serde::{Deserialize, Serialize};

use super::board::{Counting, Square, board};
use super::reported::{ReportedRound, Said, SeenRound};
use super::solves::check_size;
use super::{Call, Page, Reply, reply};
use crate::Result;
use crate::dice::Advised;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Body {
    round: ReportedRound,
    /// Unless given, it is the equilibrium with a `solve`, and otherwise `bayes`.
    model: Option<Model>,
    risk: Option<f64>,
    /// The finished solve that the equilibrium model plays.
    solve: Option<String>,
    friends: Vec<Profile>,
    /// The round's. Each turn draws from the mix with a seed of its own.
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Answer<'a> {
    game: &'a Game,
    /// What its strategy is kept under, if the page can solve it.
    key: Option<String>,
    /// The player in each seat.
    players: &'a [usize],
    /// The player to act.
    turn: usize,
    bids: &'a Round,
    board: Vec<Square>,
    /// The chance that the last bid is true.
    probability: Option<f64>,
    #[serde(flatten)]
    counting: Counting,
    /// By player, what each cup that is known counts towards that bid.
    matches: Vec<Option<usize>>,
    advice: Option<Advised>,
    /// All that may be said besides a bid.
    calls: Vec<Said>,
    /// Once the bidding has ended: each way that the round may go.
    outcomes: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    loser: usize,
    standing: Standing,
}

pub fn consult(page: &Page, call: Call) -> Result<Reply> {
    answer(page, call.read()?, true)
}

/// All but the advice, which may take a second.
pub fn lay_out(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, default)]
    struct Asked {
        round: ReportedRound,
    }
    answer(page, Body { round: call.read::<Asked>()?.round, ..Body::default() }, false)
}

fn answer(page: &Page, body: Body, advises: bool) -> Result<Reply> {
    let (contest, seen) = body.round.replay()?;
    let (referee, players) = (&seen.referee, &contest.scoreboard().seats);
    let (game, round) = (referee.game(), referee.round());
    let seat = players.iter().position(|&player| player == 0);
    let mine = seat.and_then(|seat| Some((seat, seen.hands[seat].as_ref()?)));
    let is_solvable =
        game.check_solvable().is_ok() && check_size(game.cups(), game.sides()).is_ok();
    let calls = players.iter().enumerate().flat_map(|(seat, &player)| {
        let calls = referee
            .actions_of(seat)
            .into_iter()
            .filter(|&action| action.bid().is_none() && action != Action::Wait);
        calls.map(move |action| Said { player, action: action.to_string() })
    });
    let advice = mine.filter(|&(seat, _)| advises && !referee.actions_of(seat).is_empty()).map(
        |(seat, hand)| {
            let seed = body.seed.map(|seed| {
                seed.wrapping_add(u64::from(round.stake().ilog2()) + round.bids().len() as u64)
            });
            let options = options(body, &seen, seat, page)?;
            let full_cup = contest.start().cups()[0];
            let advice =
                game.adviser(&options)?.advise_at(InfoSet { game, round, seat, hand, full_cup })?;
            let names = seen.names.iter().filter(|name| !name.is_empty());
            Result::Ok(Advised::new(
                advice,
                &joined(names, ", "),
                Some(page.app().seed_or_fresh(seed)?),
            ))
        },
    );
    let odds = game.odds(round, mine)?;
    let mut matches = vec![None; contest.start().players()];
    for (&player, hand) in players.iter().zip(&seen.hands) {
        matches[player] = hand.as_ref().and_then(|hand| game.matching(round, hand));
    }
    reply(&Answer {
        game,
        key: is_solvable.then(|| game.strategy_name()),
        players,
        turn: players[game.turn(round)],
        bids: round,
        board: board(game, &odds),
        probability: odds.probability,
        counting: Counting::new(game, round),
        matches,
        advice: advice.transpose()?,
        calls: calls.collect(),
        outcomes: referee.showdown().map_or(Ok(Vec::new()), |ending| outcomes(&contest, ending))?,
    })
}

fn options(body: Body, round: &SeenRound, seat: usize, page: &Page) -> Result<AdviceOptions> {
    let after_me = round.names[seat + 1..].iter().chain(&round.names[..seat]);
    let mut options = AdviceOptions::default();
    let usual = if body.solve.is_some() { Model::Equilibrium } else { Model::Bayes };
    (options.model, options.risk) = (body.model.unwrap_or(usual), body.risk);
    let friends = Profiles::from(body.friends);
    options.opponents = after_me.map(|name| friends.habits(name).unwrap_or_default()).collect();
    options.strategy = body.solve.map(|id| page.solves.get(&id)?.strategy()).transpose()?;
    Ok(options)
}

/// The referee's cups are stand-ins, so either may have lost, unless one has given in.
fn outcomes(contest: &Match, ending: &Showdown) -> Result<Vec<Outcome>> {
    let (bidder, challenger) = (ending.bidder, ending.challenger);
    let outcome = |(winner, loser)| {
        let (mut contest, mut ending) = (contest.clone(), ending.clone());
        let player = contest.scoreboard().seats[loser];
        (ending.winner, ending.loser) = (winner, loser);
        contest.settle(&ending)?;
        Ok(Outcome { loser: player, standing: contest.standing() })
    };
    let ways = [(challenger, bidder), (bidder, challenger)].into_iter();
    ways.filter(|&(_, loser)| ending.call != Action::GiveIn || loser == ending.loser)
        .map(outcome)
        .collect()
}
