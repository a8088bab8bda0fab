//! The moments at which a silent link to PostgreSQL does most harm, which chance seldom hits.

use sidegate::{
    control::{
        identity::{Principal, Role},
        journal::{Journal, Retention},
        store::{Head, Store},
    },
    proto::ShipRequest,
    runtime::Drain,
};
use tokio::time::timeout;

use super::postgres::Postgres;
use crate::harness::{Control, DEADLINE, Home, Relay, eventually};

#[tokio::test]
#[ignore = "needs root and PostgreSQL's programs"]
async fn a_replica_that_vanishes_in_the_middle_of_a_write_soon_stops_blocking_the_others() {
    let home = Home::new();
    let server = Postgres::start(home.path()).await;
    let url = Postgres::url(&server.address());
    let survivor = Control::start(&["--database", &url]).await;
    let vanished = Store::open(home.path(), Some(&url)).await.unwrap();
    let mut write = vanished.policy.begin().await.unwrap();
    Head::lock(&mut write).await.unwrap();

    assert_eq!(survivor.allow("a", &["tool"]).await["revision"], 1);
    assert!(write.commit().await.is_err());
}

#[tokio::test]
#[ignore = "needs root and PostgreSQL's programs"]
async fn the_journal_gives_up_a_write_on_a_dead_link_and_takes_the_next() {
    let (home, drain) = (Home::new(), Drain::default());
    let server = Postgres::start(home.path()).await;
    let link = Relay::to(&server.address()).await;
    let url = Postgres::url(&link.url);
    let journal =
        Journal::start(home.path(), Some(&url), Retention::default(), Default::default(), &drain)
            .await
            .unwrap();
    let sidecar = Principal::local("sidecar", Role::Sidecar);
    let ship = async || {
        let piece = ShipRequest { segment: uuid::Uuid::new_v4().to_string(), ..Default::default() };
        timeout(DEADLINE, journal.ship(&sidecar, piece)).await.expect("the journal hangs")
    };
    ship().await.unwrap();
    // The open connections stay silent for good, as after a failover.
    link.lead_to(&server.address());
    eventually("a write", async || ship().await.is_ok()).await;
}
