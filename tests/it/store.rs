//! The store and the service on top of it. One suite runs on both databases.

use std::{path::Path, time::Duration};

use futures::future::join_all;
use serde_json::json;
use sidegate::{
    control::{
        Service,
        identity::{Principal, Role},
        journal::{Journal, Retention},
        service::{
            ApplyOptions, Approvals, HistoryQuery, IfMatch, IssuedToken, Limit, Permissions,
            Proposal, Repository, Written,
        },
        store::{Store, StoreError, commits::Point, dump, fleet},
    },
    format,
    policy::{Call, Change, Cover, Grant, Item, Kind, Name, Quarantine, Verdict},
    runtime::Drain,
};
use tempfile::TempDir;

use crate::store_postgres::fresh_database;

macro_rules! on_both_databases {
    ($($test:ident,)+) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $test() {
                super::$test(super::Place::sqlite()).await;
            })+
        }

        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                super::$test(super::Place::postgres().await).await;
            })+
        }
    };
}

on_both_databases! {
    writes_and_their_history_survive_a_reopening,
    a_write_that_changes_nothing_makes_no_revision,
    a_refused_write_leaves_nothing_behind,
    racing_writers_on_two_replicas_get_every_revision_once,
    of_racing_writes_from_one_etag_one_stands,
    a_replica_validates_against_what_another_has_just_written,
    other_tables_and_grants_commit_together_and_wake_other_replicas,
    a_released_quarantine_is_not_raised_again_and_a_rollback_touches_none,
    an_unchanged_file_does_not_undo_later_changes,
    a_dump_moves_the_store_to_sqlite_and_back,
    a_dump_that_is_cut_short_restores_nothing,
    a_running_replica_notices_a_restore_even_after_new_writes,
    a_token_that_is_revoked_while_its_write_waits_writes_nothing,
    an_acknowledgement_confirms_only_writes_of_its_own_history,
    a_reviewed_rollback_undoes_no_write_that_races_it,
    a_replica_that_missed_a_restore_gets_the_tokens_right,
    a_restore_ends_no_quarantine_and_forgets_no_sidecar,
    a_newer_format_is_refused_untouched,
    the_dump_of_the_first_release_restores,
    a_dump_with_a_repository_and_a_sealed_answer_restores,
    dump_with_recorded_expiries_restores,
}

/// Where a store is kept.
struct Place {
    folder: TempDir,
    database: Option<String>,
}

impl Place {
    fn sqlite() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), database: None }
    }

    async fn postgres() -> Self {
        Self { database: Some(fresh_database().await), ..Self::sqlite() }
    }

    async fn store(&self) -> Result<Store, StoreError> {
        Store::open(self.folder.path(), self.database.as_deref()).await
    }

    async fn replica(&self) -> Service {
        let (store, drain) = (self.store().await.unwrap(), Drain::default());
        let journal = Journal::start(
            self.folder.path(),
            self.database.as_deref(),
            Retention::default(),
            store.retention_clock.clone(),
            &drain,
        );
        let approvals = Approvals::new(&Default::default()).unwrap();
        Service::open(store, journal.await.unwrap(), approvals, None).await.unwrap()
    }

    async fn dump(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        dump::write(&self.store().await.unwrap(), &mut bytes).await.unwrap();
        bytes
    }

    async fn restore(&self, bytes: &[u8], replace: bool) -> Result<u64, StoreError> {
        dump::restore(&self.store().await.unwrap(), bytes, replace).await
    }
}

fn ana() -> Principal {
    Principal::local("ana", Role::Admin)
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn only(tool: &str) -> Permissions {
    serde_json::from_str(&json!({"allow": [{"tool": tool}], "deny": []}).to_string()).unwrap()
}

async fn allow(service: &Service, agent: &str, tool: &str) -> u64 {
    write_lists(service, agent, tool).await.revision()
}

async fn write_lists(service: &Service, agent: &str, tool: &str) -> Written {
    let written = service
        .set(&ana(), Proposal::Permissions(name(agent), only(tool)), &IfMatch(None), false)
        .await;
    written.unwrap().value
}

fn lists(service: &Service, agent: &str) -> Permissions {
    service.permissions(&ana(), &name(agent)).unwrap().value
}

async fn apply(service: &Service, owner: &str, yaml: &str) -> Result<u64, &'static str> {
    let options = ApplyOptions {
        owner: name(owner),
        repository: None,
        dry_run: false,
        force: false,
        if_changed: true,
    };
    let applied = service.apply(&ana(), format::parse("p.yaml", yaml).unwrap(), &options).await;
    applied.map(|(applied, _)| applied.revision).map_err(|error| error.code)
}

fn grant(covers: Cover) -> Item {
    Item::Grant(Grant {
        agent: Some("a".into()),
        session: None,
        covers,
        approved: true,
        by: "ana".into(),
        at: jiff::Timestamp::UNIX_EPOCH,
    })
}

async fn writes_and_their_history_survive_a_reopening(place: Place) {
    let service = place.replica().await;
    let odd = "o'brien\"; -- 日本%";
    allow(&service, odd, "first").await;
    allow(&service, "gone", "x").await;
    allow(&service, odd, "second").await;
    service.delete_agent(&ana(), &name("gone"), &IfMatch(None)).await.unwrap();

    let reopened = place.replica().await;
    assert_eq!(reopened.catalog().head, service.catalog().head);
    assert_eq!((lists(&reopened, odd), reopened.catalog().agents), (only("second"), 1));
    let query = HistoryQuery { agent: Some(name(odd)), ..HistoryQuery::default() };
    let commits = reopened.history(&ana(), &query).await.unwrap().commits;
    let commits: Vec<_> = commits.iter().map(|commit| (commit.revision, &*commit.author)).collect();
    assert_eq!(commits, [(3, "ana"), (1, "ana")]);
    let detail = reopened.commit(&ana(), 3, Limit::default(), 0).await.unwrap();
    let change = serde_json::to_value(&detail.changes[0]).unwrap();
    assert_eq!(change["before"]["allow"], json!([{"tool": "first"}]));
    assert_eq!(change["after"]["allow"], json!([{"tool": "second"}]));
}

async fn a_write_that_changes_nothing_makes_no_revision(place: Place) {
    let service = place.replica().await;
    assert_eq!([allow(&service, "a", "x").await, allow(&service, "a", "x").await], [1, 1]);
}

async fn a_refused_write_leaves_nothing_behind(place: Place) {
    let service = place.replica().await;
    let file = "agents: {good: {allow: [{tool: x}]}, bad: {use: [missing]}}";
    assert_eq!(apply(&service, "f", file).await, Err("invalid_policy"));
    assert_eq!(service.catalog().agents, 0);
    assert_eq!(allow(&place.replica().await, "a", "x").await, 1);
}

async fn racing_writers_on_two_replicas_get_every_revision_once(place: Place) {
    let replicas = join_all([place.replica(), place.replica()]).await;
    let replicas = &replicas;
    let writes = (0..40).map(async |n| allow(&replicas[n % 2], &format!("agent-{n}"), "x").await);
    let mut revisions = join_all(writes).await;
    revisions.sort();
    assert_eq!(revisions, (1..=40).collect::<Vec<_>>());
    for replica in replicas {
        assert_eq!(replica.catch_up().await.unwrap().agents, 40);
    }
}

async fn of_racing_writes_from_one_etag_one_stands(place: Place) {
    let replicas = [place.replica().await, place.replica().await];
    allow(&replicas[0], "a", "start").await;
    let etag = IfMatch(Some(replicas[0].permissions(&ana(), &name("a")).unwrap().etag));
    let write = async |n: usize| {
        let lists = only(&n.to_string());
        replicas[n % 2]
            .set(&ana(), Proposal::Permissions(name("a"), lists), &etag, false)
            .await
            .map(|_| n)
    };
    let (stood, refused): (Vec<_>, Vec<_>) =
        join_all((0..10).map(write)).await.into_iter().partition(Result::is_ok);
    assert!(refused.iter().all(|error| error.as_ref().unwrap_err().code == "precondition_failed"));
    let [Ok(winner)] = stood[..] else { panic!("{stood:?}") };
    assert_eq!(lists(&place.replica().await, "a"), only(&winner.to_string()));
}

async fn a_replica_validates_against_what_another_has_just_written(place: Place) {
    let (one, other) = (place.replica().await, place.replica().await);
    apply(&one, "library", "policies: [{name: p, default: deny}]").await.unwrap();
    apply(&other, "team", "agents: {a: {use: [p]}}").await.unwrap();
    let deleted = one.delete_policy(&ana(), "p", &IfMatch(None)).await;
    assert_eq!(deleted.err().unwrap().code, "policy_in_use");
    assert_eq!(apply(&one, "library", "version: 1").await, Err("invalid_policy"));
}

async fn other_tables_and_grants_commit_together_and_wake_other_replicas(place: Place) {
    let (one, other) = (place.replica().await, place.replica().await);
    let pool = &one.store.policy.pool;
    sqlx::raw_sql("CREATE TABLE notes (text TEXT NOT NULL)").execute(pool).await.unwrap();
    let mut signals = other.signals();
    let following = tokio::spawn(other.clone().follow());
    for (id, commits) in [("dropped", false), ("kept", true)] {
        let mut write = one.begin(&ana()).await.unwrap();
        write
            .sql(|sql| sqlx::query("INSERT INTO notes VALUES ($1)").bind(id).execute(sql))
            .await
            .unwrap();
        write
            .stage(vec![Change::Set(id.into(), grant(Cover::Pattern("bash:ls *".into())))])
            .await
            .unwrap();
        write.signal();
        if commits {
            write.commit("remember").await.unwrap();
        }
    }
    signals.changed().await.unwrap();
    let notes: Vec<String> =
        sqlx::query_scalar("SELECT text FROM notes").fetch_all(pool).await.unwrap();
    let grants: Vec<_> =
        other.catalog().items(Kind::Grant).map(|grant| grant.name.clone()).collect();
    assert_eq!((notes, grants), (vec!["kept".into()], vec!["kept".into()]));
    following.abort();
}

async fn a_released_quarantine_is_not_raised_again_and_a_rollback_touches_none(place: Place) {
    let service = place.replica().await;
    let held = |id: &str, agent: &str| {
        let at = jiff::Timestamp::UNIX_EPOCH;
        (
            id.to_owned(),
            Quarantine { agent: agent.into(), reason: "r".into(), by: "rule".into(), at },
        )
    };
    let reports =
        vec![held("1", "a"), held("2", "a"), held("3", Quarantine::UNNAMED), held("4", "b")];
    service.report_quarantines(&ana(), reports.clone()).await.unwrap();
    let released = service.release(&ana(), "a").await.unwrap();
    assert_eq!((released.changed, released.revision()), (2, 2));
    assert_eq!(service.release(&ana(), Quarantine::UNNAMED).await.unwrap().changed, 1);

    let service = place.replica().await;
    service.report_quarantines(&ana(), reports).await.unwrap();
    let mut write = service.begin(&ana()).await.unwrap();
    write
        .stage(vec![Change::Set("g".into(), grant(Cover::Targets(vec!["t".into()])))])
        .await
        .unwrap();
    write.commit("remember").await.unwrap();
    for revision in [1, 0] {
        assert!(
            service.rollback(&ana(), revision, false, true).await.unwrap().0.changes.is_empty()
        );
    }
    let ids: Vec<_> =
        service.quarantines(&ana()).unwrap().into_iter().map(|held| held.id).collect();
    assert_eq!(ids, ["4"]);
    assert!(service.catalog().get(Kind::Grant, "g").is_some());
}

async fn an_unchanged_file_does_not_undo_later_changes(place: Place) {
    let file = |tool| format!("agents: {{a: {{allow: [{{tool: {tool}}}], deny: []}}}}");
    let service = place.replica().await;
    apply(&service, "f", &file("first")).await.unwrap();
    allow(&service, "a", "by-api").await;

    let service = place.replica().await;
    apply(&service, "f", &(file("first") + " # only a comment is new")).await.unwrap();
    assert_eq!(lists(&service, "a"), only("by-api"));
    apply(&service, "f", &file("second")).await.unwrap();
    assert_eq!(lists(&service, "a"), only("second"));
    service.rollback(&ana(), 1, false, false).await.unwrap();
    apply(&service, "f", &file("second")).await.unwrap();
    assert_eq!(lists(&service, "a"), only("first"));
}

async fn a_dump_moves_the_store_to_sqlite_and_back(place: Place) {
    let service = place.replica().await;
    service.ensure_admin(Some("the-secret"), |_| unreachable!()).await.unwrap();
    apply(&service, "f", "{patterns: {'bash:ls *': allow}, agents: {a: {mode: plan}}}")
        .await
        .unwrap();
    let (head, export) =
        (service.catalog().head.clone(), service.export(&ana()).await.unwrap().collect::<String>());

    let sqlite = Place::sqlite();
    assert_eq!(sqlite.restore(&place.dump().await, false).await.unwrap(), 1);
    allow(&service, "later", "x").await;
    let refusal = place.restore(&sqlite.dump().await, false).await.unwrap_err();
    assert!(refusal.to_string().contains("--replace"), "{refusal}");
    place.restore(&sqlite.dump().await, true).await.unwrap();

    for place in [sqlite, place] {
        let moved = place.replica().await;
        assert_eq!(
            (&moved.catalog().head, &moved.export(&ana()).await.unwrap().collect::<String>()),
            (&head, &export)
        );
        assert_eq!(moved.authenticate("the-secret").await.unwrap().role, Role::Admin);
        apply(&moved, "f", "version: 1").await.unwrap();
        assert_eq!(moved.catalog().agents, 0, "the file still owns its fields");
    }
}

async fn a_dump_that_is_cut_short_restores_nothing(place: Place) {
    let service = place.replica().await;
    allow(&service, "a", "x").await;
    let dump = String::from_utf8(place.dump().await).unwrap();
    allow(&service, "b", "x").await;
    let without_its_end = dump.trim_end().rsplit_once('\n').unwrap().0;
    let newer = dump.replacen(":[", ":[9", 1);
    for bad in [without_its_end, &dump[..dump.len() / 2], "", "agents: {}", &newer] {
        assert!(place.restore(bad.as_bytes(), true).await.is_err(), "{bad}");
        assert_eq!(place.replica().await.catalog().agents, 2);
    }
}

async fn a_running_replica_notices_a_restore_even_after_new_writes(place: Place) {
    let running = place.replica().await;
    allow(&running, "a", "x").await;
    let backup = place.dump().await;
    allow(&running, "lost", "x").await;
    place.restore(&backup, true).await.unwrap();
    for agent in ["b", "c"] {
        allow(&place.replica().await, agent, "x").await;
    }
    let catalog = running.catch_up().await.unwrap();
    let agents: Vec<_> = catalog.items(Kind::Agent).map(|agent| &*agent.name).collect();
    assert_eq!(agents, ["a", "b", "c"]);
}

async fn issue(service: &Service) -> IssuedToken {
    let wanted = serde_json::from_value(json!({"role": "admin"})).unwrap();
    service.create_token(&ana(), wanted).await.unwrap()
}

async fn a_token_that_is_revoked_while_its_write_waits_writes_nothing(place: Place) {
    let (one, other) = (place.replica().await, place.replica().await);
    let issued = issue(&one).await;
    let who = other.authenticate(&issued.token).await.unwrap();
    one.revoke_token(&ana(), &issued.details.id).await.unwrap();
    assert_eq!(other.release(&who, "a").await.err().unwrap().code, "unauthenticated");
}

/// Saves a sidecar's acknowledgement, as the replica that holds its stream does.
async fn acknowledge(place: &Place, id: &str, sent: Point) {
    let sidecar = json!({
        "id": id, "link": 1, "replica": "another", "name": "pod", "version": "1", "agents": ["a"],
        "identity": "token", "max_staleness_seconds": 3600, "connected_at": jiff::Timestamp::now(),
        "presence": "connected", "revision": sent.revision, "sent": sent, "diverged": false,
    });
    let mut tx = place.store().await.unwrap().fleet.begin().await.unwrap();
    fleet::save(&mut tx, &[serde_json::from_value(sidecar).unwrap()]).await.unwrap();
    tx.commit().await.unwrap();
}

async fn an_acknowledgement_confirms_only_writes_of_its_own_history(place: Place) {
    let service = place.replica().await;
    let enforcement = async |written| service.enforcement(&ana(), written, Duration::ZERO).await;
    allow(&service, "a", "kept").await;
    let backup = place.dump().await;
    let lost = write_lists(&service, "a", "lost").await;
    place.restore(&backup, true).await.unwrap();
    let new = write_lists(&service, "a", "new").await;
    assert_eq!(new.revision(), lost.revision());

    // Its replica has not noticed the restore yet.
    acknowledge(&place, "s", lost.catalog.head.point()).await;
    let late = enforcement(&new).await;
    assert!(!late.enforced && late.confirmed == 0 && late.unconfirmed[0].diverged, "{late:?}");

    let later = write_lists(&service, "a", "later").await;
    acknowledge(&place, "s", later.catalog.head.point()).await;
    assert_eq!(enforcement(&new).await.confirmed, 1);
    let undone = enforcement(&lost).await;
    assert!(!undone.enforced && undone.error.unwrap().contains("restored without this write"));
}

async fn a_reviewed_rollback_undoes_no_write_that_races_it(place: Place) {
    let (service, ana) = (place.replica().await, ana());
    allow(&service, "a", "first").await;
    for round in 0..6 {
        allow(&service, "a", "second").await;
        let now = service.catalog().head.revision;
        allow(&service, "a", "third").await;
        let reviewed =
            service.rollback_as_reviewed(&ana, now, None).await.unwrap().0.digest().unwrap();
        let late = format!("late-{round}");
        // Writers take turns in the order in which they ask, and `join!` asks from the left.
        let rollback = service.rollback_as_reviewed(&ana, now, Some(&reviewed));
        let (_, written) = match round % 2 {
            0 => tokio::join!(rollback, allow(&service, &late, "x")).0.unwrap(),
            _ => tokio::join!(allow(&service, &late, "x"), rollback).1.unwrap(),
        };
        assert_eq!((written.is_some(), lists(&service, &late)), (round % 2 == 0, only("x")));
    }
}

async fn a_replica_that_missed_a_restore_gets_the_tokens_right(place: Place) {
    let absent = place.replica().await;
    let kept = issue(&absent).await;
    let backup = place.dump().await;
    let lost = issue(&absent).await;
    place.restore(&backup, true).await.unwrap();
    place.replica().await.revoke_token(&ana(), &kept.details.id).await.unwrap();
    for issued in [kept, lost] {
        assert_eq!(absent.authenticate(&issued.token).await.unwrap_err().code, "unauthenticated");
    }
}

async fn a_restore_ends_no_quarantine_and_forgets_no_sidecar(place: Place) {
    let service = place.replica().await;
    let quarantine =
        async |agent| drop(service.quarantine(&ana(), &name(agent), "").await.unwrap());
    allow(&service, "a", "x").await;
    quarantine("before").await;
    acknowledge(&place, "old", service.catalog().head.point()).await;
    let backup = place.dump().await;
    quarantine("since").await;
    quarantine("released").await;
    service.release(&ana(), "released").await.unwrap();
    acknowledge(&place, "new", service.catalog().head.point()).await;
    assert_eq!(place.restore(&backup, true).await.unwrap(), 2);

    let restored = place.replica().await;
    let held: Vec<_> =
        restored.quarantines(&ana()).unwrap().into_iter().map(|it| it.agent).collect();
    assert_eq!(held, ["before", "since"]);
    let unconfirmed = async |service: Service| {
        let unchanged = write_lists(&service, "a", "x").await;
        let waited = service.enforcement(&ana(), &unchanged, Duration::ZERO).await;
        waited.unconfirmed.into_iter().map(|sidecar| sidecar.id).collect::<Vec<_>>()
    };
    assert_eq!(unconfirmed(restored).await, ["new"]);

    let elsewhere = Place::sqlite();
    elsewhere.restore(&backup, false).await.unwrap();
    assert_eq!(unconfirmed(elsewhere.replica().await).await, ["old"], "it may have moved on since");
}

async fn a_newer_format_is_refused_untouched(place: Place) {
    let pool = place.store().await.unwrap().policy.pool;
    sqlx::raw_sql("UPDATE schemas SET version = 999 WHERE part = 'policy'")
        .execute(&pool)
        .await
        .unwrap();
    assert!(matches!(place.store().await, Err(StoreError::Newer { found: 999, .. })));
    let version = sqlx::query_scalar::<_, i64>("SELECT MAX(version) FROM schemas").fetch_one(&pool);
    assert_eq!(version.await.unwrap(), 999);
}

fn fixture(file: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(file)).unwrap()
}

async fn holds_the_fixture(service: Service) {
    let admin = service.authenticate("the-admin-token-of-the-fixture").await.unwrap();
    let status = service.status(&admin).await.unwrap();
    assert_eq!((status.revision, status.policies, status.quarantines), (3, 1, 1));
    assert_eq!(status.sidecars.stale, 1);
    dump::write(&service.store, &mut std::io::sink()).await.expect("every table is there");
    assert_eq!(lists(&service, "billing-bot"), only("payments.*"));
    assert_eq!(service.history(&admin, &HistoryQuery::default()).await.unwrap().commits.len(), 3);
    assert_eq!(apply(&service, "policy.yaml", "version: 1").await, Ok(4));
    assert!(service.policies(&admin).unwrap().is_empty());
}

async fn the_dump_of_the_first_release_restores(place: Place) {
    place.restore(&fixture("store-v1/dump.jsonl"), false).await.unwrap();
    holds_the_fixture(place.replica().await).await;
}

async fn a_dump_with_a_repository_and_a_sealed_answer_restores(place: Place) {
    place.restore(&fixture("store-v2/dump.jsonl"), false).await.unwrap();
    let service = place.replica().await;
    for (password, verdict) in [("hunter2", Verdict::Allow), ("[masked]", Verdict::Ask)] {
        let command = format!("bash:deploy --password '{password}'");
        let call = Call { agent: "bot".into(), ..Call::from_shorthand(&command) };
        assert_eq!(service.explain(&ana(), call).await.unwrap().decision.verdict, verdict);
    }
    for (repository, conflicts) in [("acme/billing", 0), ("acme/support", 1)] {
        let options = ApplyOptions {
            owner: name("policy.yaml"),
            repository: Some(Repository(repository.into())),
            dry_run: true,
            force: false,
            if_changed: false,
        };
        let (plan, _) = service.apply(&ana(), Default::default(), &options).await.unwrap();
        assert_eq!(plan.conflicts.len(), conflicts);
    }
}

async fn dump_with_recorded_expiries_restores(place: Place) {
    place.restore(&fixture("store-v3/dump.jsonl"), false).await.unwrap();
    let service = place.replica().await;
    let token = service.tokens(&ana()).unwrap().pop().unwrap();
    assert_eq!((token.role, token.expired), (Role::Lists, true));
    assert_eq!(service.approvals(&ana(), &Default::default()).await.unwrap().approvals.len(), 2);
}

#[tokio::test]
async fn the_sqlite_files_of_the_first_release_open() {
    let place = Place::sqlite();
    for file in ["policy.db", "fleet.db"] {
        std::fs::write(place.folder.path().join(file), fixture(&format!("store-v1/{file}")))
            .unwrap();
    }
    holds_the_fixture(place.replica().await).await;
}
