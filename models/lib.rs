//! Kinelet's shipped models, for `kinelet::Model::from_bytes`.

/// The default model.
pub const DEFAULT: &[u8] = include_bytes!("default.kinelet");

/// Every model that a link from the page may have been taught on, newest first.
/// `www/package/files.ts` lists the same.
pub const BASES: &[&[u8]] = &[DEFAULT, include_bytes!("bases/version-1.kinelet")];
