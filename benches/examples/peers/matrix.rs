//! Matrix games, against HiGHS's best method.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;

use bluff_benches::{Result, games, json, median, number, on_threads, peak_megabytes, peer};
use zerosum::{Game, Solution};

/// Each solver's median time counts, over so many runs.
const RUNS: usize = 5;

/// HiGHS's own feasibility tolerance.
const AGREEMENT: f64 = 1e-7;

#[derive(clap::Args)]
pub struct Arguments {
    /// ROWSxCOLUMNS for uniform random payoffs, or blotto
    #[arg(default_values = ["100x100", "300x300", "1000x1000", "10x5000", "5000x10", "blotto"])]
    games: Vec<String>,

    /// Leave HiGHS out, and show the peak memory instead
    #[arg(long)]
    alone: bool,

    /// Our threads; HiGHS has one
    #[arg(long, default_value_t = 1)]
    threads: usize,

    /// A Python with numpy and highspy
    #[arg(long, default_value = "python3")]
    python: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    for name in &arguments.games {
        let (game, runs) = (build(name)?, if arguments.alone { 1 } else { RUNS });
        let ours = on_threads(arguments.threads, || {
            median((0..runs).map(|_| solve(&game)), |run| run.seconds)
        })??;
        let ((rows, columns), gap) = (game.shape(), ours.upper - ours.lower);
        let summary = format!(
            "{name:<10} {rows:>5} × {columns:<5} {} {:.4} s, gap {gap:.1e}",
            ours.method, ours.seconds
        );
        if arguments.alone {
            let matrix = (rows * columns * size_of::<f64>()) as f64 / 1e6;
            let memory = peak_megabytes()
                .map(|peak| format!("; peak {peak:.0} MB, {:.1}× the matrix", peak / matrix));
            println!("{summary}{}", memory.unwrap_or_default());
        } else {
            let (highs, seconds) = highs(&game, &ours, &arguments.python)?;
            println!("{summary}; {highs} {seconds:.4} s; {:.1}×", seconds / ours.seconds);
        }
    }
    Ok(())
}

fn build(name: &str) -> Result<Game> {
    let payoffs = match name.split_once('x') {
        Some((rows, columns)) => games::uniform(rows.parse()?, columns.parse()?),
        None if name == "blotto" => games::blotto([11, 10], 5),
        None => return Err(format!("{name:?} is neither ROWSxCOLUMNS nor blotto").into()),
    };
    Ok(Game::new(payoffs)?)
}

fn solve(game: &Game) -> Result<Solution> {
    let solution = game.solve()?;
    solution.caveat().map_or(Ok(solution), |caveat| Err(caveat.into()))
}

/// HiGHS's fastest settings and their time, once its value is seen to agree with ours.
fn highs(game: &Game, ours: &Solution, python: &str) -> Result<(String, f64)> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("game.csv");
    let mut file = BufWriter::new(File::create(&path)?);
    for row in game.payoffs().rows() {
        writeln!(file, "{}", row.iter().map(f64::to_string).collect::<Vec<_>>().join(","))?;
    }
    file.flush()?;

    let run = |_| {
        let report = json(Command::new(python).arg(peer("peer_matrix.py")).arg(&path))?;
        let (value, seconds) = (number(&report, "value")?, number(&report, "seconds")?);
        if (value - ours.value).abs() > AGREEMENT {
            return Err(format!("HiGHS found {value}, and we found {}", ours.value).into());
        }
        Ok((report["peer"].as_str().unwrap_or("HiGHS").to_owned(), seconds))
    };
    median((0..RUNS).map(run), |run| run.1)
}
