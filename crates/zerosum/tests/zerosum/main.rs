//! The library through its public interface.

mod analysis;
mod families;
mod few_played;
mod formats;
mod large;
mod layouts;
mod properties;
mod reference;
mod sheets;
mod stages;
mod tables;
