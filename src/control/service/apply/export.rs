//! The store as the JSON of a policy file.

use std::{iter, sync::Arc};

use crate::{
    control::{
        catalog::Record,
        error::Result,
        identity::{Principal, Role},
        service::{Service, compute},
        slice::readable,
    },
    policy::Kind,
};

const PIECE_BYTES: usize = 64 << 10;

impl Service {
    /// The settings, policies and agents, one to a line. In pieces, so that the file is never held whole.
    pub async fn export(&self, who: &Principal) -> Result<impl Iterator<Item = String> + use<>> {
        who.require(Role::Viewer)?;
        let (who, catalog) = (who.clone(), self.catalog());
        compute(true, move || {
            let settings = catalog.json(Kind::Settings, "").strip_prefix('{');
            let settings = settings.and_then(|json| json.strip_suffix('}')).unwrap_or_default();
            let comma = if settings.is_empty() { "" } else { ",\n" };
            let items = |kind| lines(readable(&who, &catalog, kind));
            Ok(iter::once(format!("{{\"version\":1,\n{settings}{comma}\"policies\":["))
                .chain(items(Kind::Policy))
                .chain(["\n],\n\"agents\":{".into()])
                .chain(items(Kind::Agent))
                .chain(["\n}}\n".into()]))
        })
        .await
    }
}

fn lines(records: Vec<Arc<Record>>) -> impl Iterator<Item = String> {
    let mut records = records.into_iter().enumerate();
    iter::from_fn(move || {
        let mut piece = String::new();
        while piece.len() < PIECE_BYTES
            && let Some((index, record)) = records.next()
        {
            piece.push_str(if index == 0 { "\n" } else { ",\n" });
            if record.kind == Kind::Agent {
                piece += &format!("{}:", serde_json::Value::from(&*record.name));
            }
            piece.push_str(&record.json);
        }
        (!piece.is_empty()).then_some(piece)
    })
}
