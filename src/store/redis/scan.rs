//! Reads every key of a store of any format.

use futures_util::future::try_join_all;
use redis::cmd;
use uuid::Uuid;

use super::link::Link;
use super::{META_KEY, discovery, fitness, rooms, write};
use crate::store::address::{RedisAddress, Topology};
use crate::store::format::Unreadable;
use crate::store::rooms::LoadedRoom;
use crate::store::scan::{BATCH, Encoded};
use crate::store::{STORE_FORMAT, StoreError, too_new};

type Found = (Uuid, Result<Encoded, Unreadable>);

pub async fn scan<E: From<StoreError>>(
    address: &RedisAddress,
    mut visit: impl FnMut(Uuid, Result<Encoded, Unreadable>) -> Result<(), E>,
) -> Result<(), E> {
    let link = Link::open(address).await?;
    // One node of a cluster would pass for a whole store.
    fitness::check_mode(&link, &address.topology).await?;
    require_ours(&link).await?;
    // SCAN asks one node, so each needs a connection of its own.
    for node in primaries(&link, address).await? {
        let node = Link::open(&RedisAddress::standalone(node)).await?;
        let mut cursor = Some(0);
        while let Some(at) = cursor {
            let mut ask = cmd("SCAN");
            let (next, keys): (u64, Vec<Vec<u8>>) =
                node.query(ask.arg((at, "MATCH", "bulpgia:*", "COUNT", BATCH))).await?;
            let found = try_join_all(keys.iter().map(|key| read(&link, key))).await?;
            found.into_iter().flatten().try_for_each(|(id, encoded)| visit(id, encoded))?;
            cursor = Some(next).filter(|&next| next != 0);
        }
    }
    Ok(())
}

async fn require_ours(link: &Link) -> Result<(), StoreError> {
    let found = link.query::<(Option<String>,)>(cmd("HMGET").arg((META_KEY, "format"))).await;
    match found.map(|(format,)| format.and_then(|format| format.parse::<u32>().ok())) {
        Ok(Some(1..=STORE_FORMAT)) => Ok(()),
        Ok(Some(format)) => Err(too_new(format)),
        Ok(None) | Err(StoreError::Unreadable(_)) => {
            Err(StoreError::Unavailable("it is empty, or another program's".into()))
        }
        Err(cause) => Err(cause),
    }
}

async fn primaries(link: &Link, address: &RedisAddress) -> Result<Vec<String>, StoreError> {
    if address.topology != Topology::Cluster {
        return Ok(link.nodes().borrow().clone());
    }
    let slots: Vec<_> = link.query(cmd("CLUSTER").arg("SLOTS")).await?;
    let nodes = discovery::cluster_nodes(address, &slots);
    // A node that is alone may not know its own address.
    Ok(if nodes.is_empty() { address.urls[..1].into() } else { nodes })
}

/// `None` for the store's own keys, and for one that has gone meanwhile.
async fn read(link: &Link, key: &[u8]) -> Result<Option<Found>, StoreError> {
    let id_after = |prefix: &str| Uuid::try_parse_ascii(key.strip_prefix(prefix.as_bytes())?).ok();
    let (id, read) = if let Some(id) = id_after("bulpgia:room:") {
        let fields = link.query(cmd("HGETALL").arg(key)).await;
        let room = fields.and_then(|fields| Ok(rooms::loaded(fields)?));
        let encoded = |room: LoadedRoom| Encoded::Room {
            head: room.head.encoded,
            changed_at: room.meta.changed_at,
            members: room.members.into_iter().map(|member| member.encoded).collect(),
        };
        (id, room.map(|room| room.map(encoded)))
    } else if let Some(id) = id_after("bulpgia:") {
        let value = link.query::<Option<Vec<u8>>>(cmd("GET").arg(key)).await;
        (id, value.map(|value| value.map(|value| Encoded::Record(write::loaded(value).encoded))))
    } else {
        return Ok(None);
    };
    match read {
        Err(StoreError::Unreadable(cause)) => Ok(Some((id, Err(cause)))),
        read => Ok(read?.map(|encoded| (id, Ok(encoded)))),
    }
}
