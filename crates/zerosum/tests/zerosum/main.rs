//! The library through its public interface.

mod families;
mod formats;
mod large;
mod layouts;
mod properties;
mod reference;
mod sheets;
mod stages;
mod tables;
