//! What the page keeps between requests.

use std::sync::{Arc, Mutex, mpsc};

use super::recent::{Recent, Slots};
use super::solve::Solve;
use super::{Reply, crashed, limits};
use crate::{App, Error, Host, Result};

/// All that lies behind the page: its solves, its games, and the room for more.
pub struct Page {
    pub(super) host: Arc<Host>,
    pub(super) quick: Slots,
    pub(super) matrix_solves: Slots,
    pub(super) dice_solves: Slots,
    pub(super) solves: Recent<Solve>,
    /// The strategies of the quick solves that requests have needed, by the names of their games.
    pub(super) equilibria: Recent<dice::equilibrium::Resolver>,
    pub(super) dice_games: Recent<Mutex<crate::dice::Sitting>>,
    pub(super) card_games: Recent<Mutex<crate::cards::Sitting>>,
}

impl Page {
    pub fn new(host: Host) -> Self {
        Self {
            // No route names a player, and none that came to could run a program.
            host: Arc::new(Host { programs: None, ..host }),
            quick: Slots::new("requests", limits::QUICK_REQUESTS),
            matrix_solves: Slots::new("matrix solves", limits::MATRIX_SOLVES),
            dice_solves: Slots::new("dice solves", limits::DICE_SOLVES),
            solves: Recent::new("solve", limits::KEPT_SOLVES),
            equilibria: Recent::new("strategy", limits::KEPT_SOLVES),
            dice_games: Recent::new("game", limits::KEPT_GAMES),
            card_games: Recent::new("game", limits::KEPT_GAMES),
        }
    }

    pub(super) fn app(&self) -> App<'_> {
        App::quiet(&self.host)
    }

    /// Does long work on threads of its own, so that no other request waits for it.
    pub(super) fn wait_for(
        &self,
        work: impl FnOnce(&Host) -> Result<Reply> + Send + 'static,
    ) -> Result<Reply> {
        let (sender, receiver) = mpsc::channel();
        self.spawn(move |host| drop(sender.send(work(host))))?;
        receiver.recv().map_err(|_| crashed())?
    }

    /// Starts long work, or where there are no threads, does it.
    pub(super) fn spawn(&self, work: impl FnOnce(&Host) + Send + 'static) -> Result<()> {
        let host = Arc::clone(&self.host);
        match &self.host.threads {
            Some(threads) => threads.spawn(Box::new(move || work(&host))).map_err(Error::failed)?,
            None => work(&host),
        }
        Ok(())
    }
}
