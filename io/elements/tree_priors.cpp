#include <algorithm>
#include <functional>

#include "io/elements/common.h"
#include "io/limits.h"
#include "model/tree_prior/birth_death.h"
#include "model/tree_prior/coalescent.h"
#include "model/tree_prior/skygrid.h"

namespace harrier::xml {
namespace {

enum class Growth { kNone, kExponential, kLogistic };

template <Growth kGrowth>
Object build_demography(Element& element, Context& context) {
  element.ignore({"units"});
  Demography::Parameters parameters{&parameter_in(element.wrapper("populationSize"), context)};
  if (kGrowth != Growth::kNone) {
    parameters.growth_is_doubling_time = element.find_wrapper("doublingTime") != nullptr;
    parameters.growth =
        &parameter_in(element.wrapper(parameters.growth_is_doubling_time ? "doublingTime" : "growthRate"), context);
  }
  if (kGrowth == Growth::kLogistic) parameters.half_time = &parameter_in(element.wrapper("t50"), context);
  return context.add<Demography>(parameters);
}

Object build_intervals(Element& element, Context& context) { return context.events_of(element.get<TreeModel>()); }

/// Old files name trees, and new ones their intervals.
std::vector<TreeEvents*> read_trees(Element& element, Context& context) {
  if (Element* intervals = element.find_wrapper("intervals")) return intervals->get_all<TreeEvents>();
  Element& wrapper = element.wrapper("populationTree");
  if (wrapper.number("factor", 1) != 1) wrapper.refuse({"factor"});
  std::vector<TreeEvents*> trees;
  for (TreeModel* tree : wrapper.get_all<TreeModel>()) trees.push_back(&context.events_of(*tree));
  return trees;
}

Object build_coalescent(Element& element, Context& context) {
  const std::vector<TreeEvents*> trees = read_trees(element, context);
  if (trees.size() > 1) element.fail("takes one tree. Give each tree its own coalescentLikelihood");
  context.claim_values(element, size_of(trees[0]->events()));
  return context.add<Coalescent>(*trees[0], element.wrapper("model").get<Demography>());
}

std::vector<double> read_grid(Element& element, Context& context) {
  std::vector<double> grid;
  if (Element* points = element.find_wrapper("gridPoints")) {
    const std::span<const double> values = points->get<Variable>().values();
    grid.assign(values.begin(), values.end());
  } else {
    Element& wrapper = element.wrapper("numGridPoints");
    const double count = parameter_in(wrapper, context).value(0);
    if (count < 1 || count >= limits::kDimension)
      wrapper.fail(fmt::format("must be from 1 to {}", limits::kDimension - 1));
    const double cut_off = parameter_in(element.wrapper("cutOff"), context).value(0);
    grid.resize(static_cast<std::size_t>(count));
    for (int point = 0; point < size_of(grid); ++point) grid[point] = (point + 1) * cut_off / size_of(grid);
  }
  if (grid[0] <= 0 || std::adjacent_find(grid.begin(), grid.end(), std::greater_equal()) != grid.end()) {
    element.fail("its grid must rise from above 0. Correct cutOff or gridPoints");
  }
  return grid;
}

Object build_skygrid(Element& element, Context& context) {
  element.refuse({"oldSkyride", "randomizeTree"});
  std::vector<double> grid = read_grid(element, context);
  if (Element* ploidy = element.find_wrapper("ploidy")) {
    const std::span<const double> factors = ploidy->get<Variable>().values();
    if (std::count(factors.begin(), factors.end(), 1.0) != size_of(factors))
      ploidy->fail("only factors of 1 are supported");
  }
  Element& sizes = element.wrapper("populationSizes");
  const int cells = size_of(grid) + 1;
  if (auto* variable = sizes.find<Variable>(); variable != nullptr && variable->size() == 1) {
    resize(*variable, cells, sizes, context);
  }
  return context.add<Skygrid>(read_trees(element, context), std::move(grid), parameter_in(sizes, context, cells),
                              parameter_in(element.wrapper("precisionParameter"), context));
}

Object build_yule(Element& element, Context& context) {
  element.ignore({"units"});
  element.refuse({"conditionalOnRoot"});
  return context.add<BirthDeathModel>(parameter_in(element.wrapper("birthRate"), context), nullptr, nullptr,
                                      BirthDeathModel::TreeType::kUnscaled);
}

Object build_birth_death(Element& element, Context& context) {
  using enum BirthDeathModel::TreeType;
  element.ignore({"units"});
  element.refuse({"conditionalOnRoot"});
  const auto type = element.choice<BirthDeathModel::TreeType>(
      "type", {{"UNSCALED", kUnscaled}, {"TIMESONLY", kTimesOnly}, {"ORIENTED", kOriented}, {"LABELED", kLabeled}});
  return context.add<BirthDeathModel>(parameter_in(element.wrapper("birthMinusDeathRate"), context),
                                      &parameter_in(element.wrapper("relativeDeathRate"), context),
                                      optional_parameter(element, "sampleProbability", context), type);
}

Object build_speciation(Element& element, Context& context) {
  element.ignore({"useNewLoop"});
  auto& tree = element.wrapper("speciesTree").get<TreeModel>();
  context.claim_values(element, tree.node_count());
  return context.add<BirthDeathPrior>(tree, element.wrapper("model").get<BirthDeathModel>());
}

}  // namespace

std::vector<ElementRule> tree_prior_elements() {
  return {
      {"constantSize", "populationSize", build_demography<Growth::kNone>, "A population of constant size"},
      {"exponentialGrowth", "populationSize growthRate doublingTime", build_demography<Growth::kExponential>,
       "Exponential growth, by rate or doubling time"},
      {"logisticGrowth", "populationSize growthRate doublingTime t50", build_demography<Growth::kLogistic>,
       "Logistic growth"},
      {"treeIntervals", "", build_intervals, "A tree's coalescent intervals"},
      {"coalescentLikelihood", "model populationTree intervals", build_coalescent,
       "The coalescent density of one tree"},
      {"gmrfSkyGridLikelihood",
       "populationSizes precisionParameter numGridPoints cutOff gridPoints populationTree intervals ploidy",
       build_skygrid, "The skygrid, for one or more trees, without covariates"},
      {"yuleModel", "birthRate", build_yule, "The pure-birth process"},
      {"birthDeathModel", "birthMinusDeathRate relativeDeathRate sampleProbability", build_birth_death,
       "The birth-death process, with incomplete sampling"},
      {"speciationLikelihood", "model speciesTree", build_speciation, "The density of a tree under either process"},
  };
}

}  // namespace harrier::xml
