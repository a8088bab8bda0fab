//! Notices that files have changed, and waits until they are whole.
//!
//! What counts is the identity, size and times of the file that a path leads to. So a write in place,
//! an editor's rename and a ConfigMap's symlink swap all look the same, and notifications only say
//! when to look.

use std::{
    collections::HashSet,
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher,
    event::{AccessKind, ModifyKind},
};
use parking_lot::Mutex;
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

/// How long a file must stay as it is before it is read.
const SETTLE: Duration = Duration::from_millis(150);
/// For file systems that send no notifications.
const POLL: Duration = Duration::from_secs(2);

pub struct FileWatch {
    paths: Vec<PathBuf>,
    seen: Vec<Option<Stamp>>,
    activity: Arc<Activity>,
    watcher: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
}

#[derive(PartialEq)]
struct Stamp {
    identity: (u64, u64),
    bytes: u64,
    changed: (i64, i64),
}

#[derive(Default)]
struct Activity {
    look: Notify,
    /// The files that the paths lead to.
    targets: Mutex<HashSet<PathBuf>>,
    /// Targets that have been written to and not yet closed.
    unfinished: Mutex<HashSet<PathBuf>>,
}

impl FileWatch {
    /// Call this before the first read, so that no change falls between the two.
    pub fn new(paths: &[PathBuf]) -> Self {
        let activity = Arc::<Activity>::default();
        let noted = activity.clone();
        let watcher = RecommendedWatcher::new(
            move |event: notify::Result<Event>| {
                event.into_iter().for_each(|event| noted.note(event))
            },
            Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE),
        );
        let watcher = watcher
            .inspect_err(
                |error| tracing::warn!(%error, "no file notifications, so files are polled"),
            )
            .ok();
        let (paths, folders) = (paths.to_vec(), HashSet::new());
        let mut watch = Self { paths, seen: Vec::new(), activity, watcher, folders };
        watch.follow_links();
        watch.seen = watch.stamps();
        watch
    }

    /// Waits for a change, and gives what `read` makes of the files, on a thread that may block.
    /// A reading during which they changed again is thrown away.
    pub async fn reload<T: Send + 'static>(
        &mut self,
        read: impl Fn() -> anyhow::Result<T> + Clone + Send + 'static,
    ) -> anyhow::Result<T> {
        loop {
            let settled = self.changed().await;
            let reading = tokio::task::spawn_blocking(read.clone()).await;
            if self.stamps() == settled {
                self.seen = settled;
                return reading?;
            }
        }
    }

    async fn changed(&mut self) -> Vec<Option<Stamp>> {
        let mut announced = false;
        loop {
            self.follow_links();
            let stamps = self.stamps();
            if stamps != self.seen {
                sleep(SETTLE).await;
                if self.stamps() != stamps {
                    continue;
                }
                let Some(path) = self.activity.unfinished.lock().iter().next().cloned() else {
                    return stamps;
                };
                if !std::mem::replace(&mut announced, true) {
                    tracing::warn!(?path, "waiting for a file's writer to close it");
                }
            }
            timeout(POLL, self.activity.look.notified()).await.ok();
        }
    }

    fn stamps(&self) -> Vec<Option<Stamp>> {
        let stamp = |file: fs::Metadata| Stamp {
            identity: (file.dev(), file.ino()),
            bytes: file.len(),
            changed: (file.ctime(), file.ctime_nsec()),
        };
        self.paths.iter().map(|path| fs::metadata(path).ok().map(stamp)).collect()
    }

    /// Watches the folder of each path, and of the file that it leads to now.
    fn follow_links(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        let spelled_out = |path: &PathBuf| {
            let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
            Some(folder.join(path.file_name()?))
        };
        let links = self.paths.iter().filter_map(spelled_out);
        let targets: HashSet<_> =
            links.chain(self.paths.iter().filter_map(|path| path.canonicalize().ok())).collect();
        let mut folders: HashSet<_> =
            targets.iter().filter_map(|path| path.parent().map(Path::to_path_buf)).collect();
        self.activity.unfinished.lock().retain(|path| targets.contains(path));
        *self.activity.targets.lock() = targets;
        for folder in self.folders.difference(&folders) {
            watcher.unwatch(folder).ok();
        }
        // A folder that cannot be watched is polled, and tried again.
        folders.retain(|folder| {
            self.folders.contains(folder)
                || watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
        });
        self.folders = folders;
    }
}

impl Activity {
    fn note(&self, event: Event) {
        let (targets, mut unfinished) = (self.targets.lock(), self.unfinished.lock());
        if event.need_rescan() {
            unfinished.clear();
        }
        let moved = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let mut ours = event.paths.into_iter().filter(|path| targets.contains(path)).peekable();
        // Any new name in the folder may be a link on the way to a target.
        if moved || ours.peek().is_some() {
            self.look.notify_one();
        }
        for path in ours {
            // Only Linux reports a close.
            if cfg!(target_os = "linux")
                && matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)))
            {
                unfinished.insert(path);
            } else if moved || matches!(event.kind, EventKind::Access(AccessKind::Close(_))) {
                unfinished.remove(&path);
            }
        }
    }
}
