//! The dice table: the odds of every bid, and advice when it is my turn.

use dice::{Advice, Game, Model, Round, Rules, Square};
use serde::{Deserialize, Serialize};

use super::{Call, Page, Reply, limits, reply, unfit};
use crate::dice::{Advise, Mine, Odds, Stored};
use crate::{Error, Result, defaults};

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
    #[serde(default)]
    model: Model,
    risk: Option<f64>,
    /// The finished solve that the equilibrium model plays.
    solve: Option<String>,
}

#[derive(Serialize)]
struct Answer {
    bids: Round,
    turn: usize,
    board: Vec<Square>,
    /// The chance that the last bid is true.
    probability: Option<f64>,
    advice: Option<Advice>,
}

pub fn consult(page: &Page, call: Call) -> Result<Reply> {
    let Body { table, bids, seat, hand, model, risk, solve } = call.read()?;
    // Without a strategy the request would solve the game here, past every limit on solves.
    let needed =
        "the equilibrium model needs a strategy; give the id of a finished solve as `solve`";
    let strategy = match (model, solve) {
        (Model::Equilibrium, None) => return Err(Error::bad_input(needed)),
        (Model::Equilibrium, Some(id)) => Some(Stored::Loaded(page.solves.get(&id)?.strategy()?)),
        _ => None,
    };
    let (game, app) = (table.game()?, page.app());
    let round = game.parse_round(&bids)?;
    limits::BIDS.check(round.bids().len())?;
    let turn = game.turn(&round);

    let (table, mine) =
        (|| Some(game.clone()).into(), || Mine { hand: hand.clone(), counts: None });
    let odds = app.ask(Odds { table: table(), mine: mine(), bids: bids.clone(), seat })?;
    let advise = Advise {
        table: table(),
        mine: mine(),
        bids,
        model: Some(model),
        strategy,
        risk,
        ..Advise::default()
    };
    let advice = (hand.is_some() && odds.seat == turn).then(|| app.ask(advise)).transpose()?;
    reply(&Answer {
        turn,
        board: game.board(&round, odds.answer.hand.as_ref().map(|hand| (odds.seat, hand)))?,
        probability: odds.answer.probability,
        advice: advice.map(|advised| advised.answer.advice),
        bids: round,
    })
}
