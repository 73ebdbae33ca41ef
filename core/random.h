#pragma once

#include <cstdint>
#include <memory>

namespace harrier {

/// PCG64 random numbers whose draws are the same with every standard library.
class Random {
 public:
  /// Streams that are not an MCMC step's. A step's stream is its state number.
  static constexpr std::uint64_t kStartStream = ~std::uint64_t{0};

  explicit Random(std::uint64_t seed, std::uint64_t stream = 0);
  ~Random();

  /// Restarts at the beginning of another stream of the same seed.
  void select_stream(std::uint64_t stream);

  /// Uniform on the open interval (0, 1).
  double uniform();
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// Uniform on 0 .. count - 1.
  int below(int count);
  /// Uniform on 0 .. count - 1 without `excluded`.
  int below_except(int count, int excluded);
  double normal();
  double exponential();

 private:
  struct Generator;
  std::uint64_t seed_;
  std::unique_ptr<Generator> generator_;
};

}  // namespace harrier
