//! Rules of thumb: a card of thresholds, and the equilibrium among threshold policies.

mod card;
mod mix;
mod policy;

pub use card::{Card, CardRow, CardSection, HandRow};
pub use mix::{MixOptions, ThresholdMix, Weighted};
pub use policy::ThresholdPolicy;
