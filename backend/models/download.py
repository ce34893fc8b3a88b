"""The hub's client, in a process that can be cancelled: download.py ACTION REQUEST_AS_JSON.

It writes its progress as lines of "@ BYTES_DONE BYTES_IN_ALL TEXT", and a refusal as "! TEXT".
"""

import contextlib
import json
import shutil
import sys
import threading
import time
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any

_SUPPORT = ("*.json", "*.txt", "*.model", "*.jinja")
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_ABANDONED_AFTER = 60  # seconds without a write to a partial file


class Refusal(Exception):
    pass


def wanted(files: Sequence[str], patterns: Sequence[str] = (), code: bool = False) -> list[str]:
    """One copy of the weights: repositories hold up to three."""
    if not patterns:
        files = [name for name in files if "/" not in name]
        patterns = (*_SUPPORT, *_WEIGHTS, *["*.py"] * code)
    found = [name for name in files if any(fnmatchcase(name, pattern) for pattern in patterns)]
    safe = {PurePosixPath(name).parent for name in found if name.endswith(".safetensors")}
    return [
        name
        for name in found
        if name in patterns or not (name.endswith(".bin") and PurePosixPath(name).parent in safe)
    ]


def fetch(repository: str, patterns: list[str], code: bool, receipt: str) -> None:
    from huggingface_hub import hf_hub_download

    store, draft = _store(repository), Path(receipt).with_suffix(".part")
    revision, listing = _listing(repository, patterns, code)
    folder = store / "snapshots" / revision
    absent = {name: size for name, size in listing.items() if not _whole(folder / name, size)}
    _clear_partial_files(store, _ABANDONED_AFTER)
    _check_space(store, sum(absent.values()))
    # Files that the cache held already are someone else's, and removal leaves them.
    own = sorted({*absent, *_read(draft).get("own", ()), *_read(Path(receipt)).get("own", ())})
    note = {"folder": str(folder), "sizes": listing, "own": own}
    total = sum(listing.values())
    done = total - sum(absent.values())
    for name, size in absent.items():
        with _watching(store, done, total, f"Downloading {repository}: {name}"):
            damaged = (folder / name).exists()
            hf_hub_download(repository, name, revision=revision, dry_run=True)  # is it gated?
            draft.write_text(json.dumps(note), encoding="utf-8")
            hf_hub_download(repository, name, revision=revision, force_download=damaged)
        done += size
    note["sizes"] = {name: (folder / name).stat().st_size for name in listing}
    # Libraries that ask for a repository by name find it offline through this.
    main = store / "refs" / "main"
    if absent or not main.exists():
        main.parent.mkdir(exist_ok=True)
        main.write_text(revision, encoding="utf-8")
    draft.write_text(json.dumps(note), encoding="utf-8")
    draft.replace(receipt)


def delete(repository: str, paths: list[str]) -> None:
    """Through the client, which knows what other revisions and repositories share."""
    from huggingface_hub import scan_cache_dir

    if not paths or not (store := _store_of(Path(paths[0]))).is_dir():
        return
    _clear_partial_files(store, 0)
    for path in map(Path, paths):
        if path.is_symlink() and not path.exists():  # the scan refuses a broken link
            path.unlink()
    cache = scan_cache_dir(store.parent)
    files = [
        file
        for repo in cache.repos
        if repo.repo_id == repository
        for revision in repo.revisions
        for file in revision.files
    ]
    ours = {Path(path).parent.resolve() / Path(path).name for path in paths}
    cache.delete_files(*(file for file in files if file.file_path in ours)).execute()
    if not any(path.is_file() for path in (store / "snapshots").rglob("*")):
        shutil.rmtree(store, ignore_errors=True)


def _listing(repository: str, patterns: list[str], code: bool) -> tuple[str, dict[str, int]]:
    """The revision, and the size of each file. Without the hub, what the cache holds."""
    from huggingface_hub import errors, model_info

    try:
        info = model_info(repository, files_metadata=True, timeout=60)
        revision, sizes = str(info.sha), {f.rfilename: f.size or 0 for f in info.siblings or ()}
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        raise
    except Exception:
        main = _store(repository) / "refs" / "main"
        if not main.is_file():
            raise
        revision = main.read_text(encoding="utf-8").strip()
        folder = main.parents[1] / "snapshots" / revision
        held = (path for path in folder.rglob("*") if path.is_file())
        sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in held}
        if _lacks(wanted(list(sizes), patterns, code), patterns) or _lacks_shards(folder):
            raise
    names = wanted(list(sizes), patterns, code)
    if lacking := _lacks(names, patterns):
        raise Refusal(f"{repository} has no {lacking}, so it is not a model of this kind.")
    return revision, {name: sizes[name] for name in names}


def _lacks(names: list[str], patterns: list[str]) -> str:
    if not patterns:
        has_weights = any(fnmatchcase(name, kind) for name in names for kind in _WEIGHTS)
        return "" if has_weights else "weights in transformers' layout"
    exact = (pattern for pattern in patterns if "*" not in pattern)
    return next((name for name in exact if name not in names), "" if names else patterns[0])


def _lacks_shards(folder: Path) -> bool:
    return any(
        not (index.parent / shard).is_file()
        for index in folder.rglob("*.safetensors.index.json")
        for shard in _read(index).get("weight_map", {}).values()
    )


def _store(repository: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE).absolute() / f"models--{repository.replace('/', '--')}"


def _store_of(path: Path) -> Path:
    return next((up.parent for up in path.parents if up.name == "snapshots"), path)


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return {}


def _whole(path: Path, size: int) -> bool:
    return path.is_file() and size in (0, path.stat().st_size)


def _partial_files(store: Path) -> list[Path]:
    return list((store / "blobs").glob("*.incomplete"))


def _clear_partial_files(store: Path, older_than: float) -> None:
    """The client never resumes these, and a killed download leaves them."""
    for path in _partial_files(store):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime >= older_than:
                path.unlink()


def _check_space(store: Path, needed: int) -> None:
    place = next(folder for folder in (store, *store.parents) if folder.exists())
    free = shutil.disk_usage(place).free
    if needed > free:
        raise Refusal(
            f"They need {needed / 1e9:,.1f} GB, and {place} has {free / 1e9:,.1f} GB free. "
            "Free some, or set HF_HOME to a folder on a larger disk."
        )


@contextlib.contextmanager
def _watching(store: Path, done: int, total: int, text: str) -> Any:
    earlier, ended = set(_partial_files(store)), threading.Event()

    def watch() -> None:
        while True:
            with contextlib.suppress(OSError):
                growing = sum(f.stat().st_size for f in set(_partial_files(store)) - earlier)
                print(f"@ {min(done + growing, total)} {total} {text}", flush=True)
            if ended.wait(0.25):
                return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()


def _explain(error: Exception, repository: str) -> str:
    from huggingface_hub import constants, errors

    cause = error.__cause__ if isinstance(error, errors.DryRunError) else error
    status = getattr(getattr(cause, "response", None), "status_code", None)
    said = next((line for line in str(cause).splitlines() if line.strip()), type(cause).__name__)
    sign_in = (
        "give a token of yours from https://huggingface.co/settings/tokens, as HF_TOKEN or "
        "under Tools › Models › Token"
    )
    if isinstance(cause, Refusal):
        return said
    if isinstance(cause, errors.GatedRepoError):
        return (
            f"It is gated. Sign in at https://huggingface.co/{repository} and accept its terms, "
            f"then {sign_in}, and install again."
        )
    if isinstance(cause, (errors.RepositoryNotFoundError, errors.HFValidationError)):
        return f"The hub has no such model. Check the name; if it is private, {sign_in}."
    if status in (401, 403):
        return f"The hub refused ({status}). A proxy may block it, or you may need to {sign_in}."
    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE is set, and the cache does not hold them. Unset it and try again."
    return (
        f"{said.rstrip('.')}. Check the network and the free disk space, and install again: "
        "finished files are kept."
    )


if __name__ == "__main__":
    request = json.loads(sys.argv[2])
    try:
        (fetch if sys.argv[1] == "fetch" else delete)(**request)
    except Exception as error:
        sys.exit(f"\n! {_explain(error, request['repository'])}")
