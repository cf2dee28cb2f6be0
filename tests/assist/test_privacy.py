"""What the assist says to the network, and leaves on the disk."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from keyboard_app.assist.download import FILES, STANDARD

# Each gets a profile, on which the published model is chosen, and must end up using the network.
ENTRY_POINTS = {
    "Python": """
from keyboard_app import Engine
assert "assist" in str(Engine(profile, True).inspect.predictions("It was ")[0].sources).lower()
""",
    "command": """
from keyboard_app.cli import main
assert main(["--profile", profile, "--assist", "suggest", "It was "]) == 0
assert "onnxruntime" in sys.modules
""",
    "worker, as for the window, the floating keyboard and IBus": """
from keyboard_app import Engine
from tests.assist.test_driver import FrontEnd
front = FrontEnd(Engine(profile))
front.driver.resume()
front.driver.time_this_computer()
front.wait_until(lambda: front.engine_is_refined() and front.driver.recommended)
front.driver.close()
""",
}
needs_strace = pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")


def sockets_opened(script, folder):
    """By the script, its threads, its children and their native libraries."""
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket", "-o", folder / "trace"]
    python = [
        sys.executable,
        "-c",
        f"import sys; profile = sys.argv[1]{script}",
        folder / "profile",
    ]
    subprocess.run([*trace, *python], check=True, cwd=Path(__file__).parents[2])
    return [line for line in (folder / "trace").read_text().splitlines() if "AF_INET" in line]


@pytest.mark.parametrize("earlier", ["", "import huggingface_hub.file_download"])
def test_a_download_requests_the_models_files_and_nothing_else(hub, tmp_path, monkeypatch, earlier):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    script = f"{earlier}\nimport sys, keyboard_app; keyboard_app.Engine(sys.argv[1], True).close()"
    subprocess.run([sys.executable, "-c", script, tmp_path / "profile"], check=True)
    pinned = f"/{STANDARD.repository}/resolve/{STANDARD.revision}"
    assert set(hub.requests) == {f"{pinned}/{name}" for name in FILES}
    assert not any("hf_private" in str(headers) for headers in hub.headers)


@needs_strace
def test_the_trace_sees_a_download(hub, tmp_path):
    assert sockets_opened(ENTRY_POINTS["Python"], tmp_path)


@needs_strace
@pytest.mark.parametrize("entry_point", ENTRY_POINTS)
def test_running_opens_no_socket_and_leaves_no_identifier(hub, tmp_path, monkeypatch, entry_point):
    shutil.copytree(hub.folder, STANDARD.folder)
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)  # the product must set it itself
    home = Path(os.environ["HOME"])
    monkeypatch.setenv("TMPDIR", str(home))
    assert sockets_opened(ENTRY_POINTS[entry_point], tmp_path) == []
    ours = home / ".cache" / "keyboard-app"
    assert [p for p in home.rglob("*") if p.is_file() and not p.is_relative_to(ours)] == []
