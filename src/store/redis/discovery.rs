//! Where the nodes are now, which may not be where `--store` says.

use redis::{Client, RedisResult, Value, cmd, from_redis_value_ref};
use tokio::time::timeout;

use super::link::TIMEOUT;
use crate::store::StoreError;
use crate::store::address::RedisAddress;

/// The URL of the primary called `name`, from the first sentinel to answer.
pub async fn primary(address: &RedisAddress, name: &str) -> Result<String, StoreError> {
    let ask = |url: &String| {
        let client = Client::open(url.as_str());
        Box::pin(async move {
            let mut sentinel = client?.get_multiplexed_async_connection().await?;
            let mut question = cmd("SENTINEL");
            let found: RedisResult<Option<(String, u16)>> =
                question.arg("GET-MASTER-ADDR-BY-NAME").arg(name).query_async(&mut sentinel).await;
            found?.ok_or_else(|| std::io::Error::other("it knows no primary of that name").into())
        })
    };
    // In order while they answer promptly, so that two which disagree for a moment cause no flapping.
    let mut failure = String::new();
    for url in &address.urls {
        let answer: Result<RedisResult<_>, _> = timeout(TIMEOUT / 3, ask(url)).await;
        match answer {
            Ok(Ok((host, port))) => return Ok(address.url_of(&host, port)),
            Ok(Err(cause)) => failure = cause.to_string(),
            Err(late) => failure = late.to_string(),
        }
    }
    Err(StoreError::Unavailable(format!("no sentinel names the primary: {failure}")))
}

/// The URLs of the primaries in a reply to `CLUSTER SLOTS`, sorted.
pub fn cluster_nodes(address: &RedisAddress, slots: &[Vec<Value>]) -> Vec<String> {
    let url = |range: &Vec<Value>| {
        let [host, port, ..] = range.get(2)?.as_sequence()? else { return None };
        let host: String =
            from_redis_value_ref(host).ok().filter(|host: &String| !host.is_empty())?;
        Some(address.url_of(&host, from_redis_value_ref(port).ok()?))
    };
    let mut urls: Vec<_> = slots.iter().filter_map(url).collect();
    urls.sort_unstable();
    urls.dedup();
    urls
}
