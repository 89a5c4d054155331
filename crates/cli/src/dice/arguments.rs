//! The arguments that the dice commands share, and the echo of what they were taken to mean.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use dice::{Error, Game, Hand, Player, Profiles, Round, Rules};

use crate::failure::Failure;

/// The table and its rules.
#[derive(Args)]
#[group(id = "table")]
pub struct TableArguments {
    /// Each seat's dice, the opener first (5,3), or one number for all
    #[arg(long, value_name = "N[,N…]", default_value = "5", help_heading = "The table")]
    pub dice: String,

    /// Players, when --dice is one number [default: 2]
    #[arg(long, value_name = "P", help_heading = "The table")]
    pub players: Option<usize>,

    /// Sides of each die
    #[arg(long, value_name = "S", default_value_t = 6, help_heading = "The table")]
    pub sides: usize,

    /// dahua, dahua-strict, bar, perudo, openspiel, joker, plain, or a rules file
    #[arg(long, value_name = "NAME|FILE.toml", default_value = "dahua")]
    #[arg(help_heading = "The table")]
    pub rules: String,

    /// A palifico round: nothing is wild, the face is locked, and ones may open
    #[arg(long, help_heading = "The table")]
    pub palifico: bool,
}

impl TableArguments {
    pub fn game(&self) -> Result<Game, Error> {
        self.game_under(&self.rules)
    }

    /// The same table, under the rules with this name or path.
    pub fn game_under(&self, rules: &str) -> Result<Game, Error> {
        let mut rules = Rules::load(rules)?;
        rules.palifico |= self.palifico;
        Game::new(rules, &dice::parse_cups(&self.dice, self.players)?, self.sides)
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

    /// The players with these names, for `game`.
    pub fn players(&self, game: &Game, names: &[String]) -> Result<Vec<Arc<dyn Player>>, Error> {
        self.find(|profiles| names.iter().map(|name| game.player(name, profiles)).collect())
    }
}
