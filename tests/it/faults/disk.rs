//! A data folder, which may be a small file system of its own.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::Path,
    process::Command,
};

use tempfile::TempDir;

const BALLAST: &str = ".ballast";

pub struct Disk {
    folder: TempDir,
    is_mounted: bool,
}

impl Disk {
    pub fn folder() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), is_mounted: false }
    }

    pub fn small(mebibytes: u32) -> Self {
        let mut disk = Self::folder();
        let options = format!("size={mebibytes}m,mode=0700");
        let mut mount = Command::new("mount");
        mount.args(["-t", "tmpfs", "-o", &options, "tmpfs"]).arg(disk.path());
        disk.is_mounted = mount.status().unwrap().success();
        assert!(disk.is_mounted, "cannot mount a small disk");
        disk
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Takes all the room that is left now.
    pub fn fill(&self) {
        assert!(self.is_mounted, "this would fill the machine's own disk");
        // In a folder, so that it does not pass for one of the program's files.
        fs::create_dir_all(self.path().join(BALLAST)).unwrap();
        let path = self.path().join(BALLAST).join("zeros");
        let mut file = File::options().create(true).append(true).open(path).unwrap();
        let error = io::copy(&mut io::repeat(0), &mut file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::StorageFull);
    }

    pub fn make_room(&self) {
        fs::remove_dir_all(self.path().join(BALLAST)).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        if self.is_mounted {
            Command::new("umount").arg("--lazy").arg(self.path()).status().ok();
        }
    }
}
