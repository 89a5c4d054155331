//! The dice table: the odds of every bid, and advice when it is my turn.

use dice::{Game, Model, Round, Rules, Square};
use serde::{Deserialize, Serialize};

use super::solves::{check_size, quick};
use super::{Call, Page, Reply, limits, reply, unfit};
use crate::dice::{Advise, Advised, Mine, Odds, Stored};
use crate::{Result, defaults};

/// The cups and the rules, as every dice route takes them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Table {
    pub dice: Vec<usize>,
    pub sides: usize,
    /// A preset's name, or every switch. Never a file.
    rules: serde_json::Value,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            dice: vec![defaults::DICE; 2],
            sides: defaults::SIDES,
            rules: Rules::default().name().into(),
        }
    }
}

impl Table {
    pub fn game(&self) -> Result<Game> {
        limits::PLAYERS.check(self.dice.len())?;
        self.dice.iter().try_for_each(|&dice| limits::CUP.check(dice))?;
        limits::SIDES.check(self.sides)?;
        let rules = match self.rules.as_str() {
            Some(name) => Rules::preset(name)?,
            None => Rules::deserialize(&self.rules).map_err(unfit)?,
        };
        Ok(Game::new(rules, &self.dice, self.sides)?)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    #[serde(default)]
    table: Table,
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
        board: game.board(&round, odds.answer.hand.as_ref().map(|hand| (odds.seat, hand)))?,
        probability: odds.answer.probability,
        advice: advice.map(|advised| advised.answer),
        bids: round,
    })
}
