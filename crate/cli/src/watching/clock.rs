//! One steady clock for the process, and other clocks brought onto it.

use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

static FIRST_READ: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Seconds since the clock was first read. Setting the system's time does not move it.
pub fn now() -> f64 {
    FIRST_READ.elapsed().as_secs_f64()
}

/// What to add to [`now`] to get Unix time.
pub fn unix_offset() -> f64 {
    let unix = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    unix.as_secs_f64() - now()
}

/// Follows another clock that may drift, jump or run at a wrong rate. Its own intervals are kept
/// while that puts its stamps in the recent past, so jitter on the way does not become uneven time.
#[derive(Clone, Copy)]
pub struct Follower {
    /// What to add to the other clock's times.
    pub offset: f64,
}

impl Follower {
    /// The longest that a stamp is believed to have been on its way, in seconds.
    const MAX_AGE: f64 = 1.0;

    /// Takes a stamp that has arrived at `now`, and returns how far the offset had to move.
    pub fn follow(&mut self, stamp: f64, now: f64) -> f64 {
        let (before, most) = (self.offset, now - stamp);
        self.offset = before.clamp(most - Self::MAX_AGE, most);
        self.offset - before
    }
}

/// Waits that double up to a limit, in seconds. Each is cut by up to a half at random, so that
/// nodes which lost a broker together do not all come back at once.
pub struct Backoff {
    next: f64,
    longest: f64,
}

impl Backoff {
    pub fn up_to(longest: f64) -> Self {
        Self {
            next: 0.25,
            longest,
        }
    }

    pub fn take(&mut self) -> f64 {
        let wait = self.next;
        self.next = self.longest.min(2.0 * wait);
        let chance = f64::from(getrandom::u32().unwrap_or(0)) / f64::from(u32::MAX);
        wait * (1.0 - chance / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last interval of 200 frames that are stamped at 25 a second.
    fn last_interval(arrival: impl Fn(f64) -> f64) -> f64 {
        let mut follower = Follower { offset: 0.0 };
        let times: Vec<_> = (0..200)
            .map(|frame| {
                let stamp = f64::from(frame) / 25.0;
                follower.follow(stamp, arrival(f64::from(frame)));
                stamp + follower.offset
            })
            .collect();
        ((times[199] - times[198]) * 1000.0).round()
    }

    #[test]
    fn jitter_is_ignored_and_a_wrong_rate_is_corrected() {
        assert_eq!(last_interval(|frame| (frame / 5.0).ceil() / 5.0), 40.0);
        assert_eq!(last_interval(|frame| frame / 10.0), 100.0);
        assert_eq!(last_interval(|frame| frame / 50.0), 20.0);
    }

    #[test]
    fn waits_double_up_to_their_limit_and_vary() {
        let mut backoff = Backoff::up_to(1.5);
        let waits = [0.25, 0.5, 1.0, 1.5, 1.5, 1.5].map(|longest| (backoff.take(), longest));
        assert!(
            waits
                .iter()
                .all(|&(wait, longest)| (longest / 2.0..=longest).contains(&wait))
        );
        assert!(waits[3] != waits[4] || waits[4] != waits[5]);
    }
}
