//! A test's own routes, served on a free port of this machine.

use tokio::runtime::Runtime;

/// Gives the address, and the runtime that answers there until it is dropped.
pub fn serve(routes: axum::Router) -> (String, Runtime) {
    let runtime = Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    runtime.spawn(axum::serve(listener, routes).into_future());
    (url, runtime)
}
