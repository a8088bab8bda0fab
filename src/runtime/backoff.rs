//! Waits between attempts, spread at random so that a crowd does not return in step.

use std::time::Duration;

#[derive(Debug, Clone)]
pub struct Backoff {
    first: Duration,
    longest: Duration,
    ceiling: Duration,
}

impl Backoff {
    pub fn new(first: Duration, longest: Duration) -> Self {
        Self { first, longest, ceiling: first }
    }

    /// Call this after real progress, not after a mere connection.
    pub fn reset(&mut self) {
        self.ceiling = self.first;
    }

    pub async fn wait(&mut self) {
        tokio::time::sleep(self.next_delay()).await;
    }

    fn next_delay(&mut self) -> Duration {
        let delay = self.ceiling.mul_f64(rand::random_range(0.25..=1.0));
        self.ceiling = self.ceiling.saturating_mul(2).min(self.longest);
        delay
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_grow_to_the_longest_and_start_over_after_a_reset() {
        let (first, longest) = (Duration::from_millis(10), Duration::from_secs(2));
        let mut backoff = Backoff::new(first, longest);
        let delays: Vec<_> = (0..20).map(|_| backoff.next_delay()).collect();
        assert!(delays[10..].iter().all(|delay| (longest / 4..=longest).contains(delay)));
        assert!(delays[10..].iter().any(|&delay| delay != delays[10]));
        backoff.reset();
        assert!(backoff.next_delay() <= first);
    }
}
