#include "model/substitution/site_model.h"

#include <cmath>

#include "core/special_functions.h"

namespace harrier {

SiteModel::SiteModel(SubstitutionModel& substitution_model, const Options& options)
    : substitution_model_(use(substitution_model)),
      options_(options),
      gamma_rates_(options.category_count, 1),
      rates_(options.category_count),
      weights_(options.category_count) {
  if (options.shape != nullptr) use(bounded(*options.shape, kNonNegative));
  if (options.invariant_proportion != nullptr) use(bounded(*options.invariant_proportion, kUnitInterval));
  if (options.relative_rate != nullptr) use(bounded(*options.relative_rate, kNonNegative));
}

double SiteModel::mu() const {
  return options_.relative_rate == nullptr ? 1 : options_.relative_rate->value(0) * options_.rate_weight;
}

bool SiteModel::is_usable() const {
  return substitution_model_.is_usable() && gamma_rates_.front() > 0 && std::isfinite(rates_.back());
}

void SiteModel::compute(Transaction& transaction) {
  if (options_.shape != nullptr) compute_gamma_rates(transaction);
  compute_categories(transaction);
}

void SiteModel::update(Transaction& transaction) {
  if (options_.shape != nullptr && options_.shape->changed()) compute_gamma_rates(transaction);
  compute_categories(transaction);
}

void SiteModel::compute_gamma_rates(Transaction& transaction) {
  transaction.save(gamma_rates_);
  double mean = 0;
  for (int k = 0; k < category_count(); ++k) {
    gamma_rates_[k] = gamma_quantile((k + 0.5) / category_count(), options_.shape->value(0));
    mean += gamma_rates_[k] / category_count();
  }
  for (double& rate : gamma_rates_) rate /= mean;
}

void SiteModel::compute_categories(Transaction& transaction) {
  const double count = category_count();
  double invariant = 0;
  double stretch = 1;
  if (options_.invariant_proportion != nullptr) {
    invariant = options_.invariant_proportion->value(0);
    stretch = options_.unnormalised_invariant ? (count + 1) / count : 1 / (1 - invariant);
    if (options_.unnormalised_invariant && options_.shape != nullptr) invariant /= invariant + count;
  }
  transaction.set(invariant_weight_, invariant);
  transaction.save(rates_);
  transaction.save(weights_);
  for (int k = 0; k < category_count(); ++k) {
    rates_[k] = gamma_rates_[k] * stretch * mu();
    weights_[k] = (1 - invariant) / count;
  }
}

}  // namespace harrier
