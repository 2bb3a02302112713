//! Cameras and videos on the web. Only the reply's headers tell a camera from a file, and ffmpeg
//! can neither time MJPEG nor read the kind that cheap cameras send.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use http_auth::{PasswordClient, PasswordParams};
use percent_encoding::percent_decode_str;
use ureq::http::{Response, StatusCode, Uri, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body, ResponseExt};

use crate::certificates;
use crate::video::{Address, Ffmpeg, Source, StreamFault, Trust};

/// We give up on a camera sooner; this frees a connection that has been left.
const PATIENCE: Duration = Duration::from_secs(20);
/// Parts of the types and names of playlists, whose pieces ffmpeg must fetch itself.
const PLAYLISTS: [&str; 4] = ["mpegurl", "dash+xml", ".m3u8", ".mpd"];

/// An ffmpeg with the address as its input, and whether that is a camera.
pub fn open(address: &Address) -> Result<(Ffmpeg, bool)> {
    let source = Source::Address(address.clone());
    let reply = request(address).with_context(|| format!("cannot read {source}"))?;
    let text = |name| {
        (reply.headers().get(name))
            .and_then(|value| value.to_str().ok())
            .unwrap_or("")
            .to_lowercase()
    };
    let kind = text(header::CONTENT_TYPE);
    let is_playlist = PLAYLISTS
        .iter()
        .any(|sign| kind.contains(sign) || reply.get_uri().path().ends_with(sign));
    let is_seekable = text(header::ACCEPT_RANGES) == "bytes";
    let has_file_headers = is_seekable
        || [header::CONTENT_LENGTH, header::ETAG]
            .iter()
            .any(|name| reply.headers().contains_key(name));
    let is_camera = source.is_camera() || !has_file_headers;
    let mut ffmpeg = Ffmpeg::new();
    if kind.starts_with("multipart/") || (kind.contains("jpeg") && !has_file_headers) {
        ffmpeg.pipe_jpegs(reply.into_body().into_reader());
        return Ok((ffmpeg, true));
    } else if is_playlist || is_seekable {
        ffmpeg.source(&source)?;
    } else {
        ffmpeg.pipe(reply.into_body().into_reader());
    }
    Ok((ffmpeg, is_camera))
}

fn request(Address { url, trust, .. }: &Address) -> Result<Response<Body>> {
    let (uri, login) = without_login(url).context(
        "it is no address. Write @ / ? # and spaces in a password as %40 %2F %3F %23 %20",
    )?;
    let agent = agent(trust)?;
    let mut reply = agent.get(&uri).call().map_err(fault)?;
    // After a redirect to another host, the login is not for whoever asks.
    if let Some(login) = login.filter(|_| {
        reply.status() == StatusCode::UNAUTHORIZED && reply.get_uri().host() == uri.host()
    }) && let Some(answer) = answer(&reply, &login)
    {
        let request = agent
            .get(reply.get_uri())
            .header(header::AUTHORIZATION, answer);
        drop(reply);
        reply = request.call().map_err(fault)?;
    }
    match reply.status() {
        status if status.is_success() => Ok(reply),
        status => Err(StreamFault::named_in(&status.to_string())
            .map_or_else(|| anyhow!("it answered {status}"), Into::into)),
    }
}

/// With the user and the password.
fn without_login(url: &str) -> Option<(Uri, Option<[String; 2]>)> {
    let (scheme, rest) = url.split_once("://")?;
    let authority = rest.split(['/', '?', '#']).next()?;
    let login = authority.rsplit_once('@').map(|(login, _)| login);
    let uri = format!(
        "{scheme}://{}",
        &rest[login.map_or(0, |login| login.len() + 1)..]
    );
    let decoded = |login: &str| {
        let parts: [&str; 2] = login.split_once(':').unwrap_or((login, "")).into();
        parts.map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned())
    };
    Some((uri.replace(' ', "%20").parse().ok()?, login.map(decoded)))
}

/// To a Basic or a Digest challenge.
fn answer(reply: &Response<Body>, [username, password]: &[String; 2]) -> Option<String> {
    let challenges = reply
        .headers()
        .get_all(header::WWW_AUTHENTICATE)
        .iter()
        .filter_map(|value| value.to_str().ok());
    let mut client = challenges
        .fold(PasswordClient::builder(), |client, text| {
            client.challenges(text)
        })
        .build()
        .ok()?;
    let parameters = PasswordParams {
        username,
        password,
        uri: reply.get_uri().path_and_query()?.as_str(),
        method: "GET",
        body: Some(&[]),
    };
    client.respond(&parameters).ok()
}

fn agent(trust: &Trust) -> Result<Agent> {
    let trusted = certificates::trusted(match trust {
        Trust::Authority(file) => Some(file),
        _ => None,
    })?;
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(certificates::cryptography())
        .root_certs(RootCerts::from(
            trusted
                .iter()
                .map(|der| Certificate::from_der(der).to_owned()),
        ))
        .disable_verification(*trust == Trust::Anyone);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        // A small camera serves one connection at a time.
        .max_idle_connections(0)
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE));
    Ok(config.build().into())
}

/// The library's own words may hold the address.
fn fault(error: ureq::Error) -> anyhow::Error {
    let named = StreamFault::named_in(&error.to_string());
    named.map_or_else(
        || anyhow!("it does not answer as a web server does. Check the address, and that it is on"),
        Into::into,
    )
}
