#include <cmath>
#include <functional>

#include "core/special_functions.h"
#include "io/elements/common.h"
#include "model/distribution/densities.h"
#include "model/distribution/distribution.h"
#include "model/distribution/priors.h"
#include "model/statistic/tree_statistics.h"

namespace harrier::xml {
namespace {

using Density = std::function<double(double)>;

/// A prior on every element of the element's children, at x - offset.
Object add_prior(Element& element, Context& context, std::string description, Density density) {
  Element* data = element.find_wrapper("data");
  const std::vector<Statistic*> subjects = (data == nullptr ? element : *data).get_all<Statistic>();
  if (const double offset = element.number("offset", 0); offset != 0) {
    description += fmt::format(" + {}", offset);
    density = [offset, unshifted = std::move(density)](double x) { return unshifted(x - offset); };
  }
  return context.add<ElementwisePrior>(subjects, std::move(description), std::move(density));
}

/// For the many densities with a location or shape, and then a spread.
Object add_prior(Element& element, Context& context, std::string_view family, double (*density)(double, double, double),
                 std::pair<std::string_view, double> first, std::string_view spread_name) {
  const double spread = element.positive(spread_name);
  return add_prior(element, context,
                   fmt::format("{}({} {}, {} {})", family, first.first, first.second, spread_name, spread),
                   [=](double x) { return density(x, first.second, spread); });
}

Object build_uniform(Element& element, Context& context) {
  const double lower = element.number("lower");
  const double upper = element.number("upper");
  if (lower >= upper) element.fail("lower must be below upper");
  return add_prior(element, context, fmt::format("uniform({}, {})", lower, upper),
                   [=](double x) { return density::uniform(x, lower, upper); });
}

Object build_exponential(Element& element, Context& context) {
  const double mean = element.positive(element.has("scale") ? "scale" : "mean");
  return add_prior(element, context, fmt::format("exponential(mean {})", mean),
                   [=](double x) { return density::exponential(x, mean); });
}

Object build_gamma(Element& element, Context& context) {
  const double shape = element.number("shape") == 0 ? 0 : element.positive("shape");
  return add_prior(element, context, "gamma", density::gamma, {"shape", shape}, "scale");
}

Object build_inverse_gamma(Element& element, Context& context) {
  const double shape = element.positive("shape");
  const bool twice = context.reproduce_defect(
      element, {Release::k1_8, Release::k1_10, Release::k10_5},
      "adds this prior's normalising constant twice, which shifts the logged prior but not the samples");
  const auto as_in_beast = [](double x, double shape, double scale) {
    return density::inverse_gamma(x, shape, scale) + shape * std::log(scale) - log_gamma(shape);
  };
  return add_prior(element, context, "inverse gamma", twice ? +as_in_beast : density::inverse_gamma, {"shape", shape},
                   "scale");
}

Object build_normal(Element& element, Context& context) {
  return add_prior(element, context, "normal", density::normal, {"mean", element.number("mean")}, "stdev");
}

Object build_laplace(Element& element, Context& context) {
  return add_prior(element, context, "Laplace", density::laplace, {"mean", element.number("mean")}, "scale");
}

Object build_cauchy(Element& element, Context& context) {
  return add_prior(element, context, "Cauchy", density::cauchy, {"median", element.number("median")}, "scale");
}

LogNormalShape read_log_normal(Element& element, Context& context) {
  using enum LogNormalShape::Form;
  if (element.has("mu")) {
    element.refuse({"meanInRealSpace"});
    return {element.number("mu"), element.positive("sigma")};
  }
  const double deviation = element.positive("stdev");
  const bool old = context.analysis.dialect.release == Release::k1_8;
  if (!element.flag("meanInRealSpace", !old)) return {element.number("mean"), deviation};
  const LogNormalShape real = LogNormalShape::from(kRealScale, element.positive("mean"), deviation);
  if (!element.has("meanInRealSpace")) return real;
  if (context.reproduce_defect(element, {Release::k1_10, Release::k10_5},
                               "shifts a prior with meanInRealSpace=\"true\" so that its mean is not the one given")) {
    return {real.mu, deviation};
  }
  return LogNormalShape::from(kRealMeanLogSigma, element.positive("mean"), deviation);
}

Object build_log_normal(Element& element, Context& context) {
  const LogNormalShape shape = read_log_normal(element, context);
  return add_prior(element, context, fmt::format("lognormal(mu {:.6g}, sigma {:.6g})", shape.mu, shape.sigma),
                   [=](double x) { return density::log_normal(x, shape.mu, shape.sigma); });
}

Object build_beta(Element& element, Context& context) {
  const bool greek = element.has("alpha");
  const double alpha = element.positive(greek ? "alpha" : "shape");
  const double beta = element.positive(greek ? "beta" : "shapeB");
  const double scale = element.positive("scale", 1);
  return add_prior(element, context,
                   fmt::format("beta({}, {}){}", alpha, beta, scale == 1 ? "" : fmt::format(" * {}", scale)),
                   [=](double x) { return density::beta(x / scale, alpha, beta) - std::log(scale); });
}

Object build_poisson(Element& element, Context& context) {
  const double mean = element.positive("mean");
  return add_prior(element, context, fmt::format("Poisson(mean {})", mean),
                   [=](double x) { return density::poisson(x, mean); });
}

Object build_one_on_x(Element& element, Context& context) {
  return add_prior(element, context, "1/x (improper)", density::one_on_x);
}

Object build_dirichlet(Element& element, Context& context) {
  const std::vector<Statistic*> subjects = element.get_all<Statistic>();
  std::vector<double> counts = element.numbers("counts");
  if (counts.empty()) counts.assign(subjects[0]->size(), element.positive("alpha"));
  context.claim_values(element, size_of(counts));
  for (const double count : counts) {
    if (count <= 0) element.fail("its counts must be above 0");
  }
  for (const Statistic* subject : subjects) {
    if (subject->size() != size_of(counts)) element.fail(fmt::format("needs a parameter of {} values", counts.size()));
  }
  const double total = element.positive("sumsTo", 1);
  const std::string description =
      fmt::format("Dirichlet({}), adding up to {}", element.string(element.has("counts") ? "counts" : "alpha"), total);
  return context.add<DirichletPrior>(subjects, description, std::move(counts), total);
}

Object build_ctmc_scale(Element& element, Context& context) {
  element.refuse({"trial"});
  return context.add<CtmcScalePrior>(element.wrapper("ctmcScale").get<Parameter>(),
                                     context.length_of(element.get<TreeModel>()), element.flag("reciprocal", false));
}

Object build_constraint(Element& element, Context& context) {
  return context.add<Constraint>(element.find_all<Statistic>());
}

}  // namespace

std::vector<ElementRule> prior_elements() {
  return {
      {"uniformPrior", "", build_uniform, "`lower`, `upper`"},
      {"exponentialPrior", "", build_exponential, "`mean`"},
      {"gammaPrior", "", build_gamma, "`shape`, `scale`"},
      {"inverseGammaPrior invgammaPrior", "", build_inverse_gamma, "`shape`, `scale`"},
      {"normalPrior", "", build_normal, "`mean`, `stdev`"},
      {"logNormalPrior", "", build_log_normal, "`mu`, `sigma`; or `mean`, `stdev`, `meanInRealSpace`"},
      {"laplacePrior", "", build_laplace, "`mean`, `scale`"},
      {"cauchyPrior", "", build_cauchy, "`median`, `scale`"},
      {"betaPrior", "", build_beta, "`shape`, `shapeB`, `scale`"},
      {"poissonPrior", "", build_poisson, "`mean`"},
      {"oneOnXPrior jeffreysPrior", "data", build_one_on_x, "The improper density 1/x"},
      {"dirichletPrior", "", build_dirichlet, "`alpha` or `counts`, `sumsTo`"},
      {"ctmcScalePrior", "ctmcScale", build_ctmc_scale, "The reference prior on a clock rate"},
      {"booleanLikelihood", "", build_constraint, "Constraints, such as monophyly, that must hold"},
  };
}

}  // namespace harrier::xml
