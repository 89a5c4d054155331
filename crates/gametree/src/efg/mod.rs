//! Gambit's `.efg` format, which lists a tree's nodes in prefix order.

mod read;
mod scanner;
mod write;
