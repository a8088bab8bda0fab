from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Effect(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EFFECT_UNSPECIFIED: _ClassVar[Effect]
    EFFECT_READ: _ClassVar[Effect]
    EFFECT_WRITE: _ClassVar[Effect]
    EFFECT_BUILD: _ClassVar[Effect]
    EFFECT_SCRIPT: _ClassVar[Effect]
    EFFECT_INSTALL: _ClassVar[Effect]
    EFFECT_REMOTE_READ: _ClassVar[Effect]
    EFFECT_REMOTE_WRITE: _ClassVar[Effect]
    EFFECT_DESTRUCTIVE: _ClassVar[Effect]
    EFFECT_SYSTEM: _ClassVar[Effect]
    EFFECT_CREDENTIAL: _ClassVar[Effect]
    EFFECT_UNKNOWN: _ClassVar[Effect]

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_ALLOW: _ClassVar[Verdict]
    VERDICT_ASK: _ClassVar[Verdict]
    VERDICT_DENY: _ClassVar[Verdict]
    VERDICT_QUARANTINE: _ClassVar[Verdict]

class Source(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SOURCE_UNSPECIFIED: _ClassVar[Source]
    SOURCE_DEFAULT: _ClassVar[Source]
    SOURCE_PERMISSIONS: _ClassVar[Source]
    SOURCE_RULE: _ClassVar[Source]
    SOURCE_GUARD: _ClassVar[Source]
    SOURCE_MODE: _ClassVar[Source]
    SOURCE_APPROVER: _ClassVar[Source]
    SOURCE_QUARANTINE: _ClassVar[Source]
    SOURCE_INVALID: _ClassVar[Source]
    SOURCE_UNAVAILABLE: _ClassVar[Source]

class Mode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MODE_UNSPECIFIED: _ClassVar[Mode]
    MODE_DEFAULT: _ClassVar[Mode]
    MODE_PLAN: _ClassVar[Mode]
    MODE_ACCEPT_EDITS: _ClassVar[Mode]
    MODE_DONT_ASK: _ClassVar[Mode]
    MODE_BYPASS_PERMISSIONS: _ClassVar[Mode]

class ApprovalStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    APPROVAL_STATUS_UNSPECIFIED: _ClassVar[ApprovalStatus]
    APPROVAL_STATUS_PENDING: _ClassVar[ApprovalStatus]
    APPROVAL_STATUS_APPROVED: _ClassVar[ApprovalStatus]
    APPROVAL_STATUS_DENIED: _ClassVar[ApprovalStatus]
EFFECT_UNSPECIFIED: Effect
EFFECT_READ: Effect
EFFECT_WRITE: Effect
EFFECT_BUILD: Effect
EFFECT_SCRIPT: Effect
EFFECT_INSTALL: Effect
EFFECT_REMOTE_READ: Effect
EFFECT_REMOTE_WRITE: Effect
EFFECT_DESTRUCTIVE: Effect
EFFECT_SYSTEM: Effect
EFFECT_CREDENTIAL: Effect
EFFECT_UNKNOWN: Effect
VERDICT_UNSPECIFIED: Verdict
VERDICT_ALLOW: Verdict
VERDICT_ASK: Verdict
VERDICT_DENY: Verdict
VERDICT_QUARANTINE: Verdict
SOURCE_UNSPECIFIED: Source
SOURCE_DEFAULT: Source
SOURCE_PERMISSIONS: Source
SOURCE_RULE: Source
SOURCE_GUARD: Source
SOURCE_MODE: Source
SOURCE_APPROVER: Source
SOURCE_QUARANTINE: Source
SOURCE_INVALID: Source
SOURCE_UNAVAILABLE: Source
MODE_UNSPECIFIED: Mode
MODE_DEFAULT: Mode
MODE_PLAN: Mode
MODE_ACCEPT_EDITS: Mode
MODE_DONT_ASK: Mode
MODE_BYPASS_PERMISSIONS: Mode
APPROVAL_STATUS_UNSPECIFIED: ApprovalStatus
APPROVAL_STATUS_PENDING: ApprovalStatus
APPROVAL_STATUS_APPROVED: ApprovalStatus
APPROVAL_STATUS_DENIED: ApprovalStatus

class DecideRequest(_message.Message):
    __slots__ = ("agent", "tool", "server", "arguments_json", "call_id", "session", "user", "cwd", "home", "last_result_digest", "cost_usd", "mode", "resolved_paths", "local_prompt", "project_root", "stdin_writable", "tool_alias", "protected_paths")
    AGENT_FIELD_NUMBER: _ClassVar[int]
    TOOL_FIELD_NUMBER: _ClassVar[int]
    SERVER_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_JSON_FIELD_NUMBER: _ClassVar[int]
    CALL_ID_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    CWD_FIELD_NUMBER: _ClassVar[int]
    HOME_FIELD_NUMBER: _ClassVar[int]
    LAST_RESULT_DIGEST_FIELD_NUMBER: _ClassVar[int]
    COST_USD_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    RESOLVED_PATHS_FIELD_NUMBER: _ClassVar[int]
    LOCAL_PROMPT_FIELD_NUMBER: _ClassVar[int]
    PROJECT_ROOT_FIELD_NUMBER: _ClassVar[int]
    STDIN_WRITABLE_FIELD_NUMBER: _ClassVar[int]
    TOOL_ALIAS_FIELD_NUMBER: _ClassVar[int]
    PROTECTED_PATHS_FIELD_NUMBER: _ClassVar[int]
    agent: str
    tool: str
    server: str
    arguments_json: str
    call_id: str
    session: str
    user: str
    cwd: str
    home: str
    last_result_digest: str
    cost_usd: float
    mode: Mode
    resolved_paths: _containers.RepeatedScalarFieldContainer[str]
    local_prompt: bool
    project_root: str
    stdin_writable: bool
    tool_alias: str
    protected_paths: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, agent: _Optional[str] = ..., tool: _Optional[str] = ..., server: _Optional[str] = ..., arguments_json: _Optional[str] = ..., call_id: _Optional[str] = ..., session: _Optional[str] = ..., user: _Optional[str] = ..., cwd: _Optional[str] = ..., home: _Optional[str] = ..., last_result_digest: _Optional[str] = ..., cost_usd: _Optional[float] = ..., mode: _Optional[_Union[Mode, str]] = ..., resolved_paths: _Optional[_Iterable[str]] = ..., local_prompt: bool = ..., project_root: _Optional[str] = ..., stdin_writable: bool = ..., tool_alias: _Optional[str] = ..., protected_paths: _Optional[_Iterable[str]] = ...) -> None: ...

class DecideResponse(_message.Message):
    __slots__ = ("verdict", "reason", "permission", "rule", "guard", "observed", "approval", "revision", "decision_id", "source", "effects", "allow_command")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    PERMISSION_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    GUARD_FIELD_NUMBER: _ClassVar[int]
    OBSERVED_FIELD_NUMBER: _ClassVar[int]
    APPROVAL_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    DECISION_ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    EFFECTS_FIELD_NUMBER: _ClassVar[int]
    ALLOW_COMMAND_FIELD_NUMBER: _ClassVar[int]
    verdict: Verdict
    reason: str
    permission: Permission
    rule: Rule
    guard: str
    observed: _containers.RepeatedCompositeFieldContainer[Observed]
    approval: Approval
    revision: int
    decision_id: str
    source: Source
    effects: _containers.RepeatedScalarFieldContainer[Effect]
    allow_command: str
    def __init__(self, verdict: _Optional[_Union[Verdict, str]] = ..., reason: _Optional[str] = ..., permission: _Optional[_Union[Permission, _Mapping]] = ..., rule: _Optional[_Union[Rule, _Mapping]] = ..., guard: _Optional[str] = ..., observed: _Optional[_Iterable[_Union[Observed, _Mapping]]] = ..., approval: _Optional[_Union[Approval, _Mapping]] = ..., revision: _Optional[int] = ..., decision_id: _Optional[str] = ..., source: _Optional[_Union[Source, str]] = ..., effects: _Optional[_Iterable[_Union[Effect, str]]] = ..., allow_command: _Optional[str] = ...) -> None: ...

class Permission(_message.Message):
    __slots__ = ("allowed", "tool", "server")
    ALLOWED_FIELD_NUMBER: _ClassVar[int]
    TOOL_FIELD_NUMBER: _ClassVar[int]
    SERVER_FIELD_NUMBER: _ClassVar[int]
    allowed: bool
    tool: str
    server: str
    def __init__(self, allowed: bool = ..., tool: _Optional[str] = ..., server: _Optional[str] = ...) -> None: ...

class Rule(_message.Message):
    __slots__ = ("policy", "id")
    POLICY_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    policy: str
    id: str
    def __init__(self, policy: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class Observed(_message.Message):
    __slots__ = ("policy", "id", "verdict")
    POLICY_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    policy: str
    id: str
    verdict: Verdict
    def __init__(self, policy: _Optional[str] = ..., id: _Optional[str] = ..., verdict: _Optional[_Union[Verdict, str]] = ...) -> None: ...

class Approval(_message.Message):
    __slots__ = ("id", "expires_at", "answered_by")
    ID_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    ANSWERED_BY_FIELD_NUMBER: _ClassVar[int]
    id: str
    expires_at: _timestamp_pb2.Timestamp
    answered_by: str
    def __init__(self, id: _Optional[str] = ..., expires_at: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., answered_by: _Optional[str] = ...) -> None: ...

class DecideBatchRequest(_message.Message):
    __slots__ = ("requests",)
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    requests: _containers.RepeatedCompositeFieldContainer[DecideRequest]
    def __init__(self, requests: _Optional[_Iterable[_Union[DecideRequest, _Mapping]]] = ...) -> None: ...

class DecideBatchResponse(_message.Message):
    __slots__ = ("responses",)
    RESPONSES_FIELD_NUMBER: _ClassVar[int]
    responses: _containers.RepeatedCompositeFieldContainer[DecideResponse]
    def __init__(self, responses: _Optional[_Iterable[_Union[DecideResponse, _Mapping]]] = ...) -> None: ...

class Tool(_message.Message):
    __slots__ = ("name", "server", "alias")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SERVER_FIELD_NUMBER: _ClassVar[int]
    ALIAS_FIELD_NUMBER: _ClassVar[int]
    name: str
    server: str
    alias: str
    def __init__(self, name: _Optional[str] = ..., server: _Optional[str] = ..., alias: _Optional[str] = ...) -> None: ...

class FilterToolsRequest(_message.Message):
    __slots__ = ("agent", "tools", "user", "mode")
    AGENT_FIELD_NUMBER: _ClassVar[int]
    TOOLS_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    agent: str
    tools: _containers.RepeatedCompositeFieldContainer[Tool]
    user: str
    mode: Mode
    def __init__(self, agent: _Optional[str] = ..., tools: _Optional[_Iterable[_Union[Tool, _Mapping]]] = ..., user: _Optional[str] = ..., mode: _Optional[_Union[Mode, str]] = ...) -> None: ...

class FilterToolsResponse(_message.Message):
    __slots__ = ("tools", "hidden", "revision")
    TOOLS_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    tools: _containers.RepeatedCompositeFieldContainer[Tool]
    hidden: _containers.RepeatedCompositeFieldContainer[Tool]
    revision: int
    def __init__(self, tools: _Optional[_Iterable[_Union[Tool, _Mapping]]] = ..., hidden: _Optional[_Iterable[_Union[Tool, _Mapping]]] = ..., revision: _Optional[int] = ...) -> None: ...

class WaitApprovalRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...

class WaitApprovalResponse(_message.Message):
    __slots__ = ("status", "answered_by", "reason")
    STATUS_FIELD_NUMBER: _ClassVar[int]
    ANSWERED_BY_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    status: ApprovalStatus
    answered_by: str
    reason: str
    def __init__(self, status: _Optional[_Union[ApprovalStatus, str]] = ..., answered_by: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...
