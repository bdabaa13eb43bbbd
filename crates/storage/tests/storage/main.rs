//! Tests of files, settings, saves and strings.

mod atomic;
