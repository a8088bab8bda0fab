import subprocess
import time
from collections.abc import Iterator

import pytest
from hosts import SIDEGATE

POLICY = """
rules:
  - {file_path: ./secrets/*, action: deny}
  - {file_path: "*/.github/workflows/*", access: write, action: deny}
"""


@pytest.fixture(scope="session", autouse=True)
def require_network_isolation() -> None:
    routes = subprocess.check_output(["ip", "route", "show"], text=True)
    assert not routes, "the hosts must have only loopback: run these tests with .ci/hosts"


@pytest.fixture(scope="session")
def sidecar_address(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    home = tmp_path_factory.mktemp("sidecar")
    (home / "policy.yaml").write_text(POLICY)
    address = f"unix:{home}/sidecar.sock"
    command = [SIDEGATE, "sidecar", "--policy", "policy.yaml", "--listen", address]
    with subprocess.Popen(command, cwd=home, env={"HOME": str(home)}) as process:
        try:
            probe = [SIDEGATE, "check", "probe", "--agent", "coder", "--sidecar", address]
            deadline = time.monotonic() + 60
            while subprocess.run(probe, capture_output=True, check=False).returncode != 0:
                assert process.poll() is None and time.monotonic() < deadline, "no sidecar"
                time.sleep(0.1)
            yield address
        finally:
            process.kill()
