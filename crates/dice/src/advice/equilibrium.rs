//! The equilibrium model: a stored strategy's mix, with `bayes` for whatever the strategy lacks.

use super::{Advice, Belief, Choice, Footing, Guarantee, Model};
use super::{challenge, raise, sort_by_score};
use crate::equilibrium::{Course, Spot, Strategy};
use crate::policy::Mix;
use crate::rules::{Action, Bid, Error, Game, Hand, Round};

/// A challenge that wins c is a blunder where some raise wins more than 2c + 0.1. That leaves room
/// for the error of `bayes`, and for an opponent whose odd bid is a bluff.
const BLUNDER: (f64, f64) = (2.0, 0.1);

/// A blunder with less than this share of the mix is the solver's noise, and not worth the guarantee.
const NOISE: f64 = 0.05;

/// The mix of a player who keeps the guarantee. `ranked` is what `bayes` would do, best first.
pub(super) fn mix(
    strategy: &Strategy,
    round: &Round,
    hand: &Hand,
    ranked: impl Fn() -> Vec<Choice>,
) -> Result<Mix, Error> {
    let Some(mut mix) = strategy.mix_of(round, hand)? else {
        return Ok(vec![(ranked()[0].action, 1.0)]);
    };
    improve(&mut mix, &strategy.spot(round, hand)?, || best_raise(&ranked()).map(|c| c.action));
    Ok(mix)
}

/// Turns the advice of `bayes` into the strategy's.
pub(super) fn refine(strategy: &Strategy, advice: &mut Advice) -> Result<(), Error> {
    let (game, round) = (strategy.game(), &advice.bids);
    let spot = strategy.spot(round, &advice.hand)?;
    let solved = if spot.usual { choices(strategy, &spot, round)? } else { None };
    let figures = if solved.is_some() { Model::Equilibrium } else { Model::Bayes };
    if let Some(choices) = solved {
        (advice.options, advice.beliefs) = (choices, vec![belief(game, &spot, round)]);
    }
    let options = &mut advice.options;
    let footing = match strategy.mix_of(round, &advice.hand)? {
        None if spot.course == Course::Conceded => Footing::Conceded,
        None => Footing::OffPath,
        Some(mut mix) => {
            let footing = if improve(&mut mix, &spot, || best_raise(options).map(|c| c.action)) {
                Footing::Improved
            } else if overrule(&mut mix, options) {
                Footing::Overruled
            } else if spot.usual {
                Footing::OnPath
            } else {
                Footing::OddBid
            };
            options.iter_mut().for_each(|choice| choice.mix = Some(share(&mix, choice.action)));
            sort_by_score(options, |choice| choice.mix.unwrap_or(0.0));
            footing
        }
    };
    (advice.action, advice.reason) = (options[0].action, options[0].why.to_string());
    advice.guarantee =
        Some(Guarantee::new(strategy.certificate(), game.turn(round), footing, figures));
    Ok(())
}

/// Every legal action with its figures against the opponent's strategy, the best first.
fn choices(strategy: &Strategy, spot: &Spot, round: &Round) -> Result<Option<Vec<Choice>>, Error> {
    let analysis = strategy.analysis_after(round)?;
    let Some(values) = analysis.values else { return Ok(None) };
    let forced = analysis.actions.len() == 1;
    let figures = analysis.actions.iter().zip(spot.prospects()).zip(&values[spot.hand()]);
    let mut choices: Vec<Choice> = figures
        .filter_map(|((action, (chance, challenged)), &win)| {
            let choice = match *action {
                Action::Bid(bid) => raise(bid, chance, challenged?),
                Action::Challenge => challenge(round.last()?, chance, forced),
            };
            Some(Choice { win: Some(win), ..choice })
        })
        .collect();
    sort_by_score(&mut choices, |choice| choice.win.unwrap_or(0.0));
    Ok(Some(choices))
}

fn belief(game: &Game, spot: &Spot, round: &Round) -> Belief {
    let expected = |face: usize| {
        let bid = Bid::new(1, face).with_zhai(round.last().is_some_and(Bid::is_zhai));
        let tally = game.tally(game.step(round.standing(), bid));
        spot.expect(|hand| game.matches(tally, hand) as f64)
    };
    Belief { seat: 1 - game.turn(round), expected: (1..=game.sides()).map(expected).collect() }
}

/// Where my dice settle the last bid, replaces a challenge that must lose, or a raise in place of
/// one that must win. The new action is no worse in any deal, so the guarantee stands.
fn improve(mix: &mut Mix, spot: &Spot, best_raise: impl FnOnce() -> Option<Action>) -> bool {
    let challenges = share(mix, Action::Challenge);
    match spot.certainty() {
        Some(true) if challenges > 0.0 => best_raise().map(|raise| redirect(mix, raise)).is_some(),
        Some(false) if challenges < 1.0 => {
            *mix = vec![(Action::Challenge, 1.0)];
            true
        }
        _ => false,
    }
}

/// Replaces a challenge that is a blunder. The tree challenges wherever the solver did not grow it.
fn overrule(mix: &mut Mix, ranked: &[Choice]) -> bool {
    let doubt = ranked.iter().find(|choice| choice.action == Action::Challenge);
    let (Some(doubt), Some(raise)) = (doubt, best_raise(ranked)) else { return false };
    let (factor, margin) = BLUNDER;
    let blunder = share(mix, Action::Challenge) >= NOISE
        && raise.win.is_some_and(|win| win > factor * doubt.probability + margin);
    if blunder {
        redirect(mix, raise.action);
    }
    blunder
}

/// Gives the challenge's share to `raise`.
fn redirect(mix: &mut Mix, raise: Action) {
    mix.iter_mut()
        .filter(|(action, _)| *action == Action::Challenge)
        .for_each(|part| part.0 = raise);
}

fn share(mix: &Mix, action: Action) -> f64 {
    mix.iter().filter(|part| part.0 == action).fold(0.0, |sum, part| sum + part.1)
}

fn best_raise(ranked: &[Choice]) -> Option<&Choice> {
    ranked.iter().find(|choice| choice.action.bid().is_some())
}
