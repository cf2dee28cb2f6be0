"""Builds an installer on Debian or Ubuntu: `uv run resources/packaging/build.py deb --out dist`."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import debian_package
import windows_setup

BUILDERS = {"deb": debian_package, "windows": windows_setup}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=BUILDERS)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    options = parser.parse_args()
    builder = BUILDERS[options.kind]
    tools = ("micromamba", "objdump", builder.TOOL)
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(f"The build needs {' and '.join(missing)}: see docs/installing.md.")
    options.out.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory() as scratch:
            installer = builder.build(Path(scratch), options.out.resolve())
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped, because {Path(error.cmd[0]).name} failed.")
    print(f"{installer} ({installer.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
