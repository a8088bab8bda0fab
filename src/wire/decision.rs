//! Calls and decisions. A value that this version does not know never becomes an allow.

use jiff::Timestamp;

use crate::{
    policy::{
        Answer, Call, Decision, Effect, Effects, Mode, Observed, Permission, RuleName, Source,
        Verdict,
    },
    proto,
};

/// Pairs the variants of a domain enum and its proto twin, and names what "unspecified" becomes.
macro_rules! twins {
    ($name:ident { $($variant:ident),+ } else $unspecified:ident) => {
        impl From<$name> for proto::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),+ }
            }
        }

        impl From<proto::$name> for $name {
            fn from(value: proto::$name) -> Self {
                match value {
                    $(proto::$name::$variant => Self::$variant,)+
                    proto::$name::Unspecified => Self::$unspecified,
                }
            }
        }
    };
}

twins!(Verdict { Allow, Ask, Deny, Quarantine } else Deny);
twins!(Mode { Default, Plan, AcceptEdits, DontAsk, BypassPermissions } else Default);
twins!(Source { Default, Permissions, Rule, Guard, Mode, Approver, Quarantine, Invalid, Unavailable } else Default);
twins!(Effect { Read, Write, Build, Script, Install, RemoteRead, RemoteWrite, Destructive, System, Credential, Unknown } else Unknown);

pub fn encode_effects(effects: Effects) -> Vec<i32> {
    effects.iter().map(|effect| proto::Effect::from(effect).into()).collect()
}

pub fn decode_effects(numbers: &[i32]) -> Effects {
    let decode = |&number| Effect::from(proto::Effect::try_from(number).unwrap_or_default());
    numbers.iter().map(decode).fold(Effects::NONE, |all, effect| all | effect)
}

pub fn to_timestamp(time: Timestamp) -> prost_types::Timestamp {
    prost_types::Timestamp { seconds: time.as_second(), nanos: time.subsec_nanosecond() }
}

pub fn from_timestamp(time: prost_types::Timestamp) -> Option<Timestamp> {
    Timestamp::new(time.seconds, time.nanos).ok()
}

impl TryFrom<proto::DecideRequest> for Call {
    type Error = String;

    fn try_from(request: proto::DecideRequest) -> Result<Self, String> {
        let mode = proto::Mode::try_from(request.mode)
            .map_err(|_| format!("unknown mode {}", request.mode))?;
        Ok(Self {
            agent: request.agent,
            tool: request.tool,
            tool_alias: request.tool_alias,
            server: request.server,
            arguments_json: request.arguments_json,
            call_id: request.call_id,
            session: request.session,
            user: request.user,
            cwd: request.cwd,
            project_root: request.project_root,
            home: request.home,
            last_result_digest: request.last_result_digest,
            cost_usd: request.cost_usd,
            mode: mode.into(),
            resolved_paths: request.resolved_paths,
            stdin_writable: request.stdin_writable,
            protected_paths: request.protected_paths,
        })
    }
}

impl From<Call> for proto::DecideRequest {
    fn from(call: Call) -> Self {
        Self {
            agent: call.agent,
            tool: call.tool,
            tool_alias: call.tool_alias,
            server: call.server,
            arguments_json: call.arguments_json,
            call_id: call.call_id,
            session: call.session,
            user: call.user,
            cwd: call.cwd,
            project_root: call.project_root,
            home: call.home,
            last_result_digest: call.last_result_digest,
            cost_usd: call.cost_usd,
            mode: proto::Mode::from(call.mode).into(),
            resolved_paths: call.resolved_paths,
            stdin_writable: call.stdin_writable,
            protected_paths: call.protected_paths,
            local_prompt: false,
        }
    }
}

/// Leaves `revision` and `decision_id` to the sidecar.
impl From<Decision> for proto::DecideResponse {
    fn from(decision: Decision) -> Self {
        Self {
            verdict: proto::Verdict::from(decision.verdict).into(),
            source: proto::Source::from(decision.source).into(),
            reason: decision.reason,
            effects: encode_effects(decision.effects),
            allow_command: decision.allow_command.unwrap_or_default(),
            permission: decision.permission.map(|Permission { allowed, tool, server }| {
                proto::Permission {
                    allowed,
                    tool: tool.unwrap_or_default(),
                    server: server.unwrap_or_default(),
                }
            }),
            rule: decision.rule.map(|RuleName { policy, id }| proto::Rule { policy, id }),
            guard: decision.guard.map(|guard| guard.as_str().into()).unwrap_or_default(),
            observed: decision.observed.into_iter().map(Into::into).collect(),
            approval: decision.approval.map(Into::into),
            ..Self::default()
        }
    }
}

impl From<proto::DecideResponse> for Decision {
    fn from(response: proto::DecideResponse) -> Self {
        let sent = |text: String| Some(text).filter(|text| !text.is_empty());
        Self {
            verdict: response.verdict().into(),
            source: response.source().into(),
            reason: response.reason,
            effects: decode_effects(&response.effects),
            allow_command: sent(response.allow_command),
            permission: response.permission.map(|proto::Permission { allowed, tool, server }| {
                Permission { allowed, tool: sent(tool), server: sent(server) }
            }),
            rule: response.rule.map(|proto::Rule { policy, id }| RuleName { policy, id }),
            guard: sent(response.guard).and_then(|guard| guard.parse().ok()),
            observed: response.observed.into_iter().map(Into::into).collect(),
            approval: response.approval.map(Into::into),
            question: None,
            secret_values: None,
        }
    }
}

impl From<Observed> for proto::Observed {
    fn from(Observed { policy, id, verdict }: Observed) -> Self {
        Self { policy, id, verdict: proto::Verdict::from(verdict).into() }
    }
}

impl From<proto::Observed> for Observed {
    fn from(observed: proto::Observed) -> Self {
        Self { verdict: observed.verdict().into(), policy: observed.policy, id: observed.id }
    }
}

impl From<Answer> for proto::Approval {
    fn from(Answer { id, expires_at, answered_by }: Answer) -> Self {
        Self { id, expires_at: expires_at.map(to_timestamp), answered_by }
    }
}

impl From<proto::Approval> for Answer {
    fn from(proto::Approval { id, expires_at, answered_by }: proto::Approval) -> Self {
        Self { id, expires_at: expires_at.and_then(from_timestamp), answered_by }
    }
}
