//! The lock file format.
