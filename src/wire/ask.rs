//! A call as an approver is shown it.

use super::decision::encode_effects;
use crate::{
    journal::shorten_arguments,
    limits,
    policy::{Call, Question},
    proto::{AskRequest, DecideRequest},
    text,
};

/// Leaves out what only the asking sidecar knows: its id, its revision and the reason.
pub fn ask_request(call: Call, question: Question) -> AskRequest {
    let arguments = shorten_arguments(&call.arguments_json, limits::APPROVAL_ARGUMENT_BYTES);
    AskRequest {
        arguments_cut: *arguments != call.arguments_json,
        call: Some(DecideRequest {
            agent: call.agent.trim().into(),
            tool: call.tool_name().into(),
            server: call.server.trim().into(),
            session: call.session.trim().into(),
            user: question.user,
            cwd: text::cut(&call.cwd, limits::PATTERN_BYTES).into(),
            arguments_json: arguments.into(),
            call_id: call.call_id,
            ..DecideRequest::default()
        }),
        fingerprint: question.fingerprint,
        targets: question.targets,
        effects: encode_effects(question.effects),
        suggested_pattern: question.suggestion.pattern,
        suggestion_is_literal: question.suggestion.literal,
        ..AskRequest::default()
    }
}
