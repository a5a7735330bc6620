//! Steps that a language model decides.

pub mod guards;
pub mod helps;
mod server;
