import asyncio
import os
import pickle
import random
from dataclasses import dataclass
from decimal import Decimal

import pytest
from stack import eventually, free_address, sidegate

from sidegate import Client, Decision, DeniedError, Observed, Permission, Rule, Source, Verdict
from sidegate._links import resolved_paths
from sidegate._sidecar import get_default_address
from sidegate.v1 import decision_pb2 as pb


@pytest.fixture(params=["blocking", "async"])
def call(request):
    """Calls a method of a client, or its async twin."""

    def call(client, method, *args, **options):
        if request.param == "blocking":
            return getattr(client, method)(*args, **options)
        return asyncio.run(getattr(client, f"a{method}")(*args, **options))

    return call


def refusal(function, *args, **options):
    with pytest.raises(DeniedError) as caught:
        function(*args, **options)
    return caught.value


def test_a_decision_says_what_decided(gate, call):
    allowed = call(gate, "decide", "refund", {"amount": 5}, cost_usd=3)
    assert allowed and allowed.permission == Permission(True, "*", "")
    assert allowed.observed == [Observed("company", "costly", Verdict.DENY)]
    asked = call(gate, "decide", "refund", '{"amount": 700}')
    assert not asked and (asked.verdict, asked.rule) == ("ask", Rule("company", "big"))


@pytest.mark.parametrize(
    ("tool", "arguments", "options", "source"),
    [
        ("transfer", {}, {}, Source.PERMISSIONS),
        ("refund", {"amount": 9000}, {}, Source.RULE),
        ("refund", {"amount": 700}, {}, Source.RULE),
        ("read_file", {"path": ".env"}, {}, Source.GUARD),
        ("refund", {"amount": 1}, {"mode": "plan"}, Source.MODE),
        ("exfiltrate", {}, {}, Source.QUARANTINE),
    ],
)
def test_a_refusal_names_its_source(gate, call, tool, arguments, options, source):
    error = refusal(call, gate, "require", tool, arguments, **options)
    assert error.source is source and error.decision.reason in str(error)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize(
    "arguments",
    ["{", "[1]", '{"a": 1, "a": 2}', {"a": float("nan")}, {"a": object()}, {"a": "x" * (5 << 20)}],
    ids=["cut", "list", "repeated", "nan", "object", "huge"],
)
def test_bad_input_is_refused(gate, call, arguments):
    assert refusal(call, gate, "require", "search", arguments).source is Source.INVALID


def test_a_huge_exponent_and_deep_nesting_are_refused(gate):
    assert gate.decide("search", {"a": Decimal("1e999999999")}).source is Source.INVALID
    assert "128" in gate.decide("search", '{"a":' * 100_000).reason


@pytest.mark.parametrize("verdict", [pb.VERDICT_UNSPECIFIED, 99])
def test_an_unknown_verdict_is_a_deny(verdict):
    decision = Decision(pb.DecideResponse(verdict=verdict))
    assert not decision and decision.verdict is Verdict.DENY


def test_a_sidecar_that_gives_no_answer_refuses(faulty, call):
    assert call(faulty, "decide", "search").verdict is Verdict.DENY
    assert refusal(call, faulty, "require", "search").source is Source.UNAVAILABLE
    assert refusal(call, faulty, "filter_tools", ["search"]).source is Source.UNAVAILABLE


@pytest.mark.parametrize("unix", [False, True])
def test_a_sidecar_that_starts_late_is_found(policy, unix):
    address = f"unix:{policy.parent}/socket" if unix else free_address()
    with Client(address, agent="bot") as client:
        assert not client.decide("search")
        flags = ["--policy", policy, "--listen", address, "--data", policy.parent / "data"]
        with sidegate("sidecar", *flags):
            assert eventually(lambda: client.decide("search"))


def test_tools_of_any_shape_are_filtered(gate, call):
    def transfer(): ...

    search = {"type": "function", "function": {"name": "search"}}
    tools = ["refund", transfer, {"name": "transfer"}, search, "move_file"]
    assert call(gate, "filter_tools", tools) == ["refund", search, "move_file"]
    assert call(gate, "filter_tools", tools, server="files") == ["refund", search]


def test_guard_judges_arguments_however_they_are_passed(gate):
    @dataclass
    class Order:
        id: str

    class Shop:
        @gate.guard("refund", ignore=["db"])
        def pay_back(self, order, amount=9000, /, db=None, **notes):
            return amount

    pay_back, order = Shop().pay_back, Order("a")
    assert pay_back(order, Decimal("1.5"), db=object(), why={"late"}) == Decimal("1.5")
    assert refusal(pay_back, order).decision.rule.id == "huge"
    assert refusal(pay_back, order, 9000, amount=1).decision.rule.id == "huge"


def test_guard_keeps_async_functions_async(gate):
    @gate.guard
    async def refund(amount):
        return amount

    @gate.guard("refund")
    async def instalments(amount):
        yield amount

    async def total(amount):
        return sum([part async for part in instalments(amount)])

    for function in (refund, total):
        assert asyncio.run(function(5)) == 5
        assert refusal(asyncio.run, function(9000)).source is Source.RULE


def test_polling_is_a_loop_only_while_the_result_stays_the_same(gate):
    results = iter([1, 2, 3, 4, 5, 6, 6, 6, 6, 6, 6])
    poll = gate.guard("poll", session="s")(lambda: next(results))
    assert [poll() for _ in range(6)] == [1, 2, 3, 4, 5, 6]
    assert refusal(lambda: [poll() for _ in range(5)]).decision.guard == "loops"


def test_symlinks_are_followed(gate, tmp_path):
    (tmp_path / "vault/inner").mkdir(parents=True)
    (tmp_path / "docs").symlink_to("vault/inner")
    (tmp_path / "my notes").symlink_to("vault/not-yet")
    gate = gate.bind(cwd=tmp_path, home=tmp_path)
    assert gate.decide("write_file", {"path": "plain/new"})
    for tool, arguments in [
        ("write_file", {"path": tmp_path / "docs/new/file"}),
        ("write_file", {"file_path": "~/my notes"}),
        ("read_file", {"path": "docs/../key"}),
        ("read_file", {"path": "./" * 3000 + "docs/key"}),
        ("read_file", {"path": "./" * 3000 + "docs/../key"}),
        ("read_file", {"path": "new/../" * 3000 + "docs/../key"}),
        ("bash", {"command": "ls; >'my notes' echo hi"}),
        ("bash", {"command": f"cat /dev/..{tmp_path}/docs/key"}),
        ("bash", {"command": "ls && echo hi >'my notes'"}),
        ("bash", {"command": "touch new", "workdir": "docs"}),
        ("bash", {"command": ["cat", "docs/key"]}),
    ]:
        assert gate.decide(tool, arguments).verdict is Verdict.DENY, arguments


def test_links_are_followed_as_the_system_follows_them(tmp_path):
    root, dice = str(tmp_path.resolve()), random.Random(1)
    (tmp_path / "a/b").mkdir(parents=True)
    for link, target in [("up", ".."), ("c", "a/b"), ("a/c", f"{root}/c"), ("a/b/a", "../../new")]:
        (tmp_path / link).symlink_to(target)
    for _ in range(3000):
        path = "/".join([root, *dice.choices(["a", "b", "c", "up", "new", "..", ".", ""], k=5)])
        expected = {os.path.realpath(path), os.path.realpath(os.path.normpath(path))}
        found = resolved_paths({"path": path}, root, root)
        assert set(found) == expected - {os.path.normpath(path)}, path


def test_a_long_chain_of_folders_is_refused_at_the_limit_on_paths(gate):
    decision = gate.decide("bash", {"command": "cd a;cat b;" * 90_000})
    assert decision.source is Source.INVALID and "16777216" in decision.reason


def test_an_empty_option_keeps_the_clients_own(gate):
    assert gate.bind(server="files").decide("move_file", server=None).source is Source.PERMISSIONS
    assert gate.decide("search", agent="", cwd=None, mode=None)


def test_a_workspace_behind_a_symlink_does_not_ask(sidecar, policy, tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "real/out").symlink_to("../elsewhere")
    (tmp_path / "door").symlink_to("real")
    policy.write_text(f"agents: {{coder: {{workspace: {tmp_path}/door}}}}")
    with Client(sidecar, agent="coder", cwd=tmp_path / "door") as client:
        eventually(lambda: client.decide("read_file", {"path": "out"}).guard == "workspace")
        assert client.decide("write_file", {"path": "src/new.py"})


def test_an_approved_call_runs_once(stack, asking, call):
    with stack.answering("approve"):
        assert call(asking, "require", "refund", {"amount": 700}).source is Source.APPROVER
    assert asking.decide("refund", {"amount": 700}).verdict is Verdict.ASK


def test_a_denied_approval_carries_the_comment(stack, asking, call):
    with stack.answering("deny", comment="not this month"):
        error = refusal(call, asking, "require", "refund", {"amount": 700})
    assert error.source is Source.APPROVER and "not this month" in str(error)


def test_an_unanswered_ask_is_refused_and_names_its_approval(stack, call):
    with Client(stack.sidecar, agent="bot", approval_timeout=0.3) as client:
        error = refusal(call, client, "require", "refund", {"amount": 700})
    assert error.source is Source.APPROVER and stack.pending()[0]["id"] in str(error)


def test_project_root_does_not_follow_working_directory(stack, tmp_path, monkeypatch):
    (tmp_path / "src").mkdir()
    monkeypatch.chdir(tmp_path)
    with Client(stack.sidecar, agent="bot", timeout=30) as client:
        monkeypatch.chdir("src")
        client.decide("after_chdir")
        client.decide("with_cwd", cwd="/etc")
        client.bind(cwd="/ws/app").bind(cwd="/ws/app/src").decide("bound")
        client.decide("explicit", project_root="/ws/other")

    def get_project_roots():
        entries = stack.rest("GET", "/v1/journal")["entries"]
        return len(entries) == 4 and {entry["tool"]: entry["project_root"] for entry in entries}

    assert eventually(get_project_roots) == {
        "after_chdir": str(tmp_path),
        "with_cwd": str(tmp_path),
        "bound": "/ws/app",
        "explicit": "/ws/other",
    }


def test_symlink_in_cwd_is_resolved(gate, tmp_path):
    (tmp_path / "docs").symlink_to("/srv/vault")
    options = {"project_root": tmp_path, "cwd": tmp_path / "docs"}
    assert gate.decide("read_file", {"path": "key"}, **options).rule.id == "vault"


def test_default_address_prefers_user_socket(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert get_default_address() == "127.0.0.1:7411"
    (tmp_path / "sidegate").mkdir()
    assert get_default_address() == f"unix:{tmp_path}/sidegate/sidecar.sock"
