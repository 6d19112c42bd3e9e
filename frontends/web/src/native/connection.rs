//! One page's WebSocket. Its session lasts as long as it does: the page keeps the game.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use tokio::sync::mpsc::unbounded_channel;
use tokio::task::block_in_place;
use tokio::time::{sleep, timeout};

use super::thinkers::{Task, Thinkers};
use crate::desk::Desk;

/// A connection that neither speaks nor listens for this long is closed. A page that is still
/// wanted connects again.
const PATIENCE: Duration = Duration::from_secs(15 * 60);

pub(crate) async fn serve(mut socket: WebSocket, mut desk: Desk, thinkers: &Arc<Thinkers>) {
    let (outbox, mut news) = unbounded_channel();
    let mut task: Option<Task> = None;
    loop {
        let reply = tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => block_in_place(|| desk.ask(&text)),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                _ => return,
            },
            Some(news) = news.recv() => block_in_place(|| desk.hear(news)),
            () = sleep(PATIENCE) => return,
        };
        if task.as_ref().map(|task| task.job) != desk.job().map(|job| job.id) {
            task = desk.job().map(|job| thinkers.start(job.clone(), outbox.clone()));
        }
        if !matches!(timeout(PATIENCE, socket.send(Message::text(reply))).await, Ok(Ok(()))) {
            return;
        }
    }
}
