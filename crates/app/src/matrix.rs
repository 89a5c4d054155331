//! Solving a matrix game.

use std::sync::Once;

use base::Progress;
use serde::Serialize;
use zerosum::{Game, LabelledGame, Labels, Method, Options, ReadOptions, Solution};

use crate::{App, Message, Notice, Request, Result, Source};

/// Exact work that has run for this many seconds says so.
const PATIENCE: f64 = 0.3;

/// A text of at most this many rows and columns is given back, to show how it was read.
const ECHOED_SIDE: usize = 20;

pub enum Payoffs {
    Text(Source, ReadOptions),
    Numbers(Game),
}

pub struct Solve {
    pub payoffs: Payoffs,
    pub options: Options,
}

#[derive(Serialize)]
pub struct Solved {
    /// The counts of rows and columns, as they were read.
    pub shape: (usize, usize),
    /// A small text's payoffs, as they were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payoffs: Option<Vec<Vec<f64>>>,
    #[serde(flatten)]
    pub solution: Solution,
    #[serde(flatten)]
    pub labels: Labels,
}

impl Payoffs {
    /// The text is dropped on return: for a large game it outweighs the matrix.
    pub(crate) fn read(self, app: &App) -> Result<(Game, Labels)> {
        let LabelledGame { game, labels, .. } = match self {
            Self::Numbers(game) => return Ok((game, Labels::default())),
            Self::Text(source, layout) => source
                .parse(LabelledGame::MAX_BYTES, app, |text| LabelledGame::parse(text, &layout))?,
        };
        for (note, setting) in labels.remarks() {
            app.warn(Message { text: note.to_owned(), settings: Vec::from_iter(setting) });
        }
        Ok((game, labels))
    }
}

impl Request for Solve {
    type Answer = Solved;

    fn answer(self, app: &App) -> Result<Solved> {
        let (start, told) = (app.host.clock.seconds(), Once::new());
        let is_text = matches!(self.payoffs, Payoffs::Text(..));
        let (game, labels) = self.payoffs.read(app)?;
        let is_asked = self.options.exact || self.options.method == Method::Exact;
        let monitor = |progress: Progress| {
            let is_exact = is_asked || progress.stage.starts_with("exact");
            if is_exact && app.host.clock.seconds() - start >= PATIENCE {
                told.call_once(|| (app.listener)(Notice::Remark(exact_work(is_asked))));
            }
            app.monitor.proceed(progress)
        };
        // Reading counts toward the time limit. One that is not positive is the solver's to refuse.
        let mut options = self.options;
        if let Some(limit) = options.time_limit.as_mut().filter(|limit| **limit > 0.0) {
            *limit = (*limit - (app.host.clock.seconds() - start)).max(f64::MIN_POSITIVE);
        }
        let solution = game.solve_with(&options, &monitor)?;
        let payoffs = is_text.then(|| echo(&game)).flatten();
        Ok(Solved { shape: game.shape(), payoffs, solution, labels })
    }
}

/// The game's payoffs, if they are few enough to show.
pub(crate) fn echo(game: &Game) -> Option<Vec<Vec<f64>>> {
    let (rows, columns) = game.shape();
    let all = || game.payoffs().outer_iter().map(|row| row.to_vec()).collect();
    (rows.max(columns) <= ECHOED_SIDE).then(all)
}

fn exact_work(is_asked: bool) -> Message {
    let text = if is_asked {
        "Working towards exact fractions, which may take long. A time limit gives up sooner"
    } else {
        "Floating point fell short, so the work is now exact, and may take long. A time limit \
         stops it with the bounds so far"
    };
    Message { text: text.to_owned(), settings: vec![("time_limit", "")] }
}
