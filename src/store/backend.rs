//! What each store does for itself.

use std::sync::Arc;

use async_trait::async_trait;
use uuid::Uuid;

use super::StoreError;
use super::rooms::RoomBackend;

#[async_trait]
pub trait Backend: RoomBackend {
    /// Removes a game or duel.
    async fn remove(&self, id: Uuid) -> Result<(), StoreError>;
    /// How many places of `--max-games` are taken.
    async fn held(&self) -> Result<u64, StoreError>;
    /// Whether it is more than half full, by a recent count.
    async fn is_crowded(&self) -> Result<bool, StoreError>;
    /// Drops what has expired, and does any other housekeeping. It may first wait until there is some.
    async fn tidy(&self) -> Result<(), StoreError>;
    /// The key that was made with the store, as last seen.
    fn key(&self) -> Arc<str>;
    /// The same, as it is now. It differs only where the store can be emptied under a running server.
    async fn fresh_key(&self) -> Result<Arc<str>, StoreError> {
        Ok(self.key())
    }
    /// Makes a write that changes no game.
    async fn probe(&self) -> Result<(), StoreError> {
        Ok(())
    }
    /// Finishes the writes under way, and leaves the store in order.
    async fn close(&self) {}
}
