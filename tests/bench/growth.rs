//! How time and memory grow when the input is ten times as large.

use std::{
    fs,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::json;
use sidegate::proto::DecideRequest;

use crate::{
    client::{Latencies, framed},
    fleet::Fleet,
    report::{self, memory, row, time},
    server::{self, SIDEGATE, Server, TOKEN},
};

/// The two sizes take turns, so that a slow moment of the machine falls on both.
const ROUNDS: usize = 7;

const COMMANDS: [&str; 6] = [
    "validate policy.json",
    "apply policy.json",
    "apply policy.json --dry-run",
    "export",
    "export --json",
    "agents --json",
];

struct Cost {
    times: Latencies,
    peak_memory: usize,
}

pub async fn run(seed: u64) {
    let headings = ["What", "Time", "At a tenth", "Ratio", "Peak memory", "At a tenth", "Ratio"];
    report::table("Ten times the input", &headings);
    commands(seed).await;
    let script = "grep -n main src/lib.rs | sort > out.txt\n";
    let run = |lines| json!({"command": script.repeat(lines)});
    call("`Decide` on a script of 1 MB", "bash", [24_000, 2_400].map(run)).await;
    let write = |lines| json!({"path": "a.rs", "content": "let total = 1;\n".repeat(lines)});
    call("`Decide` on a write of 1 MB", "write", [66_000, 6_600].map(write)).await;
}

async fn commands(seed: u64) {
    let policies = [10_000, 1_000].map(|size| Fleet::new(size, seed).to_json());
    let mut costs = COMMANDS.map(|_| [Cost::new(), Cost::new()]);
    for round in 0..=ROUNDS {
        for (size, policy) in policies.iter().enumerate() {
            let control = Server::control(&Fleet::default()).await;
            fs::write(control.folder.path().join("policy.json"), policy).unwrap();
            for (args, cost) in COMMANDS.iter().zip(&mut costs) {
                let (start, cost) = (Instant::now(), &mut cost[size]);
                let mut process = start_command(args, &control);
                // Watching a process slows it, so that has a round of its own.
                while round == 0
                    && let Some(bytes) = server::peak_memory(&process)
                {
                    cost.peak_memory = bytes;
                    std::thread::sleep(Duration::from_micros(200));
                }
                assert!(process.wait().unwrap().success(), "`{args}` failed");
                if round > 0 {
                    cost.times.record(start.elapsed());
                }
            }
        }
    }
    for (args, costs) in COMMANDS.iter().zip(&costs) {
        compare(&format!("`{args}`, 10,000 agents"), costs);
    }
}

fn start_command(args: &str, control: &Server) -> Child {
    let mut command = Command::new(SIDEGATE);
    command.args(args.split(' ')).current_dir(&control.folder).stdout(Stdio::null());
    command.env("SIDEGATE_CONTROL", format!("http://127.0.0.1:{}", control.port));
    command.env("SIDEGATE_TOKEN", TOKEN).spawn().unwrap()
}

/// Each size has a sidecar of its own.
async fn call(what: &str, tool: &str, arguments: [serde_json::Value; 2]) {
    let policy = json!({"patterns": {"*": "allow", "bash:rm *": "deny", "write:/etc/*": "deny"}});
    let mut sizes = arguments.map(|arguments| {
        let (tool, arguments_json) = (tool.into(), arguments.to_string());
        let body = framed(&DecideRequest { tool, arguments_json, ..DecideRequest::default() });
        (Server::on_file(policy.to_string().as_bytes()), body, Cost::new())
    });
    let is_allowed = |answer: &[u8]| server::allows(answer) == Some(true);
    for _ in 0..3 * ROUNDS {
        for (sidecar, body, cost) in &mut sizes {
            sidecar.until(sidecar.decide(), body.clone(), is_allowed).await;
            let mut connection = sidecar.decide().connect().await.unwrap();
            let start = Instant::now();
            assert!(is_allowed(&connection.call(body.clone()).await.unwrap()));
            cost.times.record(start.elapsed());
            cost.peak_memory = sidecar.peak_memory();
        }
    }
    compare(what, &sizes.map(|(_, _, cost)| cost));
}

impl Cost {
    fn new() -> Self {
        Self { times: Latencies::new(), peak_memory: 0 }
    }
}

fn compare(what: &str, [large, small]: &[Cost; 2]) {
    let [slow, quick] = [large, small].map(|cost| cost.times.at(50.0));
    let ratio = |ratio: f64| format!("{ratio:.1}x");
    row(&[
        &what,
        &time(slow),
        &time(quick),
        &ratio(slow.div_duration_f64(quick)),
        &memory(large.peak_memory),
        &memory(small.peak_memory),
        &ratio(large.peak_memory as f64 / small.peak_memory as f64),
    ]);
}
