"""A folder with a Python of its own, from conda-forge, and wheels for a system of choice."""

import os
import shutil
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "resources/keyboard_app_data"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHON = "3.11"  # the newest that Wine 8 can run, so that what ships is what is tested
UV = os.environ.get("UV", "uv")  # `uv run` says where it is


@dataclass(frozen=True)
class System:
    conda_platform: str
    wheel_platform: str
    standard_library: str
    limits: tuple[str, ...] = ()


LINUX = System("linux-64", "x86_64-manylinux_2_35", f"lib/python{PYTHON}")
# Later versions of Qt need Windows' own ICU, which Wine 8 lacks: they could not be tested.
WINDOWS = System("win-64", "x86_64-pc-windows-msvc", "Lib", ("PySide6-Essentials<6.10",))


@dataclass(frozen=True)
class Runtime:
    system: System
    folder: Path

    @property
    def standard_library(self) -> Path:
        return self.folder / self.system.standard_library

    @property
    def packages(self) -> Path:
        return self.standard_library / "site-packages"

    def add_python(self, final_folder: str | None = None) -> None:
        """Some files hold the name of the folder that they will end up in."""
        run(
            *("micromamba", "create", "--quiet", "--yes", "--prefix", self.folder, "--always-copy"),
            *("--override-channels", "--channel", "conda-forge"),
            *("--platform", self.system.conda_platform, f"python={PYTHON}"),
            *(("--relocate-prefix", final_folder) if final_folder else ()),
            CONDA_OVERRIDE_WIN="10",
        )
        remove(self.packages)  # pip and its helpers
        if self.system is WINDOWS:
            remove(self.folder / "lib")  # more of pip, under a name that would hide Lib
            for library in self.folder.glob("Library/bin/*.dll"):  # not on the PATH, unactivated
                library.replace(self.folder / library.name)

    def add_packages(self, *requirements: object) -> None:
        run(
            *(UV, "pip", "install", "--quiet", "--target", self.packages, "--link-mode", "copy"),
            *("--python-platform", self.system.wheel_platform, "--python-version", PYTHON),
            *("--only-binary", ":all:", *requirements, *self.system.limits),
        )

    def add_product(self, scratch: Path) -> None:
        run(UV, "build", "--quiet", "--wheel", "--out-dir", scratch / "wheel", ROOT)
        self.add_packages(*scratch.glob("wheel/*.whl"))

    def isolate(self, name: str, *folders: Path) -> None:
        """With a `._pth` file, Python ignores the user's own packages and PYTHON* variables."""
        file = self.folder / f"{name}._pth"
        paths = self.standard_library, *folders, self.packages
        file.write_text("".join(f"{os.path.relpath(path, file.parent)}\n" for path in paths))

    def compile(self) -> None:
        """Unchecked, because installing changes the sources' times."""
        run(
            *(UV, "run", "--quiet", "--no-project", "--python", PYTHON, "python"),
            *("-m", "compileall", "-q", "-f", "-j0", "--invalidation-mode", "unchecked-hash"),
            *("-s", self.folder, self.standard_library),
        )


def run(*command: object, **variables: str) -> None:
    subprocess.run([str(part) for part in command], check=True, env=os.environ | variables)


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
