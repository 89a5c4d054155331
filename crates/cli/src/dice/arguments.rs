//! The arguments that the dice commands share, and the echo of what they were taken to mean.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use dice::equilibrium::Strategy;
use dice::{Error, Game, Hand, Player, Profiles, Round, Rules};

use crate::failure::Failure;

/// The table and its rules.
#[derive(Args)]
#[group(id = "table")]
pub struct TableArguments {
    /// Each seat's dice, the opener first (5,3), or one number for all [default: 5]
    #[arg(long, value_name = "N[,N…]", help_heading = "The table")]
    dice: Option<String>,

    /// Players, when --dice is one number [default: 2]
    #[arg(long, value_name = "P", help_heading = "The table")]
    players: Option<usize>,

    /// Sides of each die [default: 6]
    #[arg(long, value_name = "S", help_heading = "The table")]
    sides: Option<usize>,

    /// dahua, dahua-strict, bar, perudo, openspiel, joker, plain, or a rules file [default: dahua]
    #[arg(long, value_name = "NAME|FILE.toml", help_heading = "The table")]
    rules: Option<String>,

    /// A palifico round: nothing is wild, the face is locked, and ones may open
    #[arg(long, help_heading = "The table")]
    palifico: bool,
}

impl TableArguments {
    pub fn game(&self) -> Result<Game, Error> {
        self.game_under(None)
    }

    /// The same table, under the rules with this name or path if there is one.
    pub fn game_under(&self, rules: Option<&str>) -> Result<Game, Error> {
        self.fill(rules, &Game::new(Rules::default(), &[5, 5], 6)?)
    }

    /// The `stored` game, changed only by the flags that were given.
    pub fn game_like(&self, stored: &Game) -> Result<Game, Error> {
        self.fill(None, stored)
    }

    fn fill(&self, rules: Option<&str>, usual: &Game) -> Result<Game, Error> {
        let rules = rules.or(self.rules.as_deref());
        let mut rules = rules.map_or_else(|| Ok(usual.rules().clone()), Rules::load)?;
        rules.palifico |= self.palifico;
        let cups = match (&self.dice, self.players) {
            (Some(dice), players) => dice::parse_cups(dice, players)?,
            (None, Some(players)) if players != usual.players() => {
                dice::parse_cups(&usual.cups()[0].to_string(), Some(players))?
            }
            (None, _) => usual.cups().to_vec(),
        };
        Game::new(rules, &cups, self.sides.unwrap_or(usual.sides()))
    }
}

/// My dice.
#[derive(Args)]
#[group(id = "mine", multiple = false)]
pub struct HandArguments {
    /// My dice: 12336, "1 2 3 3 6", 1,2,3,3,6 or ⚀⚁⚂⚂⚅
    #[arg(long, value_name = "DICE")]
    hand: Option<String>,

    /// My dice, as how many show each face: 1,1,2,0,0,1
    #[arg(long, value_name = "N,N,…")]
    counts: Option<String>,
}

impl HandArguments {
    /// The hand, if one was given, checked against the cup of `seat`.
    pub fn hand(&self, game: &Game, seat: usize) -> Result<Option<Hand>, Error> {
        let listed = self.hand.as_deref().map(|text| game.parse_hand(seat, text));
        listed.or_else(|| self.counts.as_deref().map(|c| game.parse_counts(seat, c))).transpose()
    }

    /// The same, where a hand must be given.
    pub fn required(&self, game: &Game, seat: usize) -> Result<Hand, Failure> {
        let missing = "give your dice, as in --hand 12336 or --counts 1,1,2,0,0,1";
        self.hand(game, seat)?.ok_or_else(|| Failure::bad_input(missing))
    }
}

/// The round so far.
#[derive(Args)]
#[group(id = "round")]
pub struct BidsArguments {
    /// The bids so far, the opening first: "3x4 4x6", "three fours", "三个四"; it is then my turn
    #[arg(long, value_name = "BIDS", num_args = 1..)]
    bids: Vec<String>,
}

impl BidsArguments {
    pub fn round(&self, game: &Game) -> Result<Round, Error> {
        game.parse_round(&self.bids.join(" "))
    }
}

/// Parses `--seat`, which people count from 1, into an index.
pub fn seat(text: &str) -> Result<usize, &'static str> {
    let number = text.parse::<usize>().ok();
    number.and_then(|seat| seat.checked_sub(1)).ok_or("give a seat's number; the opener's is 1")
}

/// The table in a line: `2 players × 5 dice, dahua rules`.
pub fn describe(game: &Game) -> String {
    let cups = game.cups();
    let dice = if cups.iter().all(|&dice| dice == cups[0]) {
        format!("× {} {}", cups[0], if cups[0] == 1 { "die" } else { "dice" })
    } else {
        format!("with {} dice", cups.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
    };
    let sides =
        if game.sides() == 6 { String::new() } else { format!(" of {} sides", game.sides()) };
    let rules = game.rules().name().unwrap_or("house");
    let palifico = if game.rules().palifico { ", palifico" } else { "" };
    format!("{} players {dice}{sides}, {rules} rules{palifico}", cups.len())
}

/// Writes what was understood, so that a misheard bid or a mistyped die is seen at once.
pub fn echo(
    out: &mut dyn Write,
    game: &Game,
    mine: Option<(usize, &Hand)>,
    round: &Round,
) -> io::Result<()> {
    writeln!(out, "Table  {}", describe(game))?;
    if let Some((seat, hand)) = mine {
        writeln!(out, "Hand   {hand}, in seat {}", seat + 1)?;
    }
    if round.last().is_some() {
        writeln!(out, "Bids   {round}")?;
    }
    writeln!(out)
}

/// Where the learnt players are kept.
#[derive(Args)]
#[group(id = "store")]
pub struct ProfilesArguments {
    /// The file of learnt players [default: bluff/profiles.json in your data folder]
    #[arg(long, value_name = "FILE")]
    profiles: Option<PathBuf>,
}

impl ProfilesArguments {
    pub fn path(&self) -> Result<PathBuf, Error> {
        self.profiles.clone().map_or_else(Profiles::default_path, Ok)
    }

    /// Looks a name up among the learnt players. Only a name that is not built in needs the default
    /// file, so a damaged one gets in the way of nothing else.
    pub fn find<T>(&self, find: impl Fn(&Profiles) -> Result<T, Error>) -> Result<T, Error> {
        match (&self.profiles, self.path().and_then(|path| Profiles::load(&path))) {
            (_, Ok(profiles)) => find(&profiles),
            (None, Err(unreadable)) => find(&Profiles::default()).map_err(|_| unreadable),
            (Some(_), Err(unreadable)) => Err(unreadable),
        }
    }

    /// The players with these names, for `game`. The equilibrium among them plays `strategy`.
    pub fn players(
        &self,
        game: &Game,
        names: &[String],
        strategy: Option<&Arc<Strategy>>,
    ) -> Result<Vec<Arc<dyn Player>>, Error> {
        self.find(|profiles| {
            names.iter().map(|name| game.player_with(name, profiles, strategy.cloned())).collect()
        })
    }
}
