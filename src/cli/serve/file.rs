//! `serve --policy`

use std::path::Path;

use anyhow::Context;

use crate::{
    cli::apply::default_owner,
    control::{
        Service,
        identity::{Principal, Role},
        service::ApplyOptions,
    },
    format::{self, Source},
    policy::Document,
    runtime::{Drain, FileWatch},
};

/// Applies a file now and after each edit. Content that was applied before is not applied again,
/// so a restart undoes no change that came through the API.
pub async fn follow(
    path: &Path,
    force: bool,
    service: Service,
    drain: &Drain,
) -> anyhow::Result<()> {
    let name = default_owner(path).with_context(|| format!("cannot read {}", path.display()))?;
    let owner = name.parse().map_err(anyhow::Error::msg).context("--policy takes a file")?;
    let options = ApplyOptions { owner, repository: None, dry_run: false, force, if_changed: true };
    let path = path.to_owned();
    let mut watch = FileWatch::new(std::slice::from_ref(&path));
    let read = move || {
        let source = Source::read(&path)?;
        anyhow::Ok((source.parse()?, source))
    };
    apply(&service, &options, read()).await?;
    let options = ApplyOptions { force: false, ..options };
    drain.spawn_until_drain(async move {
        loop {
            if let Err(error) = apply(&service, &options, watch.reload(read.clone()).await).await {
                tracing::error!(%error, "kept the last good policy");
            }
        }
    });
    Ok(())
}

async fn apply(
    service: &Service,
    options: &ApplyOptions,
    file: anyhow::Result<(Document, Source)>,
) -> anyhow::Result<()> {
    let (document, source) = file?;
    let applied = service.apply(&Principal::local("serve", Role::Admin), document, options).await;
    let (applied, written) = applied.map_err(|error| match error.problems.is_empty() {
        true => anyhow::anyhow!("{}: {error}", source.name),
        false => format::Error(source.locate(&error.problems)).into(),
    })?;
    if written.is_some() {
        let (revision, changes) = (applied.revision, applied.changes.len());
        tracing::info!(file = source.name, revision, changes, "applied the policy file");
    }
    applied.notes.iter().for_each(|note| tracing::warn!(note, "about the policy file"));
    Ok(())
}
