//! The n+m+1 card guessing game.
