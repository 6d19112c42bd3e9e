//! Players that are kept from one job to the next, with what they have learned.

use crate::Seat;

/// The players of the seats that were used last.
pub struct PlayerCache<P> {
    most: usize,
    /// The most recently used is last.
    players: Vec<(Seat, P)>,
}

/// A game has at most two computer players, counting the one that gives advice.
impl<P> Default for PlayerCache<P> {
    fn default() -> Self {
        PlayerCache::new(2)
    }
}

impl<P> PlayerCache<P> {
    /// A cache of at `most` so many, and at least one.
    pub fn new(most: usize) -> Self {
        PlayerCache { most: most.max(1), players: Vec::new() }
    }

    /// The player of `seat`, which `build` makes if need be, once an older one has made room.
    pub fn get<E>(
        &mut self,
        seat: &Seat,
        build: impl FnOnce() -> Result<P, E>,
    ) -> Result<&mut P, E> {
        let player = match self.remove(seat) {
            Some(player) => player,
            None => {
                self.players.drain(..self.players.len().saturating_sub(self.most - 1));
                build()?
            }
        };
        Ok(&mut self.players.push_mut((seat.clone(), player)).1)
    }

    /// Takes out the player of `seat`, so that it is built afresh if it is wanted again.
    pub fn remove(&mut self, seat: &Seat) -> Option<P> {
        let place = self.players.iter().position(|it| it.0 == *seat)?;
        Some(self.players.remove(place).1)
    }
}
