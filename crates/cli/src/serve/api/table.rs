//! The dice table: the odds of every bid, and advice when it is my turn.

use axum::extract::State;
use dice::{Advice, AdviceOptions, Game, Model, Round, Rules, Square};
use serde::{Deserialize, Serialize};

use super::{Reply, Shared};
use crate::serve::body::Body;
use crate::serve::limits;
use crate::serve::refusal::Refusal;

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
        Self { dice: vec![5, 5], sides: 6, rules: Rules::PRESETS[0].into() }
    }
}

impl Table {
    pub fn game(&self) -> Result<Game, Refusal> {
        limits::PLAYERS.check(self.dice.len())?;
        self.dice.iter().try_for_each(|&dice| limits::CUP.check(dice))?;
        limits::SIDES.check(self.sides)?;
        let rules = match self.rules.as_str() {
            Some(name) => Rules::preset(name)?,
            None => Rules::deserialize(&self.rules).map_err(Refusal::Json)?,
        };
        Ok(Game::new(rules, &self.dice, self.sides)?)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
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
pub struct Answer {
    bids: Round,
    turn: usize,
    board: Vec<Square>,
    /// The chance that the last bid is true.
    probability: Option<f64>,
    advice: Option<Advice>,
}

pub async fn consult(State(server): Shared, Body(request): Body<Request>) -> Reply<Answer> {
    let mut options = AdviceOptions::default();
    (options.model, options.risk) = (request.model, request.risk);
    if request.model == Model::Equilibrium {
        // Left to itself the library would solve the game here, past every limit on solves.
        let solve = request.solve.as_ref().ok_or(Refusal::NoSolve)?;
        options.strategy = Some(server.solves.get(solve)?.strategy()?);
    }
    server.answer(move || answer(&request, &options)).await
}

fn answer(request: &Request, options: &AdviceOptions) -> Result<Answer, Refusal> {
    let game = request.table.game()?;
    let bids = game.parse_round(&request.bids)?;
    limits::BIDS.check(bids.bids().len())?;
    let turn = game.turn(&bids);
    let seat = request.seat.unwrap_or(turn);
    let hand = request.hand.as_ref().map(|hand| game.parse_hand(seat, hand)).transpose()?;
    let mine = hand.as_ref().map(|hand| (seat, hand));
    let to_play = hand.as_ref().filter(|_| seat == turn);
    Ok(Answer {
        turn,
        board: game.board(&bids, mine)?,
        probability: game.odds(&bids, mine)?.probability,
        advice: to_play.map(|hand| game.advise(&bids, hand, options)).transpose()?,
        bids,
    })
}
