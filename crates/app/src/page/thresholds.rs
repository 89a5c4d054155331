//! A table's card of thresholds, and rounds in which to practise it.
//!
//! The search for a card takes a while, so the client keeps its numbers, and sends them with each request.

use base::Budget;
use dice::{Action, Card, CardHint, CardPolicy, Game, Profiles, Round, Session};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::games::DiceScene;
use super::table_body::TableBody;
use super::{Call, Page, Reply, limits, reply};
use crate::Result;

/// The card is for whoever has the table's first cup.
pub fn card(page: &Page, call: Call) -> Result<Reply> {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, default)]
    struct Body {
        table: TableBody,
        /// From an earlier answer. If they are not this release's for this table, it searches afresh.
        numbers: String,
    }
    let Body { table, numbers } = call.read()?;
    let (game, _slot) = (table.game()?.bidding_alone(), page.dice_solves.take()?);
    let monitor = call.monitor;
    page.wait_for(move |host| {
        let budget = Budget::new(&*monitor)
            .time_limit(host.threads.is_some().then_some(limits::CARD_SECONDS));
        let card =
            Card::from_json(numbers.as_bytes(), &game, 0).or_else(|_| game.card(0, &budget))?;
        reply(&json!({
            "game": game,
            "numbers": card.to_json(),
            "terms": card.terms(),
            "rows": card.text().rows,
            "least_wins": card.least_wins(&budget)?,
        }))
    })
}

/// One of the person's moves, beside what the card would have done.
#[derive(Serialize)]
struct Check {
    bids: Round,
    action: Option<Action>,
    is_on_card: bool,
    #[serde(flatten)]
    hint: CardHint,
}

/// Plays a round against typical players from its start, with the person's `moves` so far.
pub fn drill(_: &Page, call: Call) -> Result<Reply> {
    #[derive(Default, Deserialize)]
    #[serde(deny_unknown_fields, default)]
    struct Body {
        table: TableBody,
        numbers: String,
        seed: u64,
        /// How many players speak before the person.
        seat: usize,
        moves: Vec<String>,
    }
    #[derive(Serialize)]
    struct Answer<'a> {
        #[serde(flatten)]
        scene: DiceScene<'a>,
        checks: Vec<Check>,
    }
    let Body { table, numbers, seed, seat, moves } = call.read()?;
    limits::BIDS.check(moves.len())?;
    let card = Card::from_json(numbers.as_bytes(), &table.game()?.bidding_alone(), 0)?;
    let game = seated(card.game(), seat)?;
    let policy = CardPolicy::new(&game, &[card])?;
    let mut session =
        Session::new(&game, game.player("typical", &Profiles::default())?, seat, seed)?;
    let mut checks = Vec::new();
    for text in &moves {
        let bids = session.view().bids.clone();
        let hint = policy.hint(session.info_set())?;
        session.say(text)?;
        let action = session.last_action();
        let is_on_card = hint.mix.iter().any(|part| Some(part.0) == action);
        checks.push(Check { bids, action, is_on_card, hint });
    }
    reply(&Answer { scene: DiceScene::new(&game, session.view()), checks })
}

/// The table at which the first cup of `game` is in `seat`.
fn seated(game: &Game, seat: usize) -> Result<Game> {
    let players = game.players();
    Ok(game.card_table((players - seat % players) % players)?)
}
