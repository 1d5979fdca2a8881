//! Refuses at start a server that would lose games, or that is not what `--store` says.

use std::collections::HashMap;

use redis::{Value, cmd, from_redis_value_ref};

use super::link::Link;
use crate::store::StoreError;
use crate::store::address::Topology;

/// Returns a warning if the server would not say how it is set up.
pub async fn check(link: &Link, topology: &Topology) -> Result<Option<String>, StoreError> {
    let has_answered = check_mode(link, topology).await?;
    match link.query(&cmd("INFO")).await {
        Ok(info) => check_info(&info).map(|()| None),
        Err(StoreError::Unavailable(cause)) if has_answered => Ok(Some(format!(
            "Redis refuses INFO ({cause}), so make sure yourself that its maxmemory-policy is noeviction"
        ))),
        Err(cause) => Err(cause),
    }
}

/// Refuses a server that is too old, or of another kind. Returns whether it said what it is.
pub async fn check_mode(link: &Link, topology: &Topology) -> Result<bool, StoreError> {
    // No ACL can deny HELLO.
    let hello: HashMap<String, Value> = link.query(&cmd("HELLO")).await.unwrap_or_default();
    let said =
        |field| hello.get(field).and_then(|value| from_redis_value_ref::<String>(value).ok());
    let refuse = |cause: &str| Err(StoreError::Unavailable(cause.into()));
    match said("mode").as_deref() {
        Some("cluster") if *topology != Topology::Cluster => {
            refuse("it is a node of a cluster; write its address as redis+cluster://")
        }
        Some("sentinel") => {
            refuse("it is a sentinel; write its address as redis+sentinel://HOST:PORT/NAME")
        }
        _ => said("version").map_or(Ok(()), |version| check_version(&version)),
    }
    .map(|()| !hello.is_empty())
}

/// `info` is one text, or one for each node of a cluster.
fn check_info(info: &Value) -> Result<(), StoreError> {
    if let Value::Map(nodes) = info {
        return nodes.iter().try_for_each(|(_, info)| check_info(info));
    }
    let text: String = from_redis_value_ref(info).unwrap_or_default();
    text.lines().try_for_each(|line| match line.split_once(':') {
        Some(("redis_version", version)) => check_version(version),
        Some(("maxmemory_policy", policy)) if policy != "noeviction" => {
            Err(StoreError::Unavailable(format!(
                "its maxmemory-policy is {policy}, which drops games silently; set it to noeviction"
            )))
        }
        _ => Ok(()),
    })
}

fn check_version(version: &str) -> Result<(), StoreError> {
    match version.split('.').next().and_then(|major| major.parse::<u32>().ok()) {
        Some(..7) => {
            Err(StoreError::Unavailable(format!("it is Redis {version}, and 7 or later is needed")))
        }
        _ => Ok(()),
    }
}
