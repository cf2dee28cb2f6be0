"""Where the model's files are: a folder of the user's, or Hugging Face's cache."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from keyboard_app.errors import KeyboardError

MODEL = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"  # fixed, so a cached copy needs no request
DOWNLOAD_BYTES = 271_165_812
CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")


class AssistError(KeyboardError):
    """The neural assist cannot run. The n-gram suggestions do not depend on it."""


def check_folder(folder: Path) -> None:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise AssistError(f"{folder} does not hold a model: it lacks {', '.join(missing)}.")


def cached_folder() -> Path | None:
    """The downloaded model, if all of it is there. Makes no network request."""
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(MODEL, name, revision=REVISION) for name in FILES]
    found = [Path(path) for path in paths if isinstance(path, str)]
    return found[0].parent if len(found) == len(FILES) else None


def download(progress: Callable[[int], None] | None = None) -> Path:
    """Fetch the model. `progress` is told how many bytes have come; by default a bar shows it."""
    from huggingface_hub import hf_hub_download

    bar = _reporting_bar(progress) if progress else None
    try:
        paths = [
            hf_hub_download(MODEL, name, revision=REVISION, token=False, tqdm_class=bar)
            for name in FILES
        ]
    except Exception as error:  # the hub's HTTP and Xet clients share no base class
        raise AssistError(
            "The language model could not be downloaded. Check the internet connection and the "
            f"free disk space, then try again. ({type(error).__name__})"
        ) from error
    return Path(paths[0]).parent


def _reporting_bar(progress: Callable[[int], None]) -> Any:
    """A tqdm class, which is how the hub reports progress, that draws nothing."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def display(self, *_: Any, **__: Any) -> None:
            progress(int(self.n))

    return Bar
