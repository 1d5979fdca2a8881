use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicU16, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

type Meanwhile = Option<Box<dyn FnOnce() + Send>>;

/// Stands before a Redis, and can cut the connection that carries the answer to a write.
pub struct Proxy {
    pub port: u16,
    /// The port that new connections go to.
    pub target: Arc<AtomicU16>,
    armed: Arc<Mutex<Meanwhile>>,
}

impl Proxy {
    pub fn before(redis_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let target = Arc::new(AtomicU16::new(redis_port));
        let proxy = Self {
            port: listener.local_addr().unwrap().port(),
            target: target.clone(),
            armed: Arc::default(),
        };
        let armed = Arc::clone(&proxy.armed);
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(redis) = TcpStream::connect(("127.0.0.1", target.load(SeqCst))) else {
                    continue;
                };
                let armed = Arc::clone(&armed);
                relay(&client, &redis, |_| true);
                relay(&redis, &client, move |bytes| {
                    let is_written = bytes.windows(7).any(|word| word == b"written");
                    let meanwhile = armed.lock().unwrap().take_if(|_| is_written);
                    meanwhile.map(|work| work()).is_none()
                });
            }
        });
        proxy
    }

    pub fn cut_after_next_write(&self) {
        self.cut_after_next_write_and(|| ());
    }

    /// Runs `meanwhile` between the write and the cut.
    pub fn cut_after_next_write_and(&self, meanwhile: impl FnOnce() + Send + 'static) {
        *self.armed.lock().unwrap() = Some(Box::new(meanwhile));
    }

    pub fn has_cut(&self) -> bool {
        self.armed.lock().unwrap().is_none()
    }
}

fn relay(from: &TcpStream, to: &TcpStream, passes: impl Fn(&[u8]) -> bool + Send + 'static) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    std::thread::spawn(move || {
        let mut buffer = [0; 16384];
        while let Ok(count @ 1..) = from.read(&mut buffer)
            && passes(&buffer[..count])
            && to.write_all(&buffer[..count]).is_ok()
        {}
        to.shutdown(Shutdown::Both).ok();
    });
}
