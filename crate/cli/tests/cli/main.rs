//! The library and the binary from outside, on video made for each test. One program, to link once.

mod adapting;
mod commands;
mod data;
mod evaluation;
mod exec;
mod faults;
mod http;
mod limits;
mod manual;
mod mosquitto;
mod network;
mod privacy;
mod real_video;
mod rtsp;
mod running;
mod segments;
mod support;
mod teaching;
mod training;
mod video;
mod watching;
