//! Makes the stored record of a decision: masked, and cut to size.

use std::borrow::Cow;

use jiff::Timestamp;
use uuid::Uuid;

use super::{mask::Masker, shorten_arguments};
use crate::{
    limits::{JOURNAL_ARGUMENT_BYTES, JOURNAL_TEXT_BYTES, NAME_BYTES},
    proto::{DecideRequest, DecideResponse, JournalRecord, Source},
};

/// A new id that holds the decision's time, so that finding it needs no index.
///
/// It is a version 7 UUID with the fraction of its millisecond after the time, as RFC 9562 allows,
/// so ids sort by time across threads with no shared counter.
pub fn decision_id(time: Timestamp) -> String {
    let fraction = time.subsec_nanosecond().unsigned_abs() % 1_000_000 * 4096 / 1_000_000;
    let high = time.as_millisecond().unsigned_abs() << 16 | 0x7000 | u64::from(fraction);
    let id = Uuid::from_u64_pair(high, 0b10 << 62 | rand::random::<u64>() >> 2);
    id.hyphenated().encode_lower(&mut Uuid::encode_buffer()).to_owned()
}

/// The start of the millisecond in which a decision was made.
pub fn decision_time(id: &str) -> Option<Timestamp> {
    let (seconds, nanoseconds) = Uuid::try_parse(id).ok()?.get_timestamp()?.to_unix();
    Timestamp::new(seconds.try_into().ok()?, nanoseconds.try_into().ok()?).ok()
}

impl JournalRecord {
    /// Lends `keep` the record of a decision, and hands the response back as it was.
    /// Nothing is copied unless it has to be masked or cut.
    pub fn of<T>(
        time: Timestamp,
        mut masker: Masker,
        mut request: DecideRequest,
        mut response: DecideResponse,
        keep: impl FnOnce(&Self) -> T,
    ) -> (DecideResponse, T) {
        let masked = rewrite(&mut request.arguments_json, |json| masker.arguments(json)).is_some();
        let cut = shorten(&mut request);
        // The lists quote only names, which the record holds anyway.
        let may_quote_arguments = response.source() != Source::Permissions;
        let reason = rewrite(&mut response.reason, |reason| {
            match if may_quote_arguments { masker.text(reason) } else { reason.into() } {
                long if long.len() > JOURNAL_TEXT_BYTES => {
                    format!("{}…", crate::text::cut(&long, JOURNAL_TEXT_BYTES)).into()
                }
                short => short,
            }
        });
        // It repeats arguments, unmasked.
        let allow_command = std::mem::take(&mut response.allow_command);
        let (request, response) = (Some(request), Some(response));
        let record =
            Self { time: time.as_microsecond(), request, response, masked, cut, gap: None };
        let kept = keep(&record);
        let mut response = record.response.unwrap_or_default();
        response.allow_command = allow_command;
        if let Some(reason) = reason {
            response.reason = reason;
        }
        (response, kept)
    }

    /// The call and its answer. A gap has neither.
    pub fn decision(&self) -> Option<(&DecideRequest, &DecideResponse)> {
        self.request.as_ref().zip(self.response.as_ref())
    }
}

/// Returns the old text if `change` made a new one.
fn rewrite(text: &mut String, change: impl FnOnce(&str) -> Cow<str>) -> Option<String> {
    match change(text) {
        Cow::Owned(changed) => Some(std::mem::replace(text, changed)),
        Cow::Borrowed(_) => None,
    }
}

/// Returns whether anything was too long.
fn shorten(request: &mut DecideRequest) -> bool {
    let DecideRequest { agent, tool, server, call_id, session, user, cwd, home, .. } = request;
    let names = [agent, tool, server, call_id, session, user, &mut request.last_result_digest];
    let names = names.into_iter().chain([&mut request.tool_alias]).map(|name| (name, NAME_BYTES));
    let paths = [cwd, home, &mut request.project_root].map(|path| (path, JOURNAL_TEXT_BYTES));
    let mut cut = false;
    for (text, limit) in names.chain(paths) {
        if text.len() > limit {
            text.truncate(text.floor_char_boundary(limit));
            cut = true;
        }
    }
    // They are the same in every call, and replay does not evaluate the `self` guard's paths.
    request.protected_paths.clear();
    let mut bytes = 0;
    request.resolved_paths.retain(|path| {
        bytes += path.len() + 1;
        bytes <= JOURNAL_TEXT_BYTES
    });
    let arguments = rewrite(&mut request.arguments_json, |json| {
        shorten_arguments(json, JOURNAL_ARGUMENT_BYTES)
    });
    cut || bytes > JOURNAL_TEXT_BYTES || arguments.is_some()
}

#[cfg(test)]
mod tests {
    use prost::Message;

    use super::*;

    #[test]
    fn the_record_is_masked_and_cut_and_the_caller_gets_its_reason_whole() {
        let long = "é".repeat(200_000);
        let request = DecideRequest {
            session: long.clone(),
            resolved_paths: vec![String::new(); 100_000],
            arguments_json: format!(r#"{{"a":"{long}","command":"TOKEN=hunter2 ls"}}"#),
            ..Default::default()
        };
        let reason = format!("`TOKEN=hunter2 ls` is denied {long}");
        let response = DecideResponse { reason, ..Default::default() };
        let (answer, record) = JournalRecord::of(
            Timestamp::now(),
            Masker::default(),
            request,
            response.clone(),
            Clone::clone,
        );
        assert_eq!(answer, response);
        assert!(record.masked && record.cut && record.encoded_len() < 2 * JOURNAL_ARGUMENT_BYTES);
        assert_eq!(format!("{record:?}").matches("TOKEN=[masked] ls").count(), 2);
    }

    #[test]
    fn an_id_gives_back_the_millisecond_of_its_decision() {
        let time = "2027-01-02T03:04:05.678901Z".parse().unwrap();
        assert_eq!(decision_time(&decision_id(time)), "2027-01-02T03:04:05.678Z".parse().ok());
        assert_eq!(decision_time("nonsense"), None);
    }
}
