//! The library through its public interface.

mod families;
mod formats;
mod large;
mod layouts;
mod properties;
mod reference;
mod stages;
mod tables;
