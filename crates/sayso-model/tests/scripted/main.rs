//! Each provider's wire format and faults, against a server on loopback that says what it is told to.
#![cfg(test)]

mod faults;
mod records;
mod server;
mod wire;
