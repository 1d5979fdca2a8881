//! Which members a room's latest writes were to, so that a reader can fetch those alone.

use super::NO_MEMBER;

const ENTRY_BYTES: usize = 8;
pub const MOST_BYTES: usize = 64 * ENTRY_BYTES;

/// An entry for each version, newest first.
#[derive(Clone, Debug, Default)]
pub struct ChangeLog(pub String);

/// A member's number and a random one, in hex. After a failover a version can recur, and the random
/// part tells the two apart.
pub fn entry(member: Option<u16>) -> String {
    format!("{:04x}{:04x}", member.unwrap_or(NO_MEMBER), rand::random::<u16>())
}

impl ChangeLog {
    pub fn after(entry: String, earlier: Option<&Self>) -> Self {
        let earlier = earlier.map_or("", |earlier| &earlier.0);
        Self(entry + &earlier[..earlier.floor_char_boundary(MOST_BYTES - ENTRY_BYTES)])
    }

    /// The members written in the last `writes` writes, if those are all that followed `earlier`.
    pub fn members_since(&self, earlier: &Self, writes: u64) -> Option<Vec<u16>> {
        let bytes = usize::try_from(writes).ok()?.checked_mul(ENTRY_BYTES)?;
        let (new, old) = self.0.split_at_checked(bytes)?;
        if !earlier.0.starts_with(old) || old.is_empty() != earlier.0.is_empty() {
            return None;
        }
        let number = |at: usize| u16::from_str_radix(new.get(at..at + 4)?, 16).ok();
        let numbers = (0..bytes).step_by(ENTRY_BYTES).map(number);
        numbers.filter(|&number| number != Some(NO_MEMBER)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(log: &ChangeLog, members: &[Option<u16>]) -> ChangeLog {
        members.iter().fold(log.clone(), |log, &member| ChangeLog::after(entry(member), Some(&log)))
    }

    #[test]
    fn it_names_the_members_only_when_it_has_every_write_since() {
        let earlier = after(&ChangeLog::default(), &[Some(9); 100]);
        let later = after(&earlier, &[Some(7), None, Some(999)]);
        assert_eq!(later.members_since(&earlier, 3), Some(vec![999, 7]));
        assert_eq!(later.members_since(&later, 0), Some(vec![]));

        // A write that left no entry, another history, and more writes than it holds.
        assert_eq!(later.members_since(&earlier, 4), None);
        assert_eq!(later.members_since(&after(&earlier, &[Some(8)]), 2), None);
        assert_eq!(after(&earlier, &[None; 64]).members_since(&earlier, 64), None);
    }
}
