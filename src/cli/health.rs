//! `bulpgia health`, for an image that has no shell and no curl.

use std::time::Duration;

use clap::Args;

use super::Failure;
use super::client::transport::{RUNTIME, Transport, base_url, root_cause};
use super::listen::{ListenArgs, local_url};

/// Longer than the server waits for its store, so that a failing store is reported as such.
const TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Args)]
pub struct HealthArgs {
    /// The server to ask [default: where serve would listen]
    #[arg(long, value_name = "URL")]
    url: Option<String>,
    #[command(flatten)]
    listen: ListenArgs,
}

pub fn run(args: &HealthArgs) -> Result<(), Failure> {
    let (transport, server) = match args.url.as_deref().map(base_url) {
        Some(url) => (Transport::to(&url)?, url),
        None => (Transport::direct()?, local_url(args.listen.resolve()?)),
    };
    let server = server.trim_end_matches("/readyz");
    let request = transport.client.get(format!("{server}/readyz")).timeout(TIMEOUT);
    let response = RUNTIME.block_on(transport.send(request));
    let response = response.map_err(|cause| format!("no answer: {}", root_cause(cause)))?;
    match response.status() {
        status if status.is_success() => Ok(()),
        status => Err(format!("not ready: /readyz answers {status}").into()),
    }
}
