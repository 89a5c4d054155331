//! Ranks my legal actions under one of the models.
//!
//! An [`Adviser`] is made once for a table. For each question it has its model give every legal action a
//! [`Choice`] with figures: `equilibrium` from a re-solved strategy, `tailored` from a strategy that was made for
//! one opponent, `bayes` from a posterior over the other cups, and `plain` from my dice alone. Where the rules
//! have calls, `calls` ranks those among the choices. The first choice is the [`Advice`].
//!
//! Two summaries are for learning by heart: the [`Card`], which is a whole policy, and the [`OddsTable`].

mod adviser;
mod answer;
mod bayes;
mod calls;
mod card;
mod choice;
mod equilibrium;
mod guarantee;
mod odds_table;
mod options;
mod plain;
mod reason;
mod tailored;

pub use self::adviser::Adviser;
pub use self::answer::{Advice, Belief, Opponent};
pub use self::card::{
    Card, CardCell, CardHint, CardLookup, CardMove, CardPolicy, CardRow, CardTerms, CardText,
};
pub(crate) use self::card::{Frame, Sixths};
pub use self::choice::Choice;
pub use self::guarantee::{Footing, Guarantee};
pub use self::odds_table::{HandRow, OddsRow, OddsSection, OddsTable};
pub use self::options::{AdviceOptions, Model};
pub use self::reason::Reason;
