//! A search on a thread of its own, so that the interface is heard meanwhile.

use std::io;
use std::thread::{self, Scope, ScopedJoinHandle};

use qipan_core::Stop;

/// What a search is told while it runs.
#[derive(Clone, Default)]
pub(crate) struct Control {
    pub(crate) stop: Stop,
    silence: Stop,
}

impl Control {
    /// Whether the interface still waits for the answer.
    pub(crate) fn is_wanted(&self) -> bool {
        !self.silence.is_requested()
    }

    pub(crate) fn wait_for_stop(&self) {
        while !self.stop.is_requested() {
            thread::park();
        }
    }
}

/// Dropping it ends the search, without an answer.
pub(crate) struct BackgroundSearch<'scope, T> {
    control: Control,
    thread: Option<ScopedJoinHandle<'scope, io::Result<T>>>,
}

impl<'scope, T: Send + 'scope> BackgroundSearch<'scope, T> {
    pub(crate) fn start(
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce(&Control) -> io::Result<T> + Send + 'scope,
    ) -> Self {
        let control = Control::default();
        let its_own = control.clone();
        BackgroundSearch { control, thread: Some(scope.spawn(move || work(&its_own))) }
    }
}

impl<T> BackgroundSearch<'_, T> {
    /// Asks it to answer with what it has.
    pub(crate) fn stop(&self) {
        self.control.stop.request();
        self.thread.iter().for_each(|it| it.thread().unpark());
    }

    /// Waits until it has answered.
    pub(crate) fn finish(mut self) -> io::Result<T> {
        let ended = self.thread.take().and_then(|thread| thread.join().ok());
        ended.unwrap_or_else(|| Err(io::Error::other("the search panicked")))
    }
}

impl<T> Drop for BackgroundSearch<'_, T> {
    fn drop(&mut self) {
        self.control.silence.request();
        self.stop();
        drop(self.thread.take().map(ScopedJoinHandle::join));
    }
}
