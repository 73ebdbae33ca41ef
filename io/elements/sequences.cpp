#include <algorithm>

#include "core/patterns.h"
#include "io/elements/common.h"
#include "io/limits.h"

namespace harrier::xml {
namespace {

struct Sequence {
  static constexpr std::string_view kNoun = "a sequence";
  const Element* element;
  std::string taxon;
};

Object build_sequence(Element& element, Context& context) {
  element.ignore({"dataType"});
  return context.keep(Sequence{&element, element.get<Taxon>().name});
}

std::vector<Code> encode(const Sequence& sequence, const DataType& type, Context& context) {
  const std::string& text = sequence.element->text();
  std::vector<Code> codes;
  codes.reserve(text.size());
  for (const unsigned char character : text) {
    if (character <= ' ') continue;
    const Code code = type.code_of(static_cast<char>(character));
    if (character > '~') {
      sequence.element->fail(fmt::format("{} has a character outside ASCII after site {}. Remove or retype it",
                                         in_quotes(sequence.taxon), codes.size()));
    }
    if (code == type.gap() && character != '-' && character != '*') {
      context.notice(*sequence.element,
                     fmt::format("\"{:c}\" is read as a gap, as in BEAST", static_cast<char>(character)));
    }
    codes.push_back(code);
  }
  return codes;
}

Alignment convert(const Alignment& source, const DataType& type, Element& element, Context& context) {
  if (source.type == type) return source;
  if (source.type.genetic_code() && type == DataType::amino_acids()) return to_amino_acids(source);
  if (source.type != DataType::nucleotides() || !type.genetic_code()) {
    element.fail(fmt::format("cannot convert {} data to {}. Convert nucleotides to codons, or codons to amino acids",
                             source.type.name(), type.name()));
  }
  if (source.site_count() < 3) element.fail("the sequences are shorter than one codon");
  std::vector<StopCodon> stops;
  Alignment codons = to_codons(source, *type.genetic_code(), stops);
  if (!stops.empty()) {
    context.notice(element, fmt::format("{} stop codons are read as missing data; the first is at site {} of {}. Check "
                                        "the reading frame and the genetic code",
                                        stops.size(), stops[0].site + 1, in_quotes(source.taxa[stops[0].taxon])));
  }
  return codons;
}

Object build_alignment(Element& element, Context& context) {
  const DataType type = read_data_type(element);
  element.ignore({"missing"});
  Alignment alignment{type.genetic_code() ? DataType::nucleotides() : type, {}, {}};
  std::unordered_set<std::string_view> seen;
  const std::vector<Sequence*> sequences = element.get_all<Sequence>();
  std::size_t longest = 0;
  for (const Sequence* sequence : sequences) {
    if (!seen.insert(sequence->taxon).second) {
      sequence->element->fail(fmt::format("{} already has a sequence. Remove one", in_quotes(sequence->taxon)));
    }
    alignment.taxa.push_back(sequence->taxon);
    longest = std::max(longest, alignment.rows.emplace_back(encode(*sequence, alignment.type, context)).size());
  }
  if (longest == 0) element.fail("its sequences are empty. Add the data");
  context.claim_characters(element, static_cast<std::int64_t>(longest * sequences.size()));
  for (int index = 0; index < size_of(sequences); ++index) {
    if (alignment.rows[index].size() == longest) continue;
    context.notice(*sequences[index]->element,
                   "sequences shorter than the longest, such as this one, are padded with "
                   "gaps as in BEAST. Check that they are aligned");
    alignment.rows[index].resize(longest, alignment.type.gap());
  }
  return context.keep(type.genetic_code() ? convert(alignment, type, element, context) : std::move(alignment));
}

Object build_conversion(Element& element, Context& context) {
  const Alignment& source = element.get<Alignment>();
  context.claim_characters(element, std::int64_t{source.site_count()} * size_of(source.taxa));
  return context.keep(convert(source, read_data_type(element), element, context));
}

/// Merging columns never changes a likelihood, so it is done whatever `unique` says.
Object build_patterns(Element& element, Context& context) {
  const Alignment& alignment = element.get<Alignment>();
  element.refuse({"ambiguousUnique", "ambiguousConstant"});
  element.ignore({"unique", "ambiguityThreshold"});
  constexpr int kMostSites = limits::kFileBytes;
  const int sites = alignment.site_count();
  // BEAST takes 0 or less to mean the first or the last site.
  const int first = std::max(1, element.integer("from", -1, sites, 1));
  int last = element.integer("to", -1, sites, sites);
  if (last <= 0) last = sites;
  const int stride = std::max(1, element.integer("every", 0, kMostSites, 1));
  if (last < first) element.fail(R"("to" is before "from". Swap them)");
  context.claim_values(element, (last - first) / stride + 1);
  context.claim_characters(element, std::int64_t{(last - first) / stride + 1} * size_of(alignment.taxa));

  Patterns patterns = Patterns::from_sites(alignment, first - 1, last - 1, stride);
  if (Element* list = element.find_wrapper("taxonList")) patterns = patterns.for_taxa(taxon_names(*list));
  if (patterns.taxa.empty()) element.fail("its taxon list is empty");
  if (element.flag("strip", true)) patterns.strip_uninformative_columns();
  patterns.merge_equal_columns();
  return context.keep(std::move(patterns));
}

Object build_merged_patterns(Element& element, Context& context) {
  element.ignore({"unique"});
  const std::vector<Patterns*> parts = element.get_all<Patterns>();
  Patterns merged{parts[0]->type, parts[0]->taxa, {}};
  const std::unordered_set<std::string_view> taxa(merged.taxa.begin(), merged.taxa.end());
  for (const Patterns* part : parts) {
    const auto known = [&](const std::string& taxon) { return taxa.contains(taxon); };
    if (part->type != merged.type || !std::all_of(part->taxa.begin(), part->taxa.end(), known)) {
      element.fail("its parts have different data types or taxa. Give each its own likelihood");
    }
    context.claim_values(element, size_of(part->columns));
    context.claim_characters(element, std::int64_t{size_of(part->columns)} * size_of(merged.taxa));
    for (Patterns::Column& column : part->for_taxa(merged.taxa).columns) merged.columns.push_back(std::move(column));
  }
  merged.strip_uninformative_columns();
  merged.merge_equal_columns();
  return context.keep(std::move(merged));
}

}  // namespace

DataType read_data_type(Element& element) {
  const std::string name = lower_case(trim(element.string("dataType")));
  if (name == "nucleotide") return DataType::nucleotides();
  if (name == "amino acid") return DataType::amino_acids();
  const std::vector<std::string_view> codes = GeneticCode::names();
  const std::string_view attribute = codes[element.choose("geneticCode", codes)];
  for (const std::string_view code : codes) {
    if (name == "codon-" + lower_case(code) || (name == "codon" && code == attribute)) {
      return DataType::codons(*GeneticCode::named(code));
    }
  }
  element.fail(
      fmt::format(R"(dataType={} is not supported. Use "nucleotide", "amino acid" or "codon")", in_quotes(name)));
}

std::vector<ElementRule> sequence_elements() {
  return {
      {"alignment", "", build_alignment, "Nucleotide, amino-acid or codon sequences"},
      {"sequence", "", build_sequence, "One taxon's characters"},
      {"convert", "", build_conversion, "Nucleotides as codons, or codons as amino acids"},
      {"patterns", "taxonList", build_patterns, "The sites `from`, `to`, `every` of an alignment"},
      {"mergePatterns", "", build_merged_patterns, "Several sets of patterns as one"},
  };
}

}  // namespace harrier::xml
