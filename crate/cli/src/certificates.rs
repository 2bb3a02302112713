//! Whom to trust over TLS, for brokers and cameras.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

/// Those in a PEM file, or else the system's.
pub fn trusted(authority: Option<&Path>) -> Result<Vec<CertificateDer<'static>>> {
    match authority {
        Some(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read the certificates in {}", file.display())),
        None => Ok(rustls_native_certs::load_native_certs().certs),
    }
}

pub fn cryptography() -> Arc<CryptoProvider> {
    // It lacks only post-quantum key exchange, and its successor takes minutes to build.
    #[allow(deprecated)]
    rustls::crypto::ring::default_provider().into()
}
