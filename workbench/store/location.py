"""Recognises folders where a write-ahead log, which is a second file, is unsafe."""

from pathlib import Path

import psutil

_NETWORK_SYSTEMS = ("nfs", "cifs", "smb", "afp", "webdav", "davfs", "lustre", "gpfs", "beegfs")
_NETWORK_FUSE = ("fuse.sshfs", "fuse.rclone", "fuse.gvfsd", "fuse.glusterfs", "ceph")
_SYNCED_FOLDERS = (
    "dropbox",
    "onedrive",
    "google drive",
    "googledrive",
    "my drive",
    "icloud drive",
    "iclouddrive",
    "mobile documents",
    "cloudstorage",
    "nextcloud",
    "owncloud",
)


def shared_place(path: Path) -> str | None:
    """'a synced folder' or 'a network share' if `path` lies in one."""
    path = path.resolve()
    if any(folder.lower().startswith(_SYNCED_FOLDERS) for folder in path.parent.parts):
        return "a synced folder"
    if path.drive.startswith("\\\\"):
        return "a network share"
    mounts = [m for m in psutil.disk_partitions(all=True) if path.is_relative_to(m.mountpoint)]
    if mounts:
        mount = max(mounts, key=lambda m: len(m.mountpoint))
        kind = mount.fstype.lower()
        if kind.startswith(_NETWORK_SYSTEMS + _NETWORK_FUSE) or "remote" in mount.opts.split(","):
            return "a network share"
    return None
