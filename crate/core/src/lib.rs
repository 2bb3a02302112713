//! Live human action recognition from video.
