//! Measures what re-solving costs and gains, for the strategy in a file.
//!
//! `cargo run --release -p bluff-benches --example resolving -- FILE [RARE]`

mod rounds;

use std::time::Instant;

use dice::equilibrium::{Analysis, Resolver, Strategy};
use dice::policy::Error;
use dice::{Action, Hand, Profiles, Round, Silent};
use rounds::Pairing;

/// Unless the arguments say otherwise, histories that are less likely than this are sampled.
const RARE: f64 = 2e-3;

/// With more dice than this on the table, a full best response would never end.
const MOST_DICE: usize = 4;

fn main() -> Result<(), Error> {
    let mut arguments = std::env::args().skip(1);
    let strategy = Resolver::from(Strategy::load(arguments.next().ok_or("name a strategy file")?)?);
    let rare = arguments.next().map_or(Ok(RARE), |rare| rare.parse())?;
    println!("Exploitability: {:.2e}\n", strategy.strategy().audit(&Silent)?.exploitability);
    if strategy.strategy().game().cups().iter().sum::<usize>() <= MOST_DICE {
        attack(&strategy)?;
    }
    play_rivals(&strategy, rare)
}

fn play_rivals(strategy: &Resolver, rare: f64) -> Result<(), Error> {
    type Analyse<'a> = &'a dyn Fn(&Round) -> Result<Analysis, dice::Error>;
    let players: [(&str, Analyse); 2] = [
        ("stored", &|round| strategy.strategy().analyse(round)),
        ("re-solving", &|round| strategy.analyse(round)),
    ];
    let game = strategy.strategy().game();
    println!("| Rival | Player | Wins | Gives up | Poor turns | Actions | Slowest answer |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for name in ["typical", "threshold"] {
        let rival = game.player(name, &Profiles::default())?.policy(game)?;
        for (player, analyse) in players {
            let totals = Pairing { game, analyse, rival: &*rival, rare }.play()?;
            println!(
                "| {name} | {player} | {:.1}% | {:.2} points | {:.1}% | {:.1} | {:.2} s |",
                100.0 * totals.won / totals.rounds,
                100.0 * totals.given_up / totals.turns,
                100.0 * totals.poor_turns / totals.turns,
                totals.actions / totals.turns,
                totals.longest_seconds,
            );
        }
    }
    Ok(())
}

/// For each hand of `seat`, the part of the re-solving player's `range` that it beats at best.
fn best(
    strategy: &Resolver,
    hands: [&[Hand]; 2],
    seat: usize,
    round: &Round,
    range: &[f64],
) -> Result<Vec<f64>, Error> {
    let (game, mut values) = (strategy.strategy().game(), vec![0.0; hands[seat].len()]);
    let mine = game.turn(round) == seat;
    let options: Vec<(Action, Vec<f64>)> = if mine {
        let bids = game.raises(round).into_iter().map(Action::Bid);
        bids.chain(round.last().map(|_| Action::Challenge)).map(|a| (a, range.to_vec())).collect()
    } else {
        let policy = strategy.policy(round)?;
        let taking =
            |at: usize| range.iter().zip(&policy.probabilities).map(|(w, p)| w * p[at]).collect();
        policy.actions.iter().enumerate().map(|(at, &action)| (action, taking(at))).collect()
    };
    for (action, range) in options.iter().filter(|(_, range)| range.iter().any(|&w| w > 0.0)) {
        let won = if let Some(bid) = action.bid() {
            let mut next = round.clone();
            game.bid(&mut next, bid)?;
            best(strategy, hands, seat, &next, range)?
        } else {
            let held = hands.map(|hands| {
                hands.iter().filter_map(|hand| game.matching(round, hand)).collect::<Vec<_>>()
            });
            let count = round.last().map_or(0, |bid| bid.count());
            let beaten = |own: &usize| {
                let others = held[1 - seat].iter().zip(range);
                others.filter(|&(other, _)| (own + other >= count) != mine).map(|(_, w)| w).sum()
            };
            held[seat].iter().map(beaten).collect()
        };
        for (value, won) in values.iter_mut().zip(won) {
            *value = if mine { won.max(*value) } else { *value + won };
        }
    }
    Ok(values)
}

/// Plays a full best response against the re-solving player, from each seat.
fn attack(strategy: &Resolver) -> Result<(), Error> {
    let (bounds, game) = (strategy.strategy().audit(&Silent)?, strategy.strategy().game());
    let cups: [(Vec<Hand>, Vec<f64>); 2] =
        [game.hands(0)?, game.hands(1)?].map(|cup| cup.into_iter().unzip());
    println!(
        "| Best response as | Wins against the stored | Against the re-solving | Seconds |\n|---|--:|--:|--:|"
    );
    for (seat, name, bound) in [(0, "opener", bounds.upper), (1, "second", 1.0 - bounds.lower)] {
        let (hands, started) = ([&cups[0].0[..], &cups[1].0], Instant::now());
        let values = best(strategy, hands, seat, &Round::default(), &cups[1 - seat].1)?;
        let won: f64 = values.iter().zip(&cups[seat].1).map(|(v, p)| v * p).sum();
        println!("| {name} | {bound:.5} | {won:.5} | {:.0} |", started.elapsed().as_secs_f64());
    }
    println!();
    Ok(())
}
