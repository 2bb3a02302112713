//! Kinelet's shipped models, for `kinelet::Model::from_bytes`.

/// The default model.
pub const DEFAULT: &[u8] = include_bytes!("default.kinelet");

/// The `fitness` model, as a link: parse it as a `kinelet::Link`, and open that on [`DEFAULT`].
pub const FITNESS: &str = include_str!("fitness.link");

/// What teaching on the default model's codebook takes as "everything else".
pub const NEGATIVES: &[u8] = include_bytes!("default.negatives");

/// Every model that a link from the page may have been taught on, newest first.
/// `www/package/files.ts` lists the same.
pub const BASES: &[&[u8]] = &[DEFAULT, include_bytes!("bases/version-1.kinelet")];
