use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Stands before a Redis, and can cut the connection that carries the answer to a write.
pub struct Proxy {
    pub port: u16,
    armed: Arc<AtomicBool>,
}

impl Proxy {
    pub fn before(redis_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { port: listener.local_addr().unwrap().port(), armed: Arc::default() };
        let armed = Arc::clone(&proxy.armed);
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(redis) = TcpStream::connect(("127.0.0.1", redis_port)) else { continue };
                let armed = Arc::clone(&armed);
                relay(&client, &redis, |_| true);
                relay(&redis, &client, move |bytes| {
                    !(bytes.windows(7).any(|word| word == b"written") && armed.swap(false, SeqCst))
                });
            }
        });
        proxy
    }

    pub fn cut_after_next_write(&self) {
        self.armed.store(true, SeqCst);
    }

    pub fn has_cut(&self) -> bool {
        !self.armed.load(SeqCst)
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
