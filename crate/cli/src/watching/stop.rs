//! The request to end, which every thread looks at between short waits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::clock;

#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// The longest that anything waits without looking.
    pub const GLANCE: Duration = Duration::from_millis(100);

    /// Requested by Ctrl-C, by SIGTERM, or when standard output loses its reader. After that a
    /// signal ends the process at once.
    pub fn on_signal() -> Result<Self> {
        let stop = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, stop.0.clone())?;
            flag::register(signal, stop.0.clone())?;
        }
        #[cfg(unix)]
        stop.clone().when_output_closes();
        Ok(stop)
    }

    pub fn request(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    /// Sleeps until [`clock::now`] reaches `time`, or the request comes.
    pub fn sleep_until(&self, time: f64) {
        while !self.is_requested() && clock::now() < time {
            let left = (time - clock::now()).clamp(0.0, Self::GLANCE.as_secs_f64());
            thread::sleep(Duration::from_secs_f64(left));
        }
    }

    /// A failed write would tell too, but the next event may be days away.
    #[cfg(unix)]
    fn when_output_closes(self) {
        use rustix::event::{PollFd, PollFlags, poll};
        thread::spawn(move || {
            let stdout = std::io::stdout();
            let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
            let _ = poll(&mut watched, None);
            if (watched[0].revents()).intersects(PollFlags::ERR | PollFlags::HUP) {
                self.request();
            }
        });
    }
}
