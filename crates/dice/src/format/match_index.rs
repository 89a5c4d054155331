//! `match.json`, the file that says which match a folder holds.

use serde::{Deserialize, Serialize};

use super::game::StoredGame;
use crate::error::{FormatError, Result, SolveError};
use crate::rules::Game;

const FORMAT: &str = "bluff-match";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Contents<G> {
    format: String,
    version: u32,
    game: G,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    empty: bool,
}

/// What a match's folder holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchIndex {
    /// The table of the first round.
    pub game: Game,
    /// Whether the solve has yet to finish its first checkpoint. If so, no round's file counts.
    pub is_empty: bool,
}

impl MatchIndex {
    /// Reads the content of its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = cells::decode(bytes).unwrap_or_default();
        let contents = serde_json::from_str::<Contents<serde_json::Value>>(&text).ok();
        let Contents { version, game, empty, .. } =
            contents.filter(|contents| contents.format == FORMAT).ok_or(FormatError::Foreign)?;
        if version > VERSION {
            return Err(FormatError::Newer { found: version.into(), known: VERSION.into() }.into());
        }
        let game =
            StoredGame::deserialize(game).map_err(|_| FormatError::Malformed("it has no game"))?;
        Ok(Self { game: game.open()?.0, is_empty: empty })
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (format, game) = (FORMAT.to_owned(), StoredGame::new(&self.game));
        let contents = Contents { format, version: VERSION, game, empty: self.is_empty };
        (serde_json::to_string(&contents).expect("it is plain data") + "\n").into()
    }

    /// Refuses a match other than its own, naming the difference. Errors call it `name`.
    pub fn check_game(&self, name: &str, wanted: &Game) -> Result<()> {
        self.game.check_serves(name, wanted)?;
        let [stored, wanted] =
            [&self.game, wanted].map(|game| (game.rules().penalty, game.rules().next_opener));
        if stored == wanted {
            return Ok(());
        }
        let difference = "its rules have another penalty or next opener".into();
        Err(SolveError::OtherGame { name: name.into(), difference }.into())
    }
}
