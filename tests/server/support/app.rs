//! A server in this process, which is called without a socket and has a clock that stands still.

use std::io::Read;
use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};

use axum::extract::ConnectInfo;
use axum::http::{HeaderValue, Request, Response};
use bulpgia::internals::ManualClock;
use bulpgia::{HttpService, ResponseBody, ServerBuilder};
use bytes::{Buf, Bytes};
use http_body_util::{BodyExt, Full};
use tokio::runtime::Runtime;
use tokio::time::timeout;
use tower::ServiceExt;

use super::{Client, Duration, Store, TIMEOUT};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

thread_local! {
    /// Each test has a thread of its own, and all its servers share this.
    static CLOCK: ManualClock = ManualClock::default();
}

pub struct App {
    server: bulpgia::Server,
    client: Client,
}

/// A body that is polled only when it is read, so that a test can stall a stream.
struct BlockingBody {
    body: ResponseBody,
    unread: Bytes,
}

pub fn builder() -> ServerBuilder {
    bulpgia::Server::builder()
}

/// Sets the clock of this test's servers.
pub fn set_clock(millis_since_1970: i64) {
    CLOCK.with(|clock| clock.set(millis_since_1970));
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    RUNTIME.block_on(work)
}

impl App {
    pub fn new() -> Self {
        Self::open(builder())
    }

    pub fn open(builder: ServerBuilder) -> Self {
        Self::of(block_on(CLOCK.with(|clock| clock.drive(builder)).open()).unwrap())
    }

    pub fn of(server: bulpgia::Server) -> Self {
        Self { client: Client::direct(Arc::new(server.service())), server }
    }

    pub fn service(&self) -> HttpService {
        self.server.service()
    }

    pub fn shut_down(&self) {
        block_on(self.server.shutdown());
    }
}

impl std::ops::Deref for App {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.shut_down();
    }
}

impl Store {
    pub fn app(&self) -> App {
        self.app_with(builder())
    }

    pub fn app_with(&self, builder: ServerBuilder) -> App {
        App::open(builder.store(self.url()))
    }

    /// Two servers on this store. Memory cannot be shared, so there it is one.
    pub fn two_apps(&self) -> Vec<App> {
        (0..if matches!(self, Self::Memory) { 1 } else { 2 }).map(|_| self.app()).collect()
    }

    /// Lets time pass for this test's servers. Redis expires keys by its own clock, so their
    /// times to live are shortened by as much.
    pub fn advance(&self, span: Duration) {
        let nodes = if let Self::Memory | Self::Sqlite(_) = self { &[] } else { self.nodes() };
        for node in nodes {
            for key in node.run::<Vec<String>>(&["KEYS", "*"]) {
                if let left @ 0.. = node.run::<i64>(&["PTTL", &key]) {
                    let left = left - span.as_millis() as i64;
                    node.run::<()>(&["PEXPIRE", &key, &left.to_string()]);
                }
            }
        }
        CLOCK.with(|clock| clock.advance(span));
    }
}

pub fn call(service: &HttpService, mut request: Request<Vec<u8>>) -> Response<Box<dyn Read>> {
    request.headers_mut().entry("host").or_insert(HeaderValue::from_static("localhost"));
    request.extensions_mut().insert(ConnectInfo(SocketAddr::from(([127, 0, 0, 1], 0))));
    let answering = service.clone().oneshot(request.map(Full::<Bytes>::from));
    let Ok(response) = block_on(async { timeout(TIMEOUT, answering).await }).unwrap();
    response.map(|body| Box::new(BlockingBody { body, unread: Bytes::new() }) as _)
}

impl Read for BlockingBody {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        while self.unread.is_empty() {
            match block_on(async { timeout(TIMEOUT, self.body.frame()).await })? {
                Some(frame) => self.unread = frame.unwrap().into_data().unwrap(),
                None => return Ok(0),
            }
        }
        (&mut self.unread).reader().read(buffer)
    }
}
