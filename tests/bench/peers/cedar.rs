//! Cedar is a library, so it is timed in its own process with no transport, by `tests/bench/cedar`.

use std::{fs, path::Path, process::Command, time::Duration};

use serde::Deserialize;

use crate::{
    fleet::Fleet,
    report::{memory, rate, row, time},
    server::folder,
};

#[derive(Deserialize)]
struct Figures {
    mean: Duration,
    percentiles: [Duration; 3],
    resident_bytes: usize,
    ready: Duration,
}

pub fn print_row(program: &Path, fleet: &Fleet) {
    let folder = folder();
    fs::write(folder.path().join("policy.json"), fleet.to_json()).unwrap();
    fs::write(folder.path().join("calls.json"), serde_json::to_vec(&fleet.calls).unwrap()).unwrap();
    let output = Command::new(program).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let Figures { mean, percentiles, resident_bytes, ready } =
        serde_json::from_slice(&output.stdout).unwrap();
    let [p50, p99, p999] = percentiles.map(time);
    let calls = rate(1.0 / mean.as_secs_f64());
    row(&[
        &"Cedar, in process",
        &calls,
        &"-",
        &time(mean),
        &p50,
        &p99,
        &p999,
        &memory(resident_bytes),
        &time(ready),
        &"-",
    ]);
}
