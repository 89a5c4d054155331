//! How the built-in strategies are written.

pub(super) const UNIFORM: &str = "uniform[:bias=0]";
pub(super) const ECHO: &str = "echo[:cards=all|unshown]";
pub(super) const FIXED: &str = "fixed[:bluff=0.25:believe=0.25]";
pub(super) const ADAPTIVE: &str = "adaptive[:bluffs=1:asks=1:rule=value|folk]";

/// Each strategy with its parameters, in the order of `Builtin::ALL`.
pub(super) const SPELLINGS: [&str; 8] =
    ["equilibrium", "naive", UNIFORM, "always-bluff", "guess-now", ECHO, FIXED, ADAPTIVE];
