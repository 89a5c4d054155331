//! OpenSpiel's game trees, against HiGHS on the whole sequence-form LP, and against OpenSpiel's CFR+.

use std::process::Command;
use std::time::Instant;

use bluff_benches::{Result, json, median, number, on_threads, peer};
use gametree::{Options, Silent, Solution, Tree};

/// Our median time counts, over so many runs. HiGHS takes long, and runs each of its methods once.
const RUNS: usize = 5;

const TARGET: f64 = 1e-9;

/// HiGHS's own feasibility tolerance.
const AGREEMENT: f64 = 1e-7;

/// CFR+ is timed on these games to this target, and is stopped after so many seconds.
const CFR_GAMES: [&str; 2] = ["leduc_poker", "liars_dice"];
const CFR_TARGET: f64 = 1e-4;
const CFR_SECONDS: f64 = 60.0;

const LADDER: [&str; 6] = [
    "leduc_poker",
    "liars_dice",
    "liars_dice(numdice=2,dice_sides=3)",
    "battleship(board_width=3,board_height=2,ship_sizes=[2],ship_values=[2],num_shots=3,allow_repeated_shots=False)",
    "turn_based_simultaneous_game(game=goofspiel(imp_info=True,num_cards=6,points_order=descending))",
    "liars_dice(dice_sides=7)",
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Games, as OpenSpiel names them
    #[arg(default_values = LADDER)]
    games: Vec<String>,

    /// A Python with numpy, scipy, highspy and open-spiel
    #[arg(long, default_value = "python3")]
    python: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    for game in &arguments.games {
        let highs = json(
            Command::new(&arguments.python).arg(peer("peer_tree.py")).arg(game).arg(file.path()),
        )?;
        let (text, start) = (std::fs::read_to_string(file.path())?, Instant::now());
        let tree = Tree::from_efg(&text)?;
        let reading = text.len() as f64 / 1e6 / start.elapsed().as_secs_f64();
        let (ours, on_two) = (solve(&tree, TARGET, 1)?, solve(&tree, TARGET, 2)?);
        let (seconds, value) = (number(&highs, "seconds")?, number(&highs, "value")?);
        if (ours.value - value).abs() > AGREEMENT {
            return Err(
                format!("on {game} our value is {}, but HiGHS's is {value}", ours.value).into()
            );
        }
        println!(
            "{game}\n  {} nodes, read at {reading:.0} MB/s; {:.3} s, gap {:.1e}; {} {seconds:.3} s; {:.1}×",
            ours.nodes,
            ours.seconds,
            ours.upper - ours.lower,
            highs["peer"].as_str().unwrap_or_default(),
            seconds / ours.seconds,
        );
        let bits = if on_two.strategies == ours.strategies { "the same" } else { "OTHER" };
        println!("  a second thread: {:.2}×, with {bits} bits", ours.seconds / on_two.seconds);
        if CFR_GAMES.contains(&game.as_str()) {
            beside_cfr(&arguments.python, game, &tree)?;
        }
    }
    Ok(())
}

fn solve(tree: &Tree, target: f64, threads: usize) -> Result<Solution> {
    let run = |_| Ok(tree.solve_with(&Options::default().target(target), &Silent)?);
    on_threads(threads, || median((0..RUNS).map(run), |run| run.seconds))?
}

fn beside_cfr(python: &str, game: &str, tree: &Tree) -> Result<()> {
    let limits = [CFR_TARGET, CFR_SECONDS].map(|limit| limit.to_string());
    let theirs = json(Command::new(python).arg(peer("peer_cfr.py")).arg(game).args(limits))?;
    let (seconds, gap) = (number(&theirs, "seconds")?, number(&theirs, "gap")?);
    let ours = solve(tree, CFR_TARGET, 1)?.seconds;
    println!(
        "  to {CFR_TARGET:e}: {ours:.3} s; OpenSpiel's CFR+ {seconds:.1} s, gap {gap:.1e}; {}{:.0}×",
        if gap > CFR_TARGET { "over " } else { "" },
        seconds / ours,
    );
    Ok(())
}
