#pragma once

namespace harrier {

/// An operator's step size. Adaptation moves theta, a transform of it that grows with the boldness of the move.
/// The transforms are BEAST's, so the tuning in its state files carries over.
class Tuning {
 public:
  enum class Kind {
    kNone,
    kSize,               ///< theta = log size
    kScaleFactor,        ///< theta = log(1 / f - 1)
    kScaleFactorBase10,  ///< theta = log10(1 / f - 1)
    kPrecisionFactor,    ///< theta = sqrt(F - 1)
  };

  Tuning() = default;
  Tuning(Kind kind, double value) : kind_(kind), value_(value) {}

  bool exists() const { return kind_ != Kind::kNone; }
  double value() const { return value_; }
  void set_value(double value) { value_ = value; }
  double theta() const;
  void set_theta(double theta);

 private:
  Kind kind_ = Kind::kNone;
  double value_ = 0;
};

}  // namespace harrier
