#pragma once

#include <span>
#include <vector>

#include "model/term.h"
#include "model/tree_prior/tree_events.h"

namespace harrier {

/// The skygrid (Gill, Lemey, Faria, Rambaut, Shapiro and Suchard 2013): log sizes y on the G + 1 cells between fixed
/// times, under a random-walk prior with precision tau. With c coalescences and W = integral of k (k - 1) / 2 in a
/// cell, log p = sum (-c y - W exp(-y)) + G/2 log(tau / 2 pi) - tau/2 sum (y[j+1] - y[j])^2.
class Skygrid final : public Term {
 public:
  struct Cell {
    double coalescences;
    double pair_time;  ///< W
  };

  /// `grid` is ascending, and `log_sizes` has one element more.
  Skygrid(std::vector<TreeEvents*> trees, std::vector<double> grid, Parameter& log_sizes, Parameter& precision);

  Parameter& log_sizes() const { return log_sizes_; }
  Parameter& precision() const { return precision_; }
  /// Summed over the trees.
  std::span<const Cell> cells() const { return cells_; }

  void compute(Transaction& transaction) override;
  void update(Transaction& transaction) override;

 private:
  int cell_of(double height) const;
  void count_cell(int cell, Transaction& transaction);
  void compute_field(Transaction& transaction);
  void sum(Transaction& transaction);

  std::vector<TreeEvents*> trees_;
  std::vector<double> grid_;
  Parameter& log_sizes_;
  Parameter& precision_;
  std::vector<Cell> cells_;
  std::vector<double> inverse_sizes_;
  double log_field_density_ = 0;
};

}  // namespace harrier
