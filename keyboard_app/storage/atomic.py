"""Replacing a file so that a crash or a full disk leaves the old contents or the new."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

DRAFT = re.compile(r"\.keyboard-app-[0-9a-f]{12}\.tmp")
_ABANDONED_SECONDS = 60
_PAUSES = (0.02, 0.05, 0.1, 0.2)  # a virus scanner or an indexer soon lets go of a file


def replace_file(path: Path, data: bytes, new_mode: int = 0o666) -> None:
    """Writes through links, and keeps an existing file's owner and permissions."""
    target = Path(os.path.realpath(path))
    existing = target.exists()
    if existing:
        _check_writable(target)
    with drafting(target, data, 0o600 if existing else new_mode) as draft:
        if not existing:
            draft.replace(target)
        elif target.stat().st_nlink > 1 or not _take_place(draft, target):
            _overwrite(target, data, draft)
    sync_folder(target.parent)


@contextmanager
def drafting(target: Path, data: bytes, mode: int, synced: bool = True) -> Iterator[Path]:
    """A hidden file beside `target`, which is removed unless it is renamed."""
    sweep_drafts(target.parent)
    draft = _draft_name(target)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if sys.platform != "win32":
                with suppress(OSError):  # some network drives have no locks
                    fcntl.flock(stream, fcntl.LOCK_EX)
            stream.write(data)
            stream.flush()
            if synced:
                os.fsync(stream.fileno())
            if sys.platform == "win32":
                stream.close()  # or it could not be renamed
            yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def sweep_drafts(folder: Path) -> None:
    """Remove the drafts of saves that were killed."""
    with suppress(OSError):
        for name in filter(DRAFT.fullmatch, os.listdir(folder)):  # noqa: PTH208 (far quicker)
            with suppress(OSError):
                if _is_abandoned(folder / name):
                    (folder / name).unlink()


def sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut."""
    with suppress(OSError), ExitStack() as stack:  # Windows and some drives cannot
        stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
        os.fsync(handle)


def _draft_name(target: Path) -> Path:
    return target.with_name(f".keyboard-app-{os.urandom(6).hex()}.tmp")


def _is_abandoned(draft: Path) -> bool:
    status = draft.stat()
    if sys.platform != "win32" and status.st_size:  # a draft is locked before it is written
        with draft.open("r+b") as stream:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return time.time() - status.st_mtime > _ABANDONED_SECONDS


def _check_writable(target: Path) -> None:
    # Renaming would replace a device or a read-only file without complaint.
    if not target.is_file():
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")


def _take_place(draft: Path, target: Path) -> bool:
    """False where the name cannot be taken over, as on Windows while the file is open."""
    _copy_access(target, draft)
    for pause in _PAUSES:
        if _replace_on_windows(draft, target):
            return True
        try:
            draft.replace(target)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
            time.sleep(pause)
        else:
            return True
    return False


def _replace_on_windows(draft: Path, target: Path) -> bool:
    """Unlike a rename, this keeps the file's access list."""
    if sys.platform == "win32":
        import ctypes

        old = _draft_name(target)  # without a name for it, a failure halfway deletes the old file
        names = map(str, (target, draft, old))
        replaced = ctypes.windll.kernel32.ReplaceFileW(*names, 0, None, None)
        if old.exists() and not target.exists():
            old.rename(target)
        with suppress(OSError):
            old.unlink()
        return bool(replaced)
    return False


def _overwrite(target: Path, data: bytes, draft: Path) -> None:
    """Write into the file itself. If that is cut short, the whole text lies beside it."""
    spare = target.with_name(f"{target.stem[:40]} (saved {os.urandom(2).hex()}){target.suffix}")
    with target.open("r+b") as stream:
        size = stream.seek(0, os.SEEK_END)
        try:  # the room first, while failing can still be undone
            for start in range(size, len(data), 1 << 20):
                piece = data[start : start + (1 << 20)]
                if os.write(stream.fileno(), piece) < len(piece):
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            draft.rename(spare)
        except OSError:
            os.ftruncate(stream.fileno(), size)
            raise
        stream.seek(0)
        stream.write(data[:size])
        stream.truncate(len(data))
        os.fsync(stream.fileno())
    spare.unlink()


def _copy_access(source: Path, draft: Path) -> None:
    if sys.platform != "win32":
        status = source.stat()
        with suppress(OSError):  # the group first: only root may give a file to another owner
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    with suppress(OSError):  # FAT and some network drives have no permissions to set
        shutil.copystat(source, draft)
    with suppress(OSError):
        os.utime(draft)
