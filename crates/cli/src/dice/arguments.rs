//! The arguments that the dice commands share.

use std::path::PathBuf;

use app::dice::{Mine, PlayerSpec, Stored, Subject, TableSpec};
use clap::Args;

/// The table and its rules.
#[derive(Args)]
#[group(id = "table")]
pub struct TableArguments {
    /// Each seat's dice, the opener first (5,3), or one number for all; 0 is a player who is out [default: 5]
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

impl From<TableArguments> for TableSpec {
    fn from(TableArguments { dice, players, sides, rules, palifico }: TableArguments) -> Self {
        Self { game: None, dice, players, sides, rules, palifico }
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

impl From<HandArguments> for Mine {
    fn from(HandArguments { hand, counts }: HandArguments) -> Self {
        Self { hand, counts }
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
    pub fn text(&self) -> String {
        self.bids.join(" ")
    }
}

/// Parses `--seat`, which people count from 1, into an index.
pub fn seat(text: &str) -> Result<usize, &'static str> {
    let number = text.parse::<usize>().ok();
    number.and_then(|seat| seat.checked_sub(1)).ok_or("give a seat's number; the opener's is 1")
}

/// Where the learnt players are kept.
#[derive(Args)]
#[group(id = "store")]
pub struct ProfilesArguments {
    /// The file of learnt players [default: bluff/profiles.json in your data folder]
    #[arg(long, value_name = "FILE")]
    pub profiles: Option<PathBuf>,
}

/// The equilibrium's file.
#[derive(Args)]
#[group(id = "stored")]
pub struct StrategyArguments {
    /// Use the equilibrium that `dice solve --out FILE` or `dice match --out FOLDER` wrote; the table is then the file's
    #[arg(long, value_name = "FILE")]
    strategy: Option<PathBuf>,
}

impl StrategyArguments {
    pub fn stored(self) -> Option<Stored> {
        self.strategy.map(Stored::File)
    }
}

/// One of two players, and its table.
#[derive(Args)]
#[group(id = "subject")]
pub struct SubjectArguments {
    /// A model, a simulated person, a learnt name, a strategy file, card, or exec:COMMAND: a program that
    /// answers as `dice policy` does
    pub player: String,

    #[command(flatten)]
    profiles: ProfilesArguments,

    #[command(flatten)]
    table: TableArguments,
}

impl From<SubjectArguments> for Subject {
    fn from(SubjectArguments { player, profiles, table }: SubjectArguments) -> Self {
        Self { table: table.into(), player: PlayerSpec::Named(player), profiles: profiles.profiles }
    }
}
