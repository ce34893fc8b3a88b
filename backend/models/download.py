"""Fetches one model from the hub. Run by path: download.py REPOSITORY RECEIPT."""

import json
import sys
from fnmatch import fnmatch
from pathlib import Path

_SUPPORT = ("*.json", "*.txt", "*.model", "*.jinja")


def wanted(files: list[str]) -> list[str]:
    """Configs, the tokenizer and one copy of the weights: repositories hold up to three."""
    top = [name for name in files if "/" not in name]
    safe = any(fnmatch(name, "model*.safetensors") for name in top)
    patterns = (*_SUPPORT, "model*.safetensors" if safe else "pytorch_model*.bin")
    return [name for name in top if any(fnmatch(name, pattern) for pattern in patterns)]


def main(repository: str, receipt: Path) -> None:
    from huggingface_hub import hf_hub_download, model_info

    info = model_info(repository)
    files = wanted([file.rfilename for file in info.siblings or ()])
    paths = []
    for number, name in enumerate(files, 1):
        print(f"Downloading {name} ({number} of {len(files)})")
        paths.append(Path(hf_hub_download(repository, name, revision=info.sha)))
    sizes = {path.name: path.stat().st_size for path in paths}
    draft = receipt.with_suffix(".part")
    draft.write_text(json.dumps({"folder": str(paths[0].parent.absolute()), "sizes": sizes}))
    draft.replace(receipt)


if __name__ == "__main__":
    try:
        main(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:
        cause = next((line for line in str(error).splitlines() if line.strip()), "")
        sys.exit(f"ERROR: {cause or type(error).__name__}")
