//! This side of `envelope.lua`, which lets a write be sent again and apply once.

use crate::store::StoreError;
use crate::store::durable::Loaded;
use crate::store::format::Unreadable;

const WRITE_ID_BYTES: usize = 12;

pub fn new_write_id() -> String {
    format!("{:0WRITE_ID_BYTES$x}", rand::random::<u64>() >> 16)
}

pub fn open(mut value: Vec<u8>) -> Result<Loaded, Unreadable> {
    let newline = value.iter().position(|&byte| byte == b'\n').filter(|&at| at >= WRITE_ID_BYTES);
    let encoded = value.split_off(newline.ok_or(Unreadable::Corrupt)? + 1);
    value.truncate(WRITE_ID_BYTES);
    Ok(Loaded { encoded, write_id: value })
}

pub fn is_written(verdict: &str) -> Result<bool, StoreError> {
    match verdict {
        "written" => Ok(true),
        "conflict" => Ok(false),
        _ => Err(StoreError::Unavailable(
            "too many writes overtook this one to tell if it landed".into(),
        )),
    }
}
