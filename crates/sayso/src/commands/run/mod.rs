//! `sayso run`.

mod ask;
mod last_failed;
mod once;
mod order;
mod watch;

use self::once::once;
use crate::args::RunArgs;
use crate::exit::Exit;

pub async fn run(args: &RunArgs) -> Exit {
    if args.watch { watch::watch(args).await } else { once(args, false, &mut |_| {}).await.0 }
}
