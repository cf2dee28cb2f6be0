"""Where the model's files are: a folder of the user's, or Hugging Face's cache."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from keyboard_app.errors import KeyboardError

MODEL = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"  # fixed, so a cached copy needs no request
DOWNLOAD_BYTES = 271_165_812
CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")


class AssistError(KeyboardError):
    """The neural assist cannot run. The n-gram suggestions do not depend on it."""


def notice(reason: str) -> str:
    return f"The neural assist is off, and ordinary suggestions go on. {reason}"


def check_folder(folder: Path) -> None:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise AssistError(f"{folder} does not hold a model: it lacks {', '.join(missing)}.")


def cached_folder() -> Path | None:
    """The downloaded model, if all of it is there. Makes no network request."""
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(MODEL, name, revision=REVISION) for name in FILES]
    found = [Path(path) for path in paths if isinstance(path, str)]
    return found[0].parent if len(found) == len(FILES) else None


def download(progress: Callable[[int], None] | None = None, afresh: bool = False) -> Path:
    """Fetch the model. `progress` is told how many bytes have come; by default a bar shows it."""
    from huggingface_hub import close_session, constants, hf_hub_download

    # Telemetry, and the Xet client, make requests of their own. Environment variables would come
    # too late for a program that has already imported the hub.
    constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_XET = True
    bar = _reporting_bar(progress) if progress else None
    try:
        paths = [
            hf_hub_download(
                MODEL, name, revision=REVISION, token=False, force_download=afresh, tqdm_class=bar
            )
            for name in FILES
        ]
    except Exception as error:  # the hub's errors and its HTTP client's share no base class
        raise AssistError(
            "The language model could not be downloaded. Check the internet connection and the "
            f"free disk space, then try again. ({type(error).__name__})"
        ) from error
    finally:
        close_session()
    discard_partial_files()
    return Path(paths[0]).parent


def discard_partial_files() -> None:
    """What a cancelled download left: the hub neither resumes nor deletes it."""
    from huggingface_hub import constants

    blobs = Path(constants.HF_HUB_CACHE, f"models--{MODEL.replace('/', '--')}", "blobs")
    for path in blobs.glob("*.incomplete"):
        with suppress(OSError):  # Windows keeps an open file, until a later download ends
            path.unlink()


def _reporting_bar(progress: Callable[[int], None]) -> Any:
    """A tqdm class, which is how the hub reports progress, that draws nothing."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def display(self, *_: Any, **__: Any) -> None:
            progress(int(self.n))

    return Bar
