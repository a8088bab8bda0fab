//! Every suite under `tests/cases/`, through a real sidecar's `Decide`.

use std::{fs, path::Path};

use sidegate::format::suite::{self, Suite};

use crate::harness::{Home, Sidecar};

#[tokio::test]
async fn every_suite_gets_its_answers_from_a_real_sidecar() {
    let (mut decided, mut failures) = (0, Vec::new());
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap() {
        let path = file.unwrap().path();
        let text = fs::read_to_string(&path).unwrap_or_default();
        if !text.lines().any(|line| line == "suites:") {
            continue;
        }
        for suite in suite::read(&path).unwrap() {
            let sidecar = sidecar_for(&suite).await;
            // A sidecar has its own clock.
            for case in suite.cases.iter().filter(|case| case.now.is_none()) {
                let answer = sidecar.try_decide(case.call.clone().into()).await;
                let answer = answer.map(Into::into).map_err(|status| status.to_string());
                if let Err(mismatch) = answer.and_then(|decision| case.check(&decision)) {
                    failures.push(format!("{}: {}: {mismatch}", suite.name, case.name));
                }
                decided += 1;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(decided > 100, "only {decided} cases were found");
}

async fn sidecar_for(suite: &Suite) -> Sidecar {
    let (home, mut args) = (Home::new(), vec!["--policy".to_owned()]);
    for (index, document) in suite.policy.iter().enumerate() {
        args.push(format!("policy-{index}.json"));
        home.write(&args[index + 1], serde_json::to_string(document).unwrap());
    }
    Sidecar::spawn(home, &args.iter().map(String::as_str).collect::<Vec<_>>()).await.ready().await
}
