//! The benchmark. Every figure is taken beside its floor or its peers, in one run, on loopback.
//!
//! `cargo bench` needs only Rust. `tests/bench/run` adds OPA, Cerbos and Cedar.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod changes;
mod client;
mod compare;
mod engine;
mod fleet;
mod floor;
mod growth;
mod interfaces;
mod peers;
mod prompts;
mod report;
mod server;
mod streams;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// The sizes of the fleets in `decide`
    #[arg(long, value_delimiter = ',', default_value = "1,1000,10000")]
    agents: Vec<usize>,
    /// Makes the fleets and calls [default: a new one]
    #[arg(long, default_value_t = rand::random::<u32>().into())]
    seed: u64,
    /// A folder that holds the programs `opa`, `cerbos` and `cedar`
    #[arg(long)]
    peers: Option<PathBuf>,
    /// Shell commands to judge in `engine`, one a line. They are never run
    #[arg(long)]
    commands: Option<PathBuf>,
    /// A directory of recorded calls for `prompts`, as `.jsonl` files. They are never run
    #[arg(long)]
    traffic: Option<PathBuf>,
    /// Write each call of `prompts`, with its decision, to this file
    #[arg(long)]
    decisions: Option<PathBuf>,
    /// Draw the throughput at the last size as this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Serve the empty handler on this port, in place of measuring
    #[arg(long, hide = true)]
    floor: Option<u16>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Decide,
    Changes,
    Streams,
    Engine,
    Interfaces,
    Growth,
    Prompts,
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let options = Options::parse();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if let Some(port) = options.floor {
        return floor::serve(port).await;
    }
    let runs = |part| options.parts.is_empty() || options.parts.contains(&part);
    println!("Seed {}, {} cores.", options.seed, std::thread::available_parallelism().unwrap());
    match &options.traffic {
        Some(directory) if runs(Part::Prompts) => {
            prompts::run(directory, options.decisions.as_deref())
        }
        None if runs(Part::Prompts) => println!("\n`prompts` needs `--traffic DIRECTORY`."),
        _ => {}
    }
    if runs(Part::Engine) {
        engine::run(&options);
    }
    if runs(Part::Decide) {
        compare::run(&options).await;
    }
    if runs(Part::Changes) {
        changes::run(options.seed).await;
    }
    if runs(Part::Streams) {
        streams::run().await;
    }
    if runs(Part::Interfaces) {
        interfaces::run(options.seed).await;
    }
    if runs(Part::Growth) {
        growth::run(options.seed).await;
    }
}
