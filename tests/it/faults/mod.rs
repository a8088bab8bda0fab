//! Real processes under a steady load of writes and decisions, struck by one fault after another.
//!
//! `ledger` says what must hold throughout, and `audit` what must hold once a fault is over. The seed
//! fixes the order of the faults, their victims and their lengths; the timing is the machine's.

mod audit;
mod cluster;
mod disk;
mod fault;
mod ledger;
mod load;
pub mod postgres;
mod silence;

use std::{env, time::Instant};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

use self::{
    cluster::{Cluster, Setup},
    fault::Fault,
};

fn setting(name: &str) -> u64 {
    env::var(name).map_or(1, |value| value.parse().expect(name))
}

/// Each round strikes with every fault once.
async fn survive(setup: Setup, mut faults: Vec<Fault>) {
    let (seed, rounds) = (setting("SIDEGATE_FAULT_SEED"), setting("SIDEGATE_FAULT_ROUNDS"));
    let mut dice = StdRng::seed_from_u64(seed);
    let started = Instant::now();
    let mut cluster = Cluster::start(setup).await;
    cluster.settle().await;
    for round in 1..=rounds {
        faults.shuffle(&mut dice);
        for &fault in &faults {
            println!("{setup:?}, seed {seed}, round {round}, {:.0?}: {fault:?}", started.elapsed());
            cluster.suffer(fault, &mut dice).await;
            cluster.load.ledger().assert_sound();
            // Otherwise the next fault strikes during the recovery.
            if dice.random() {
                cluster.settle().await;
            }
        }
    }
    cluster.settle().await;
    cluster.audit_journal(0).await;
    println!("{setup:?}, {:.0?}: {}", started.elapsed(), cluster.load.ledger().totals());
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_rolled_back_by_crashes_damage_and_a_restore() {
    survive(Setup::Sqlite, Fault::QUICK.into()).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root, to mount small disks"]
async fn one_replica_on_sqlite_survives_every_fault() {
    survive(Setup::SqliteOnSmallDisks, [Fault::QUICK, Fault::SLOW, Fault::OF_SQLITE].concat())
        .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root, to mount small disks, and PostgreSQL's programs"]
async fn two_replicas_on_a_database_server_survive_every_fault() {
    let faults = [Fault::QUICK, Fault::SLOW, Fault::OF_THE_DATABASE].concat();
    survive(Setup::PostgresOnSmallDisks, faults).await;
}
