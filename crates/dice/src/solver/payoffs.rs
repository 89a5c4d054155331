//! Payoffs that an action earns whatever the attacker does.
//!
//! They carry what the defender wins against a fixed opponent (see `exploit`), and the penalty for an action
//! that a lock bars.

/// The payoffs at one node, each for every hand.
pub(crate) struct FixedPayoffs {
    /// The fixed opponent's reach, times its weight against the attacker's.
    pub weight: f32,
    /// In rising order of position.
    pub bids: Vec<(u16, Vec<f32>)>,
    /// It is empty unless some hand may not challenge.
    pub challenge: Vec<f32>,
}

impl FixedPayoffs {
    pub fn payoffs(&self, position: u16) -> &[f32] {
        let found = self.bids.binary_search_by_key(&position, |&(position, _)| position);
        found.map_or(&[], |at| &self.bids[at].1)
    }

    /// Adds the payoffs of a bid to its values, and says whether it has any.
    pub fn add(&self, position: u16, values: &mut [f32]) -> bool {
        let payoffs = self.payoffs(position);
        values.iter_mut().zip(payoffs).for_each(|(value, payoff)| *value += payoff);
        !payoffs.is_empty()
    }
}
