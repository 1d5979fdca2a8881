//! The records that this process wrote last, so that the next move in a game need not read it.
//!
//! Another process may have changed one since. So a copy is only ever the basis of a swap, which
//! compares it with what is stored.

use hashlink::LinkedHashMap;
use parking_lot::Mutex;
use uuid::Uuid;

const MOST_BYTES: usize = 16 << 20;
/// The id, the links and the table's share.
const ENTRY_BYTES: usize = 96;

#[derive(Default)]
pub struct Latest(Mutex<Copies>);

#[derive(Default)]
struct Copies {
    oldest_first: LinkedHashMap<Uuid, Vec<u8>>,
    bytes: usize,
}

impl Latest {
    pub fn take(&self, id: Uuid) -> Option<Vec<u8>> {
        let mut copies = self.0.lock();
        let encoded = copies.oldest_first.remove(&id)?;
        copies.bytes -= weight(&encoded);
        Some(encoded)
    }

    pub fn keep(&self, id: Uuid, encoded: Vec<u8>) {
        let mut copies = self.0.lock();
        copies.bytes += weight(&encoded);
        copies.bytes -= copies.oldest_first.insert(id, encoded).as_ref().map_or(0, weight);
        while copies.bytes > MOST_BYTES
            && let Some((_, oldest)) = copies.oldest_first.pop_front()
        {
            copies.bytes -= weight(&oldest);
        }
    }
}

fn weight(encoded: &Vec<u8>) -> usize {
    ENTRY_BYTES + encoded.capacity()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_newest_within_its_bound() {
        let (latest, quarter) = (Latest::default(), MOST_BYTES / 4 - ENTRY_BYTES);
        for number in [0, 1, 2, 3, 1, 4] {
            latest.keep(Uuid::from_u128(number), vec![0; quarter]);
        }
        let kept = [0, 1, 2, 3, 4].map(|number| latest.take(Uuid::from_u128(number)).is_some());
        assert_eq!((kept, latest.0.lock().bytes), ([false, true, true, true, true], 0));
    }
}
