// Part of kernels.cpp, included once for each instruction set: from the root's categories to log likelihoods.

/// exp(x) - 1 for the decay of an eigenvalue over a branch, which may be enormous.
template <typename D>
HWY_INLINE hn::Vec<D> decay_minus_one(D d, hn::Vec<D> x) {
  return hn::Expm1(d, hn::Max(x, hn::Set(d, -700.0)));
}

/// The weighted likelihood of each category for one group of patterns, as value * 2^exponent.
class SiteTerms {
 public:
  SiteTerms(const Model& model, double* scratch) : model_(model), scratch_(scratch) {}

  double* values(int category) const { return scratch_ + std::ptrdiff_t{2} * kSumGroup * category; }
  double* exponents(int category) const { return values(category) + kSumGroup; }

  /// Adds the invariant category, and sums weight * log likelihood over `count` patterns from `first`.
  double sum(const RootBlock& block, int first, int count) const {
    const int invariant = model_.categories;
    double* weights = values(invariant + 1);
    for (int p = 0; p < count; ++p) {
      values(invariant)[p] = model_.process[model_.layout.invariant + block.invariant_classes[first + p]];
      weights[p] = block.weights[first + p];
    }
    std::fill_n(exponents(invariant), kSumGroup, 0.0);
    for (int p = count; p < kSumGroup; ++p) {
      for (int category = 0; category <= invariant; ++category) values(category)[p] = 1, exponents(category)[p] = 0;
      weights[p] = 0;
    }

    const D d;
    V total = hn::Zero(d);
    for (std::size_t p = 0; p < kSumGroup; p += hn::Lanes(d)) {
      total = hn::MulAdd(hn::LoadU(d, weights + p), log_likelihoods(p), total);
    }
    return hn::GetLane(hn::SumOfLanes(d, total));
  }

 private:
  using D = hn::ScalableTag<double>;
  using V = hn::Vec<D>;

  /// 2^n for whole n <= 0, and 0 below the normal range: n is moved into the exponent field.
  static HWY_INLINE V power_of_two(V n) {
    const D d;
    const V biased = hn::Add(hn::Max(n, hn::Set(d, -1023.0)), hn::Set(d, 0x1p52 + 1023));
    return hn::BitCast(d, hn::ShiftLeft<52>(hn::BitCast(hn::RebindToUnsigned<D>(), biased)));
  }

  HWY_INLINE V log_likelihoods(std::size_t p) const {
    const D d;
    const V lowest = hn::Set(d, -1e18);
    V top = lowest;
    for (int category = 0; category <= model_.categories; ++category) {
      const auto possible = hn::Gt(hn::LoadU(d, values(category) + p), hn::Zero(d));
      top = hn::Max(top, hn::IfThenElse(possible, hn::LoadU(d, exponents(category) + p), lowest));
    }
    V site = hn::Zero(d);
    for (int category = 0; category <= model_.categories; ++category) {
      const V shift = hn::Min(hn::Sub(hn::LoadU(d, exponents(category) + p), top), hn::Zero(d));
      site = hn::MulAdd(hn::LoadU(d, values(category) + p), power_of_two(shift), site);
    }
    const V log_site = hn::MulAdd(top, hn::Set(d, std::numbers::ln2), hn::Log(d, site));
    return hn::IfThenElse(hn::Gt(site, hn::Zero(d)), log_site, hn::Set(d, kImpossible));
  }

  const Model& model_;
  double* scratch_;
};
