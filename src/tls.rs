//! What Redis and the terminal both say about certificates.

/// `error`, with the cure if it is the one that a certificate from plain `openssl req -x509` gets.
pub fn explain(error: impl ToString) -> String {
    let error = error.to_string();
    if !error.contains("CaUsedAsEndEntity") {
        return error;
    }
    "the server's certificate is marked as that of an authority. Make it again with: openssl req \
     -x509 -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:HOST (or IP:ADDRESS), and name it \
     in SSL_CERT_FILE"
        .into()
}
