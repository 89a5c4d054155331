//! The routes that start and follow dice solves, and that give and take their strategies.

use std::sync::Arc;

use base::{GIB, Monitor};
use dice::Game;
use dice::equilibrium::{self, Options, Resolver, Solver, Stopped, Strategy};
use serde::Deserialize;

use super::solve::{Solve, Work};
use super::table_body::TableBody;
use super::{Call, Page, Reply, limits, reply};
use crate::dice::{Explore, Policy};
use crate::{Code, Error, Host, Result};

/// Without threads, each request for a solve's status works on it for about this many seconds.
const SPELL: f64 = 0.25;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Start {
    table: TableBody,
    target: f64,
    time_limit: f64,
    /// In place of those two: until it is good enough to play.
    quick: bool,
}

impl Default for Start {
    fn default() -> Self {
        Self { table: TableBody::default(), target: 1e-3, time_limit: 30.0, quick: false }
    }
}

/// Refuses a game that is larger than the page solves.
pub fn check_size(cups: &[usize], sides: usize) -> Result<()> {
    cups.iter().try_for_each(|&dice| limits::SOLVED_CUP.check(dice))?;
    limits::SOLVED_SIDES.check(sides)
}

/// The GiB that a solve may take.
fn room(host: &Host) -> f64 {
    let available = host.memory.available().map_or(f64::INFINITY, |bytes| bytes as f64 / GIB);
    available.min(limits::SOLVE_GIB)
}

/// The equilibrium of `game`, from a quick solve that the request waits for if none is remembered.
pub fn quick(page: &Page, game: &Game, monitor: &dyn Monitor) -> Result<Resolver> {
    check_size(game.cups(), game.sides())?;
    let name = game.strategy_name();
    if let Ok(strategy) = page.equilibria.get(&name) {
        return Ok(Resolver::clone(&strategy));
    }
    let _slot = page.dice_solves.take()?;
    let solution =
        equilibrium::solve(game, &Options::quick(game).memory_limit(room(&page.host)), monitor)?;
    if solution.stopped != Stopped::Target {
        let text = "the quick solve stopped short of its target; start a longer solve, and give its id as `solve`";
        return Err(Error::new(Code::Unsolved, text));
    }
    let strategy = Resolver::from(solution.strategy);
    page.equilibria.add_as(name, strategy.clone().into());
    Ok(strategy)
}

pub fn start(page: &Page, call: Call) -> Result<Reply> {
    let Start { table, target, time_limit, quick } = call.read()?;
    check_size(&table.dice, table.sides)?;
    limits::SOLVE_SECONDS.check(time_limit.ceil() as usize)?;
    let game = table.game()?;
    let options = match quick {
        true => Options::quick(&game).time_limit(limits::SOLVE_SECONDS.most as f64),
        false => Options::default().target(target).time_limit(time_limit),
    };
    let options = options.memory_limit(room(&page.host));
    let solver = Solver::new(&game, None, &options.start(&*call.monitor)?.budget)?;
    let work = Work { solver, options, seconds: 0.0, _slot: page.dice_solves.take()? };
    let solve = Solve::new(game, Some(work), &page.host);
    if page.host.threads.is_some() {
        let solve = Arc::clone(&solve);
        page.spawn(move |host| solve.advance(host, f64::INFINITY))?;
    }
    solve.status(&page.solves.add(Arc::clone(&solve), &page.host)?, &page.host)
}

pub fn show(page: &Page, call: Call) -> Result<Reply> {
    let solve = page.solves.get(call.id)?;
    if page.host.threads.is_none() {
        solve.advance(&page.host, SPELL);
    }
    solve.status(call.id, &page.host)
}

pub fn cancel(page: &Page, call: Call) -> Result<Reply> {
    let solve = page.solves.get(call.id)?;
    solve.cancel();
    solve.status(call.id, &page.host)
}

/// The strategy's file.
pub fn give(page: &Page, call: Call) -> Result<Reply> {
    Ok(Reply::File(page.solves.get(call.id)?.strategy()?.strategy().to_bytes()))
}

/// Verifies such a file, and holds it as a solve that has ended.
pub fn take(page: &Page, call: Call) -> Result<Reply> {
    let strategy = Strategy::from_bytes(call.body)?;
    check_size(strategy.game().cups(), strategy.game().sides())?;
    let bounds = strategy.audit(&*call.monitor)?;
    let solve = Solve::of(strategy, bounds, &page.host);
    solve.status(&page.solves.add(Arc::clone(&solve), &page.host)?, &page.host)
}

pub fn explore(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, default)]
    struct Body {
        bids: String,
    }
    let (Body { bids }, strategy) = (call.read()?, page.solves.get(call.id)?.strategy()?);
    reply(&page.app().ask(Explore(Policy { strategy: &strategy, bids: &bids, resolve: true }))?)
}
