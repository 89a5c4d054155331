//! The best strategy that has been found for each player.

use base::Progress;

use crate::Method;
use crate::form::Form;
use crate::tree::Profile;

/// In the form's payoffs, whose usual size is 1, a gap this small may be nothing but rounding.
pub(super) const ROUNDING: f64 = 1e-13;

pub(super) struct Best<'a> {
    pub form: &'a Form<f64>,
    pub profile: Profile<f64>,
    /// The most that each strategy can lose, in the form's payoffs. These guide the search, and prove nothing.
    pub losses: [f64; 2],
    pub methods: [Method; 2],
}

impl<'a> Best<'a> {
    /// Starts from even play.
    pub fn new(form: &'a Form<f64>) -> Self {
        let profile = form.sides.each_ref().map(|side| side.strategy(vec![0.0; side.sequences()]));
        let losses = [0, 1].map(|player| form.response(player, &profile[player])[0]);
        Self { form, profile, losses, methods: [Method::Cfr; 2] }
    }

    /// Keeps a strategy that can lose at most `loss`, if it is no worse than the best so far.
    pub fn offer(&mut self, player: usize, strategy: Vec<f64>, loss: f64, method: Method) {
        if loss <= self.losses[player] + ROUNDING / 10.0 {
            (self.profile[player], self.losses[player], self.methods[player]) =
                (strategy, loss, method);
        }
    }

    pub fn gap(&self) -> f64 {
        self.losses[0] + self.losses[1]
    }

    /// How far the gap has come from 1 to the goal, on a logarithmic scale.
    pub fn progress(&self, stage: &'static str, goal: f64) -> Progress {
        let [lower, upper] =
            [-self.losses[0], self.losses[1]].map(|end| self.form.shift + self.form.scale * end);
        Progress::new(stage, self.gap().max(goal).ln() / goal.min(0.5).ln())
            .with_bounds(lower, upper)
    }
}
