//! Reads the tool calls in a host's own transcripts, and converts them as the hook would have.
//!
//! Each host's module turns its records into hook events, and `Event` turns those into calls.

mod claude_code;
mod codex;
mod gemini;

use std::{
    collections::HashMap,
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

use anyhow::Context;
use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{Host, event::Event};
use crate::{learn::RecordedCall, policy::Call};

/// The calls of one file, by their ids.
#[derive(Default)]
struct Transcript {
    session_id: String,
    project_root: Option<PathBuf>,
    calls: IndexMap<String, ToolUse>,
}

struct ToolUse {
    time: Option<Timestamp>,
    /// The fields of the hook event that vary by call.
    event: Value,
    is_denied: bool,
}

impl Transcript {
    /// The first record of an `id` wins, since hosts repeat a call when its status changes.
    fn add_call(&mut self, id: &Value, timestamp: &Value, event: Value) {
        let id = id.as_str().map_or_else(|| format!("#{}", self.calls.len()), String::from);
        let time = timestamp.as_str().and_then(|text| text.parse().ok());
        self.calls.entry(id).or_insert(ToolUse { time, event, is_denied: false });
    }

    fn mark_denied(&mut self, id: &Value) {
        if let Some(tool_use) = id.as_str().and_then(|id| self.calls.get_mut(id)) {
            tool_use.is_denied = true;
        }
    }
}

/// What [`read_transcripts`] could not use.
#[derive(Default)]
pub(crate) struct SkippedInput {
    pub invalid_line_count: usize,
    pub invalid_call_count: usize,
    pub compressed_file_count: usize,
}

/// Returns the existing directories in which `host` keeps this user's transcripts.
pub(crate) fn list_transcript_directories(host: Host) -> Vec<PathBuf> {
    let names: &[&str] = match host {
        Host::ClaudeCode => &["projects"],
        Host::Codex => &["sessions", "archived_sessions"],
        Host::Gemini => &["tmp"],
    };
    let base = host.get_settings().find_user_directory();
    let directories = base.iter().flat_map(|base| names.iter().map(|name| base.join(name)));
    directories.filter(|directory| directory.is_dir()).collect()
}

/// Passes each call in `paths`, which are files or directories, to `consume`. `template` has the
/// fields that no transcript records.
pub(crate) fn read_transcripts(
    host: Host,
    paths: &[PathBuf],
    template: &Call,
    mut consume: impl FnMut(RecordedCall),
) -> anyhow::Result<SkippedInput> {
    let mut skipped = SkippedInput::default();
    // A session's file precedes the directory of its sub-agents, which share its project root.
    let mut session_roots = HashMap::new();
    let sort_key =
        |entry: &walkdir::DirEntry| (entry.file_type().is_dir(), entry.path().to_owned());
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).sort_by_key(sort_key)) {
        let entry = entry?;
        let path = entry.path();
        let is_compressed = path.to_string_lossy().ends_with(".jsonl.zst");
        skipped.compressed_file_count += usize::from(is_compressed);
        if is_compressed || !path.is_file() || entry.depth() > 0 && !is_transcript(host, path) {
            continue;
        }
        let Transcript { session_id, project_root, calls } = read_file(host, path, &mut skipped)
            .with_context(|| format!("cannot read the transcript {}", path.display()))?;
        let project_root = project_root.map(|root| match &*session_id {
            "" => root,
            _ => session_roots.entry(session_id.clone()).or_insert(root).clone(),
        });
        for (id, tool_use) in calls {
            let call = Call { call_id: id, ..template.clone() };
            match convert_call(host, tool_use, &session_id, project_root.as_deref(), call) {
                Some(recorded) => consume(recorded),
                None => skipped.invalid_call_count += 1,
            }
        }
    }
    Ok(skipped)
}

fn is_transcript(host: Host, path: &Path) -> bool {
    let has_extension = |expected| path.extension().is_some_and(|actual| actual == expected);
    match host {
        Host::Gemini => {
            path.iter().any(|name| name == "chats")
                && (has_extension("jsonl") || has_extension("json"))
        }
        _ => has_extension("jsonl"),
    }
}

fn read_file(host: Host, path: &Path, skipped: &mut SkippedInput) -> anyhow::Result<Transcript> {
    let mut transcript = Transcript::default();
    let mut cwd = PathBuf::new();
    let mut add_record = |record: serde_json::Result<Value>| match (record, host) {
        (Ok(record), Host::ClaudeCode) => claude_code::add_record(&mut transcript, &record),
        (Ok(record), Host::Codex) => codex::add_record(&mut transcript, &mut cwd, &record),
        (Ok(record), Host::Gemini) => gemini::add_record(&mut transcript, &record),
        (Err(_), _) => skipped.invalid_line_count += 1,
    };
    let reader = BufReader::new(File::open(path)?);
    if path.extension().is_some_and(|extension| extension == "json") {
        add_record(serde_json::from_reader(reader));
    } else {
        for line in reader.split(b'\n') {
            let line = line?;
            if !line.trim_ascii().is_empty() {
                add_record(serde_json::from_slice(&line));
            }
        }
    }
    if host == Host::Gemini {
        transcript.project_root = gemini::read_project_root(path);
    }
    Ok(transcript)
}

/// `None` if the record lacks a time, a project root or a tool, or if the hook would reject the call.
fn convert_call(
    host: Host,
    ToolUse { time, mut event, is_denied }: ToolUse,
    session_id: &str,
    project_root: Option<&Path>,
    template: Call,
) -> Option<RecordedCall> {
    let project_root = project_root?;
    event["session_id"] = json!(session_id);
    event["cwd"] =
        json!(project_root.join(event["cwd"].as_str().unwrap_or(".")).components().as_path());
    let input = event.to_string();
    let event = Event::read(&input, host).ok()?.with_recorded_root(project_root.into());
    let call = event.prepare_call(host, template).ok()?.call;
    Some(RecordedCall {
        id: call.call_id.clone(),
        call,
        time: time?,
        is_denied,
        is_truncated: false,
    })
}
