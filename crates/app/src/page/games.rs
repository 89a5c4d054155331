//! The trainer's games. The cups and the cards stay here: a client sees what its player would.
//! One that gives the seed and its moves so far can have a game played again, and need keep no id.

use std::sync::{Arc, Mutex};

use cardgame::play::{Move, Seat};
use dice::{Game, Review, View};
use serde::{Deserialize, Serialize};

use super::board::Counting;
use super::cards::deck;
use super::recent::lock;
use super::{Call, Page, Reply, reply};
use crate::dice::{Play, Sitting, Stored};
use crate::{Result, cards};

#[derive(Serialize)]
struct Named<'a, T> {
    id: &'a str,
    #[serde(flatten)]
    scene: T,
}

/// A round of dice, as its player sees it.
#[derive(Serialize)]
pub struct DiceScene<'a> {
    game: &'a Game,
    #[serde(flatten)]
    view: &'a View,
    #[serde(flatten)]
    counting: Counting,
}

impl<'a> DiceScene<'a> {
    pub fn new(game: &'a Game, view: &'a View) -> Self {
        Self { game, view, counting: Counting::new(game, &view.bids) }
    }
}

pub fn start_cards(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        n: Option<usize>,
        m: Option<usize>,
        hidden: Option<usize>,
        seed: Option<u64>,
        #[serde(default)]
        seat: Seat,
        #[serde(default)]
        moves: Vec<Move>,
    }
    let Body { n, m, hidden, seed, seat, moves } = call.read()?;
    let mut sitting = page.app().ask(cards::Play {
        deck: deck([n, m, hidden])?,
        seed,
        seat,
        ..Default::default()
    })?;
    moves.into_iter().try_for_each(|played| sitting.play(played))?;
    step_cards(page, &page.card_games.add(Arc::new(Mutex::new(sitting)), &page.host)?, |_| Ok(()))
}

pub fn show_cards(page: &Page, call: Call) -> Result<Reply> {
    step_cards(page, call.id, |_| Ok(()))
}

pub fn play_cards(page: &Page, call: Call) -> Result<Reply> {
    step_cards(page, call.id, |sitting| sitting.play(call.read()?))
}

/// Deals again, with the seats changed over.
pub fn next_cards(page: &Page, call: Call) -> Result<Reply> {
    step_cards(page, call.id, |sitting| sitting.next_game(sitting.scene().snapshot.seat.other()))
}

fn step_cards(
    page: &Page,
    id: &str,
    change: impl FnOnce(&mut cards::Sitting) -> Result<()>,
) -> Result<Reply> {
    let sitting = page.card_games.get(id)?;
    let mut sitting = lock(&sitting);
    change(&mut sitting)?;
    let mut scene = sitting.scene();
    if let Some(review) = &mut scene.review {
        review.decisions.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    }
    reply(&Named { id, scene })
}

pub fn start_dice(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        solve: String,
        seed: Option<u64>,
        #[serde(default)]
        seat: usize,
        #[serde(default)]
        moves: Vec<String>,
    }
    let Body { solve, seed, seat, moves } = call.read()?;
    let strategy = Some(Stored::Loaded(page.solves.get(&solve)?.strategy()?));
    let mut sitting = page.app().ask(Play { strategy, seed, seat, ..Play::default() })?;
    moves.iter().try_for_each(|action| sitting.say(action).map(drop))?;
    step_dice(page, &page.dice_games.add(Arc::new(Mutex::new(sitting)), &page.host)?, |_| Ok(()))
}

pub fn show_dice(page: &Page, call: Call) -> Result<Reply> {
    step_dice(page, call.id, |_| Ok(()))
}

pub fn play_dice(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        action: String,
    }
    step_dice(page, call.id, |sitting| sitting.say(&call.read::<Body>()?.action).map(drop))
}

pub fn next_dice(page: &Page, call: Call) -> Result<Reply> {
    step_dice(page, call.id, Sitting::next_round)
}

fn step_dice(
    page: &Page,
    id: &str,
    change: impl FnOnce(&mut Sitting) -> Result<()>,
) -> Result<Reply> {
    #[derive(Serialize)]
    struct Scene<'a> {
        #[serde(flatten)]
        scene: DiceScene<'a>,
        review: Option<&'a Review>,
    }
    let sitting = page.dice_games.get(id)?;
    let mut sitting = lock(&sitting);
    change(&mut sitting)?;
    reply(&Named {
        id,
        scene: Scene {
            scene: DiceScene::new(sitting.game(), sitting.view()),
            review: sitting.review(),
        },
    })
}
