//! Moves the spool to the control plane. It copies bytes and reads none of them.

use std::{fs::File, sync::Arc, time::Duration};

use anyhow::anyhow;
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};
use tonic::transport::Channel;

use super::{
    boot::BootMarker,
    outbox::{Awaited, Outbox},
    spool::{SEGMENT_BYTES, Spool},
};
use crate::{
    journal::Origin,
    proto::{ShipRequest, journal_service_client::JournalServiceClient},
    runtime::{Backoff, explain},
    sidecar::Upstream,
};

/// How long entries gather before they are shipped.
const LINGER: Duration = Duration::from_millis(100);
/// How long an entry waits to be shipped before it is synced to disk instead.
const SYNC_DELAY: Duration = Duration::from_secs(1);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(20);
const FLUSH_TIMEOUT: Duration = Duration::from_secs(8);

/// More than any segment, which a last gap may take past its size, and less than gRPC carries.
const PIECE_BYTES: u64 = SEGMENT_BYTES + (1 << 20);

/// Ships until `stop`, and then what is left. What cannot be shipped waits for the next run.
pub async fn run(
    outbox: Arc<Outbox>,
    upstream: Upstream,
    origin: Origin,
    boot_marker: BootMarker,
    stop: impl Future<Output = ()>,
) {
    let mut shipper = Shipper { outbox: outbox.clone(), upstream, origin, channel: None };
    let attempt_started = Notify::new();
    tokio::select! {
        () = shipper.keep_shipping(&attempt_started) => {}
        () = sync_while_stalled(&outbox, &attempt_started) => {}
        () = stop => {}
    }
    shipper.outbox.with_spool(Spool::seal);
    // The flush has one try, and an idle connection may have died unnoticed.
    shipper.channel = None;
    let flush = async {
        while shipper.ship_piece().await? {}
        anyhow::Ok(())
    };
    if let Err(error) = timeout(FLUSH_TIMEOUT, flush).await.unwrap_or_else(|late| Err(late.into()))
    {
        let bytes = shipper.outbox.waiting_bytes();
        tracing::warn!(%error, bytes, "journal entries stay in the spool until the next start");
    }
    sync_spool(&outbox).await;
    boot_marker.remove_file();
}

/// While shipping keeps up, nothing is synced. An idle sidecar has no timer.
async fn sync_while_stalled(outbox: &Outbox, attempt_started: &Notify) {
    let get_position =
        || outbox.with_spool(Spool::unshipped).map(|segment| (segment.id, segment.shipped));
    loop {
        attempt_started.notified().await;
        while let Some(position) = get_position() {
            sleep(SYNC_DELAY).await;
            if get_position() == Some(position) || outbox.with_spool(|spool| spool.has_backlog()) {
                sync_spool(outbox).await;
            }
        }
    }
}

async fn sync_spool(outbox: &Outbox) {
    let paths = outbox.with_spool(Spool::take_unsynced_paths);
    let sync_paths = move || {
        // A segment that cannot be opened was shipped meanwhile, or is reported as a gap.
        for file in paths.iter().flat_map(File::open) {
            if let Err(error) = file.sync_all() {
                tracing::warn!(%error, "cannot sync the journal's spool");
            }
        }
    };
    tokio::task::spawn_blocking(sync_paths).await.ok();
}

struct Shipper {
    outbox: Arc<Outbox>,
    upstream: Upstream,
    origin: Origin,
    /// Its own connection, so that a backlog never delays the policy stream.
    channel: Option<Channel>,
}

impl Shipper {
    async fn keep_shipping(&mut self, attempt_started: &Notify) {
        let mut backoff = Backoff::new(LINGER, Duration::from_secs(3));
        let mut is_failing = false;
        loop {
            self.outbox.wait_for(Awaited::Record).await;
            tokio::select! {
                () = self.outbox.wait_for(Awaited::FullSegment) => {}
                () = sleep(LINGER) => {}
            }
            attempt_started.notify_one();
            let shipped = self.ship_piece().await;
            match &shipped {
                Ok(_) if is_failing => tracing::info!("the journal is being shipped again"),
                Err(error) if !is_failing => {
                    tracing::warn!(%error, "cannot ship the journal, so entries wait in the spool")
                }
                _ => {}
            }
            is_failing = shipped.is_err();
            if is_failing {
                backoff.wait().await;
            } else {
                backoff.reset();
            }
        }
    }

    /// Returns whether there was anything to ship.
    async fn ship_piece(&mut self) -> anyhow::Result<bool> {
        let Some(segment) = self.outbox.with_spool(Spool::unshipped) else { return Ok(false) };
        let read = segment.clone();
        let request = ShipRequest {
            sidecar_id: self.origin.id.clone(),
            sidecar_name: self.origin.name.clone(),
            segment: segment.id.to_string(),
            offset: segment.shipped,
            frames: tokio::task::spawn_blocking(move || read.read_unshipped(PIECE_BYTES))
                .await??
                .into(),
        };
        // A connection is kept only while it answers, since one that fails may be half open.
        let channel = self.channel.take().map_or_else(|| self.upstream.pinged_channel(), Ok)?;
        let bearer = self.upstream.credentials.bearer()?;
        let mut client = JournalServiceClient::with_interceptor(channel.clone(), bearer);
        let answer = timeout(ANSWER_TIMEOUT, client.ship(request))
            .await?
            .map_err(|status| anyhow!(explain(&status)))?;
        self.outbox.with_spool(|spool| spool.acknowledge(&segment, answer.into_inner().stored));
        self.channel = Some(channel);
        Ok(true)
    }
}
