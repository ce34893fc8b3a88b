"""The metrics by name. Raise a version whenever a change alters its values."""

from collections.abc import Iterable

from workbench.errors import EarmarkError
from workbench.results import text_metrics
from workbench.results.metric import CLIP, CLIP_TEXT, HIGHER, LOWER, NEITHER, PAIR, SET, Metric
from workbench.store import measures
from workbench.store.study import Study

__all__ = ["METRICS", "Metric", "choose", "measured"]

CLAP, ANY_ENCODER = "clap", "audio encoder"


def _distance(name: str, title: str, digits: int, summary: str, needs: str = "") -> Metric:
    return Metric(name, title, 1, digits, needs=needs, summary=summary)


def _cosine(needs: str, title: str) -> Metric:
    summary = f"Cosine between the {title} embeddings of two clips."
    return Metric(f"{needs}_cosine", f"{title} cosine", 1, 3, False, PAIR, HIGHER, needs, summary)


def _of_clip(name: str, title: str, digits: int, better: str, summary: str) -> Metric:
    return Metric(name, title, 1, digits, False, CLIP, better, summary=summary)


def _of_text(name: str, title: str, better: str, summary: str) -> Metric:
    return Metric(name, title, 1, 3, False, CLIP_TEXT, better, CLAP, summary)


SPECTRAL = (
    _distance("logmel_l1", "Log-mel L1", 1, "Mean absolute difference of log-mel spectrograms."),
    _distance("logmel_rmse", "Log-mel RMSE", 1, "Root mean square difference of the same."),
    _distance("mfcc_dtw", "MFCC-DTW", 1, "Timbre distance after aligning time. Level dominates."),
    _distance("mfcc_dtw_no_c0", "MFCC-DTW, no c0", 1, "The same without the level coefficient."),
    _distance("chroma_dtw", "Chroma-DTW", 2, "Pitch-class distance after aligning time."),
    Metric("level_db", "Level change (dB)", 1, 1, False, PAIR, NEITHER, "", "RMS of B minus A."),
)
CONTOURS = (
    _of_clip("brightness_hz", "Brightness (Hz)", 0, NEITHER, "Mean spectral centroid."),
    _of_clip("pitch_hz", "Pitch (Hz)", 0, NEITHER, "Median YIN pitch of the pitched frames."),
    _of_clip("onset_rate", "Onsets a second", 2, NEITHER, "Detected onsets over the length."),
)
CHECKS = (
    _of_clip("silent", "Silent", 2, LOWER, "1 if the level is under -90 dBFS, else 0."),
    _of_clip("clipped_share", "Clipped share", 4, LOWER, "Share of samples at or past full scale."),
    _of_clip("not_finite", "NaN", 2, LOWER, "1 if a sample or its spectrum is NaN or infinite."),
)
EMBEDDED = (
    _cosine(CLAP, "CLAP"),
    _distance("clap_l2", "CLAP L2", 3, "Distance between unit-length CLAP embeddings.", CLAP),
    _of_text("clap_score", "CLAP score", HIGHER, "Cosine between a clip and its own prompt."),
    _of_text(
        "clap_presence",
        "CLAP presence",
        NEITHER,
        "Cosine between a clip and each event of its caption. Gives leakage and retention.",
    ),
    _cosine("hubert", "HuBERT"),
    _cosine("wav2vec2", "wav2vec 2.0"),
    _cosine("wavlm", "WavLM"),
    Metric(
        *("fad", "FAD", 1, 3, False, SET, LOWER, ANY_ENCODER),
        summary="Fréchet audio distance between sets of clips, with its same-n floor.",
    ),
)

METRICS = {m.name: m for m in (*SPECTRAL, *CONTOURS, *CHECKS, *EMBEDDED, *text_metrics.METRICS)}


def choose(names: Iterable[str]) -> list[Metric]:
    """The named metrics, or all of them if none is named."""
    wanted = list(dict.fromkeys(names))
    for name in wanted:
        if name not in METRICS:
            raise EarmarkError(f"There is no metric {name!r}. Choose from: {', '.join(METRICS)}.")
    return [METRICS[name] for name in wanted or METRICS]


def measured(study: Study, takes: str | None = None) -> list[Metric]:
    """The metrics that have values in a study: the newest version under each model."""
    stored = measures.valued_metrics(study)
    return [
        metric._replace(id=metric_id, version=version, model=model)
        for metric in METRICS.values()
        if takes in (None, metric.takes)
        for metric_id, name, version, model in stored
        if name == metric.name
    ]
