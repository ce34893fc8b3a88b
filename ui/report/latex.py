"""Tables as booktabs LaTeX, and a document that holds them, for pdflatex."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from workbench.results.collect import Results
from workbench.results.table import Cell, Column, Estimate, Row, Table

_SPECIAL = {
    **{letter: f"\\{letter}" for letter in "&%$#_{}"},
    **{letter: f"{{{letter}}}" for letter in "[]*"},  # after \\ these would be its arguments
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    '"': "{''}",
    "`": "{`}",
    "-": "-{}",
    "−": "$-$",
    "–": "--{}",
    "—": "---{}",
    "“": "{``}",
    "”": "{''}",
    "‘": "{`}",
    "’": "{'}",
    "…": r"\ldots{}",
    "→": r"$\rightarrow$",
    "÷": r"$\div$",
    "×": r"$\times$",
    "·": r"$\cdot$",
    "±": r"$\pm$",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
    **{"ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}", "Æ": r"\AE{}", "ł": r"\l{}"},
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))
_MOST_ROWS = 36  # to a float, which cannot cross a page
_LONGEST = 90

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=18mm]{geometry}
\usepackage{booktabs,graphicx}
\setlength{\parindent}{0pt}\setlength{\parskip}{6pt}\sloppy\extrafloats{200}
\renewcommand{\floatpagefraction}{0.85}\renewcommand{\topfraction}{0.95}"""


def _letter(letter: str) -> str:
    if letter in _SPECIAL:
        return _SPECIAL[letter]
    if letter.isspace():
        return " "
    if letter.isascii() and letter.isprintable():
        return letter
    apart = unicodedata.normalize("NFD", letter)
    base, accent = apart[0], apart[1:]
    if base.isascii() and base.isalpha() and accent in _ACCENTS:
        return f"\\{_ACCENTS[accent]}{{{base}}}"
    return f"{{[}}U+{ord(letter):04X}{{]}}"  # pdflatex has no glyph for it


def escaped(text: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", text)))


def _cell(column: Column, cell: Cell) -> str:
    figure, interval = column.parts(cell)
    figure = figure if len(figure) <= _LONGEST else figure[:_LONGEST] + "…"
    size = cell.size() if isinstance(cell, Estimate) else ""
    below = "; ".join(filter(None, [interval, size]))
    if not below:
        return escaped(figure)
    stacked = rf"{escaped(figure)}\\[-2pt]{{\scriptsize {escaped(below)}}}"
    return rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{stacked}\end{{tabular}}"


def _float(table: Table, caption: str, label: str, rows: Sequence[Row], note: str) -> str:
    lines = [" & ".join(_cell(c, row.get(c.key)) for c in table.columns) + r" \\" for row in rows]
    sides = "".join("l" if column.digits is None else "r" for column in table.columns)
    return "\n".join(
        [
            r"\begin{table}[htbp]\centering\small",
            rf"\caption{{{escaped(caption)}}}\label{{tab:{label}}}\smallskip",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{sides}}}",
            r"\toprule",
            " & ".join(escaped(column.title) for column in table.columns) + r" \\",
            r"\midrule",
            *lines,
            r"\bottomrule",
            r"\end{tabular}}",
            rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {escaped(note)}}}",
            "\\end{table}\n",
        ]
    )


def floats(table: Table) -> Iterator[str]:
    """Needs the packages booktabs and graphicx."""
    tall = any(each.has_interval or each.size() for each in table.estimates())
    step = _MOST_ROWS * 2 // 3 if tall else _MOST_ROWS
    title = re.sub(r"^Table \d: ", "Fragility, ", table.title)  # LaTeX gives its own number
    parts = [
        (
            f"{title}{f': {facet}' * bool(facet)}{', continued' * bool(at)}",
            rows[at : at + step],
        )
        for facet, rows in table.facets().items()
        for at in range(0, len(rows), step)
    ]
    for number, (caption, rows) in enumerate(parts):
        label = table.key.replace("_", "-") + f"-{number + 1}" * bool(number)
        note = " ".join([table.note, *table.reasons()]) if number == 0 else ""
        # LaTeX holds only so many floats back at once.
        yield "\\clearpage\n" * (number % 10 == 9) + _float(table, caption, label, rows, note)


def _items(title: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield rf"\section*{{{title}}}\begin{{itemize}}"
        yield from (rf"\item {{}}{escaped(item)}" for item in items)
        yield r"\end{itemize}"


def document(name: str, results: Results, drawn: dict[str, list[str]]) -> Iterator[str]:
    yield _PREAMBLE
    yield rf"\begin{{document}}{{\LARGE {escaped(name)}\par}}"
    yield from _items("Findings", results.findings)
    yield from _items("Read these first", results.cautions)
    lacking = [f"{'; '.join(names)}. {why}" for why, names in results.by_reason().items()]
    yield from _items("What the data cannot support", lacking)
    yield r"\section*{Methods}\input{methods}"
    size = r"width=\linewidth,height=0.85\textheight,keepaspectratio"
    for plot, stem in ((each, stem) for each in results.plots for stem in drawn[each.key]):
        yield rf"\begin{{figure}}[htbp]\centering\includegraphics[{size}]{{{stem}.pdf}}"
        yield rf"\caption{{{escaped(plot.question)}}}\end{{figure}}"
    for section, tables in results.sections().items():
        yield rf"\clearpage\section*{{{section}}}"
        yield from (rf"\input{{tables/{table.key}}}" for table in tables)
    yield r"\end{document}"
