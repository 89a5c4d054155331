//! The card game beside the two ways in which a C++ programmer would solve it.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use bluff_benches::{Result, json, median, number, on_threads, output, peak_megabytes, peer};
use cardgame::{Deck, Method, Value};
use clap::Args;
use dice::Silent;
use pulp::{Arch, Simd, WithSimd};

/// The peer and Bluff must agree this closely, or they did not do the same work.
const AGREEMENT: f64 = 1e-12;

/// The peer at its best: for this very processor, with its widest vectors.
const FLAGS: &[&str] = &[
    "-O3",
    if cfg!(target_arch = "x86_64") { "-march=native" } else { "-mcpu=native" },
    #[cfg(target_arch = "x86_64")]
    "-mprefer-vector-width=512",
];

#[derive(Args)]
pub struct Arguments {
    /// Runs of each solver, of which the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// Shrink every hand tenfold, to check the comparison itself
    #[arg(long)]
    quick: bool,
}

pub fn run(&Arguments { runs, quick }: &Arguments) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("peer_cards");
    let compiler = std::env::var_os("CXX").unwrap_or("g++".into());
    output(Command::new(compiler).args(FLAGS).arg(peer("peer_cards.cpp")).arg("-o").arg(&program))?;
    let [small, large, huge] = [5_000, 100_000, 10_000_000].map(|n| if quick { n / 10 } else { n });

    println!("{:<46}{:>12}  Ratio", "Work", "Seconds");
    let ours = bluff(small, Method::Sweep, 1, runs)?;
    let memoised = cpp(&program, "memo", &ours, runs)?;
    report("memoised C++", small, memoised, "");
    let ratio = format!("{:.0}× the memoised C++", memoised / ours.seconds);
    report("sweep, one thread", small, ours.seconds, &ratio);

    // These three take turns, so that a machine whose speed drifts treats them alike.
    let (mut ones, mut twos, mut divisions) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..runs {
        ones.push(bluff(large, Method::Sweep, 1, 1));
        twos.push(bluff(large, Method::Sweep, 2, 1));
        divisions.push(Ok(Arch::new().dispatch(Divisions)));
    }
    let (one, two) = (median(ones, |run| run.seconds)?, median(twos, |run| run.seconds)?);
    let division = median(divisions, |&seconds| seconds)?;
    let memory = peak_megabytes().map(|peak| format!(", in {peak:.1} MB")).unwrap_or_default();
    let vectorised = cpp(&program, "diagonal", &one, runs)?;
    let against = |ours: &Value| format!("{:.2}× the vectorised C++", vectorised / ours.seconds);
    report("vectorised C++", large, vectorised, "");
    report("sweep, one thread", large, one.seconds, &(against(&one) + &memory));
    if one.value != two.value {
        return Err(format!("one thread gives {}, and two {}", one.value, two.value).into());
    }
    let ratio = format!("{:.2}× one thread", one.seconds / two.seconds);
    report("sweep, two threads", large, two.seconds, &ratio);

    // The kernel divides once for every two states.
    let floor = division * (large as f64).powi(2) / 2.0;
    let ratio = format!("one thread runs at {:.0}% of this limit", 100.0 * floor / one.seconds);
    report("its divisions alone", large, floor, &ratio);

    let (ones, twos): (Vec<_>, Vec<_>) = (0..runs)
        .map(|_| (bluff(huge, Method::Band, 1, 1), bluff(huge, Method::Band, 2, 1)))
        .unzip();
    let (one, two) = (median(ones, |run| run.seconds)?, median(twos, |run| run.seconds)?);
    let width = one.upper.unwrap_or(1.0) - one.lower.unwrap_or(0.0);
    let ratio = format!("{} on {large}, {width:.1e} wide", against(&one));
    report("band, one thread", huge, one.seconds, &ratio);
    let ratio = format!("{:.2}× one thread", one.seconds / two.seconds);
    report("band, two threads", huge, two.seconds, &ratio);

    for size in [huge, 1_000_000_000_000_000_000] {
        let ours = bluff(size, Method::Taylor, 1, runs)?;
        let width = (ours.edge_upper.unwrap_or(0.5) - ours.edge_lower.unwrap_or(-0.5)) / ours.edge;
        let ratio = format!(
            "{:.0}× band on {huge}, the edge to {width:.1e} of its size",
            one.seconds / ours.seconds
        );
        report("taylor, one thread", size, ours.seconds, &ratio);
    }
    Ok(())
}

fn report(solver: &str, size: usize, seconds: f64, ratio: &str) {
    let line = format!("{:<46}{seconds:>12.4}  {ratio}", format!("{size} × {size}, {solver}"));
    println!("{}", line.trim_end());
}

/// Our median run.
fn bluff(size: usize, method: Method, threads: usize, runs: u32) -> Result<Value> {
    let deck = Deck::new(size, size)?;
    let run = |_| Ok(Value::solve(deck, method, &Silent)?);
    on_threads(threads, || median((0..runs).map(run), |run| run.seconds))?
}

/// The seconds of the peer's median run on the deck that we solved.
fn cpp(program: &Path, way: &str, ours: &Value, runs: u32) -> Result<f64> {
    let run = |_| {
        let report = json(Command::new(program).arg(way).arg(ours.deck.n().to_string()))?;
        let theirs = number(&report, "value")?;
        if (theirs - ours.value).abs() > AGREEMENT {
            return Err(format!("the peer's {way} gives {theirs}, and we {}", ours.value).into());
        }
        number(&report, "seconds")
    };
    median((0..runs).map(run), |&seconds| seconds)
}

/// Times vector divisions that wait for nothing else, and gives the seconds for each float.
struct Divisions;

impl WithSimd for Divisions {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f64 {
        const CHAINS: usize = 8;
        const ROUNDS: usize = 4_000_000;
        let divisor = simd.splat_f64s(black_box(1.000_000_123));
        let mut chains = black_box([simd.splat_f64s(0.7); CHAINS]);
        let start = Instant::now();
        for _ in 0..ROUNDS {
            for chain in &mut chains {
                *chain = simd.div_f64s(*chain, divisor);
            }
        }
        black_box(chains);
        start.elapsed().as_secs_f64() / (CHAINS * ROUNDS * S::F64_LANES) as f64
    }
}
