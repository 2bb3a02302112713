//! The library and the binary from outside, on video made for each test. One program, to link once.

mod commands;
mod data;
mod evaluation;
mod faults;
mod real_video;
mod support;
mod training;
mod video;
