//! What to learn by heart: the card, or the table of odds.

use std::str::FromStr;

use base::Budget;
use base::words::shown;
use dice::{ArenaOptions, CardText, Game, OddsTable, Player, Profiles, Rate};
use serde::Serialize;

use super::cards::{self, CARD};
use super::{AtTable, Mine, TableSpec};
use crate::{App, Error, Request, Result, defaults};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ThresholdsModel {
    Card,
    Odds,
}

impl FromStr for ThresholdsModel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match &*name.trim().to_lowercase() {
            CARD => Ok(Self::Card),
            "odds" => Ok(Self::Odds),
            _ => Err(Error::bad_input(format!(
                "no thresholds are called `{}`; use card or odds",
                shown(name)
            ))),
        }
    }
}

#[derive(Default)]
pub struct Thresholds {
    pub table: TableSpec,
    /// Unless given, it is the odds with a risk or a hand, and otherwise the card.
    pub model: Option<ThresholdsModel>,
    pub mine: Mine,
    pub risk: Option<f64>,
    /// From 0.
    pub seat: usize,
    /// The rounds that measure the card, and their seed.
    pub rounds: Option<u64>,
    pub seed: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Summary {
    Card { card: CardReport },
    Odds(OddsTable),
}

/// A card, and how good it is.
#[derive(Serialize)]
pub struct CardReport {
    #[serde(flatten)]
    pub text: CardText,
    /// For two players, what the opener's card wins at least.
    pub lower: Option<f64>,
    /// What any opener wins at most against the second seat's card.
    pub upper: Option<f64>,
    pub exploitability: Option<f64>,
    /// What my card wins at least, when I open and when I do not.
    pub least_wins: Option<[f64; 2]>,
    pub against_typical: Measured,
}

/// A card's results in my seat's place, as each player opens in turn.
#[derive(Serialize)]
pub struct Measured {
    pub rounds: u64,
    pub win: Rate,
    pub loss: Rate,
}

impl Request for Thresholds {
    type Answer = AtTable<Summary>;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let (game, seat) = (self.table.game(None, app)?, self.table.seat(self.seat)?);
        let hand = self.mine.hand(&game, seat)?;
        let answer = match (self.model, self.risk.is_some() || hand.is_some()) {
            (Some(ThresholdsModel::Odds), _) | (None, true) => {
                Summary::Odds(game.odds_table(seat, hand.as_ref(), self.risk)?)
            }
            (_, false) => Summary::Card { card: self.card(&game, seat, app)? },
            (_, true) => {
                let text = "the card has no risk, and is the same for every hand; leave those out, or ask for the table of odds";
                return Err(Error::bad_input(text).pointing_to(&[("model", "odds")]));
            }
        };
        Ok(AtTable { game, seat, answer })
    }
}

impl Thresholds {
    fn card(&self, game: &Game, seat: usize, app: &App) -> Result<CardReport> {
        let options = ArenaOptions::default()
            .rounds(self.rounds.unwrap_or_else(|| defaults::card_rounds(game)))
            .seed(self.seed);
        game.check_arena(2, &options)?;
        // With two players, the bounds of the table take the other seat's card too.
        let seats = [Some(seat), (game.players() == 2).then(|| usize::from(seat == 0))];
        let cards = cards::of_seats(seats.into_iter().flatten().map(|seat| (game, seat)), app)?;
        let budget = Budget::new(app.monitor);
        let proved = cards.iter().map(|card| card.least_wins(&budget));
        let proved = proved.collect::<std::result::Result<Option<Vec<_>>, _>>()?;
        let bounds = proved.as_ref().map(|proved| {
            // With equal cups there is one card, which is both mine and theirs.
            let [mine, theirs] = [proved[0], proved[proved.len() - 1]];
            if seat == 0 { [mine[0], 1.0 - theirs[1]] } else { [theirs[0], 1.0 - mine[1]] }
        });
        let players = [
            Player::of_cards(CARD, cards[..1].to_vec()),
            game.player("typical", &Profiles::default())?,
        ];
        let played = cards[0].game().arena(&players, &options.own_cups(true), app.monitor)?;
        let (win, loss) = (played.players[0].win, played.players[0].loss);
        Ok(CardReport {
            text: cards[0].text(),
            lower: bounds.map(|[lower, _]| lower),
            upper: bounds.map(|[_, upper]| upper),
            exploitability: bounds.map(|[lower, upper]| upper - lower),
            least_wins: proved.map(|proved| proved[0]),
            against_typical: Measured { rounds: played.rounds, win, loss },
        })
    }
}
