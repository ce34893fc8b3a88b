"""What a user is told of a model before any download, in the window and by the command alike."""

from backend.models import environments, install
from backend.models.entries import Entry, Listed


def gigabytes(size: float) -> str:
    return f"{size:g} GB" if size else ""


def licence(model: Listed) -> str:
    return model.licence or "see its page on the hub" * bool(model.weights)


def facts(model: Listed) -> str:
    parts = [
        model.size_gb and f"{gigabytes(model.size_gb)} to download",
        model.memory_gb and f"needs {gigabytes(model.memory_gb)} of memory",
        licence(model) and f"licence: {licence(model)}",
        model.gated and "gated",
        model.remote_code and "runs its own code",
    ]
    return "; ".join(part for part in parts if isinstance(part, str) and part)


def cost(model: Listed, *, weights: bool = True) -> str:
    """What installing it now would take."""
    for_weights, for_libraries = install.download_gb(model, weights=weights)
    parts = [f"{gigabytes(for_weights)} of weights"] if for_weights else []
    if for_libraries:
        parts.append(f"up to {gigabytes(for_libraries)} of libraries, which other models share")
    return f"Installing takes about {' and '.join(parts)}." if parts else ""


def details(model: Listed) -> list[tuple[str, str]]:
    status = install.status(model)
    rows = [
        ("Status", f"{status.detail[0].upper()}{status.detail[1:]}."),
        ("Disk", cost(model)),
        ("Memory", model.memory_gb and f"About {gigabytes(model.memory_gb)} for one at a time."),
        ("Licence", licence(model)),
        ("Weights", ", ".join(filter(None, [model.weights, *model.companions]))),
        ("Gated", model.gated and _gate(model)),
        ("Code", model.remote_code and "It runs Python code that comes with its weights."),
        ("Libraries", _libraries(model)),
        ("Tested with", not (isinstance(model, Entry) and model.is_control) and model.run_with),
    ]
    if isinstance(model, Entry):
        settings = (f"{key}={setting.default}" for key, setting in model.settings.items())
        rows.append(("Settings", ", ".join(settings)))
    return [(subject, text) for subject, text in rows if isinstance(text, str) and text]


def _gate(model: Listed) -> str:
    return (
        f"Accept its terms at https://huggingface.co/{model.weights}. Then give your token, in "
        "the environment variable HF_TOKEN or under Tools › Models › Token…"
    )


def _libraries(model: Listed) -> str:
    environment = model.environment
    if environment is None:
        return ""
    if environments.is_built(environment):
        return str(environments.folder(environment))
    if environments.interpreter(environment):
        return "Earmark's own environment has them."
    return f"The {environment.name} environment, which is built when you install."
