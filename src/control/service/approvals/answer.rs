//! A person's side of an approval: answering it, or making one ahead of a call.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{save, visible};
use crate::{
    control::{
        Service,
        approval::{Approval, Record, Scope, Status, mask_pattern, sealed},
        error::{Error, Result},
        identity::{Agents, Principal, Role},
        service::{Write, Written},
        store::approvals,
    },
    engine::MaskingRules,
    limits,
    pattern::star,
    policy::{Call, Change, Cover, Grant, Item, Name, Question},
    proto::AskRequest,
    text::{self, Quoted},
    wire,
};

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct NewAnswer {
    /// How far the answer reaches; once unless set
    #[arg(long, value_enum)]
    pub scope: Option<Scope>,
    /// Remember the suggested pattern, not just the same target; ignored for once
    #[arg(long = "reusable")]
    pub reusable_scope: bool,
    /// Remember this pattern, such as `bash:git log *`
    #[arg(long)]
    pub pattern: Option<String>,
    /// Reaches the agent, in the reason
    #[arg(long)]
    pub comment: Option<String>,
}

/// An approval or a refusal that no call has asked for yet. It has a `call`, a `tool` or a `pattern`.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AheadOfCall {
    /// One agent, or `*` for every agent, which only an admin may give.
    #[schema(value_type = String, required = true)]
    pub agent: Option<Name>,
    /// Shorthand such as `bash:make deploy`.
    pub call: Option<String>,
    pub tool: Option<String>,
    pub server: String,
    #[schema(value_type = Option<Object>)]
    pub args: Option<Box<RawValue>>,
    pub cwd: String,
    pub home: String,
    pub session: String,
    pub user_id: String,
    /// Make it a refusal.
    pub deny: bool,
    /// Unless set: `once` for a call, `always` for a pattern.
    pub scope: Option<Scope>,
    pub reusable_scope: bool,
    pub pattern: Option<String>,
    pub comment: Option<String>,
}

impl Service {
    /// The first answer stands.
    pub async fn answer(
        &self,
        who: &Principal,
        id: &str,
        approved: bool,
        answer: NewAnswer,
    ) -> Result<(Approval, Written)> {
        who.require(Role::Approver)?;
        // This stores an expiry, which the failing write below would roll back.
        self.find_approval(who, id).await?;
        let mut write = self.begin(who).await?;
        let record = visible(who, id, write.sql(|sql| approvals::get(sql, id)).await?)?;
        if record.approval.status != Status::Pending {
            return Err(Error::conflict(
                "already_resolved",
                format!("the approval is closed. {}", record.approval.outcome()),
            ));
        }
        if approved && filled(&answer.pattern).is_some() {
            write.check_pattern_approval(&record.approval.agent)?;
        }
        let agent = Some(record.approval.agent.clone());
        self.close(write, record, agent, approved, answer).await
    }

    pub async fn answer_ahead(
        &self,
        who: &Principal,
        ahead: AheadOfCall,
    ) -> Result<(Approval, Written)> {
        let AheadOfCall {
            agent,
            call,
            tool,
            server,
            args,
            cwd,
            home,
            session,
            user_id,
            deny,
            scope,
            reusable_scope,
            pattern,
            comment,
        } = ahead;
        let agent = String::from(
            agent.ok_or_else(|| Error::invalid("name an `agent`, or `*` for every agent"))?,
        );
        let for_all = agent == Agents::EVERYONE;
        who.require_for(if for_all { Role::Admin } else { Role::Approver }, &agent)?;
        if star::is_pattern(&agent) && !for_all {
            return Err(Error::invalid(
                "an approval is for one agent or for `*`, not for a pattern",
            ));
        }
        let scope = scope.unwrap_or(if pattern.is_some() { Scope::Always } else { Scope::Once });
        if for_all && scope == Scope::Once {
            return Err(Error::invalid(
                "an answer for once names one agent; give a `scope` of session or always",
            ));
        }
        let call = match (call, tool, &pattern) {
            (Some(shorthand), None, None) => Call::from_shorthand(&shorthand),
            (None, Some(tool), None) => Call { tool, ..Call::default() },
            (None, None, Some(_)) => Call { tool: "*".into(), ..Call::default() },
            _ => return Err(Error::invalid("give exactly one of `call`, `tool` and `pattern`")),
        };
        let arguments_json = args.map_or(call.arguments_json, |args| args.get().into());
        let call = Call {
            agent: agent.clone(),
            server,
            arguments_json,
            cwd,
            home,
            session,
            user: user_id,
            ..call
        };

        let write = self.begin(who).await?;
        if !deny && (pattern.is_some() || reusable_scope && scope != Scope::Once) {
            write.check_pattern_approval(&agent)?;
        }
        let question: Question = write
            .before()
            .snapshot
            .question(&call)
            .map_err(|bad| Error::invalid(bad.to_string()))?;
        let record = self.pending(AskRequest {
            reason: "Made ahead of a call.".into(),
            ..wire::ask_request(call, question)
        })?;
        let answer = NewAnswer { scope: Some(scope), reusable_scope, pattern, comment };
        self.close(write, record, (!for_all).then_some(agent), !deny, answer).await
    }

    /// `agent` is whom a remembered answer serves. `None` is every agent.
    async fn close(
        &self,
        mut write: Write<'_>,
        mut record: Record,
        agent: Option<String>,
        approved: bool,
        answer: NewAnswer,
    ) -> Result<(Approval, Written)> {
        let (now, scope) = (Timestamp::now(), answer.scope.unwrap_or_default());
        let (by, masking) = (write.author().to_owned(), self.get_masking());
        if let Some(covers) = cover(&record, scope, &answer, &masking)? {
            let Approval { id, user_id, session, pattern, .. } = &mut record.approval;
            if let Cover::Pattern(text) | Cover::Derived(text) = &covers {
                *pattern = Some(text.clone());
            }
            let session = (scope == Scope::Session).then(|| (user_id.clone(), session.clone()));
            let grant = Grant { agent, session, covers, approved, by: by.clone(), at: now };
            write.stage(vec![Change::Set(id.clone(), Item::Grant(grant))]).await?;
            record.granted_in = write.revision();
        }
        record.close(if approved { Status::Approved } else { Status::Denied });
        let approval = &mut record.approval;
        (approval.answered_by, approval.answered_at, approval.scope) =
            (Some(by), Some(now), Some(scope));
        approval.expires_at = now + self.approvals.timeout;
        approval.comment =
            filled(&answer.comment).map(|comment| text::cut(comment, limits::PATTERN_BYTES).into());
        let summary = format!(
            "remember {} for {}",
            if approved { "an approval" } else { "a refusal" },
            Quoted(&approval.agent)
        );
        save(&mut write, &mut record).await?;
        Ok((record.approval.into_public(&masking), write.commit(&summary).await?))
    }
}

fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// What is to be remembered, if anything.
fn cover(
    Record { approval, targets, .. }: &Record,
    scope: Scope,
    answer: &NewAnswer,
    masking: &MaskingRules,
) -> Result<Option<Cover>> {
    if !approval.scopes.contains(&scope) {
        return Err(Error::invalid(match approval.guard.as_deref() {
            _ if approval.scopes.contains(&Scope::Always) => {
                "the call carries no session, so answer once or always"
            }
            Some("self") => "the self guard takes only an answer for once",
            _ => "the call has too many targets to remember, so answer once",
        }));
    }
    let has_secret = |pattern: &str| mask_pattern(pattern, masking) != pattern;
    Ok(match (scope, filled(&answer.pattern)) {
        (Scope::Once, Some(_)) => {
            return Err(Error::invalid(
                "a `pattern` is remembered, so it needs a `scope` of session or always",
            ));
        }
        (Scope::Once, None) => None,
        (_, Some(pattern)) if has_secret(pattern) => {
            return Err(Error::invalid(format!(
                "the `pattern` {} holds a secret, which the database and every sidecar would \
                 store; replace the secret with `*`, or remember the exact call",
                Quoted(&mask_pattern(pattern, masking))
            )));
        }
        (_, Some(pattern)) => Some(Cover::Pattern(pattern.into())),
        (_, None)
            if answer.reusable_scope
                && !approval.suggestion_is_literal
                && !has_secret(&approval.suggested_pattern) =>
        {
            Some(Cover::Derived(approval.suggested_pattern.clone()))
        }
        (_, None) => Some(Cover::Targets(sealed(targets, masking))),
    })
}
