//! `bulpgia health`, for an image that has no shell and no curl.

use std::time::Duration;

use clap::Args;

use super::Failure;
use super::client::agent;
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
    let (agent, server) = match args.url.as_deref().map(str::trim) {
        Some(url) if url.contains("://") => (agent::for_server(url)?, url.to_owned()),
        Some(host) => {
            let url = format!("http://{host}");
            (agent::for_server(&url)?, url)
        }
        None => (agent::for_this_machine()?, local_url(args.listen.resolve()?)),
    };
    let server = server.trim_end_matches('/').trim_end_matches("/readyz");
    let request = agent.get(format!("{server}/readyz")).config().timeout_global(Some(TIMEOUT));
    let response = request.build().call().map_err(|cause| format!("no answer: {cause}"))?;
    match response.status() {
        status if status.is_success() => Ok(()),
        status => Err(format!("not ready: /readyz answers {status}").into()),
    }
}
