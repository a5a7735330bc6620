//! One module for each command.

mod check;
mod clarify;
mod demo;
mod doctor;
mod draft;
mod explore;
mod export;
mod frame;
mod init;
mod mcp;
mod record;
mod repl;
mod report;
mod run;
mod stamped;
mod vary;

pub use check::check;
pub use clarify::clarify;
pub use demo::demo;
pub use doctor::doctor;
pub use explore::explore;
pub use export::export;
pub use init::init;
pub use mcp::mcp;
pub use record::record;
pub use repl::repl;
pub use report::report;
pub use run::run;
pub use vary::vary;
