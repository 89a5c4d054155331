//! Both recursions in fractions, by brute force, with no code of the library's or of `zerosum`'s.

use std::collections::HashMap;

use dashu_ratio::RBig;

/// Remembers the states of one game.
pub struct Oracle {
    hidden: usize,
    bluffs: bool,
    known: HashMap<(usize, usize), RBig>,
}

fn ratio(over: usize, under: usize) -> RBig {
    RBig::from(over) / RBig::from(under)
}

impl Oracle {
    pub fn new(hidden: usize, bluffs: bool) -> Self {
        Self { hidden, bluffs, known: HashMap::new() }
    }

    pub fn float(&mut self, n: usize, m: usize) -> f64 {
        self.value(n, m).to_f64().value()
    }

    pub fn value(&mut self, n: usize, m: usize) -> RBig {
        let (k, one) = (self.hidden, RBig::ONE);
        let g = ratio(k, m + k);
        if n == 0 || m == 0 {
            return g;
        }
        if let Some(value) = self.known.get(&(n, m)) {
            return value.clone();
        }
        let shown = (&one - &g) * (&one - self.value(m - 1, n));
        let naming = if self.bluffs {
            best_mix(&[
                (one.clone(), shown.clone()),
                (&one - ratio(k, n - 1 + k), &shown + &g * ratio(n, n + k - 1)),
                (&one - self.value(m, n - 1), &shown + &g),
            ])
        } else {
            shown
        };
        self.known.entry((n, m)).or_insert(naming.max(g)).clone()
    }
}

/// The most that a mix of two moves is sure of. It is pure, or it makes two replies equally good.
fn best_mix(replies: &[(RBig, RBig)]) -> RBig {
    let mut rates = vec![RBig::ZERO, RBig::ONE];
    for (index, (bluff, ask)) in replies.iter().enumerate() {
        for (other_bluff, other_ask) in &replies[..index] {
            let slope = (bluff - ask) - (other_bluff - other_ask);
            if !slope.is_zero() {
                rates.push((other_ask - ask) / slope);
            }
        }
    }
    let worst = |p: &RBig| replies.iter().map(|(bluff, ask)| ask + p * (bluff - ask)).min();
    rates.iter().filter(|&p| (RBig::ZERO..=RBig::ONE).contains(p)).filter_map(worst).max().unwrap()
}
