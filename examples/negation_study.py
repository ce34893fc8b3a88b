"""A small negation study, from captions to a report, offline and with no model.

    python examples/negation_study.py FOLDER

Put a real system, such as "audiogen-medium", beside the two controls to test it.
"""

import sys
from pathlib import Path

import earmark

CAPTIONS = [
    "A siren wails",
    "Rain falls",
    "A dog barks",
    "A bell rings",
    "Birds chirp",
    "An engine idles",
    "A clock ticks while thunder rumbles",
]
SYSTEMS = ["control-deaf", "control-aware"]


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    study, captions = folder / "example.earmark", folder / "captions.txt"
    captions.write_text("\n".join(CAPTIONS), encoding="utf-8")

    earmark.import_captions(study, captions)
    earmark.negate(study)
    for system in SYSTEMS:
        earmark.generate(study, system, seeds=[0, 1], seconds=0.5)
    earmark.measure(study, metrics=["mfcc_dtw"])

    found = earmark.results(study, earmark.Filter(scope="full"))
    for row in found["tables"]["distances"]:
        if (row["comparison"], row["seeds"]) == ("Full negation", "same"):
            print(
                f"{row['system_title']}: a negation moves the sound by {row['mfcc_dtw']:.0f} "
                f"({row['mfcc_dtw_low']:.0f} to {row['mfcc_dtw_high']:.0f}), n = {row['pairs']}"
            )

    print(earmark.dataset(study, folder / "dataset").summary)
    print(earmark.report(study, folder / "report", examples=2).summary)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "example"))
