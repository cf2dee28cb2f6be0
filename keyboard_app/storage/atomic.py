"""Replacing a file so that a crash or a full disk leaves the old contents or the new."""

import errno
import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, data: bytes, new_mode: int = 0o666) -> None:
    """Writes through a symbolic link, and keeps an existing file's owner and permissions."""
    target = Path(os.path.realpath(path))
    existing = target.exists()
    if existing:
        _check_writable(target)
    draft = target.with_name(f".keyboard-app-{secrets.token_hex(6)}.tmp")
    mode = 0o600 if existing else new_mode
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if existing:
            _copy_access(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _check_writable(target: Path) -> None:
    # Renaming would replace a device or a read-only file without complaint.
    if not target.is_file():
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")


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
