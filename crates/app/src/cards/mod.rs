//! What can be asked about the card game.

pub mod bench;

use base::words::shown;
use cardgame::play::{self, Builtin, Claims, Comparison, Player, Position, Schedule};
use cardgame::play::{Move, Review, Seat, Session, Snapshot};
use cardgame::{Deck, Method, Show, Turn, Window};
use serde::Serialize;

use crate::{App, Error, Message, Notice, Request, Result, Source, defaults};

/// A deck as it was typed: its hands, or its size, or neither.
#[derive(Clone, Copy)]
pub struct Hands {
    pub n: Option<usize>,
    pub m: Option<usize>,
    pub cards: Option<usize>,
    pub hidden: usize,
}

impl Request for Hands {
    type Answer = Deck;

    fn answer(self, app: &App) -> Result<Deck> {
        let usual = Deck::default();
        let (n, m) = match (self.n, self.m, self.cards) {
            (None, None, Some(cards)) => return Ok(Deck::dealt(cards, self.hidden)?),
            (.., Some(_)) => return Err(Error::bad_input("give the hands or the deck, not both")),
            (n, m, None) => (n.unwrap_or(usual.n()), m.unwrap_or(usual.m())),
        };
        if self.m.is_none() && n != m {
            let text = format!(
                "This is {n} cards against {m}. For equal hands give both, or the size of the deck"
            );
            (app.listener)(Notice::Remark(Message { text, settings: vec![("deck", "")] }));
        }
        Ok(Deck::new(n, m)?.with_hidden(self.hidden)?)
    }
}

#[derive(Default)]
pub struct Tabulate {
    pub deck: Deck,
    pub method: Method,
    pub show: Show,
    /// The first row's cards and the first column's, or one number for both.
    pub from: Option<String>,
    pub step: Option<usize>,
}

impl Request for Tabulate {
    type Answer = cardgame::Table;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let whole = Window::default();
        let from = match self.from.as_deref().map(Deck::parse_counts).transpose()?.as_deref() {
            None => whole.from,
            Some(&[both]) => (both, both),
            Some(&[n, m]) => (n, m),
            Some(_) => {
                return Err(Error::bad_input("a table starts from one number, or two: 10,20"));
            }
        };
        let window = Window::new(from, self.step.unwrap_or(whole.step));
        Ok(cardgame::Table::window(self.deck, window, self.method, self.show, app.monitor)?)
    }
}

pub struct Series {
    /// The mover's cards, with commas between. Unless given, 1, 2, 5, 10 and so on.
    pub sizes: Option<String>,
    pub ratio: f64,
    pub hidden: usize,
}

impl Request for Series {
    type Answer = cardgame::Series;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let usual = || {
            let sizes = (0..9).flat_map(|power| [1, 2, 5].map(|lead| lead * 10_usize.pow(power)));
            Ok(sizes.take_while(|&n| n <= defaults::SERIES_END).collect())
        };
        let sizes = self.sizes.as_deref().map_or_else(usual, Deck::parse_counts)?;
        Ok(cardgame::Series::solve(&sizes, self.ratio, self.hidden, app.monitor)?)
    }
}

pub struct Value {
    pub deck: Deck,
    pub method: Method,
}

impl Request for Value {
    type Answer = cardgame::Value;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        Ok(cardgame::Value::solve(self.deck, self.method, app.monitor)?)
    }
}

#[derive(Default)]
pub struct Strategy {
    pub deck: Deck,
    pub method: Method,
}

impl Request for Strategy {
    type Answer = Turn;

    fn answer(self, app: &App) -> Result<Turn> {
        Ok(Turn::solve(self.deck, self.method, app.monitor)?)
    }
}

/// A strategy to compare.
pub enum Entrant {
    Builtin(Builtin),
    /// The path of a sheet of rates.
    File(String),
    /// Such a sheet itself.
    Rates {
        name: String,
        text: String,
    },
}

impl Entrant {
    /// Reads names with commas between. `file:PATH` is a sheet of rates.
    pub fn list(text: &str) -> Result<Vec<Self>> {
        let file = |item: &str| Some(Self::File(item.trim().strip_prefix("file:")?.to_owned()));
        let items: Vec<&str> = text.split(',').collect();
        let mut entrants = Vec::new();
        // A built-in strategy may have commas between its parameters.
        for run in items.chunk_by(|a, b| file(a).is_none() && file(b).is_none()) {
            match file(run[0]) {
                Some(sheet) => entrants.push(sheet),
                None => entrants
                    .extend(Builtin::parse_list(&run.join(","))?.into_iter().map(Self::Builtin)),
            }
        }
        Ok(entrants)
    }
}

pub struct Compare {
    pub deck: Deck,
    /// Unless given, all that are built in.
    pub strategies: Option<Vec<Entrant>>,
    pub by_size: bool,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct Compared {
    #[serde(flatten)]
    pub comparison: Comparison,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_size: Vec<Claims>,
}

impl Compare {
    /// Refuses a comparison that is past a limit, before any strategy is read.
    pub fn check(deck: Deck, strategies: usize, by_size: bool) -> Result<()> {
        Comparison::check(deck, strategies, by_size).map_err(|cause| {
            if Comparison::check(deck, strategies, true).is_err() {
                return cause.into();
            }
            let fix = format!("{cause}, or compare by size, without worst cases");
            Error::bad_input(fix).pointing_to(&[("by_size", "")])
        })
    }
}

impl Request for Compare {
    type Answer = Compared;

    fn answer(self, app: &App) -> Result<Compared> {
        let Self { deck, strategies, by_size, seed } = self;
        let has_worst_cases = Comparison::check(deck, 1, false).is_ok();
        // On larger decks, the simulations of a learner would take many minutes.
        let is_quick = |all: &&Builtin| has_worst_cases || !matches!(all, Builtin::Adaptive { .. });
        let usual =
            || Builtin::ALL.iter().filter(is_quick).copied().map(Entrant::Builtin).collect();
        let entrants: Vec<Entrant> = strategies.unwrap_or_else(usual);
        Self::check(deck, entrants.len(), by_size)?;
        let player = |entrant| match entrant {
            Entrant::Builtin(strategy) => Ok(Player::builtin(strategy, deck, app.monitor)?),
            Entrant::File(path) => {
                let name = format!("file:{path}");
                let read = |text: &str| Player::from_rates(name, text, deck);
                Source::File(path.into()).parse(Player::MAX_RATES_BYTES, app, read)
            }
            Entrant::Rates { name, text } => Player::from_rates(&name, &text, deck)
                .map_err(|cause| Error::bad_input(format!("{}: {cause}", shown(&name)))),
        };
        let players: Vec<Player> = entrants.into_iter().map(player).collect::<Result<_>>()?;
        let (comparison, by_size) = match by_size {
            true => Comparison::by_size(deck, &players, seed, app.monitor)?,
            false => (play::compare(deck, &players, seed, app.monitor)?, Vec::new()),
        };
        Ok(Compared { comparison, by_size })
    }
}

pub struct Simulate {
    pub deck: Deck,
    pub first: Builtin,
    pub second: Builtin,
    pub games: Option<u64>,
    pub series: Option<u64>,
    pub seed: u64,
}

impl Request for Simulate {
    type Answer = play::Simulation;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let mut schedule =
            Schedule::new(self.games.unwrap_or(Schedule::default().games), self.seed);
        schedule.series = self.series.unwrap_or(schedule.series);
        let first = Player::builtin(self.first, self.deck, app.monitor)?;
        let second = Player::builtin(self.second, self.deck, app.monitor)?;
        Ok(play::simulate(self.deck, &first, &second, schedule, app.monitor)?)
    }
}

pub struct Advise {
    pub position: Position,
    /// Whether to draw one move too. A seed implies it.
    pub draw: bool,
    pub seed: Option<u64>,
}

impl Request for Advise {
    type Answer = play::Advice;

    fn answer(self, app: &App) -> Result<Self::Answer> {
        let seed = if self.draw { Some(app.seed_or_fresh(self.seed)?) } else { self.seed };
        Ok(play::advise(&self.position, seed, app.monitor)?)
    }
}

/// Starts a person's games against a strategy.
#[derive(Default)]
pub struct Play {
    pub deck: Deck,
    pub opponent: Builtin,
    pub seat: Seat,
    pub seed: Option<u64>,
}

/// Those games, in progress.
pub struct Sitting {
    /// Whoever knows it knows the cards.
    pub seed: u64,
    session: Session,
}

/// One game, as its player sees it.
#[derive(Serialize)]
pub struct Scene {
    #[serde(flatten)]
    pub snapshot: Snapshot,
    /// Once a guess has ended the game.
    pub review: Option<Review>,
}

impl Request for Play {
    type Answer = Sitting;

    fn answer(self, app: &App) -> Result<Sitting> {
        let seed = app.seed_or_fresh(self.seed)?;
        Ok(Sitting { seed, session: Session::new(self.deck, self.opponent, self.seat, seed)? })
    }
}

impl Sitting {
    pub fn scene(&self) -> Scene {
        Scene { snapshot: self.session.snapshot(), review: self.session.review().ok() }
    }

    pub fn play(&mut self, played: Move) -> Result<()> {
        Ok(self.session.play(played)?)
    }

    pub fn next_game(&mut self, seat: Seat) -> Result<()> {
        Ok(self.session.next_game(seat)?)
    }
}
