//! Liar's Dice.
