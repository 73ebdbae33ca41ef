#!/usr/bin/env python3
"""Print an analysis of simulated genomes, for seeing how time and memory grow with the numbers of tips and sites.

Tips are sampled evenly over two years from a population of constant size, and evolve under Jukes-Cantor. The analysis
starts from the true tree. Its whole-tree moves have a fixed weight, and its local ones a weight for each tip.
"""
import argparse
import random
from typing import Iterator

RATE = 1e-3
MODEL = """<patterns id="patterns"><alignment idref="alignment"/></patterns>
<treeModel id="tree"><newick usingDates="true">{newick};</newick></treeModel>
<constantSize id="constant"><populationSize><parameter id="size" value="{size}"/></populationSize></constantSize>
<strictClockBranchRates id="clock"><rate><parameter id="rate" value="{rate}" lower="0"/></rate></strictClockBranchRates>
<HKYModel id="hky"><kappa><parameter value="1"/></kappa><frequencies><frequencyModel dataType="nucleotide">
  <frequencies><parameter value="0.25 0.25 0.25 0.25"/></frequencies></frequencyModel></frequencies></HKYModel>
<siteModel id="sites"><substitutionModel><HKYModel idref="hky"/></substitutionModel>
  <gammaShape gammaCategories="4"><parameter value="1"/></gammaShape></siteModel>
<operators id="operators">
  <scaleOperator scaleFactor="0.95" weight="3"><parameter idref="rate"/></scaleOperator>
  <subtreeLeap size="0.05" weight="{tips}"><treeModel idref="tree"/></subtreeLeap>
</operators>
<mcmc chainLength="100000000"><joint id="joint">
  <coalescentLikelihood><model><constantSize idref="constant"/></model>
    <populationTree><treeModel idref="tree"/></populationTree></coalescentLikelihood>
  <treeDataLikelihood><partition><patterns idref="patterns"/><siteModel idref="sites"/></partition>
    <treeModel idref="tree"/><strictClockBranchRates idref="clock"/></treeDataLikelihood></joint>
  <operators idref="operators"/><log logEvery="100"><joint idref="joint"/></log>
</mcmc></beast>"""


def coalesce(heights: list[float], size: float) -> dict[int, tuple[int, int]]:
    """Join the tips, which are in order of height. Append the new nodes' heights, and return their children."""
    tips, sampled, time = len(heights), 0, 0.0
    lineages: list[int] = []
    children = {}
    while sampled < tips or len(lineages) > 1:
        pairs = len(lineages) * (len(lineages) - 1) / 2
        time += random.expovariate(pairs / size) if pairs > 0 else float("inf")
        if sampled < tips and time > heights[sampled]:
            time = heights[sampled]
            lineages.append(sampled)
            sampled += 1
        else:
            first = lineages.pop(random.randrange(len(lineages)))
            children[len(heights)] = (first, lineages.pop(random.randrange(len(lineages))))
            lineages.append(len(heights))
            heights.append(time)
    return children


def evolve(heights: list[float], children: dict[int, tuple[int, int]], sites: int) -> Iterator[tuple[int, str]]:
    pending = [(len(heights) - 1, bytearray(random.choices(b"ACGT", k=sites)))]
    while pending:
        node, sequence = pending.pop()
        if node not in children:
            yield node, sequence.decode()
        for child in children.get(node, ()):
            mutated, time = sequence.copy(), heights[child]
            while (time := time + random.expovariate(RATE * sites * 4 / 3)) < heights[node]:
                mutated[random.randrange(sites)] = random.choice(b"ACGT")
            pending.append((child, mutated))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tips", type=int)
    parser.add_argument("sites", type=int)
    options = parser.parse_args()
    random.seed(1)
    heights = [2 * tip / options.tips for tip in range(options.tips)]
    size = options.tips / 1000
    children = coalesce(heights, size)

    print('<beast version="10.5.0"><taxa id="taxa">')
    for tip in range(options.tips):
        print(f'<taxon id="t{tip}"><date value="{heights[tip]}" direction="backwards"/></taxon>')
    print('</taxa><alignment id="alignment" dataType="nucleotide">')
    for tip, sequence in evolve(heights, children, options.sites):
        print(f'<sequence><taxon idref="t{tip}"/>{sequence}</sequence>')
    texts = {tip: f"t{tip}" for tip in range(options.tips)}
    for node, pair in children.items():
        texts[node] = "(" + ",".join(f"{texts.pop(child)}:{heights[node] - heights[child]}" for child in pair) + ")"
    print("</alignment>" + MODEL.format(newick=texts[len(heights) - 1], size=size, rate=RATE, tips=options.tips))


if __name__ == "__main__":
    main()
