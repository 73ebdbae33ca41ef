#include "likelihood/devices/self_test.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "core/numbers.h"
#include "core/random.h"
#include "likelihood/devices/child_process.h"
#include "likelihood/devices/placement.h"
#include "likelihood/devices/selection.h"
#include "likelihood/reference/reference_engine.h"

namespace harrier {
namespace {

/// Random data, some of it missing, on a random tree.
class Exercise {
 public:
  Exercise(int states, int tips, int patterns)
      : states_(states), tips_(tips), weights_(patterns, 1), classes_(patterns) {
    for (int code = 0; code <= states; ++code) {
      for (int state = 0; state < states; ++state) code_states_.push_back(code == state || code == states ? 1 : 0);
    }
    for (int entry = 0; entry < tips * patterns; ++entry) tip_codes_.push_back(random_.below(states + 1));
    make_process();
    make_tree();
  }

  PartitionData data() const {
    return {states_, size_of(rates_),     size_of(weights_), tips_,           states_ + 1,    1, tips_ - 2,
            false,   code_states_.data(), tip_codes_.data(), weights_.data(), classes_.data()};
  }

  /// The last `count` operations, with new branch lengths.
  Task task(int count) {
    for (Operation& operation : std::span(operations_).last(count)) {
      for (double* length : {&operation.length, &operation.left.length, &operation.right.length}) {
        *length = 0.01 + 0.2 * random_.exponential();
      }
    }
    return {0,
            count,
            &operations_.back() + 1 - count,
            {1, values_.data(), zeros_.data(), vectors_.data(), inverse_.data(), frequencies_.data(), rates_.data(),
             category_weights_.data(), zeros_.data()}};
  }

 private:
  /// Jukes-Cantor plus extra flow between neighbouring states. Its eigenvectors are the cosine basis.
  void make_process() {
    const double step = std::numbers::pi / states_;
    const auto basis = [&](int state, int k) {
      return std::sqrt((k == 0 ? 1.0 : 2.0) / states_) * std::cos(step * k * (state + 0.5));
    };
    for (int row = 0; row < states_; ++row) {
      values_.push_back(row == 0 ? 0 : 2 * std::cos(step * row) - 3);
      for (int column = 0; column < states_; ++column) {
        vectors_.push_back(basis(row, column));
        inverse_.push_back(basis(column, row));
      }
    }
    zeros_.resize(states_);
    frequencies_.resize(states_, 1.0 / states_);
  }

  void make_tree() {
    std::vector<Operand> loose(tips_);
    for (int tip = 0; tip < tips_; ++tip) loose[tip] = {tip, kNoSlot, 0};
    const auto take = [&] {
      std::swap(loose[random_.below(size_of(loose))], loose.back());
      const Operand taken = loose.back();
      loose.pop_back();
      return taken;
    };
    for (int slot = 0; slot < tips_ - 1; ++slot) {
      operations_.push_back({take(), take(), 0, slot == tips_ - 2 ? kNoSlot : slot});
      loose.push_back({0, slot, 0});
    }
  }

  Random random_{1};
  int states_;
  int tips_;
  std::vector<double> weights_;
  std::vector<std::uint16_t> classes_, tip_codes_;
  std::vector<std::uint8_t> code_states_;
  std::vector<double> values_, zeros_, vectors_, inverse_, frequencies_;
  std::vector<double> rates_{0.1, 0.5, 1, 2.4};
  std::vector<double> category_weights_{0.25, 0.25, 0.25, 0.25};
  std::vector<Operation> operations_;
};

}  // namespace

double relative_difference(double first, double second) {
  if (first == second) return 0;
  const double difference = std::abs(first - second) / std::max(std::abs(first), std::abs(second));
  return std::isnan(difference) ? kInfinity : difference;
}

double test_device(const Device& device) {
  const auto test = [&] {
    pin_gpus({&device, 1});
    double largest = 0;
    // 700 tips need scaling, and the three steps take each route by which a step reaches a GPU.
    for (const auto& [states, tips, patterns] : {std::tuple(4, 700, 100), {20, 30, 70}, {61, 12, 40}}) {
      Exercise exercise(states, tips, patterns);
      const PartitionData data = exercise.data();
      const std::unique_ptr<Engine> engine = make_engine({{data}}, {{{device}, std::min(2, device.processors)}});
      const std::unique_ptr<Engine> reference = make_reference_engine({&data, 1});
      for (const int operations : {tips - 1, tips / 10, 3}) {
        const Task task = exercise.task(operations);
        double got = 0;
        double want = 0;
        engine->evaluate({&task, 1}, {&got, 1});
        reference->evaluate({&task, 1}, {&want, 1});
        largest = std::max(largest, relative_difference(got, want));
      }
    }
    return largest;
  };
  return in_child(test).get<double>();
}

}  // namespace harrier
