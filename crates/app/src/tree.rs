//! Solving a game tree, and grading strategies for one.

use std::path::PathBuf;

use cardgame::Deck;
use cardgame::play::Guess;
use gametree::{Bounds, Options, Solution, Status, Tree};

use crate::dice::TableSpec;
use crate::files::Existing;
use crate::{App, Error, Message, Request, Result, Source};

/// A solve that is given no target and no time limit, and is not exact, stops after so many seconds.
const USUAL_SECONDS: f64 = 60.0;

pub enum Game {
    /// The text of an `.efg` file.
    Efg(Source),
    Built(Box<Tree>),
}

pub struct Solve {
    pub game: Game,
    pub options: Options,
    /// Where to keep the solution, as JSON.
    pub out: Option<PathBuf>,
    pub force: bool,
    /// If the tree is to be drawn, the most nodes that it may have.
    pub drawable_nodes: Option<usize>,
}

pub struct Solved {
    pub tree: Tree,
    pub solution: Solution,
    /// Why the solution could not be kept. It is told after the solution, which is then not lost.
    pub unsaved: Option<Error>,
}

pub struct Verify {
    pub game: Game,
    pub strategies: Source,
}

/// One of Bluff's own games, as a tree.
pub enum Export {
    Cards(Deck, Guess),
    Dice(TableSpec),
}

impl Request for Export {
    type Answer = Tree;

    fn answer(self, app: &App) -> Result<Tree> {
        Ok(match self {
            Self::Cards(deck, guess) => cardgame::play::tree(deck, guess)?,
            Self::Dice(table) => table.game(None, app)?.tree()?,
        })
    }
}

impl Game {
    fn read(self, app: &App) -> Result<Tree> {
        let tree = match self {
            Self::Efg(source) => source.parse(Tree::MAX_BYTES, app, Tree::from_efg)?,
            Self::Built(tree) => *tree,
        };
        tree.notes().iter().for_each(|note| app.warn(note.into()));
        Ok(tree)
    }
}

impl Request for Solve {
    type Answer = Solved;

    fn answer(self, app: &App) -> Result<Solved> {
        let mut options = self.options;
        options.check()?;
        if options.target.is_none() && !options.exact {
            options.time_limit.get_or_insert(USUAL_SECONDS);
        }
        let claim = |path: &PathBuf| app.host.files.claim(path, Existing::Keep.unless(self.force));
        let tree = self.game.read(app)?;
        let _lock = self.out.as_ref().map(claim).transpose()?;
        if let Some(most) = self.drawable_nodes.filter(|&most| tree.nodes() > most) {
            let text = format!(
                "a plot shows at most {most} nodes, and this tree has {}; leave out the plot",
                tree.nodes()
            );
            return Err(Error::bad_input(text));
        }

        let solution = tree.solve_with(&options, app.monitor)?;
        let gap = solution.upper - solution.lower;
        match solution.status {
            Status::TimeLimit => app.warn(Message {
                text: format!("the time ran out with the bounds {gap:.1e} apart; they are true, and more time would narrow them"),
                settings: vec![("time_limit", "")],
            }),
            Status::Cancelled => app.warn(format!("the solve was stopped with the bounds {gap:.1e} apart").into()),
            _ => {}
        }
        let save = |path: PathBuf| -> Result<()> {
            Ok(base::files::write(&path, &serde_json::to_vec(&solution).map_err(Error::failed)?)?)
        };
        let unsaved = self.out.and_then(|path| save(path).err());
        Ok(Solved { tree, solution, unsaved })
    }
}

impl Request for Verify {
    type Answer = Bounds;

    fn answer(self, app: &App) -> Result<Bounds> {
        let tree = self.game.read(app)?;
        self.strategies.parse(Tree::MAX_BYTES, app, |text| tree.verify(text))
    }
}
