//! Plays a stored strategy, and solves the rest of the round afresh where the bids leave its path.
//!
//! This is safe, nested subgame solving (Burch, Johanson and Bowling 2014; Brown and Sandholm 2017). A
//! [`Resolver`] follows the bids from one seat's point of view (`seat_view`). After a rare bid it solves the
//! subgame (`subgame`), and plays the new plan as far as the safety margins allow (`margins`). Last, it
//! drops negligible actions (`trim`), and removes the blunders that a plan leaves in rare hands (`plays`). Unlike the papers' methods, it checks each
//! new plan with the verifier, so the guarantee does not depend on how well a subgame was solved.
//!
//! Every answer depends on the strategy and the bids alone: never on the hand that asks, the clock, or what
//! was asked before. `docs/methods/dice-resolving.md` has the argument.

mod legal;
mod margins;
mod plays;
mod resolver;
mod seat_view;
mod subgame;
mod trim;

pub(crate) use margins::TOLERANCE;
pub use resolver::Resolver;
pub(crate) use seat_view::SeatView;
