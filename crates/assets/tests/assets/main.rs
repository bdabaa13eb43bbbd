//! The asset crate's tests, in one binary.

mod reference;
