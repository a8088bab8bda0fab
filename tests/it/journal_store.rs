//! The journal's store, checked against a plain list of what was shipped, on each database.

use std::{cell::Cell, collections::BTreeMap, fs, path::Path, time::Duration};

use jiff::{SignedDuration, Timestamp};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use sidegate::{
    control::{
        identity::{Principal, Role},
        journal::{Journal, Retention},
        service::Limit,
        store,
    },
    journal::{Filter, GapCause, Page, decision_id, frame},
    policy::Verdict,
    proto::{self, DecideRequest, DecideResponse, JournalRecord, ShipRequest},
    runtime::Drain,
};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use crate::harness::eventually;

const MONTH: Retention = Retention { max_age: SignedDuration::from_hours(720), max_size: 1 << 30 };
const AGENTS: &[&str] = &["coder-1", "coder-2", "billing", "it's\0odd", ""];
const TOOLS: &[&str] = &["Bash", "tool:bash", "read", "payments.refund"];

fn bound(agents: &[&str]) -> Principal {
    let agents = serde_json::from_value(agents.into()).unwrap();
    Principal { agents, ..Principal::local("test", Role::Admin) }
}

fn all() -> Principal {
    bound(&["*"])
}

fn at_most(entries: usize) -> Limit {
    entries.try_into().unwrap()
}

fn record(rng: &mut StdRng, time: Timestamp) -> JournalRecord {
    let verdict =
        *Verdict::ALL.choose_weighted(rng, |&verdict| 1 << (6 - 2 * verdict as u8)).unwrap();
    let request = DecideRequest {
        agent: AGENTS.choose(rng).unwrap().to_string(),
        tool: TOOLS.choose(rng).unwrap().to_string(),
        session: format!("s{}", rng.random_range(0..40)),
        arguments_json: format!(r#"{{"n":"{}"}}"#, hex::encode(rng.random::<[u8; 32]>())),
        ..Default::default()
    };
    let observed = proto::Observed {
        policy: "trial".into(),
        id: "r1".into(),
        verdict: proto::Verdict::Deny.into(),
    };
    let response = DecideResponse {
        verdict: proto::Verdict::from(verdict).into(),
        decision_id: decision_id(time),
        rule: Some(proto::Rule {
            policy: "main".into(),
            id: format!("r{}", rng.random_range(0..3)),
        }),
        observed: Vec::from_iter(rng.random_bool(0.1).then_some(observed)),
        approval: rng
            .random_bool(0.01)
            .then(|| proto::Approval { id: "a1".into(), ..Default::default() }),
        ..Default::default()
    };
    JournalRecord::of(time, Default::default(), request, response, Clone::clone).1
}

/// Records from about `age` ago, with times that tie, jump and run backwards.
fn records(rng: &mut StdRng, count: usize, age: SignedDuration) -> Vec<JournalRecord> {
    let mut time = Timestamp::now() - age;
    let mut next = || {
        time +=
            SignedDuration::from_micros(*[0, 7, 900, -2_000, 20_000, 90_000].choose(rng).unwrap());
        record(rng, time)
    };
    (0..count).map(|_| next()).collect()
}

fn piece(segment: Uuid, offset: u64, records: &[JournalRecord]) -> ShipRequest {
    let mut frames = Vec::new();
    records.iter().for_each(|record| frame::write(record, &mut frames));
    let (sidecar_id, sidecar_name) = ("id".into(), "pod\0".into());
    ShipRequest {
        sidecar_id,
        sidecar_name,
        segment: segment.to_string(),
        offset,
        frames: frames.into(),
    }
}

async fn ship(journal: &Journal, records: &[JournalRecord]) {
    journal.ship(&all(), piece(Uuid::new_v4(), 0, records)).await.unwrap();
}

async fn every_page(journal: &Journal, visible: &Principal, filter: &Filter, limit: usize) -> Page {
    let mut whole = journal.page(visible, filter, at_most(limit), None).await.unwrap();
    while let Some(cursor) = whole.next_cursor.take() {
        assert_eq!(whole.entries.len() % limit, 0, "only the last page is short");
        let page = journal.page(visible, filter, at_most(limit), Some(&cursor)).await.unwrap();
        whole.entries.extend(page.entries);
        whole.gaps.extend(page.gaps);
        whole.next_cursor = page.next_cursor;
    }
    whole
}

fn ids<'a>(records: impl IntoIterator<Item = &'a JournalRecord>) -> Vec<&'a str> {
    sorted(records.into_iter().map(|record| &*record.decision().unwrap().1.decision_id))
}

fn sorted<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort_unstable();
    ids
}

fn ids_on(page: &Page) -> Vec<&str> {
    sorted(page.entries.iter().map(|entry| &*entry.decision_id))
}

fn any_filter(rng: &mut StdRng, shipped: &[JournalRecord]) -> Filter {
    let mut pick = |chance, choices: &[&str]| {
        if rng.random_bool(chance) {
            choices.choose(rng).unwrap().to_string()
        } else {
            String::new()
        }
    };
    let texts = Filter {
        agent: pick(0.5, &["coder-1", "coder-*", "billing", "it's\0odd", "nobody", "x*"]),
        tool: pick(0.4, &["BASH", "read", "pay*"]),
        session: pick(0.3, &["s1", "s2"]),
        policy: pick(0.1, &["main", "trial"]),
        rule: pick(0.2, &["r1", "r2"]),
        approval: pick(0.05, &["a1"]),
        verdict: pick(0.5, &["allow", "ask", "deny", "quarantine"]).parse().ok(),
        ..Filter::default()
    };
    let mut time = || {
        let time = Timestamp::from_microsecond(shipped.choose(rng).unwrap().time).ok();
        time.filter(|_| rng.random_bool(0.3))
    };
    Filter { since: time(), until: time(), ..texts }
}

async fn queries_agree_with_a_plain_scan(database: &Database) {
    // A small bound makes small parts, so that queries cross several.
    let journal = database.open(Retention { max_size: 2_000_000, ..MONTH }).await;
    let (mut rng, mut shipped) = (StdRng::seed_from_u64(3), Vec::new());
    while shipped.len() < 4000 {
        let age = SignedDuration::from_secs(rng.random_range(60..120));
        let count = *[1, 2, 10, 60, 250].choose(&mut rng).unwrap();
        let batch = records(&mut rng, count, age);
        ship(&journal, &batch).await;
        shipped.extend(batch);
    }
    let scopes = [all(), all(), bound(&["coder-*"]), bound(&["billing", "coder-2"])];
    let sees = |visible: &Principal, record: &JournalRecord| {
        visible.agents.covers(&record.decision().unwrap().0.agent)
    };
    for _ in 0..60 {
        let (filter, visible) = (any_filter(&mut rng, &shipped), scopes.choose(&mut rng).unwrap());
        let expected =
            ids(shipped.iter().filter(|record| filter.matches(record) && sees(visible, record)));
        let found = every_page(&journal, visible, &filter, expected.len() / 5 + 1).await;
        assert_eq!(ids_on(&found), expected, "{filter:?} {visible:?}");
        assert!(found.entries.is_sorted_by(|newer, older| newer.time >= older.time));
    }
    for id in ids(shipped.sample(&mut rng, 20)) {
        let filter = Filter { decision_id: id.into(), ..Filter::default() };
        assert_eq!(ids_on(&journal.page(&all(), &filter, at_most(10), None).await.unwrap()), [id]);
    }

    let (now, minute) = (Timestamp::now(), SignedDuration::from_mins(1));
    for visible in &scopes {
        for step in journal.verdicts(visible, "", now - minute * 5, now, minute).await.unwrap() {
            let count = |verdict| {
                let (since, until) =
                    (step.start, step.start + minute - SignedDuration::from_micros(1));
                let filter = Filter {
                    verdict: Some(verdict),
                    since: Some(since),
                    until: Some(until),
                    ..Filter::default()
                };
                shipped
                    .iter()
                    .filter(|record| filter.matches(record) && sees(visible, record))
                    .count() as i64
            };
            let expected: Vec<_> = Verdict::ALL.iter().copied().map(count).collect();
            assert_eq!([step.allow, step.ask, step.deny, step.quarantine], *expected);
        }
    }
    let (mut hits, mut expected) = (BTreeMap::new(), BTreeMap::new());
    for rule in journal.rule_hits(&all(), now - minute * 5).await.unwrap() {
        assert_eq!(rule.observed, rule.policy == "trial");
        *hits.entry((rule.policy, rule.id)).or_insert(0) += rule.hits;
    }
    for (policy, id) in shipped.iter().flat_map(|record| record.decision().unwrap().1.rules()) {
        *expected.entry((policy.to_owned(), id.to_owned())).or_insert(0) += 1;
    }
    assert_eq!(hits, expected);

    let approved = shipped.iter().filter(|record| record.decision().unwrap().1.approval.is_some());
    let last_used = journal.approval_last_used("a1").await.unwrap();
    assert_eq!(
        last_used.map(|time| time.as_microsecond()),
        approved.map(|record| record.time).max()
    );
    assert_eq!(journal.approval_last_used("a2").await.unwrap(), None);
}

async fn replicas_store_each_piece_once_and_a_follower_misses_none(database: &Database) {
    let (one, other) = tokio::join!(database.open(MONTH), database.open(MONTH));
    let (mut rng, everything, admin) = (StdRng::seed_from_u64(4), Filter::default(), all());
    let mut cursor = one.page(&all(), &everything, at_most(1), None).await.unwrap().follow_cursor;
    // Each spool is older than the last, as after an outage.
    let spools: Vec<_> =
        (1..=8).map(|hours| records(&mut rng, 100, SignedDuration::from_hours(hours))).collect();
    let sidecars = spools.iter().map(async |spool| {
        let (segment, mut offset) = (Uuid::new_v4(), 0);
        for records in spool.chunks(20) {
            let request = piece(segment, offset, records);
            offset += request.frames.len() as u64;
            let (first, second) =
                tokio::join!(one.ship(&admin, request.clone()), other.ship(&admin, request));
            assert_eq!((first.unwrap(), second.unwrap()), (offset, offset));
        }
        assert_eq!(other.ship(&admin, piece(segment, 0, spool)).await.unwrap(), offset);
    });
    let mut followed = Page::default();
    let follower = async {
        while followed.entries.len() < 800 {
            let page = one
                .follow(&all(), &everything, Some(&cursor), Duration::from_secs(60))
                .await
                .unwrap();
            assert!(!page.entries.is_empty(), "only {} came", followed.entries.len());
            followed.entries.extend(page.entries);
            cursor = page.follow_cursor;
        }
    };
    tokio::join!(futures::future::join_all(sidecars), follower);
    assert_eq!(ids_on(&followed), ids(spools.iter().flatten()));
    assert_eq!(ids_on(&every_page(&other, &all(), &everything, 1000).await), ids_on(&followed));
}

async fn a_query_misses_nothing_while_the_index_is_being_merged(database: &Database) {
    let (journal, mut rng) = (database.open(MONTH).await, StdRng::seed_from_u64(7));
    let (sent, stored) = (records(&mut rng, 400, SignedDuration::from_mins(1)), Cell::new(0));
    let filter = Filter { agent: "coder-*".into(), tool: "bash".into(), ..Filter::default() };
    let writer = async {
        for records in sent.chunks(2) {
            ship(&journal, records).await;
            stored.set(stored.get() + records.len());
        }
    };
    let reader = async {
        while stored.get() < sent.len() {
            let due = ids(sent[..stored.get()].iter().filter(|record| filter.matches(record)));
            let page = journal.page(&all(), &filter, at_most(1000), None).await.unwrap();
            let found = ids_on(&page);
            assert!(due.iter().all(|id| found.contains(id)));
            assert!(found.is_sorted_by(|one, next| one < next));
        }
    };
    tokio::join!(writer, reader);
}

async fn each_stored_format_is_searched_counted_added_to_and_expired(database: &Database) {
    let forever = Retention { max_age: SignedDuration::from_hours(100 * 8766), ..MONTH };
    let samples: &[_] = match database.url {
        Some(_) => &[("journal-v1/postgres.sql", 2)],
        None => &[
            ("journal-v1/journal.db", 1),
            ("journal-v2/journal.db", 2),
            ("journal-v3/journal.db", 2),
        ],
    };
    for &(sample, entries) in samples {
        let database = database.restored_from(sample).await;
        let journal = database.open(forever).await;
        let later = records(&mut StdRng::seed_from_u64(8), 100, SignedDuration::from_mins(1));
        ship(&journal, &later).await;

        let (agent, session) = ("bot".into(), "s1".into());
        let filter = Filter { agent, session, verdict: Some(Verdict::Deny), ..Filter::default() };
        let old = every_page(&journal, &all(), &filter, 1).await.entries;
        assert_eq!(old.len(), entries, "{sample}");
        let everything = every_page(&journal, &all(), &Filter::default(), 30).await;
        assert_eq!(everything.entries.len(), entries + later.len());
        let (time, hour) = (old[0].time, SignedDuration::from_hours(1));
        let steps = journal.verdicts(&all(), "bot", time - hour, time + hour, hour).await.unwrap();
        assert_eq!(steps.iter().map(|step| step.deny).sum::<i64>(), entries as i64);

        let _expiring =
            database.open(Retention { max_age: SignedDuration::from_millis(1), ..MONTH }).await;
        let pool = database.connect().await.pool;
        eventually("the index to be removed", async || {
            let left = "SELECT part FROM journal_rows UNION SELECT id FROM journal_pages";
            sqlx::query(left).fetch_all(&pool).await.unwrap().is_empty()
        })
        .await;
    }
}

async fn bad_entries_become_gaps_and_hold_up_no_others(database: &Database) {
    let journal = database.open(MONTH).await;
    let mut sent = records(&mut StdRng::seed_from_u64(5), 200, SignedDuration::from_mins(1));
    sent[0].time = i64::MAX;
    sent[1].response = None;
    let request = piece(Uuid::new_v4(), 0, &sent);
    let length = request.frames.len() as u64;
    assert_eq!(journal.ship(&bound(&["coder-*"]), request).await.unwrap(), length);

    let (covered, refused): (Vec<_>, Vec<_>) = sent[2..]
        .iter()
        .partition(|record| record.decision().unwrap().0.agent.starts_with("coder-"));
    let page = every_page(&journal, &all(), &Filter::default(), 7).await;
    assert_eq!(ids_on(&page), ids(covered));
    let gaps: Vec<_> = page.gaps.iter().map(|gap| (gap.cause, gap.entries as usize)).collect();
    assert_eq!(gaps, [(GapCause::Refused, refused.len()), (GapCause::Damaged, 0)]);
    assert!(
        every_page(&journal, &bound(&["billing"]), &Filter::default(), 7).await.gaps.is_empty()
    );
}

async fn damage_before_the_first_record_is_dated_from_the_segment_start(database: &Database) {
    let journal = database.open(MONTH).await;
    let started = Timestamp::from_second(Timestamp::now().as_second() - 120).unwrap();
    let sent = records(&mut StdRng::seed_from_u64(11), 2, SignedDuration::from_mins(1));
    let request = piece(decision_id(started).parse().unwrap(), 0, &sent);
    let mut frames = request.frames.to_vec();
    frames[20] ^= 0xff;
    journal.ship(&all(), ShipRequest { frames: frames.into(), ..request }).await.unwrap();
    let gaps = every_page(&journal, &all(), &Filter::default(), 7).await.gaps;
    assert_eq!((gaps[0].since, gaps[0].until.as_microsecond()), (started, sent[1].time));
}

async fn retention_removes_the_oldest_by_size_and_then_by_age(database: &Database) {
    let small = Retention { max_size: 200_000, ..MONTH };
    let (journal, mut rng, mut shipped) =
        (database.open(small).await, StdRng::seed_from_u64(6), Vec::new());
    for _ in 0..20 {
        shipped.extend(records(&mut rng, 200, SignedDuration::from_mins(1)));
        ship(&journal, &shipped[shipped.len() - 200..]).await;
    }
    let pool = database.connect().await.pool;
    let kept_by = async |retention, most| {
        // Each start begins with a round of retention.
        let _expiring = database.open(retention).await;
        for _ in 0..1200 {
            // A follower reads the blocks themselves, so it shows what is really left.
            let (mut cursor, mut left) = ("0".to_owned(), Page::default());
            loop {
                let page = journal
                    .follow(&all(), &Filter::default(), Some(&cursor), Duration::ZERO)
                    .await
                    .unwrap();
                left.entries.extend(page.entries);
                if std::mem::replace(&mut cursor, page.follow_cursor) == cursor {
                    break;
                }
            }
            let size = sqlx::query_scalar(
                "SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM journal_parts",
            );
            let stored_bytes: i64 = size.fetch_one(&pool).await.unwrap();
            if left.entries.len() <= most && stored_bytes <= small.max_size as i64 {
                return every_page(&journal, &all(), &Filter::default(), 1000).await;
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        panic!("nothing was removed");
    };
    let kept = kept_by(small, 2000).await;
    assert!(kept.entries.len() >= 200);
    for agent in AGENTS {
        let own: Vec<_> =
            shipped.iter().filter(|record| record.decision().unwrap().0.agent == *agent).collect();
        let kept_ids = sorted(
            kept.entries
                .iter()
                .filter(|entry| entry.agent == *agent)
                .map(|entry| &*entry.decision_id),
        );
        assert_eq!(
            kept_ids,
            ids(own[own.len() - kept_ids.len()..].iter().copied()),
            "the newest of {agent:?}"
        );
    }
    assert_eq!(kept.entries.len() + count_evicted(&kept), shipped.len());
    assert!(
        kept_by(Retention { max_age: SignedDuration::from_millis(1), ..MONTH }, 0)
            .await
            .entries
            .is_empty()
    );
}

fn count_evicted(page: &Page) -> usize {
    page.gaps
        .iter()
        .filter(|gap| gap.cause == GapCause::Evicted)
        .map(|gap| gap.entries as usize)
        .sum()
}

/// The flood shares its sidecar and its blocks with the other agents, and comes under one name or many.
async fn flood_evicts_only_its_own_entries_and_leaves_a_gap(database: &Database) {
    let retention = Retention { max_size: 1 << 20, ..MONTH };
    let (journal, mut rng) = (database.open(retention).await, StdRng::seed_from_u64(9));
    let (mut others, mut flood_count) = (Vec::new(), 0);
    for uses_invented_names in [false, true] {
        for _ in 0..40 {
            let mut batch = records(&mut rng, 20, SignedDuration::from_mins(1));
            for (index, record) in batch.iter_mut().enumerate() {
                let (request, response) =
                    (record.request.as_mut().unwrap(), record.response.as_mut().unwrap());
                if index % 4 == 0 {
                    response.set_verdict(proto::Verdict::Allow);
                    request.agent = "billing".into();
                    others.push(record.clone());
                    continue;
                }
                flood_count += 1;
                response.set_verdict(proto::Verdict::Deny);
                request.agent =
                    if uses_invented_names { format!("x{flood_count}") } else { "flood".into() };
                request.arguments_json =
                    format!(r#"{{"n":"{}"}}"#, hex::encode(rng.random::<[u8; 2000]>()));
            }
            ship(&journal, &batch).await;
        }
        // Two replicas evict at once.
        let _replicas = tokio::join!(database.open(retention), database.open(retention));
        let pool = database.connect().await.pool;
        eventually("the journal to fit", async || {
            let size = sqlx::query_scalar::<_, i64>(
                "SELECT CAST(SUM(bytes) AS BIGINT) FROM journal_parts",
            );
            size.fetch_one(&pool).await.unwrap() <= 1 << 20
        })
        .await;
        eventually("a gap that counts each evicted entry", async || {
            let page = every_page(&journal, &all(), &Filter::default(), 100).await;
            page.entries.len() + count_evicted(&page) == others.len() + flood_count
        })
        .await;
        let filter = Filter { agent: "billing".into(), ..Filter::default() };
        assert_eq!(ids_on(&every_page(&journal, &all(), &filter, 100).await), ids(&others));
    }
    let get_gap_agents = async |principal| {
        let gaps = every_page(&journal, &principal, &Filter::default(), 1000).await.gaps;
        sorted(gaps.iter().filter_map(|gap| gap.agent.as_deref())).join(" ")
    };
    assert_eq!(get_gap_agents(all()).await, "flood");
    assert_eq!(get_gap_agents(bound(&["billing"])).await, "");
}

async fn wrong_clocks_hide_and_delete_nothing(database: &Database) {
    let (journal, mut rng) = (database.open(MONTH).await, StdRng::seed_from_u64(10));
    let pool = database.connect().await.pool;
    let mut shipped = Vec::new();
    // The sidecar's clock is 40 days behind, and so is the control plane's during the second write.
    for days_behind in [0, 40, 0] {
        let batch = records(&mut rng, 10, SignedDuration::from_hours(40 * 24));
        ship(&journal, &batch).await;
        shipped.extend(batch);
        let backdate = "UPDATE journal_parts SET written = written - $1 WHERE id = (SELECT MAX(id) FROM journal_parts)";
        sqlx::query(backdate).bind(days_behind * 86_400_000_000_i64).execute(&pool).await.unwrap();
    }
    // An expired row of another table shows when a round of retention has ended.
    sqlx::query("INSERT INTO journal_segments VALUES (1, 0, 0)").execute(&pool).await.unwrap();
    let _expiring = database.open(MONTH).await;
    eventually("a round of retention", async || {
        sqlx::query("SELECT id FROM journal_segments WHERE id = 1")
            .fetch_all(&pool)
            .await
            .unwrap()
            .is_empty()
    })
    .await;
    assert_eq!(ids_on(&every_page(&journal, &all(), &Filter::default(), 7).await), ids(&shipped));
}

macro_rules! on_each_database {
    ($($case:ident,)+) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $case() {
                super::$case(&super::Database::sqlite()).await;
            })+
        }

        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $case() {
                super::$case(&super::Database::postgres().await).await;
            })+
        }
    };
}

on_each_database! {
    queries_agree_with_a_plain_scan,
    replicas_store_each_piece_once_and_a_follower_misses_none,
    a_query_misses_nothing_while_the_index_is_being_merged,
    each_stored_format_is_searched_counted_added_to_and_expired,
    bad_entries_become_gaps_and_hold_up_no_others,
    retention_removes_the_oldest_by_size_and_then_by_age,
    flood_evicts_only_its_own_entries_and_leaves_a_gap,
    wrong_clocks_hide_and_delete_nothing,
    damage_before_the_first_record_is_dated_from_the_segment_start,
}

struct Database {
    folder: tempfile::TempDir,
    url: Option<String>,
}

impl Database {
    fn sqlite() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), url: None }
    }

    async fn postgres() -> Self {
        Self { url: Some(crate::store_postgres::fresh_database().await), ..Self::sqlite() }
    }

    /// A new database of the same kind, which holds a fixture.
    async fn restored_from(&self, fixture: &str) -> Self {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture);
        if self.url.is_none() {
            let restored = Self::sqlite();
            fs::copy(fixture, restored.folder.path().join("journal.db")).unwrap();
            return restored;
        }
        let (restored, sql) = (Self::postgres().await, fs::read_to_string(fixture).unwrap());
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&restored.connect().await.pool).await.unwrap();
        restored
    }

    async fn connect(&self) -> store::Database {
        let file = self.folder.path().join("journal.db");
        match &self.url {
            Some(url) => store::Database::postgres(url).await.unwrap(),
            None => store::Database::sqlite(&file, store::Survives::Crash).await.unwrap(),
        }
    }

    async fn open(&self, retention: Retention) -> Journal {
        Journal::start(
            self.folder.path(),
            self.url.as_deref(),
            retention,
            Default::default(),
            &Drain::default(),
        )
        .await
        .unwrap()
    }
}
