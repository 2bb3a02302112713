//! Addresses as they may be printed. Cameras take passwords before the host, in the path and in
//! the query, so only the scheme and the host are kept.

/// `rtsp://user:password@host:554/path?query` as `rtsp://host:554`.
pub fn origin(address: &str) -> String {
    let Some((scheme, rest)) = address.split_once("://") else {
        return if may_hold_password(address) {
            "…"
        } else {
            address
        }
        .into();
    };
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    // With a later @ there is no telling where a password ends.
    let host = if path.contains('@') {
        "…"
    } else {
        authority.rsplit('@').next().unwrap_or_default()
    };
    format!("{scheme}://{host}")
}

/// Whether it could be a mistyped address, such as `rtsp:/user:password@host` or `host/a?pwd=b`.
fn may_hold_password(text: &str) -> bool {
    let text = text.to_lowercase();
    let has_login = text
        .rsplit_once('@')
        .is_some_and(|(login, _)| login.contains(':') && !login.contains(":\\"));
    has_login
        || (text.contains('?') && text.contains('='))
        || ["pass=", "password=", "passwd=", "pwd="]
            .iter()
            .any(|key| text.contains(key))
}

/// The text with each address in it cut to its [`origin`].
pub fn hide(text: &str) -> String {
    let words = text.split_inclusive(char::is_whitespace).map(|word| {
        let address = word.trim_end().trim_end_matches([':', ',', '.', '\'', ')']);
        origin(address) + &word[address.len()..]
    });
    words.collect()
}

#[test]
fn no_part_of_a_password_is_left() {
    for (text, shown) in [
        ("at rtsp://u:p@cam:554/a: no", "at rtsp://cam:554: no"),
        ("'rtsp://u:p@ss@cam'\n", "'rtsp://cam'\n"),
        ("http://cam?pwd=p and a@b/c", "http://cam and a@b/c"),
        ("rtsp://cam/user=u&password=p", "rtsp://cam"),
        ("rtsp://u:12/34@cam/a", "rtsp://…"),
        ("http://cam/a?pwd=p@ss", "http://…"),
        ("no rtsp:/u:p@cam/a here", "no … here"),
        ("u:p@cam:554/a", "…"),
        ("cam/a?token=p", "…"),
        ("cam/user=u&password=p", "…"),
    ] {
        assert_eq!(hide(text), shown);
    }
}
