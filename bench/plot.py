#!/usr/bin/env python3
"""Draw docs/speed.svg from the first table of docs/speed.md."""
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
SERIES = [("One core", 2, "#0072b2"), ("16 cores", 4, "#e69f00"), ("H100", 6, "#009e73")]
LEFT, BAR, GROUP, WIDTH = 150, 14, 54, 440


def main() -> None:
    table = next(block for block in (DOCS / "speed.md").read_text().split("\n\n") if block.startswith("|"))
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines()[2:]]
    scale = WIDTH / max(float(row[column]) for row in rows for _, column, _ in SERIES)
    parts = ['<rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="20" font-weight="bold">States a second, as a multiple of BEAST X with BEAGLE</text>']
    for place, (label, column, colour) in enumerate(SERIES):
        parts.append(f'<text x="{LEFT + 90 * place}" y="44" fill="{colour}" font-weight="bold">{label}</text>')
        for number, row in enumerate(rows):
            top, length = 56 + GROUP * number + BAR * place, scale * float(row[column])
            parts.append(f'<rect x="{LEFT}" y="{top}" width="{length:.0f}" height="{BAR - 2}" fill="{colour}"/>'
                         f'<text x="{LEFT + length + 4:.0f}" y="{top + 11}">{row[column]}</text>')
    for number, row in enumerate(rows):
        parts.append(f'<text x="{LEFT - 8}" y="{81 + GROUP * number}" text-anchor="end">{escape(row[0])}</text>')
    (DOCS / "speed.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 50}" height="{60 + GROUP * len(rows)}" '
        'font-family="sans-serif" font-size="12">\n' + "\n".join(parts) + "\n</svg>\n")


if __name__ == "__main__":
    main()
