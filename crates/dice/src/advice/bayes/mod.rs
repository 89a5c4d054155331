//! The `bayes` model: an approximate best response to people who play by their habits.
//!
//! It takes each opponent to follow the model in `opponents`. Bayes' rule then gives a posterior over each
//! cup from its owner's bids (`model`), and that gives the chance that a raise is true or is challenged
//! (`outlook`). What a raise wins in the end comes from a search of the replies against one opponent
//! (`lookahead`), or from Monte Carlo rollouts at a larger table (`rollout`). `ranking` mixes the best few
//! actions by a softmax, so that its bids do not give its own cup away.

mod lookahead;
mod model;
mod outlook;
mod ranking;
mod rollout;

pub(super) use model::{Bayes, Posterior};
pub(super) use outlook::Outlook;
