//! Serving the page, to this machine's browser and to no other site in it.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use qipan_session::Registry;
use tokio::sync::Semaphore;

use super::connection;
use super::page::{self, PAGE, POLICY};
use super::pool::Pool;
use crate::controller::Controller;
use crate::limits::MOST_MESSAGE_BYTES;

const MOST_SESSIONS: usize = 64;
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// A web server for the games of a registry. It listens on the loopback interface only.
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    registry: Registry,
    port: u16,
    next_seed: AtomicU64,
    sessions: Arc<Semaphore>,
    pool: Arc<Pool>,
}

impl Server {
    /// Listens on `port`, or on any free one if that is 0. All chance comes from `seed`.
    pub fn bind(registry: &Registry, port: u16, seed: u64) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let shared = Shared {
            registry: registry.clone(),
            port: listener.local_addr()?.port(),
            next_seed: seed.into(),
            sessions: Semaphore::new(MOST_SESSIONS).into(),
            pool: Pool::new(registry).into(),
        };
        Ok(Server { listener, shared: shared.into() })
    }

    /// Where to point a browser.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.shared.port)
    }

    /// Serves until the program ends.
    pub fn run(self) -> io::Result<()> {
        let routes = Router::new()
            .route("/", get(index))
            .route("/index.html", get(index))
            .route("/messages.js", get(messages))
            .route("/session", get(session))
            .fallback(get(file))
            .layer(middleware::from_fn_with_state(self.shared.port, guard))
            .with_state(self.shared);
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Runtime::new()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener.tap_io(|it| drop(it.set_nodelay(true))), routes).await
        })
    }
}

/// Any site can make a browser call a loopback port. Its `Origin` gives it away, or its `Host` does
/// if it has pointed its own name here.
fn is_ours(headers: &HeaderMap, port: u16) -> bool {
    let value = |name| headers.get(name).map(|it| it.to_str().unwrap_or("?"));
    let host = value(header::HOST).unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    ["127.0.0.1", "localhost"].contains(&name)
        && named_port == port.to_string()
        && value(header::ORIGIN).is_none_or(|it| it.strip_prefix("http://") == Some(host))
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_ours(request.headers(), port) {
        return (StatusCode::FORBIDDEN, "Qipan answers only its own page.\n").into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, format!("{POLICY}; frame-ancestors 'none'")),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
        (header::REFERRER_POLICY, "same-origin".into()),
        (header::CACHE_CONTROL, "no-cache".into()),
    ];
    (headers, next.run(request).await).into_response()
}

async fn index() -> Html<String> {
    Html(page::index("socket"))
}

async fn messages() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, SCRIPT)], page::MESSAGES.as_str())
}

async fn file(uri: Uri) -> Result<impl IntoResponse, StatusCode> {
    let file = PAGE.get_file(uri.path().trim_start_matches('/')).ok_or(StatusCode::NOT_FOUND)?;
    let kind = match file.path().extension().and_then(|it| it.to_str()) {
        Some("js") => SCRIPT,
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => return Err(StatusCode::NOT_FOUND),
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.contents()))
}

async fn session(
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !headers.contains_key(header::ORIGIN) {
        return (StatusCode::FORBIDDEN, "A session needs an Origin.\n").into_response();
    }
    let Ok(place) = Arc::clone(&shared.sessions).try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many games are open.\n").into_response();
    };
    let controller =
        Controller::new(&shared.registry, shared.next_seed.fetch_add(1, Ordering::Relaxed));
    let upgrade = upgrade.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        connection::serve(socket, controller, Arc::clone(&shared.pool)).await;
        drop(place);
    })
}
