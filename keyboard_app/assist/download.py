"""The published models, and where their files are: Hugging Face's cache, or a user's folder."""

import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import appdirs

from keyboard_app.errors import KeyboardError

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")


class AssistError(KeyboardError):
    """The neural assist cannot run. The n-gram suggestions do not depend on it."""


def notice(reason: str) -> str:
    return f"The neural assist is off, and ordinary suggestions go on. {reason}"


@dataclass(frozen=True)
class Size:
    """A published model. Its gain and memory are those in docs/measurements.md."""

    name: str
    repository: str
    revision: str  # fixed, so a cached copy needs no request
    download_mb: int
    disk_mb: int  # with the converted copy
    memory_mb: int
    more_keys_saved: int  # in a hundred

    @property
    def home(self) -> Path:
        from huggingface_hub import constants

        return Path(constants.HF_HUB_CACHE, f"models--{self.repository.replace('/', '--')}")

    @property
    def folder(self) -> Path:
        return self.home / "snapshots" / self.revision


STANDARD = Size(
    "standard",
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    271,
    470,
    300,
    8,
)
LARGE = Size(
    "large",
    "HuggingFaceTB/SmolLM2-360M",
    "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    726,
    1204,
    600,
    9,
)
SIZES = (STANDARD, LARGE)
Model = Size | Path


def chosen_model(setting: Callable[[str], object]) -> Model:
    """The one that a profile's settings name."""
    if isinstance(folder := setting("assist_folder"), str):
        return Path(folder)
    return LARGE if setting("assist_size") == LARGE.name else STANDARD


def missing_files(folder: Path) -> list[str]:
    return [name for name in FILES if not (folder / name).is_file()]


def converted_folder(folder: Path) -> Path:
    """Where the 8-bit copy of a model is kept. The model's own folder may be read-only."""
    name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
    return Path(appdirs.user_cache_dir("keyboard-app", False), "assist", name)


def download(size: Size, progress: Callable[[int], None] | None, afresh: bool) -> None:
    """`progress` is told how many bytes of a file have come; by default a bar shows it."""
    from huggingface_hub import close_session, constants, hf_hub_download

    # Telemetry, and the Xet client, make requests of their own. Environment variables would come
    # too late for a program that has already imported the hub.
    constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_XET = True
    discard_partial_files(size)
    try:
        for name in FILES:
            hf_hub_download(
                size.repository,
                name,
                revision=size.revision,
                token=False,
                force_download=afresh,
                tqdm_class=_reporting_bar(progress) if progress else None,
            )
    except Exception as error:  # the hub's errors and its HTTP client's share no base class
        raise AssistError(
            "The language model could not be downloaded. Check the internet connection and the "
            f"free disk space, then try again. ({type(error).__name__})"
        ) from error
    finally:
        close_session()


def discard_partial_files(size: Size) -> None:
    """What a cancelled download left: the hub neither resumes nor deletes it."""
    for path in size.home.glob("blobs/*.incomplete"):
        with suppress(OSError):  # Windows keeps an open file, until a later download begins
            path.unlink()


def bytes_on_disk(model: Model) -> int:
    """What `remove` frees."""
    files = {path.resolve() for folder in _ours(model) for path in folder.rglob("*")}
    total = 0
    for file in files:
        with suppress(OSError):  # a download or a conversion may be renaming it
            total += file.stat().st_size if file.is_file() else 0
    return total


def remove(model: Model) -> None:
    try:
        if isinstance(model, Size) and model.home.exists():
            from huggingface_hub import scan_cache_dir

            # The files may be links into a store that models share, which only the hub can sweep.
            scan_cache_dir(model.home.parent).delete_revisions(model.revision).execute()
        for folder in filter(Path.exists, _ours(model)):
            shutil.rmtree(folder)
    except OSError as error:
        raise AssistError(f"{error.filename} could not be removed: {error.strerror}.") from error


def _ours(model: Model) -> list[Path]:
    """Never a user's own folder, nor a revision that another program has fetched."""
    if isinstance(model, Path):
        return [converted_folder(model)]
    is_shared = any(folder != model.folder for folder in model.home.glob("snapshots/*"))
    return [converted_folder(model.folder), model.folder if is_shared else model.home]


def _reporting_bar(progress: Callable[[int], None]) -> Any:
    """A tqdm class, which is how the hub reports progress, that draws nothing."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def display(self, *_: Any, **__: Any) -> None:
            progress(int(self.n))

    return Bar
