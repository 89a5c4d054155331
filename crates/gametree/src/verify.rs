//! The proof: a best response to each strategy, on the tree as it was given. It shares no code with the solvers.

use dashu_ratio::RBig;
use serde::Serialize;

use crate::tree::{Node, Profile, Tree};

/// What a pair of strategies proves about the game's value, which is the first player's payoff.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bounds {
    /// The first player's strategy gets at least this, whatever the second does.
    pub lower: f64,
    /// The second player's strategy holds the first to at most this.
    pub upper: f64,
}

/// Fractions, or intervals that are sure to hold them.
trait Arithmetic: Clone + Send + Sync {
    fn of(fraction: &RBig) -> Self;
    fn is_zero(&self) -> bool;
    fn plus(&self, other: &Self) -> Self;
    /// `weight` is not negative.
    fn times(&self, weight: &Self) -> Self;
    fn larger(&self, other: &Self) -> Self;
}

impl Arithmetic for RBig {
    fn of(fraction: &RBig) -> Self {
        fraction.clone()
    }

    fn is_zero(&self) -> bool {
        RBig::is_zero(self)
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, weight: &Self) -> Self {
        self * weight
    }

    fn larger(&self, other: &Self) -> Self {
        self.max(other).clone()
    }
}

impl Bounds {
    fn point(value: f64) -> Self {
        Self { lower: value, upper: value }
    }

    /// Ends that have each been rounded once are moved outward by at least a unit in their last place.
    fn widened(lower: f64, upper: f64) -> Self {
        let margin = |end: f64| end.abs() * f64::EPSILON + f64::MIN_POSITIVE;
        Self { lower: lower - margin(lower), upper: upper + margin(upper) }
    }

    /// The nearest floating-point numbers on either side.
    pub(crate) fn around(fraction: &RBig) -> Self {
        let near = fraction.to_f64().value();
        match RBig::try_from(near).expect("payoffs are finite").cmp(fraction) {
            std::cmp::Ordering::Less => Self { lower: near, upper: near.next_up() },
            std::cmp::Ordering::Equal => Self::point(near),
            std::cmp::Ordering::Greater => Self { lower: near.next_down(), upper: near },
        }
    }
}

impl Arithmetic for Bounds {
    fn of(fraction: &RBig) -> Self {
        Self::around(fraction)
    }

    fn is_zero(&self) -> bool {
        self.lower == 0.0 && self.upper == 0.0
    }

    fn plus(&self, other: &Self) -> Self {
        match (self.is_zero(), other.is_zero()) {
            (true, _) => *other,
            (_, true) => *self,
            _ => Self::widened(self.lower + other.lower, self.upper + other.upper),
        }
    }

    fn times(&self, weight: &Self) -> Self {
        if self.is_zero() || weight.is_zero() {
            return Self::point(0.0);
        }
        let lower = (self.lower * weight.lower).min(self.lower * weight.upper);
        Self::widened(lower, (self.upper * weight.lower).max(self.upper * weight.upper))
    }

    fn larger(&self, other: &Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }
}

/// The bounds that these strategies prove, rounding included. The probabilities at each information set are
/// taken as weights, and divided by their sum.
pub(crate) fn bounds(tree: &Tree, profile: &Profile<f64>) -> Bounds {
    let gain = |responder: usize| {
        let mut strategy =
            Vec::from_iter(profile[1 - responder].iter().map(|&weight| Bounds::point(weight)));
        for set in &tree.infosets[1 - responder] {
            let weights = &mut strategy[set.sequences()];
            let sum = weights.iter().fold(Bounds::point(0.0), |sum, weight| sum.plus(weight));
            let inverse = Bounds::widened(1.0 / sum.upper, 1.0 / sum.lower);
            weights.iter_mut().for_each(|weight| *weight = weight.times(&inverse));
        }
        best_response(tree, responder, &strategy).upper
    };
    let (first, second) = rayon::join(|| gain(0), || gain(1));
    // Adding zero takes the sign from −0.
    Bounds { lower: -second + 0.0, upper: first }
}

/// The game's value, if these strategies are exactly an equilibrium.
pub(crate) fn exact_value(tree: &Tree, profile: &Profile<RBig>) -> Option<RBig> {
    let is_distribution = |mix: &[RBig]| {
        mix.iter().all(|part| *part >= RBig::ZERO)
            && mix.iter().fold(RBig::ZERO, |sum, part| sum + part) == RBig::ONE
    };
    let is_strategy = |player: usize| {
        tree.infosets[player].iter().all(|set| is_distribution(&profile[player][set.sequences()]))
    };
    let (first, second) =
        rayon::join(|| best_response(tree, 0, &profile[1]), || best_response(tree, 1, &profile[0]));
    (is_strategy(0) && is_strategy(1) && first == -second).then_some(first)
}

/// The most that `responder` can gain against the other's strategy. The second player gains what the first loses.
fn best_response<T: Arithmetic>(tree: &Tree, responder: usize, strategy: &[T]) -> T {
    let gain = |payoff: &RBig| T::of(&if responder == 0 { payoff.clone() } else { -payoff });
    let gains = Vec::from_iter(tree.payoffs.iter().map(gain));
    let lotteries = Vec::from_iter(
        tree.lotteries
            .iter()
            .map(|lottery| Vec::from_iter(lottery.probabilities.iter().map(T::of))),
    );

    // Each leaf adds to the counterfactual value of the responder's last action above it.
    let mut values = vec![T::of(&RBig::ZERO); tree.sequences(responder)];
    let mut pending = vec![(0, T::of(&RBig::ONE))];
    for &node in &tree.nodes {
        let (last, reach) = pending.pop().expect("each node has a parent");
        let probabilities = match node {
            Node::Terminal(payoff) => {
                if !reach.is_zero() {
                    values[last] = values[last].plus(&gains[payoff as usize].times(&reach));
                }
                continue;
            }
            Node::Chance(lottery) => &lotteries[lottery as usize][..],
            Node::Decision { player, set } => {
                let sequences = tree.infosets[player as usize][set as usize].sequences();
                if player as usize == responder {
                    pending.extend(sequences.rev().map(|sequence| (sequence, reach.clone())));
                    continue;
                }
                &strategy[sequences]
            }
        };
        pending
            .extend(probabilities.iter().rev().map(|probability| (last, reach.times(probability))));
    }
    for set in tree.infosets[responder].iter().rev() {
        let actions = &values[set.sequences()];
        let best = actions.iter().fold(actions[0].clone(), |best, value| best.larger(value));
        values[set.parent as usize] = values[set.parent as usize].plus(&best);
    }
    values.swap_remove(0)
}
