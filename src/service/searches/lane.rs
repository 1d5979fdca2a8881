//! A few permits, which clients get in turn however many requests each has waiting.

use std::collections::VecDeque;
use std::sync::Arc;

use hashlink::LinkedHashMap;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::service::Client;

pub struct Lane {
    most_waiting_for_a_client: usize,
    line: Mutex<Line>,
}

struct Line {
    free: usize,
    /// The client whose turn is next comes first. None has an empty queue.
    waiting: LinkedHashMap<Client, VecDeque<oneshot::Sender<Permit>>>,
}

/// Goes to the next in line when it is dropped.
pub struct Permit {
    lane: Option<Arc<Lane>>,
    client: Client,
}

impl Lane {
    pub fn new(permits: usize, most_waiting_for_a_client: usize) -> Arc<Self> {
        let line = Mutex::new(Line { free: permits, waiting: LinkedHashMap::new() });
        Arc::new(Self { most_waiting_for_a_client, line })
    }

    pub fn try_acquire(self: &Arc<Self>, client: Client) -> Option<Permit> {
        self.take_free(&mut self.line.lock(), client)
    }

    /// `None` if the client has too many waiting already.
    pub async fn acquire(self: &Arc<Self>, client: Client) -> Option<Permit> {
        let turn = {
            let mut line = self.line.lock();
            if let Some(permit) = self.take_free(&mut line, client) {
                return Some(permit);
            }
            if !line.waiting.contains_key(&client) {
                line.waiting.insert(client, VecDeque::new());
            }
            let queue = line.waiting.get_mut(&client)?;
            if queue.len() >= self.most_waiting_for_a_client {
                queue.retain(|waiter| !waiter.is_closed());
            }
            if queue.len() >= self.most_waiting_for_a_client {
                return None;
            }
            let (waiter, turn) = oneshot::channel();
            queue.push_back(waiter);
            turn
        };
        turn.await.ok()
    }

    #[cfg(test)]
    pub fn is_free(&self) -> bool {
        self.line.lock().free > 0
    }

    fn take_free(self: &Arc<Self>, line: &mut Line, client: Client) -> Option<Permit> {
        line.free = line.free.checked_sub(1)?;
        Some(Permit { lane: Some(Arc::clone(self)), client })
    }
}

impl Line {
    /// Who gets the permit that `leaving` gives up. With nobody waiting, it is free.
    fn next_after(&mut self, leaving: Client) -> Option<(Client, oneshot::Sender<Permit>)> {
        // Whoever came while `leaving` was served goes before it.
        self.waiting.to_back(&leaving);
        let Some((client, mut queue)) = self.waiting.pop_front() else {
            self.free += 1;
            return None;
        };
        let waiter = queue.pop_front();
        if !queue.is_empty() {
            self.waiting.insert(client, queue);
        }
        Some((client, waiter?))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let Some(lane) = self.lane.take() else { return };
        let next = || lane.line.lock().next_after(self.client);
        while let Some((client, waiter)) = next() {
            match waiter.send(Self { lane: Some(Arc::clone(&lane)), client }) {
                Ok(()) => return,
                Err(mut unwanted) => unwanted.lane = None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn client(number: u8) -> Client {
        Client::at([10, 0, 0, number].into())
    }

    #[test]
    fn clients_take_turns_whatever_their_backlog() {
        let lane = Lane::new(1, 10);
        let mut permit = lane.try_acquire(client(1));
        let mut waiting: Vec<_> =
            [1, 1, 1, 2, 2, 3].map(|number| (number, lane.acquire(client(number)).boxed())).into();
        let mut served = Vec::new();
        for _ in 0..=waiting.len() {
            waiting.retain_mut(|(number, turn)| {
                let Some(given) = turn.now_or_never() else { return true };
                served.push(*number);
                permit = given;
                false
            });
            drop(permit.take());
        }
        assert_eq!(served, [2, 3, 1, 2, 1, 1]);
        assert!(lane.try_acquire(client(4)).is_some());
    }

    #[test]
    fn only_the_client_with_a_full_queue_is_refused_and_leavers_make_room() {
        let lane = Lane::new(1, 1);
        let permit = lane.try_acquire(client(1));
        let is_refused = |number| lane.acquire(client(number)).now_or_never().is_some();
        let mut first = lane.acquire(client(1)).boxed();
        assert!((&mut first).now_or_never().is_none());
        assert!(is_refused(1) && !is_refused(2));
        drop(first);
        assert!(!is_refused(1));
        drop(permit);
        assert!(lane.try_acquire(client(3)).is_some());
    }
}
