"""The metrics of the text protocols. Each scores a candidate text against a reference."""

from workbench.results.metric import HIGHER, TEXTS, Metric

ENCODER, REGRESSOR = "text-encoder", "text-regressor"
FROZEN, TUNED = "mpnet_cosine", "tuned_cosine"
NEGBLEURT, TRAINED = "negbleurt", "trained_regressor"

METRICS = tuple(
    Metric(name, title, 1, 3, False, TEXTS, HIGHER, needs, summary)
    for name, title, needs, summary in (
        (
            FROZEN,
            "Frozen encoder cosine",
            ENCODER,
            "Captions and re-captions under a frozen encoder, by default MPNet.",
        ),
        (TUNED, "Fine-tuned encoder cosine", ENCODER, "The same under an encoder trained here."),
        (
            NEGBLEURT,
            "NegBLEURT",
            REGRESSOR,
            "The published negation-aware BLEURT, as its raw score.",
        ),
        (
            TRAINED,
            "Trained regressor",
            REGRESSOR,
            "Near 1 for a paraphrase, 0 for a contradiction.",
        ),
    )
)
