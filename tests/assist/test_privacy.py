"""What the assist says to the network, and leaves on the disk."""

import subprocess
import sys

import pytest

from keyboard_app.assist.download import FILES, MODEL, REVISION


@pytest.mark.parametrize("earlier", ["", "import huggingface_hub.file_download"])
def test_a_download_requests_the_models_files_and_nothing_else(hub, tmp_path, monkeypatch, earlier):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    script = f"{earlier}\nimport sys, keyboard_app; keyboard_app.Engine(sys.argv[1], True).close()"
    subprocess.run([sys.executable, "-c", script, tmp_path / "profile"], check=True)
    assert set(hub.requests) == {f"/{MODEL}/resolve/{REVISION}/{name}" for name in FILES}
    assert not any("hf_private" in str(headers) for headers in hub.headers)
