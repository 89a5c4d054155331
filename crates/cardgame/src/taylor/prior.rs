//! A bound on every state, which holds the two ends of the band without any computing.
//!
//! Let a player hold i cards against j, with K hidden and S = i + j + 3K. They win at least
//!
//! - ¾·((i + K + 1)/S)² on their own move, and
//! - ¾·(i/S)² on the opponent's.
//!
//! The proof is by induction on the cards, and `docs/methods/cards.md` gives it. Its two inequalities are
//! checked below.

/// No edge is larger in size, where each hand has at least 0.448 of S: both players win ¾·0.448² > 0.15.
pub(super) const MOST_EDGE: f64 = 0.35;

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    /// A polynomial in three variables, as the coefficient of each list of powers.
    #[derive(Clone)]
    struct Polynomial(BTreeMap<[u8; 3], i64>);

    /// A sum of products, each with a factor.
    fn sum(terms: &[(i64, &[&Polynomial])]) -> Polynomial {
        let mut total = BTreeMap::new();
        for &(factor, parts) in terms {
            let mut product = vec![([0; 3], factor)];
            for part in parts {
                let times = |&(a, x): &([u8; 3], i64)| {
                    part.0.iter().map(move |(b, y)| ([0, 1, 2].map(|k| a[k] + b[k]), x * y))
                };
                product = product.iter().flat_map(times).collect();
            }
            product
                .into_iter()
                .for_each(|(powers, term)| *total.entry(powers).or_default() += term);
        }
        Polynomial(total)
    }

    #[test]
    fn each_turn_keeps_the_bound_for_all_hands_and_any_hidden_cards() {
        let [x, y, z] =
            [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|powers| Polynomial([(powers, 1)].into()));
        let plus = |part: &Polynomial, more: i64| sum(&[(1, &[part]), (more, &[])]);
        let (j, k) = (&plus(&y, 1), &plus(&z, 1));
        let top = |cards: &Polynomial| sum(&[(3, &[cards, cards])]);
        // The denominators of the bounds in the successors, and in the state itself.
        let bottoms = |i: &Polynomial| {
            let all = sum(&[(1, &[i]), (1, &[j]), (3, &[k])]);
            [plus(&all, -1), all].map(|all| sum(&[(4, &[&all, &all])]))
        };
        let moving = |i: &Polynomial| top(&sum(&[(1, &[i]), (1, &[k]), (1, &[])]));

        // On one's own move, with i ≥ 2K: (K + j(1 − b)a) / (K + (j + K)(1 − b)) is at least the bound.
        let i = &sum(&[(1, &[&x]), (2, &[k])]);
        let ([d, e], a, bound) = (&bottoms(i), &top(i), &moving(i));
        let (miss, unseen) =
            (&sum(&[(1, &[d]), (-1, &[&top(&plus(i, -1))])]), &sum(&[(1, &[j]), (1, &[k])]));
        let own = sum(&[
            (1, &[k, d, d, e]),
            (1, &[j, miss, a, e]),
            (-1, &[bound, d, k, d]),
            (-1, &[bound, d, unseen, miss]),
        ]);

        // On the opponent's, with i ≥ 1: b(K + ia) / (K + (i + K)b) is.
        let i = &plus(&x, 1);
        let ([d, e], a, b, bound) = (&bottoms(i), &moving(&x), &moving(i), &top(i));
        let unseen = &sum(&[(1, &[i]), (1, &[k])]);
        let other = sum(&[
            (1, &[b, k, d, e]),
            (1, &[b, i, a, e]),
            (-1, &[bound, d, k, d]),
            (-1, &[bound, d, unseen, b]),
        ]);

        // No coefficient is negative, so neither difference is for any x, y, z ≥ 0.
        for difference in [own, other] {
            assert!(difference.0.len() > 50 && difference.0.values().all(|&term| term >= 0));
        }
    }
}
