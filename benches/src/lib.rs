//! Benchmarks, alone and beside other solvers.
