//! What the server remembers between requests, under names that cannot be guessed.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::refusal::Refusal;

/// 128 random bits from the operating system, in hexadecimal.
pub fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Locks a mutex. One request's panic is no reason to refuse all later ones.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A bounded collection that forgets whatever was used longest ago.
pub struct Store<T> {
    what: &'static str,
    capacity: usize,
    items: Mutex<VecDeque<(String, Arc<T>)>>,
}

impl<T> Store<T> {
    pub fn new(what: &'static str, capacity: usize) -> Self {
        Self { what, capacity, items: Mutex::default() }
    }

    /// Keeps `item`, and gives its id.
    pub fn add(&self, item: Arc<T>) -> Result<String, Refusal> {
        let id = secret().map_err(Refusal::internal)?;
        let mut items = lock(&self.items);
        items.push_front((id.clone(), item));
        items.truncate(self.capacity);
        Ok(id)
    }

    pub fn get(&self, id: &str) -> Result<Arc<T>, Refusal> {
        let mut items = lock(&self.items);
        let place = items.iter().position(|(name, _)| name == id);
        let place = place.ok_or(Refusal::Forgotten { what: self.what })?;
        items.make_contiguous()[..=place].rotate_right(1);
        Ok(Arc::clone(&items[0].1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_item_used_longest_ago_is_forgotten() {
        let store = Store::new("number", 2);
        let [one, two] = [1, 2].map(|number| store.add(Arc::new(number)).unwrap());
        store.get(&one).unwrap();
        let three = store.add(Arc::new(3)).unwrap();
        let kept = [one, two, three].map(|id| store.get(&id).ok().map(|number| *number));
        assert_eq!(kept, [Some(1), None, Some(3)]);
    }
}
