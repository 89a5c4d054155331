//! The `bluff` binary, end to end: a module for each group of commands.

mod cards;
mod cards_bench;
mod cards_play;
mod dice_bots;
mod dice_card;
mod dice_equilibrium;
mod dice_match;
mod dice_solve;
mod dice_study;
mod dice_table;
mod everywhere;
mod imports;
mod inputs;
mod matrix;
mod packages;
mod serve;
mod stored;
mod tree;
mod writes;
