#include <cmath>

#include "io/elements/common.h"
#include "io/limits.h"
#include "model/clock/discretized_clock.h"

namespace harrier::xml {
namespace {

Object build_strict_clock(Element& element, Context& context) {
  return context.add<StrictClock>(parameter_in(element.wrapper("rate"), context));
}

Object build_discretized_clock(Element& element, Context& context) {
  element.refuse({"normalize", "singleRootRate"});
  element.ignore({"cachedRates", "normalizeBranchRateTo"});
  auto& tree = element.get<TreeModel>();
  const int over_sampling = element.integer("overSampling", 1, limits::kDimension / tree.branch_count(), 1);
  const int count = tree.branch_count() * over_sampling;
  context.claim_values(element, count);
  Element& wrapper = element.wrapper("rateCategories");
  auto& categories = wrapper.get<Variable>();
  // A second clock on the same categories keeps the first one's start values.
  const bool shared = categories.is_used();
  resize(categories, tree.branch_count(), wrapper, context);

  const bool randomize = element.flag("randomizeRates", true);
  const bool keep = element.flag("keepRates", false);
  if (randomize && keep) element.fail("keepRates needs randomizeRates=\"false\"");
  if (!keep && !shared) {
    std::vector<double> values(tree.branch_count());
    for (int branch = 0; branch < size_of(values); ++branch) {
      values[branch] = randomize ? context.random.below(count) : std::floor((branch + 0.5) * over_sampling);
    }
    categories.reset(std::move(values));
  }
  return context.add<DiscretizedClock>(tree, element.wrapper("distribution").get<QuantileDistribution>(), categories,
                                       count);
}

Object build_log_normal_model(Element& element, Context& context) {
  using enum LogNormalShape::Form;
  const auto build = [&](LogNormalShape::Form form, std::string_view location, std::string_view spread) -> Object {
    return context.add<LogNormalDistribution>(form, parameter_in(element.wrapper(location), context),
                                              parameter_in(element.wrapper(spread), context),
                                              element.number("offset", 0));
  };
  if (element.find_wrapper("mu") != nullptr) {
    return element.find_wrapper("precision") != nullptr ? build(kLogPrecision, "mu", "precision")
                                                        : build(kLogScale, "mu", "sigma");
  }
  const bool old = context.analysis.dialect.release == Release::k1_8;
  const bool real_mean = element.flag("meanInRealSpace", !old && !element.has("stdevInRealSpace"));
  const bool real_deviation = element.flag("stdevInRealSpace", real_mean && !old);
  if (real_deviation && !real_mean) element.fail("stdevInRealSpace needs meanInRealSpace=\"true\"");
  return build(real_deviation ? kRealScale : real_mean ? kRealMeanLogSigma : kLogScale, "mean", "stdev");
}

Object build_exponential_model(Element& element, Context& context) {
  return context.add<ExponentialDistribution>(parameter_in(element.wrapper("mean"), context),
                                              element.number("offset", 0));
}

Object build_gamma_model(Element& element, Context& context) {
  using enum GammaDistribution::Second;
  Parameter& shape = parameter_in(element.wrapper("shape"), context);
  const double offset = element.number("offset", 0);
  for (const auto& [name, meaning] : {std::pair{"scale", kScale}, {"rate", kRate}, {"mean", kMean}}) {
    if (Parameter* second = optional_parameter(element, name, context)) {
      return context.add<GammaDistribution>(shape, meaning, *second, offset);
    }
  }
  return context.add<GammaDistribution>(shape, kMean, context.constant(1), offset);
}

}  // namespace

std::vector<ElementRule> clock_elements() {
  return {
      {"strictClockBranchRates", "rate", build_strict_clock, "One rate for all branches"},
      {"discretizedBranchRates", "distribution rateCategories", build_discretized_clock,
       "The uncorrelated relaxed clock"},
      {"logNormalDistributionModel", "mean stdev mu sigma precision", build_log_normal_model, "Lognormal branch rates"},
      {"exponentialDistributionModel", "mean", build_exponential_model, "Exponential branch rates"},
      {"gammaDistributionModel", "shape scale rate mean", build_gamma_model, "Gamma branch rates"},
  };
}

}  // namespace harrier::xml
