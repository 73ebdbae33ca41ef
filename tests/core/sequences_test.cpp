#include <gmock/gmock.h>

#include "core/patterns.h"
#include "core/random.h"

namespace harrier::test {
namespace {

using testing::ElementsAre;

Alignment nucleotides(const std::vector<std::string>& rows) {
  Alignment alignment{DataType::nucleotides(), {}, {}};
  for (const std::string& row : rows) {
    alignment.taxa.push_back(std::to_string(alignment.taxa.size()));
    std::vector<Code>& codes = alignment.rows.emplace_back();
    for (const char character : row) codes.push_back(alignment.type.code_of(character));
  }
  return alignment;
}

TEST(DataType, ReadsEitherCaseAndRna) {
  const DataType type = DataType::nucleotides();
  EXPECT_EQ(type.code_of('u'), type.code_of('T'));
  EXPECT_THAT(type.states(type.code_of('r')), ElementsAre(0, 2));
  EXPECT_EQ(type.code_of('X'), type.unknown());
  EXPECT_EQ(type.code_of('.'), type.gap());
}

TEST(GeneticCode, HasTheRightNumberOfSenseCodons) {
  EXPECT_EQ(GeneticCode::named("universal")->sense_triplets().size(), 61U);
  EXPECT_EQ(GeneticCode::named("vertebrateMitochondrial")->sense_triplets().size(), 60U);
  EXPECT_EQ(GeneticCode::named("ciliate")->sense_triplets().size(), 63U);
  EXPECT_EQ(GeneticCode::named("noStops")->sense_triplets().size(), 64U);
}

TEST(Alignment, TranslatesAndMasksWhatIsNotASenseCodon) {
  std::vector<StopCodon> stops;
  const Alignment codons = to_codons(nucleotides({"ATGTGGTAAA-GANGTT"}), *GeneticCode::named("universal"), stops);
  const Alignment protein = to_amino_acids(codons);
  const DataType& type = protein.type;
  EXPECT_THAT(protein.rows[0],
              ElementsAre(type.code_of('M'), type.code_of('W'), type.unknown(), type.gap(), type.unknown()));
  ASSERT_EQ(stops.size(), 1U);
  EXPECT_EQ(stops[0].site, 6);
}

TEST(Patterns, MergingKeepsEverySite) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<std::string> rows(1 + random.below(4), std::string(1 + random.below(300), 'A'));
    for (std::string& row : rows) {
      for (char& character : row) character = "ACG-"[random.below(4)];
    }
    const Alignment alignment = nucleotides(rows);
    const Patterns sites = Patterns::from_sites(alignment, 0, alignment.site_count() - 1, 1);
    Patterns merged = sites;
    merged.merge_equal_columns();
    EXPECT_EQ(merged.site_count(), alignment.site_count());
    for (const Patterns::Column& column : merged.columns) {
      const auto same = [&](const Patterns::Column& site) { return site.codes == column.codes; };
      EXPECT_EQ(column.weight, std::count_if(sites.columns.begin(), sites.columns.end(), same));
    }
  }
}

TEST(Patterns, StripsOnlyColumnsOfOneAmbiguousCode) {
  Patterns patterns = Patterns::from_sites(nucleotides({"A-RN-", "A-R-C"}), 0, 4, 1);
  patterns.strip_uninformative_columns();
  EXPECT_EQ(patterns.site_count(), 3);
}

}  // namespace
}  // namespace harrier::test
