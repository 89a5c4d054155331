//! Measures what re-solving costs and gains, for the strategy in a file.
//!
//! `cargo run --release -p bluff-benches --example resolving -- FILE [ROUNDS]`

use std::collections::BTreeMap;
use std::time::Instant;

use dice::equilibrium::{Analysis, Resolver, Strategy};
use dice::policy::Error;
use dice::{Action, AdviceOptions, ArenaOptions, Game, Hand, Player, Profiles, Round, Silent};

/// The openings that are graded are those made at least this often.
const COMMON: f64 = 0.005;

/// A mix is sound if it wins no more than this less than the best action.
const NEAR: f64 = 0.05;

/// With more dice than this on the table, a full best response would never end.
const MOST_DICE: usize = 4;

fn main() -> Result<(), Error> {
    let mut arguments = std::env::args().skip(1);
    let strategy = Resolver::from(Strategy::load(arguments.next().ok_or("name a strategy file")?)?);
    let rounds = arguments.next().map_or(Ok(20_000), |rounds| rounds.parse())?;
    println!("Exploitability: {:.2e}\n", strategy.strategy().audit(&Silent)?.exploitability);
    grade_openings(&strategy)?;
    if strategy.strategy().game().cups().iter().sum::<usize>() <= MOST_DICE {
        attack(&strategy)?;
    }
    if rounds > 0 {
        play_rivals(&strategy, rounds)?;
    }
    Ok(())
}

/// How often a typical person makes each opening.
fn openings(game: &Game) -> Result<BTreeMap<Action, f64>, Error> {
    let (typical, mut shares) =
        (game.player("typical", &Profiles::default())?.policy(game)?, BTreeMap::new());
    for (hand, chance) in game.hands(0)? {
        for (opening, share) in typical.mix(&Round::default(), &hand)? {
            *shares.entry(opening).or_default() += chance * share;
        }
    }
    Ok(shares)
}

/// The share of the deal whose mix is sound, by the figures in `judge`.
fn sound(mixes: &[Vec<f64>], judge: &Analysis, chances: &[f64]) -> f64 {
    let hands = mixes.iter().zip(judge.values.iter().flatten()).zip(chances);
    let sound = hands.filter(|((mix, wins), _)| {
        let won: f64 = mix.iter().zip(*wins).map(|(share, win)| share * win).sum();
        wins.iter().all(|win| win - won <= NEAR)
    });
    sound.map(|(_, chance)| chance).sum()
}

fn grade_openings(strategy: &Resolver) -> Result<(), Error> {
    let game = strategy.strategy().game();
    let chances: Vec<f64> = game.hands(1)?.into_iter().map(|(_, chance)| chance).collect();
    let mut openings = openings(game)?;
    openings.retain(|_, share| *share >= COMMON);
    let (all, mut sums): (f64, _) = (openings.values().sum(), [0.0; 2]);
    println!(
        "| Opening | Share | Sound as stored | Sound as advised | Seconds |\n|---|--:|--:|--:|--:|"
    );
    for (opening, share) in openings {
        let (round, started) = (game.parse_round(&opening.to_string())?, Instant::now());
        let advised = strategy.analyse(&round)?;
        let seconds = started.elapsed().as_secs_f64();
        let [before, after] = [&strategy.strategy().analyse(&round)?, &advised]
            .map(|analysis| 100.0 * sound(&analysis.probabilities, &advised, &chances));
        sums = [sums[0] + before * share / all, sums[1] + after * share / all];
        println!(
            "| {opening} | {:.1}% | {before:.1}% | {after:.1}% | {seconds:.2} |",
            100.0 * share
        );
    }
    println!("| All | {:.1}% | {:.1}% | {:.1}% | |\n", 100.0 * all, sums[0], sums[1]);
    Ok(())
}

fn play_rivals(strategy: &Resolver, rounds: u64) -> Result<(), Error> {
    let (game, mut options) = (strategy.strategy().game(), ArenaOptions::default());
    options.rounds = rounds;
    let players = [
        Player::stored("stored", vec![strategy.strategy().clone()]),
        Player::advised("re-solving", AdviceOptions::equilibrium(strategy.clone())),
    ];
    println!("| Rival | Player | Wins | 95% interval | Seconds |\n|---|---|--:|--:|--:|");
    for name in ["typical", "threshold"] {
        let rival = game.player(name, &Profiles::default())?;
        for player in &players {
            let (table, started) = ([player.clone(), rival.clone()], Instant::now());
            let win = game.arena(&table, &options, &Silent)?.players[0].win;
            let [rate, low, high] = [win.rate, win.lower, win.upper].map(|share| 100.0 * share);
            let (player, seconds) = (player.name(), started.elapsed().as_secs_f64());
            println!("| {name} | {player} | {rate:.1}% | {low:.1} to {high:.1} | {seconds:.0} |");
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
