//! How to write a player: the [`Policy`] trait, which every player implements, built in or not.

mod evaluate;
pub(crate) mod grade;
mod heads_up;
pub(crate) mod leaks;
mod mix;
mod responder;
mod response;

pub(crate) use evaluate::win_probability;
pub(crate) use heads_up::{HeadsUp, dot};
pub use mix::{Error, InfoSet, Mix, Policy};
pub(crate) use mix::{check_mix, draw, draw_bid, each_hand, only_mix};
pub(crate) use responder::{PolicyNode, Responder, ResponderNode, Root};
pub(crate) use response::{MOST_BYTES, Response, within_limits};
