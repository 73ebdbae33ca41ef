#include "core/genetic_code.h"

#include <array>
#include <utility>

namespace harrier {
namespace {

constexpr std::string_view kStandardCode = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";

// Each code as its differences from the standard one.
constexpr std::array<std::pair<std::string_view, std::string_view>, 15> kGeneticCodes{{
    {"universal", ""},
    {"vertebrateMitochondrial", "AGA=* AGG=* ATA=M TGA=W"},
    {"yeast", "ATA=M CTA=T CTC=T CTG=T CTT=T TGA=W"},
    {"moldProtozoanMitochondrial", "TGA=W"},
    {"mycoplasma", "TGA=W"},
    {"invertebrateMitochondrial", "AGA=S AGG=S ATA=M TGA=W"},
    {"ciliate", "TAA=Q TAG=Q"},
    {"echinodermMitochondrial", "AAA=N AGA=S AGG=S TGA=W"},
    {"euplotidNuclear", "TGA=C"},
    {"bacterial", ""},
    {"alternativeYeast", "CTG=S"},
    {"ascidianMitochondrial", "AGA=G AGG=G ATA=M TGA=W"},
    {"flatwormMitochondrial", "AAA=N AGA=S AGG=S TAA=Y TGA=W"},
    {"blepharismaNuclear", "TAG=Q"},
    {"noStops", "TAA=Y TAG=Q TGA=W"},
}};

}  // namespace

GeneticCode::GeneticCode(std::string_view name, std::string_view reassignments)
    : name_(name), amino_acids_(kStandardCode) {
  constexpr std::string_view kBases = "ACGT";
  for (std::size_t start = 0; start < reassignments.size(); start += sizeof("AAA=K")) {
    const std::string_view entry = reassignments.substr(start);
    amino_acids_[16 * kBases.find(entry[0]) + 4 * kBases.find(entry[1]) + kBases.find(entry[2])] = entry[4];
  }
}

std::optional<GeneticCode> GeneticCode::named(std::string_view name) {
  for (const auto& [known, reassignments] : kGeneticCodes) {
    if (known == name) return GeneticCode(known, reassignments);
  }
  return std::nullopt;
}

std::vector<std::string_view> GeneticCode::names() {
  std::vector<std::string_view> names;
  names.reserve(kGeneticCodes.size());
  for (const auto& code : kGeneticCodes) names.push_back(code.first);
  return names;
}

std::vector<int> GeneticCode::sense_triplets() const {
  std::vector<int> triplets;
  for (int triplet = 0; triplet < kTripletCount; ++triplet) {
    if (translate(triplet) != '*') triplets.push_back(triplet);
  }
  return triplets;
}

}  // namespace harrier
