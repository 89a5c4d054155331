//! Strategy and state files: old ones open, and damaged ones are refused.

use std::path::Path;

use base::Budget;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{game, resumed};
use crate::Round;
use crate::equilibrium::{Solver, Stopped, Strategy};

/// A strategy and its state, in each version of the format.
const FILES: [(&[u8], &[u8]); 2] = [
    (
        include_bytes!("../../tests/fixtures/strategy-v1.bluff"),
        include_bytes!("../../tests/fixtures/strategy-v1.bluff.state"),
    ),
    (
        include_bytes!("../../tests/fixtures/strategy-v2.bluff"),
        include_bytes!("../../tests/fixtures/strategy-v2.bluff.state"),
    ),
];

fn refusal(bytes: &[u8]) -> String {
    let error = Strategy::from_bytes(bytes).unwrap_err();
    assert!(error.is_bad_input());
    error.to_string()
}

/// Changes a few bytes and then mends the checksum, so that the parser meets the damage.
fn mutated(original: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let mut bytes = original[..original.len() - 4].to_vec();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..bytes.len());
        bytes[at] = match random.random_range(0..4) {
            0 => 0,
            1 => u8::MAX,
            2 => bytes[at] ^ 1 << random.random_range(0..8),
            _ => bytes[random.random_range(0..bytes.len())],
        };
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn files_of_every_version_open_verify_and_resume() {
    for (version, (bytes, state)) in (1..).zip(FILES) {
        assert_eq!((bytes[8], state[8]), (version, version));
        let strategy = Strategy::from_bytes(bytes).unwrap();
        assert_eq!(strategy.game(), &game("dahua", [2, 1], 3));
        let (stored, claim) = (strategy.bounds(), strategy.claim);
        // The order of the verifier's sums is free to change.
        assert!((stored.lower - claim.lower).abs() + (stored.upper - claim.upper).abs() < 1e-14);
        assert_eq!(Strategy::from_bytes(&strategy.to_bytes()).unwrap().bounds(), stored);

        let resumed = |target| resumed(bytes, state, target);
        assert_eq!(resumed(1.0).certificate, stored);
        let better = resumed(1e-5);
        assert_eq!(better.stopped, Stopped::Target);
        assert!(stored.lower < better.value && better.value < stored.upper);
    }
}

#[test]
fn each_kind_of_damage_is_named() {
    for (strategy, state) in FILES {
        for length in 0..strategy.len() {
            assert!(refusal(&strategy[..length]).contains("truncated"));
        }
        for at in 24..strategy.len() {
            let mut bytes = strategy.to_vec();
            bytes[at] ^= 0x10;
            assert!(refusal(&bytes).contains("checksum"));
        }
        let with = |at: usize, patch: &[u8]| {
            [&strategy[..at], patch, &strategy[at + patch.len()..]].concat()
        };
        assert!(refusal(&with(8, &[3])).contains("format version 3"));
        assert!(refusal(&with(16, &[0xff; 8])).contains("truncated"));
        assert!(refusal(state).contains("without `.state`"));
    }
    assert!(refusal(b"hand,action\n12,challenge\n").contains("not the kind of file"));

    assert!(Strategy::load(Path::new("absent")).unwrap_err().to_string().contains("absent"));
}

#[test]
fn a_mutated_strategy_is_refused_or_is_a_strategy() {
    let (mut random, mut opened) = (Pcg64::seed_from_u64(1), 0);
    for (original, _) in FILES.iter().cycle().take(8000) {
        let Ok(strategy) = Strategy::from_bytes(&mutated(original, &mut random)) else { continue };
        let bounds = strategy.reverified();
        assert!(bounds.lower <= bounds.upper);
        for row in strategy.policy(&Round::default()).unwrap().probabilities {
            assert_eq!(row.iter().sum::<f64>(), 1.0);
        }
        opened += 1;
    }
    assert!((200..6000).contains(&opened), "{opened} opened");
}

#[test]
fn a_mutated_state_is_refused_or_can_be_solved_on() {
    let (mut random, mut opened) = (Pcg64::seed_from_u64(2), 0);
    for (_, original) in FILES.iter().cycle().take(2000) {
        let Ok(mut solver) = Solver::parse_state(&mutated(original, &mut random)) else {
            continue;
        };
        solver.advance_to_evaluation(&Budget::unlimited()).unwrap();
        Strategy::from_bytes(&solver.strategy().to_bytes()).unwrap();
        opened += 1;
    }
    assert!((100..1900).contains(&opened), "{opened} opened");
}
