//! What the page holds between requests, and the room for what it is doing.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Code, Error, Host, Result};

/// Locks a mutex. One request's panic is no reason to refuse all later ones.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A bounded collection that forgets whatever was used longest ago.
pub struct Recent<T> {
    what: &'static str,
    capacity: usize,
    items: Mutex<VecDeque<(String, Arc<T>)>>,
}

impl<T> Recent<T> {
    pub fn new(what: &'static str, capacity: usize) -> Self {
        Self { what, capacity, items: Mutex::default() }
    }

    /// Keeps `item`, under an id that cannot be guessed.
    pub fn add(&self, item: Arc<T>, host: &Host) -> Result<String> {
        let id = host.secret()?;
        self.add_as(id.clone(), item);
        Ok(id)
    }

    pub fn add_as(&self, id: String, item: Arc<T>) {
        let mut items = lock(&self.items);
        items.push_front((id, item));
        items.truncate(self.capacity);
    }

    pub fn get(&self, id: &str) -> Result<Arc<T>> {
        let mut items = lock(&self.items);
        let place = items.iter().position(|(name, _)| name == id);
        let gone = || format!("the server no longer has that {}; start a new one", self.what);
        let place = place.ok_or_else(|| Error::new(Code::Forgotten, gone()))?;
        items.make_contiguous()[..=place].rotate_right(1);
        Ok(Arc::clone(&items[0].1))
    }
}

/// Room for a fixed number of computations of one kind. One more is refused, not queued.
pub struct Slots {
    what: &'static str,
    limit: usize,
    taken: Arc<AtomicUsize>,
}

/// A place among them, which is free again once it is dropped.
pub struct Slot(Arc<AtomicUsize>);

impl Slots {
    pub fn new(what: &'static str, limit: usize) -> Self {
        Self { what, limit, taken: Arc::default() }
    }

    pub fn take(&self) -> Result<Slot> {
        let Self { what, limit, taken } = self;
        let busy =
            |_| format!("{limit} {what} are already running; wait for one to end, or cancel it");
        let took =
            taken.fetch_update(SeqCst, SeqCst, |count| (count < *limit).then_some(count + 1));
        took.map(|_| Slot(Arc::clone(taken))).map_err(|count| Error::new(Code::Busy, busy(count)))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_item_used_longest_ago_is_forgotten() {
        let store = Recent::new("number", 2);
        let [one, two] = [1, 2].map(|number| store.add(Arc::new(number), &Host::system()).unwrap());
        store.get(&one).unwrap();
        let three = store.add(Arc::new(3), &Host::system()).unwrap();
        let kept = [one, two, three].map(|id| store.get(&id).ok().map(|number| *number));
        assert_eq!(kept, [Some(1), None, Some(3)]);
    }
}
