//! Ways for a run to end early, none of which may leave a browser behind.

use crate::exit::Exit;
use std::time::Duration;
use tokio::sync::oneshot;

const SIGINT: u8 = 2;
/// A command that takes no notice of a signal for this long is ended without its reports.
const UNHEARD: Duration = Duration::from_millis(1500);

pub fn end_browsers_on_panic() {
    std::panic::set_hook(Box::new(|info| {
        sayso_browser::kill_all();
        // The panic's own message may quote a secret, so it is shown only on request.
        let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let console = crate::console::Console::default();
        console.error_text(&format!("sayso crashed{place}. This is a bug; RUST_BACKTRACE=1 shows more.\n"));
        if std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0") {
            console.error_text(&format!("{info}\n{}\n", std::backtrace::Backtrace::capture()));
        }
    }));
}

/// Listens from the moment of the call, on a thread that no computation can hold up.
pub fn stop_requested() -> impl Future<Output = Exit> {
    let (arrival, (tell, told)) = (next_signal(), oneshot::channel());
    tokio::spawn(async move {
        let (mut tell, heard) = (tell, oneshot::channel::<()>());
        let exit = tokio::select! {
            exit = arrival => exit,
            () = tell.closed() => return,
        };
        let _ = tell.send((exit, heard.0));
        sayso_view::cancel_all();
        if tokio::time::timeout(UNHEARD, heard.1).await.is_err() {
            sayso_browser::kill_all();
            std::process::exit(exit.code().into());
        }
    });
    async { if let Ok((exit, _heard)) = told.await { exit } else { std::future::pending().await } }
}

#[cfg(unix)]
fn next_signal() -> impl Future<Output = Exit> {
    use std::task::Poll;
    use tokio::signal::unix::{SignalKind, signal};
    const SIGHUP: u8 = 1;
    const SIGTERM: u8 = 15;

    let listen = |number: u8| Some((number, signal(SignalKind::from_raw(number.into())).ok()?));
    let mut listeners: Vec<_> = [SIGINT, SIGTERM, SIGHUP].into_iter().filter_map(listen).collect();
    std::future::poll_fn(move |context| {
        let arrived = listeners
            .iter_mut()
            .find_map(|(number, listener)| listener.poll_recv(context).is_ready().then_some(*number));
        arrived.map_or(Poll::Pending, |number| Poll::Ready(Exit::Stopped(number)))
    })
}

#[cfg(not(unix))]
async fn next_signal() -> Exit {
    match tokio::signal::ctrl_c().await {
        Ok(()) => Exit::Stopped(SIGINT),
        Err(_) => std::future::pending().await,
    }
}
