//! A long-running `sidegate` process.

use std::{
    fs::{self, File},
    process::{Child, Command, ExitStatus, Stdio},
};

use super::{Home, eventually, until};

pub struct Process {
    /// Its home and working folder, kept across restarts.
    pub home: Home,
    /// The next start uses these.
    pub args: Vec<String>,
    pub env: Vec<(String, String)>,
    child: Option<Child>,
}

impl Process {
    pub fn spawn(home: Home, args: &[&str], env: &[(&str, &str)]) -> Self {
        let args = args.iter().map(|&arg| arg.into()).collect();
        let env = env.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let mut process = Self { home, args, env, child: None };
        process.respawn();
        process
    }

    /// Kills it if it runs, and starts it again with a new log.
    pub fn respawn(&mut self) {
        self.kill();
        let file = |name| File::create(self.home.path().join(name)).unwrap();
        let mut command = self.home.command(&[]);
        command.args(&self.args).envs(self.env.iter().cloned()).stdin(Stdio::null());
        self.child = Some(command.stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap());
    }

    /// Waits for the address that it logs under `name`, and pins `flag` to it for later starts.
    pub async fn listening(&mut self, name: &str, flag: &str) -> String {
        let marker = format!("listening name={name} address=");
        let address = until(&marker, async || {
            let (exit, log) = (self.child.as_mut().unwrap().try_wait().unwrap(), self.log());
            assert!(exit.is_none(), "it ended with {exit:?}");
            Some(log.split_once(&marker)?.1.split_once('\n')?.0.to_owned())
        });
        let address = address.await;
        self.set(flag, &address);
        address
    }

    /// Gives a flag a value for the next start.
    pub fn set(&mut self, flag: &str, value: &str) {
        match self.args.iter().position(|arg| arg == flag) {
            Some(at) => self.args[at + 1] = value.into(),
            None => self.args.extend([flag.into(), value.into()]),
        }
    }

    pub fn id(&self) -> u32 {
        self.child.as_ref().expect("it is not running").id()
    }

    /// What it has written to stderr since its last start.
    pub fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("stderr")).unwrap_or_default()
    }

    pub fn stdout(&self) -> String {
        fs::read_to_string(self.home.path().join("stdout")).unwrap_or_default()
    }

    pub async fn logs(&self, text: &str) {
        eventually(&format!("{text:?} in the log"), async || self.log().contains(text)).await;
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    /// Sends a signal by name, such as `STOP`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends SIGTERM and waits for the end.
    pub async fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.exit().await
    }

    pub async fn exit(&mut self) -> ExitStatus {
        let status = until("its end", async || self.child.as_mut()?.try_wait().unwrap()).await;
        self.child = None;
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("--- sidegate {}\n{}", self.args.join(" "), self.log());
        }
    }
}
