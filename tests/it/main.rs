//! Integration tests: one binary, a module a topic.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod apply;
mod approvals;
mod authoring;
mod cases;
mod dashboard;
mod dashboard_sessions;
mod engine;
mod files;
mod files_fuzz;
mod harness;
mod hook;
mod hook_install;
mod import;
mod journal;
mod journal_cli;
mod journal_store;
mod mcp;
mod mcp_http;
mod permissions;
mod replicas;
mod rest;
mod rest_identity;
mod rest_stream;
mod rest_subscriber;
mod rest_wait;
mod serve;
mod shell;
mod shell_bash;
mod sidecar;
mod sidecar_check;
mod sidecar_files;
mod store;
mod store_postgres;
mod stream;
mod stream_disk;
