//! The dice table: the odds of every bid, and advice when it is my turn.

use dice::{Model, Round};
use serde::{Deserialize, Serialize};

use super::board::{Square, board};
use super::solves::{check_size, quick};
use super::table_body::TableBody;
use super::{Call, Page, Reply, limits, reply};
use crate::dice::{Advise, Advised, Mine, Odds, Stored};
use crate::{Result, defaults};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    #[serde(default)]
    table: TableBody,
    #[serde(default)]
    bids: String,
    /// Mine, from 0. Unless it is given, it is my turn.
    seat: Option<usize>,
    hand: Option<String>,
    model: Option<Model>,
    risk: Option<f64>,
    /// The finished solve that the equilibrium model plays, in place of a quick solve.
    solve: Option<String>,
}

#[derive(Serialize)]
struct Answer {
    bids: Round,
    turn: usize,
    board: Vec<Square>,
    /// The chance that the last bid is true.
    probability: Option<f64>,
    advice: Option<Advised>,
}

pub fn consult(page: &Page, call: Call) -> Result<Reply> {
    let Body { table, bids, seat, hand, model, risk, solve } = call.read()?;
    let (game, app) = (table.game()?, page.app());
    let round = game.parse_round(&bids)?;
    limits::BIDS.check(round.bids().len())?;
    let turn = game.turn(&round);

    let (table, mine) =
        (|| Some(game.clone()).into(), || Mine { hand: hand.clone(), counts: None });
    let odds = app.ask(Odds { table: table(), mine: mine(), bids: bids.clone(), seat })?;
    let advise = || {
        let is_solved_here = check_size(game.cups(), game.sides()).is_ok();
        let model = model.unwrap_or(match solve {
            Some(_) => Model::Equilibrium,
            None if risk.is_none() && is_solved_here => defaults::model(&game),
            None => Model::Bayes,
        });
        let strategy = match (model, solve) {
            (Model::Equilibrium, Some(id)) => Some(page.solves.get(&id)?.strategy()?),
            (Model::Equilibrium, None) => Some(quick(page, &game, &*call.monitor)?),
            _ => None,
        };
        let (model, strategy) = (Some(model), strategy.map(Stored::Loaded));
        app.ask(Advise {
            table: table(),
            mine: mine(),
            bids,
            model,
            strategy,
            risk,
            ..Advise::default()
        })
    };
    let advice = (hand.is_some() && odds.seat == turn).then(advise).transpose()?;
    reply(&Answer {
        turn,
        board: board(&game, &odds.answer),
        probability: odds.answer.probability,
        advice: advice.map(|advised| advised.answer),
        bids: round,
    })
}
