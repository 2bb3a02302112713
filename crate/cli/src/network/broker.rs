//! Where the broker is, and how to log in and whom to trust.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::percent_decode_str;
use rumqttc::{MqttOptions, Transport};
use rustls::{ClientConfig, RootCertStore};

use crate::certificates;

const FORM: &str = "write the broker as mqtt://HOST or, for TLS, mqtts://HOST, with an optional \
    USER@ before the host and :PORT after it";

/// It displays without the login.
#[derive(Clone)]
pub struct Broker {
    host: String,
    port: u16,
    login: Option<(String, String)>,
    tls: Option<ClientConfig>,
}

impl Broker {
    /// Reads `mqtt[s]://[user[:password]@]host[:port]`. `password` serves if the address has none.
    /// With `authority`, a PEM file, only its certificates are trusted; otherwise the system's.
    pub fn new(address: &str, password: Option<&str>, authority: Option<&Path>) -> Result<Self> {
        let (scheme, rest) = address.split_once("://").context(FORM)?;
        let (tls, usual_port) = match (scheme.to_lowercase().as_str(), authority) {
            ("mqtts", _) => (Some(trusting(authority)?), 8883),
            ("mqtt", None) => (None, 1883),
            ("mqtt", Some(_)) => bail!("a certificate is of no use without TLS. Use mqtts://HOST"),
            _ => bail!(FORM),
        };
        let (login, host) = rest.rsplit_once('@').unwrap_or(("", rest));
        let host = host.trim_end_matches('/');
        let (host, port) = match host.rsplit_once(':') {
            Some((host, port)) if !port.ends_with(']') => (host, port.parse().ok().context(FORM)?),
            _ => (host, usual_port),
        };
        ensure!(!host.is_empty() && !host.contains(['/', '?']), FORM);

        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (user, password) = match login.split_once(':') {
            Some((user, password)) => (decode(user), decode(password)),
            None => (decode(login), password.unwrap_or("").into()),
        };
        ensure!(
            password.is_empty() || !user.is_empty(),
            "there is a password but no user. Put USER@ before the broker's host"
        );
        Ok(Self {
            host: host.into(),
            port,
            login: (!user.is_empty()).then_some((user, password)),
            tls,
        })
    }

    pub fn options(&self, client_id: &str) -> MqttOptions {
        let mut options = MqttOptions::new(client_id, &self.host, self.port);
        if let Some((user, password)) = &self.login {
            options.set_credentials(user, password);
        }
        if let Some(tls) = &self.tls {
            options.set_transport(Transport::tls_with_config(tls.clone().into()));
        }
        options
    }
}

impl fmt::Display for Broker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

fn trusting(authority: Option<&Path>) -> Result<ClientConfig> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates::trusted(authority)?);
    ensure!(
        !roots.is_empty(),
        "there is no certificate to trust. Give --mqtt-ca the PEM file of whoever signed the broker's"
    );
    Ok(
        ClientConfig::builder_with_provider(certificates::cryptography())
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_no_client_auth(),
    )
}

#[test]
fn an_address_gives_its_host_port_and_login() {
    let read = |address, password| {
        let broker = Broker::new(address, password, None).ok()?;
        Some(format!("{broker} {:?}", broker.login))
    };
    let cases = [
        ("mqtt://box/", None, "box:1883 None"),
        ("MQTT://[::1]", None, "[::1]:1883 None"),
        (
            "mqtt://u:p@/%23@box:7",
            None,
            r#"box:7 Some(("u", "p@/#"))"#,
        ),
        (
            "mqtt://u@box",
            Some("%23"),
            r#"box:1883 Some(("u", "%23"))"#,
        ),
    ];
    for (address, password, expected) in cases {
        assert_eq!(read(address, password).as_deref(), Some(expected));
    }
    for address in [
        "box",
        "http://box",
        "mqtt://",
        "mqtt://box:x",
        "mqtt://box/a",
    ] {
        assert_eq!(read(address, None), None, "{address}");
    }
    assert_eq!(read("mqtt://box", Some("p")), None);
}
