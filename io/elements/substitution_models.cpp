#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/patterns.h"
#include "io/elements/common.h"
#include "likelihood/step.h"
#include "model/substitution/amino_acid_model.h"
#include "model/substitution/codon_model.h"
#include "model/substitution/nucleotide_model.h"
#include "model/substitution/site_model.h"

namespace harrier::xml {
namespace {

struct FrequencyModel {
  static constexpr std::string_view kNoun = "a frequencyModel";
  Parameter* frequencies;
};

/// Several sets of data count in proportion to their numbers of patterns, as in BEAST. Empty if there are none.
std::vector<double> empirical_frequencies(Element& element, const DataType& type, Context& context) {
  std::vector<double> frequencies;
  const auto add = [&](const Patterns& patterns) {
    if (patterns.type != type) element.fail(fmt::format("its data are not of type {}. Correct dataType", type.name()));
    context.claim_characters(element, std::int64_t{size_of(patterns.columns)} * size_of(patterns.taxa));
    frequencies.resize(type.state_count());
    const std::vector<double> own = patterns.empirical_frequencies();
    const int weight = std::max(1, size_of(patterns.columns));
    for (int state = 0; state < type.state_count(); ++state) frequencies[state] += own[state] * weight;
  };
  for (const Patterns* patterns : element.find_all<Patterns>()) add(*patterns);
  for (const Alignment* alignment : element.find_all<Alignment>()) {
    add(Patterns::from_sites(*alignment, 0, alignment->site_count() - 1, 1));
  }
  return frequencies;
}

Object build_frequency_model(Element& element, Context& context) {
  element.refuse({"compress", "composition", "codonFromNucleotide"});
  const DataType type = read_data_type(element);
  Element& wrapper = element.wrapper("frequencies");
  Parameter& parameter = parameter_in(wrapper, context, type.state_count());

  std::vector<double> values = empirical_frequencies(element, type, context);
  const bool normalize = element.flag("normalize", false) || !values.empty();
  for (int state = size_of(values); state < parameter.size(); ++state) values.push_back(parameter.value(state));
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  if (!normalize && std::abs(sum - 1) > 1e-8) {
    wrapper.fail(fmt::format("the frequencies add up to {}, not 1. Correct them, or set normalize=\"true\"", sum));
  }
  // Typed values that are as close to 1 as doubles allow stay as they were typed.
  Transaction transaction;
  for (int state = 0; state < parameter.size() && (normalize || std::abs(sum - 1) > 1e-14); ++state) {
    parameter.set(state, sum == 0 ? 1.0 / parameter.size() : values[state] / sum, transaction);
  }
  transaction.commit();
  return context.keep(FrequencyModel{&parameter});
}

Parameter& frequencies_in(Element& holder, int states) {
  Parameter& frequencies = *holder.get<FrequencyModel>().frequencies;
  if (frequencies.size() != states) {
    holder.fail(fmt::format("its frequencyModel has {} states, but the model has {}. Correct the dataType",
                            frequencies.size(), states));
  }
  return frequencies;
}

Object nucleotide_model(Element& element, Context& context, const NucleotideModel::Rates& rates) {
  return context.add<NucleotideModel>(frequencies_in(element.wrapper("frequencies"), 4), rates);
}

Object build_hky(Element& element, Context& context) {
  Parameter& kappa = parameter_in(element.wrapper("kappa"), context);
  return nucleotide_model(element, context, NucleotideModel::transitions(kappa, kappa));
}

Object build_tn93(Element& element, Context& context) {
  return nucleotide_model(element, context,
                          NucleotideModel::transitions(parameter_in(element.wrapper("kappa1"), context),
                                                       parameter_in(element.wrapper("kappa2"), context)));
}

Object build_gtr(Element& element, Context& context) {
  const std::vector<std::string> names{"rateAC", "rateAG", "rateAT", "rateCG", "rateCT", "rateGT"};
  NucleotideModel::Rates rates;
  if (Element* wrapper = element.find_wrapper("rates")) {
    Parameter& all = parameter_in(*wrapper, context, size_of(rates));
    if (auto* variable = dynamic_cast<Variable*>(&all)) variable->name_elements(names);
    for (int pair = 0; pair < size_of(rates); ++pair) rates[pair] = {&all, pair};
    return nucleotide_model(element, context, rates);
  }
  for (int pair = 0; pair < size_of(rates); ++pair) rates[pair] = {optional_parameter(element, names[pair], context)};
  if (std::count_if(rates.begin(), rates.end(), [](const auto& rate) { return rate.parameter == nullptr; }) != 1) {
    element.fail("needs <rates>, or exactly five of <rateAC> to <rateGT>; the sixth is 1");
  }
  return nucleotide_model(element, context, rates);
}

Object build_amino_acid_model(Element& element, Context& context) {
  std::vector<std::string_view> names;
  for (const AminoAcidTable& table : amino_acid_tables()) names.push_back(table.name);
  element.string("type");
  const AminoAcidTable& table = amino_acid_tables()[element.choose("type", names)];
  if (Element* wrapper = element.find_wrapper("frequencies")) {
    Parameter& own = frequencies_in(*wrapper, size_of(table.frequencies));
    if (!context.reproduce_defect(*wrapper, {Release::k1_10, Release::k10_5}, "ignores these frequencies")) {
      return context.add<AminoAcidModel>(table, own);
    }
  }
  return context.add<AminoAcidModel>(
      table, context.add<Variable>(std::vector<double>(table.frequencies.begin(), table.frequencies.end())));
}

Object build_codon_model(Element& element, Context& context) {
  const std::vector<std::string_view> names = GeneticCode::names();
  const GeneticCode code = *GeneticCode::named(names[element.choose("geneticCode", names)]);
  return context.add<GoldmanYangModel>(code, frequencies_in(element, size_of(code.sense_triplets())),
                                       parameter_in(element.wrapper("omega"), context),
                                       parameter_in(element.wrapper("kappa"), context));
}

Object build_site_model(Element& element, Context& context) {
  SiteModel::Options options;
  if (Element* gamma = element.find_wrapper("gammaShape")) {
    options.shape = &parameter_in(*gamma, context);
    options.category_count = gamma->has("gammaCategories") ? gamma->integer("gammaCategories", 1, kMaxCategories)
                                                           : element.integer("categories", 1, kMaxCategories);
  }
  options.invariant_proportion = optional_parameter(element, "proportionInvariant", context);
  options.unnormalised_invariant =
      options.invariant_proportion != nullptr &&
      context.reproduce_defect(element, {Release::k10_5},
                               "weights invariant sites so that the mean rate is not 1, which rescales the clock rate "
                               "and changes the meaning of pInv");
  for (const std::string_view name : {"relativeRate", "mutationRate", "substitutionRate"}) {
    if (options.relative_rate == nullptr) options.relative_rate = optional_parameter(element, name, context);
  }
  if (Element* relative = element.find_wrapper("relativeRate")) options.rate_weight = relative->positive("weight", 1);
  return context.add<SiteModel>(element.wrapper("substitutionModel").get<SubstitutionModel>(), options);
}

}  // namespace

std::vector<ElementRule> substitution_elements() {
  return {
      {"frequencyModel", "frequencies", build_frequency_model, "State frequencies: given, sampled or empirical"},
      {"HKYModel", "frequencies kappa", build_hky, "HKY, and JC as its special case"},
      {"TN93Model", "frequencies kappa1 kappa2", build_tn93, "TN93"},
      {"gtrModel", "frequencies rates rateAC rateAG rateAT rateCG rateCT rateGT", build_gtr,
       "GTR, with six rates or five named ones"},
      {"aminoAcidModel", "frequencies", build_amino_acid_model,
       "blosum62, dayhoff, JTT, mtREV, cpREV, WAG, LG, FLU, mtVer, mtPro, mtMet, mtInv, mtDeu, mtMam or ThreeDi"},
      {"yangCodonModel", "omega kappa", build_codon_model, "GY94, under any of BEAST's genetic codes"},
      {"siteModel gammaSiteRateModel",
       "substitutionModel gammaShape proportionInvariant relativeRate mutationRate substitutionRate", build_site_model,
       "Gamma categories, invariant sites and a relative rate"},
  };
}

}  // namespace harrier::xml
