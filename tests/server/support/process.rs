use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::thread::JoinHandle;

use tempfile::TempDir;

use super::{Client, eventually};

/// A server process, killed when dropped.
pub struct Server {
    pub child: Child,
    client: Client,
    log: Option<JoinHandle<String>>,
}

/// This test's own `XDG_DATA_HOME`.
pub fn data_home() -> PathBuf {
    thread_local!(static FOLDER: TempDir = TempDir::new().unwrap());
    FOLDER.with(|folder| folder.path().to_owned())
}

/// The binary, with none of the settings or files of whoever runs the tests.
pub fn binary(args: &[&str]) -> Command {
    isolated(env!("CARGO_BIN_EXE_bulpgia"), args)
}

pub fn isolated(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    // Windows opens no socket without its `SystemRoot`.
    command
        .env_clear()
        .envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)))
        .env("XDG_DATA_HOME", data_home())
        .args(args);
    command
}

pub fn finish(command: &mut Command, input: &[u8]) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).ok();
    child.wait_with_output().unwrap()
}

/// The one line with which the binary refuses these arguments.
#[track_caller]
pub fn refusal(args: &[&str]) -> String {
    let mut command = binary(args);
    let mut child = command
        .env("BULPGIA_LISTEN", "127.0.0.1:0")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let started = BufReader::new(child.stdout.take().unwrap()).lines().next();
    if started.is_some() {
        child.kill().unwrap();
    }
    let output = child.wait_with_output().unwrap();
    let line = String::from_utf8(output.stderr).unwrap();
    assert!(
        matches!(output.status.code(), Some(1 | 2)) && line.lines().count() == 1,
        "{started:?} {line}"
    );
    line
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// Starts a server on a store that is not ready, and has `release` make it so once the server waits.
pub fn start_waiting(args: &[&str], release: impl FnOnce() + Send) -> Server {
    let (errors, writer) = std::io::pipe().unwrap();
    let mut command = binary(args);
    command.env("BULPGIA_LISTEN", "127.0.0.1:0").stderr(writer);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let line = BufReader::new(errors).lines().next().unwrap().unwrap();
            release();
            assert!(line.starts_with("waiting up to 60s for the store"), "{line}");
        });
        Server::spawn(&mut command)
    })
}

impl Server {
    pub fn start(args: &[&str]) -> Self {
        Self::spawn(binary(args).env("BULPGIA_LISTEN", "127.0.0.1:0"))
    }

    /// Starts it from a shell, after a command such as `ulimit`.
    #[cfg(unix)]
    pub fn start_after(prelude: &str, args: &[&str]) -> Self {
        let script = format!("{prelude}; exec \"$0\" --listen 127.0.0.1:0 \"$@\"");
        Self::spawn(isolated("/bin/sh", &["-c", &script, env!("CARGO_BIN_EXE_bulpgia")]).args(args))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let first = lines.next().expect("the server did not start");
        let address = first.split("http://").nth(1).unwrap().split([' ', '"']).next().unwrap();
        let client = Client::new(address);
        let log = std::thread::spawn(move || lines.fold(first, |log, line| log + "\n" + &line));
        Self { child, client, log: Some(log) }
    }

    /// Waits for it to exit, and returns how, and its log.
    pub fn wait(mut self) -> (ExitStatus, String) {
        eventually("the server exits", || self.child.try_wait().unwrap().is_some());
        (self.child.wait().unwrap(), self.log.take().unwrap().join().unwrap())
    }

    /// Stops it with SIGTERM, and returns its log.
    #[cfg(unix)]
    pub fn stop(self) -> String {
        signal(&self.child, "TERM");
        let (status, log) = self.wait();
        assert!(status.success(), "{status}: {log}");
        log
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Makes a key, and a certificate for 127.0.0.1 that nothing trusts. Returns their paths.
pub fn self_signed(folder: &TempDir, is_authority: bool) -> [String; 2] {
    let [key, certificate] =
        ["key.pem", "certificate.pem"].map(|name| folder.path().join(name).display().to_string());
    let mut openssl = Command::new("openssl");
    openssl.args(["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]);
    openssl.args(["-keyout", &key, "-out", &certificate, "-addext", "subjectAltName=IP:127.0.0.1"]);
    if !is_authority {
        openssl.args(["-addext", "basicConstraints=CA:FALSE"]);
    }
    assert!(finish(&mut openssl, b"").status.success());
    [key, certificate]
}
