//! Bounds on a win probability, and on its edge over ½.

/// An estimate between two bounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounded {
    pub(crate) lower: f64,
    pub(crate) middle: f64,
    pub(crate) upper: f64,
}

/// What is proved of the mover's win probability F. A float near ½ has too few digits for the edge
/// F − ½ of a large deck, and one near −½ too few for a small F, so both are kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enclosure {
    pub(crate) value: Bounded,
    pub(crate) edge: Bounded,
}

impl Enclosure {
    pub(crate) const UNKNOWN: Self = Self {
        value: Bounded { lower: 0.0, middle: 0.5, upper: 1.0 },
        edge: Bounded { lower: -0.5, middle: 0.0, upper: 0.5 },
    };

    /// From bounds on an edge that is well within ±½.
    pub(crate) fn of_edge(lower: f64, upper: f64) -> Self {
        // An estimate must not show a sign that the bounds leave open.
        let middle = if lower < 0.0 && 0.0 < upper { 0.0 } else { lower.midpoint(upper) };
        let edge = Bounded { lower, middle, upper };
        let (lower, upper) = ((0.5 + lower).next_down(), (0.5 + upper).next_up());
        Self { value: Bounded { lower, middle: 0.5 + edge.middle, upper }, edge }
    }

    pub(crate) fn width(self) -> f64 {
        self.value.upper - self.value.lower
    }
}
