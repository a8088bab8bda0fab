//! The faults. Each strikes, lasts a while, and is then taken away, as an operator or a kubelet would.

use std::{fs, path::Path, time::Duration};

use futures::future::join_all;
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use reqwest::Method;
use serde_json::json;
use sidegate::{
    control::store::{Database, Head},
    proto::{DecideRequest, Goodbye, subscribe_request::Message},
};
use tokio::time::sleep;

use super::{
    cluster::Cluster,
    ledger::{GATEWAY, History, PODS},
    postgres::Postgres,
};
use crate::{
    harness::{call, eventually},
    rest_subscriber::{Subscriber, hello},
};

#[derive(Debug, Clone, Copy)]
pub enum Fault {
    KilledReplica,
    KilledSidecar,
    CorruptSnapshot,
    CorruptSpool,
    DeletedSpool,
    RestoredBackup,
    RollingRestart,
    UnsavedQuarantine,
    LargeRequestFlood,
    DuplicateSidecarId,
    MissingStoreFile,
    LockedDatabase,
    SilentLink,
    FrozenSidecar,
    FrozenReplica,
    SubscriberThatStopsReading,
    FullSidecarDisk,
    FullStoreDisk,
    KilledDatabase,
    SilentDatabase,
}

use Fault::*;

impl Fault {
    pub const QUICK: &[Self] = &[
        KilledReplica,
        KilledSidecar,
        CorruptSnapshot,
        CorruptSpool,
        DeletedSpool,
        RestoredBackup,
        RollingRestart,
        UnsavedQuarantine,
        DuplicateSidecarId,
    ];
    pub const SLOW: &[Self] = &[
        SilentLink,
        FrozenSidecar,
        FrozenReplica,
        SubscriberThatStopsReading,
        LargeRequestFlood,
        FullSidecarDisk,
        FullStoreDisk,
    ];
    pub const OF_SQLITE: &[Self] = &[MissingStoreFile];
    pub const OF_THE_DATABASE: &[Self] = &[KilledDatabase, SilentDatabase, LockedDatabase];
}

impl Cluster {
    pub async fn suffer(&mut self, fault: Fault, dice: &mut StdRng) {
        let (pod, replica) =
            (dice.random_range(..PODS.len()), dice.random_range(..self.replicas.len()));
        let others = (0..PODS.len()).filter(|&other| other != pod);
        let moment = Duration::from_millis(dice.random_range(100..700));
        // On either side of the four seconds after which silence counts.
        let spell = Duration::from_millis(dice.random_range(2_000..6_000));
        sleep(moment / 4).await;
        match fault {
            KilledReplica => {
                self.replicas[replica].process.kill();
                self.outlast_replica(moment).await;
                self.replicas[replica].restart().await;
            }
            FrozenReplica => {
                self.replicas[replica].process.signal("STOP");
                sleep(spell).await;
                self.replicas[replica].process.signal("CONT");
            }
            KilledSidecar => {
                self.kill_in_isolation(pod, Duration::ZERO).await;
                self.pods[pod].sidecar.restart().await;
                sleep(moment).await;
                self.mend_link(pod);
            }
            FrozenSidecar => {
                self.pods[pod].sidecar.process.signal("STOP");
                tokio::join!(sleep(spell), self.writes_reach(others));
                self.pods[pod].sidecar.process.signal("CONT");
            }
            SilentLink => {
                self.pods[pod].link.go_silent();
                tokio::join!(sleep(spell), self.writes_reach(others));
                self.mend_link(pod);
            }
            CorruptSnapshot => {
                let name = ["snapshot", "snapshot", "standing", "quarantines.json"].choose(dice);
                let file = self.pods[pod].disk.path().join(name.unwrap());
                let earlier = fs::read(&file).unwrap_or_default();
                self.writes_reach([pod]).await;
                self.kill_in_isolation(pod, Duration::ZERO).await;
                let (damage, place) = (dice.random_range(0..4), dice.random());
                match damage {
                    0 if file.ends_with("snapshot") => fs::write(&file, earlier).unwrap(),
                    1 => drop(fs::remove_file(&file)),
                    2 => spoil(&file, place, Vec::truncate),
                    _ => spoil(&file, place, |bytes, at| bytes[at] ^= 0xff),
                }
                self.pods[pod].sidecar.respawn().await;
                sleep(moment).await;
                self.mend_link(pod);
                self.settle().await;
            }
            CorruptSpool => {
                self.load.ledger().excuses[pod].lossy = true;
                self.kill_in_isolation(pod, moment).await;
                let place = dice.random();
                for segment in fs::read_dir(self.pods[pod].disk.path().join("spool")).unwrap() {
                    spoil(&segment.unwrap().path(), place, |bytes, at| bytes[at] ^= 0xff);
                }
                self.mend_link(pod);
                self.pods[pod].sidecar.restart().await;
                self.settle().await;
            }
            DeletedSpool => {
                self.settle().await;
                // Only a sealed segment may be lost, and then a gap must report it.
                self.load.ledger().excuses[pod].lossy = true;
                self.pods[pod].link.go_silent();
                sleep(moment).await;
                // The sidecar may refill the directory before it is removed.
                fs::remove_dir_all(self.pods[pod].disk.path().join("spool")).ok();
                sleep(moment).await;
                self.mend_link(pod);
                self.settle().await;
            }
            FullSidecarDisk => {
                self.load.ledger().excuses[pod].down |= PODS[pod].journal_full == "deny";
                self.load.ledger().excuses[pod].lossy = true;
                // Policy must reach it all the same.
                let filling = async {
                    loop {
                        self.pods[pod].disk.fill();
                        sleep(moment / 4).await;
                    }
                };
                let lasting = async { tokio::join!(sleep(spell), self.writes_reach([pod])) };
                tokio::select! { biased; () = filling => {}, _ = lasting => {} }
                self.pods[pod].disk.make_room();
                self.settle().await;
            }
            FullStoreDisk => {
                self.store.fill();
                sleep(spell).await;
                self.store.make_room();
                // PostgreSQL stops when it cannot write its log.
                if let Some(database) = &mut self.database {
                    database.server.revive().await;
                }
            }
            KilledDatabase => {
                let server = &mut self.database.as_mut().unwrap().server;
                server.kill();
                sleep(moment).await;
                server.revive().await;
            }
            SilentDatabase => {
                let database = self.database.as_ref().unwrap();
                database.links[replica].go_silent();
                self.outlast_replica(spell).await;
                database.links[replica].lead_to(&database.server.address());
            }
            UnsavedQuarantine => {
                self.settle().await;
                // A directory at the path of the temporary file fails each save, even for root.
                let blocker = self.pods[GATEWAY].disk.path().join("quarantines.json.draft");
                fs::create_dir(&blocker).unwrap();
                self.quarantine(&format!("unsaved-{}", dice.random::<u32>())).await;
                self.kill_in_isolation(GATEWAY, Duration::ZERO).await;
                self.pods[GATEWAY].sidecar.respawn().await;
                sleep(moment).await;
                fs::remove_dir(blocker).unwrap();
                self.mend_link(GATEWAY);
                self.settle().await;
            }
            LargeRequestFlood => {
                self.settle().await;
                // Each is read whole and then rejected, so the journal's audit expects no entry.
                let calls = (0..60).map(async |_| {
                    let request = DecideRequest {
                        arguments_json: "x".repeat(1 << 20),
                        ..call("flood", "upload")
                    };
                    let status = self.pods[GATEWAY].sidecar.try_decide(request).await.unwrap_err();
                    assert_eq!(status.code(), tonic::Code::InvalidArgument, "{status}");
                });
                tokio::join!(join_all(calls), self.writes_reach(0..PODS.len()));
            }
            LockedDatabase => {
                let url = Postgres::url(&self.database.as_ref().unwrap().server.address());
                let database = Database::postgres(&url).await.unwrap();
                let mut lock = database.begin().await.unwrap();
                database.allow_pauses(&mut lock).await.unwrap();
                Head::lock(&mut lock).await.unwrap();
                sleep(spell).await;
                lock.rollback().await.unwrap();
            }
            MissingStoreFile => {
                let [path, moved] = ["policy.db", "moved"].map(|name| self.store.path().join(name));
                fs::rename(&path, &moved).unwrap();
                let admin = &self.replicas[replica].admin;
                assert_eq!(admin.send(Method::POST, "/v1/agents/a/release", None).await.0, 503);
                sleep(moment).await;
                fs::rename(moved, path).unwrap();
            }
            DuplicateSidecarId => self.present_duplicate_id(pod, replica, dice.random()).await,
            SubscriberThatStopsReading => self.stall_a_subscriber(replica).await,
            RestoredBackup => self.restore_a_backup(dice.random()).await,
            RollingRestart => self.restart_one_by_one().await,
        }
    }

    /// If there is another replica, it must take over.
    async fn outlast_replica(&self, outage: Duration) {
        sleep(outage).await;
        if self.replicas.len() > 1 {
            self.writes_reach(0..PODS.len()).await;
        }
    }

    /// Until the link is mended, a restart has nothing to go by but its disk.
    async fn kill_in_isolation(&mut self, pod: usize, after: Duration) {
        self.load.ledger().excuses[pod].down = true;
        self.pods[pod].link.go_silent();
        sleep(after).await;
        self.pods[pod].sidecar.process.kill();
    }

    /// Writes must go on naming a dead sidecar while another one presents its id.
    async fn present_duplicate_id(&mut self, pod: usize, replica: usize, is_bound: bool) {
        self.settle().await;
        let id = fs::read_to_string(self.pods[pod].disk.path().join("sidecar.id")).unwrap();
        self.kill_in_isolation(pod, Duration::ZERO).await;
        let control = &self.replicas[replica];
        let (_, token) = control.token("sidecar", if is_bound { &["other"] } else { &[] }).await;
        let mut duplicate =
            Subscriber::greet(control, &token, hello(&id, &["other"])).await.unwrap();
        self.writes_reach((0..PODS.len()).filter(|&other| other != pod)).await;
        duplicate.say(Message::Goodbye(Goodbye {}));
        duplicate.end().await;
        self.mend_link(pod);
        self.pods[pod].sidecar.restart().await;
        self.settle().await;
    }

    async fn stall_a_subscriber(&mut self, replica: usize) {
        self.settle().await;
        let mut stalled = Subscriber::start(&self.replicas[replica], "stalled", &["bulky"]).await;
        // More than every buffer on the way holds.
        let (mut revision, salt) = (0, rand::random::<u32>());
        for round in 0..40 {
            let entry = |n| json!({"tool": format!("{salt}-{round}-{n:0>480}")});
            let list: Vec<_> = (0..100).map(entry).collect();
            let lists = Some(json!({"allow": list, "deny": list}));
            let written = self.insist(Method::PUT, "/v1/agents/bulky/permissions", lists).await;
            revision = written["revision"].as_u64().unwrap();
        }
        self.writes_reach(0..PODS.len()).await;
        while stalled.position.as_ref().unwrap().revision < revision {
            stalled.hear().await.expect("a slow reader keeps its stream");
        }
        stalled.say(Message::Goodbye(Goodbye {}));
        stalled.end().await;
    }

    /// The gateway misses the restore, and comes back once new writes have reused its revision.
    async fn restore_a_backup(&mut self, while_serving: bool) {
        self.settle().await;
        let store = match &self.database {
            Some(database) => ["--database".into(), Postgres::url(&database.server.address())],
            None => ["--data".into(), self.store.path().display().to_string()],
        };
        let operate = |cluster: &Self, command: &[&str]| {
            let args = [&["control"], command, &[&store[0], &store[1]]].concat();
            let ran = cluster.replicas[0].process.home.run(&args);
            assert_eq!(ran.code, 0, "{ran:?}");
        };
        let (revoked_id, revoked_token) = self.replicas[0].token("viewer", &[]).await;
        operate(self, &["dump", "backup.jsonl"]);
        self.insist(Method::DELETE, &format!("/v1/tokens/{revoked_id}"), None).await;
        let era = self.load.ledger().history.era + 1;
        self.quarantine(&format!("held-{era}")).await;
        self.writes_reach(0..PODS.len()).await;

        let load = self.load.clone();
        let paused = load.pause_writes().await;
        self.pods[GATEWAY].link.go_silent();
        let lost = self.revision().await;
        load.ledger().history = History { era, ..History::default() };
        if !while_serving {
            self.replicas.iter_mut().for_each(|replica| replica.process.kill());
        }
        operate(self, &["restore", "backup.jsonl", "--replace"]);
        for replica in self.replicas.iter_mut().filter(|_| !while_serving) {
            replica.restart().await;
        }
        drop(paused);
        eventually("new writes", async || self.revision().await > lost).await;

        let alarms = async |cluster: &Self| {
            cluster.pods[GATEWAY].sidecar.ops.metric("sidegate_history_divergences_total").await
        };
        let before = alarms(self).await;
        self.mend_link(GATEWAY);
        self.settle().await;
        assert!(alarms(self).await > before, "the gateway did not notice the restore");
        for replica in &self.replicas {
            let revoked = replica.admin.with_token(&revoked_token);
            assert_eq!(revoked.send(Method::GET, "/v1/status", None).await.0, 401);
        }
    }

    async fn revision(&self) -> u64 {
        self.insist(Method::GET, "/v1/status", None).await["revision"].as_u64().unwrap()
    }

    async fn restart_one_by_one(&mut self) {
        for replica in &mut self.replicas {
            assert!(replica.process.terminate().await.success());
            replica.restart().await;
        }
        for (index, pod) in self.pods.iter_mut().enumerate() {
            self.load.ledger().excuses[index].down = true;
            assert!(pod.sidecar.process.terminate().await.success());
            pod.sidecar.restart().await;
        }
    }
}

/// Damages a file at `place`, a fraction of its length.
fn spoil(file: &Path, place: f64, damage: impl FnOnce(&mut Vec<u8>, usize)) {
    let mut bytes = fs::read(file).unwrap_or_default();
    if !bytes.is_empty() {
        let at = (bytes.len() as f64 * place) as usize;
        damage(&mut bytes, at);
        fs::write(file, bytes).unwrap();
    }
}
