//! Which agents a sidecar may decide for.

use foldhash::HashSet;

use crate::pattern::star;

/// Names and star patterns. Only stars alone cover a caller with no name.
#[derive(Debug, Default)]
pub struct Served {
    names: HashSet<String>,
    patterns: Vec<String>,
}

impl Served {
    pub fn new(agents: &[String]) -> Self {
        let (patterns, names): (Vec<_>, _) =
            agents.iter().cloned().partition(|agent| star::is_pattern(agent));
        Self { names: names.into_iter().collect(), patterns }
    }

    pub fn everyone() -> Self {
        Self::new(&["*".into()])
    }

    /// The agents of `--agent`, where none means all.
    pub fn asked_for(agents: &[String]) -> Self {
        if agents.is_empty() { Self::everyone() } else { Self::new(agents) }
    }

    pub fn covers(&self, agent: &str) -> bool {
        self.patterns.iter().any(|pattern| star::matches(pattern, agent))
            || self.names.contains(agent)
    }

    /// The agent, if there is just one.
    pub fn only(&self) -> Option<&str> {
        let single = self.patterns.is_empty() && self.names.len() == 1;
        self.names.iter().next().filter(|_| single).map(String::as_str)
    }
}
