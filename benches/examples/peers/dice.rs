//! Liar's Dice with one die each, against OpenSpiel, which also grades our strategy.

use std::path::PathBuf;
use std::process::Command;

use bluff_benches::{Result, json, median, number, on_threads, peer};
use dice::Silent;
use dice::equilibrium::{Options, Solution, solve};
use dice::{Game, Rules};

/// The exploitability to reach.
const TARGET: f64 = 1e-4;

/// Our solve is short, so its median time counts.
const RUNS: usize = 9;

/// How far OpenSpiel's exploitability may be from ours, which allows for rounding.
const AGREEMENT: f64 = 1e-9;

#[derive(clap::Args)]
pub struct Arguments {
    /// The peers to race: openspiel, liteefg, or none
    #[arg(long, num_args = 0.., default_values = ["openspiel"])]
    peers: Vec<String>,

    /// A Python with open-spiel, and with liteefg for that peer
    #[arg(long, default_value = "python3")]
    python: String,

    /// The binary whose `dice policy` OpenSpiel reads [default: through `cargo run --release`]
    #[arg(long)]
    bluff: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = Game::new(Rules::preset("openspiel")?, &[1, 1], 6)?;
    let options = Options::default().target(TARGET);
    let runs = (0..RUNS).map(|_| Ok(on_threads(1, || solve(&game, &options, &Silent))??));
    let ours = median(runs, |run| run.seconds)?;
    let gap = ours.certificate.exploitability;
    println!("Bluff, one thread: {:.4} s to {gap:.6e}", ours.seconds);

    let graded = grade(&ours, arguments)?;
    println!("OpenSpiel grades that strategy at {graded:.6e}");
    if (graded - gap).abs() > AGREEMENT {
        return Err("the two exploitabilities differ".into());
    }
    for name in &arguments.peers {
        let mut command = Command::new(&arguments.python);
        command.arg(peer("peer_dice.py")).args(["--peer", name, "--max-seconds", "3600"]);
        command.args(["--target", &TARGET.to_string(), "--check-growth", "1.05"]);
        if name == "openspiel" {
            // Its checks are not timed, but each takes seconds, and it is far off until here.
            command.args(["--first-check", "550"]);
        }
        let report = json(&mut command)?;
        let (seconds, gap) = (number(&report, "seconds")?, number(&report, "exploitability")?);
        let algorithm = report["algo"].as_str().unwrap_or_default();
        println!("{name} {algorithm}: {seconds:.1} s to {gap:.2e}; {:.0}×", seconds / ours.seconds);
    }
    Ok(())
}

fn grade(solution: &Solution, arguments: &Arguments) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("strategy.bluff");
    solution.strategy.save(&file)?;
    let mut command = Command::new(&arguments.python);
    command.arg(peer("grade_dice.py"));
    match &arguments.bluff {
        Some(binary) => command.arg(binary),
        None => command.args([env!("CARGO"), "run", "--quiet", "--release", "-p", "bluff", "--"]),
    };
    number(&json(command.args(["dice", "policy"]).arg(file))?, "exploitability")
}
