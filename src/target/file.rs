//! A file, or a set of files, that a call accesses.

use crate::{
    policy::{Access, Effect, Effects},
    shell::{AccessKind, Extent, PathSet},
};

const BLOCK_DEVICES: [&str; 9] = [
    "/dev/sd",
    "/dev/hd",
    "/dev/vd",
    "/dev/xvd",
    "/dev/nvme",
    "/dev/mmcblk",
    "/dev/disk",
    "/dev/rdisk",
    "/dev/mapper/",
];

#[derive(Debug, Clone, PartialEq)]
pub struct File {
    /// Normalised.
    pub path: String,
    pub kind: AccessKind,
    /// Its excluded paths are normalised too.
    pub set: PathSet,
    /// `path` in lower case, if that differs.
    folded_path: Option<String>,
}

impl File {
    pub fn new(path: String, kind: AccessKind, set: PathSet) -> Self {
        let folded_path = path.contains(char::is_uppercase).then(|| path.to_lowercase());
        Self { path, kind, set, folded_path }
    }

    pub fn get_folded_path(&self) -> &str {
        self.folded_path.as_deref().unwrap_or(&self.path)
    }

    /// Returns the folded path up to its first wildcard.
    pub fn get_literal_prefix(&self) -> &str {
        let path = self.get_folded_path();
        let wildcard =
            path.find(['*', '?', '[', '{', '\\', '(']).filter(|_| self.set.glob.is_some());
        wildcard.map_or(path, |offset| path[..offset].trim_end_matches(['@', '+', '!']))
    }

    /// Returns the access that rules compare with. `None` if it is unknown.
    pub fn get_access(&self) -> Option<Access> {
        match self.kind {
            AccessKind::Read | AccessKind::List | AccessKind::UseKey => Some(Access::Read),
            AccessKind::Write => Some(Access::Write),
            AccessKind::Delete => Some(Access::Delete),
            AccessKind::Unknown => None,
        }
    }

    pub fn may_be(&self, access: Access) -> bool {
        self.get_access().is_none_or(|known| known == access)
    }

    pub fn is_single_path(&self) -> bool {
        self.set.glob.is_none() && self.set.extent == Extent::Path
    }

    pub(super) fn get_effects(&self) -> Effects {
        match self.kind {
            AccessKind::Read | AccessKind::List => Effect::Read.into(),
            AccessKind::UseKey => Effect::Credential.into(),
            AccessKind::Write
                if BLOCK_DEVICES.iter().any(|prefix| self.path.starts_with(prefix)) =>
            {
                Effect::Write | Effect::Destructive
            }
            AccessKind::Write | AccessKind::Delete => Effect::Write.into(),
            AccessKind::Unknown => Effect::Unknown.into(),
        }
    }
}
