//! A camera on loopback that speaks just enough RTSP: a login, and raw video (RFC 4175) over TCP.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use kinelet_cli::video::GreyFrame;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub const LOGIN: &str = "admin:s3cret";
const LOGIN_IN_BASE64: &str = "YWRtaW46czNjcmV0";

/// What one connection is given.
pub struct Showing {
    pub frames: Vec<GreyFrame>,
    /// Below 1, frames come later and later, as when they pile up on the way.
    pub speed: f64,
    /// Whether the connection then stays open and silent.
    pub stalls: bool,
}

/// Gives each showing to one client that logs in, and returns the port.
pub fn serve(showings: Vec<Showing>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for showing in showings {
            let mut clients = listener.incoming().map(Result::unwrap);
            let client = clients.find(|client| greet(client, &showing.frames[0]).is_some());
            thread::spawn(move || play(client.unwrap(), &showing));
        }
    });
    port
}

/// Answers requests up to PLAY.
fn greet(mut client: &TcpStream, frame: &GreyFrame) -> Option<()> {
    let mut lines = BufReader::new(client).lines().map_while(Result::ok);
    loop {
        let request: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        let sequence = request.iter().find(|line| line.starts_with("CSeq"))?;
        let method = request[0].split(' ').next()?;
        let is_known = request.iter().any(|line| line.ends_with(LOGIN_IN_BASE64));
        let description = format!(
            "v=0\r\ns=test\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 raw/90000\r\n\
             a=fmtp:96 sampling=YCbCr-4:2:2; width={}; height={}; depth=8\r\n",
            frame.width, frame.height
        );
        let (status, header, body) = match method {
            _ if !is_known => (
                "401 Unauthorized",
                "WWW-Authenticate: Basic realm=\"test\"",
                "",
            ),
            "DESCRIBE" => (
                "200 OK",
                "Content-Type: application/sdp",
                description.as_str(),
            ),
            "SETUP" => ("200 OK", "Transport: RTP/AVP/TCP;interleaved=0-1", ""),
            _ => ("200 OK", "Session: 1", ""),
        };
        let length = body.len();
        let reply = format!(
            "RTSP/1.0 {status}\r\n{sequence}\r\n{header}\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        client.write_all(reply.as_bytes()).ok()?;
        if method == "PLAY" {
            return Some(());
        }
    }
}

fn play(mut client: TcpStream, showing: &Showing) -> io::Result<()> {
    let (began, mut sequence) = (Instant::now(), 0_u16);
    for frame in &showing.frames {
        let due = Duration::from_secs_f64(frame.seconds / showing.speed);
        thread::sleep(due.saturating_sub(began.elapsed()));
        let mut packets = Vec::new();
        for (y, row) in frame.pixels.chunks(frame.width).enumerate() {
            let (bytes, is_last) = (2 * row.len() as u16, y + 1 == frame.height);
            sequence = sequence.wrapping_add(1);
            let ticks = 9000 + (frame.seconds * 90_000.0).round() as u32;
            let framing = [u16::from(b'$') << 8, 20 + bytes];
            let rtp = [
                0x8060 | u16::from(is_last) << 7,
                sequence,
                (ticks >> 16) as u16,
                ticks as u16,
                0,
                1,
            ];
            let line = [0, bytes, y as u16, 0];
            packets.extend(
                framing
                    .iter()
                    .chain(&rtp)
                    .chain(&line)
                    .flat_map(|word| word.to_be_bytes()),
            );
            packets.extend(
                row.iter()
                    .flat_map(|&level| [128, 16 + (u16::from(level) * 219 / 255) as u8]),
            );
        }
        client.write_all(&packets)?;
    }
    if showing.stalls {
        io::copy(&mut client, &mut io::sink())?;
    }
    Ok(())
}

/// Puts TLS before the camera at `port`, with the key and certificate in `pem`. Returns its own port.
#[expect(deprecated, reason = "as in certificates.rs")]
pub fn secure(port: u16, pem: &Path) -> u16 {
    let certificates = vec![CertificateDer::from_pem_file(pem).unwrap()];
    let config =
        ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(certificates, PrivateKeyDer::from_pem_file(pem).unwrap());
    let config = Arc::new(config.unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let own_port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for client in listener.incoming().map(Result::unwrap) {
            let camera = TcpStream::connect(("127.0.0.1", port)).unwrap();
            for socket in [&client, &camera] {
                socket
                    .set_read_timeout(Some(Duration::from_millis(2)))
                    .unwrap();
            }
            let mut client =
                StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), client);
            while relay(&mut client, &camera)
                .and_then(|()| relay(&camera, &mut client))
                .is_ok()
            {}
        }
    });
    own_port
}

/// Passes on what has come so far.
fn relay(mut from: impl Read, mut to: impl Write) -> io::Result<()> {
    match io::copy(&mut from, &mut to) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
        _ => Err(ErrorKind::UnexpectedEof.into()),
    }
}
