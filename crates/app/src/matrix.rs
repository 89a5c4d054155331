//! Solving a matrix game.

use serde::Serialize;
use zerosum::{Game, LabelledGame, Labels, Options, ReadOptions, Solution};

use crate::{App, Message, Request, Result, Source};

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
        let (game, labels) = self.payoffs.read(app)?;
        Ok(Solved { solution: game.solve_with(&self.options, app.monitor)?, labels })
    }
}
