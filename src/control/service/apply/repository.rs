//! Telling two repositories apart, whose files may have one path and so one owner.

/// The names that a repository goes by, the surest first, with commas between them.
#[derive(Debug, Clone, PartialEq)]
pub struct Repository(pub String);

impl Repository {
    /// A header and not a query key, which a control plane that predates it would refuse.
    pub const HEADER: &str = "sidegate-repository";

    pub fn of(names: impl IntoIterator<Item = String>) -> Self {
        let escaped = |name: String| name.replace(',', " ").escape_default().to_string();
        Self(names.into_iter().map(escaped).collect::<Vec<_>>().join(","))
    }

    pub fn name(&self) -> &str {
        self.0.split(',').next().unwrap_or_default()
    }

    /// A lesser name counts only against one that has nothing surer: two repositories may well be
    /// checked out in one folder, or come from one template.
    pub fn is(&self, other: &Self) -> bool {
        self.goes_by(other.name()) || other.goes_by(self.name())
    }

    fn goes_by(&self, name: &str) -> bool {
        self.0.split(',').any(|own| own == name)
    }
}
