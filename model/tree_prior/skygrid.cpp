#include "model/tree_prior/skygrid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace harrier {

Skygrid::Skygrid(std::vector<TreeEvents*> trees, std::vector<double> grid, Parameter& log_sizes, Parameter& precision)
    : trees_(std::move(trees)),
      grid_(std::move(grid)),
      log_sizes_(use(log_sizes)),
      precision_(use(bounded(precision, kNonNegative))),
      cells_(log_sizes.size()),
      inverse_sizes_(log_sizes.size()) {
  for (TreeEvents* tree : trees_) use(*tree);
}

int Skygrid::cell_of(double height) const {
  return static_cast<int>(std::lower_bound(grid_.begin(), grid_.end(), height) - grid_.begin());
}

void Skygrid::compute(Transaction& transaction) {
  for (int cell = 0; cell < size_of(cells_); ++cell) count_cell(cell, transaction);
  compute_field(transaction);
  sum(transaction);
}

void Skygrid::update(Transaction& transaction) {
  for (const TreeEvents* tree : trees_) {
    const auto [begin, end] = tree->changed_range();
    if (!tree->changed() || begin >= end) continue;
    // The unchanged events on either side bound both the old heights and the new.
    const std::span<const TreeEvents::Event> events = tree->events();
    const int first = begin == 0 ? 0 : cell_of(events[begin - 1].height);
    const int last = end == size_of(events) ? size_of(grid_) : cell_of(events[end].height);
    for (int cell = first; cell <= last; ++cell) count_cell(cell, transaction);
  }
  if (log_sizes_.changed() || precision_.changed()) compute_field(transaction);
  sum(transaction);
}

void Skygrid::count_cell(int cell, Transaction& transaction) {
  const double start = cell == 0 ? -1 : grid_[cell - 1];
  const double end = cell == size_of(grid_) ? kInfinity : grid_[cell];
  Cell totals{0, 0};
  for (const TreeEvents* tree : trees_) {
    const std::span<const TreeEvents::Event> events = tree->events();
    auto event = std::partition_point(events.begin(), events.end(), [&](const auto& e) { return e.height <= start; });
    double time = start;
    double pairs = event == events.begin() ? 0 : (event - 1)->pairs();
    for (; event != events.end() && event->height <= end; ++event) {
      totals.pair_time += pairs * (event->height - time);
      totals.coalescences += event->is_coalescence() ? 1 : 0;
      time = event->height;
      pairs = event->pairs();
    }
    if (pairs > 0) totals.pair_time += pairs * (end - time);
  }
  transaction.set(cells_[cell], totals);
}

void Skygrid::compute_field(Transaction& transaction) {
  transaction.save(inverse_sizes_);
  double squares = 0;
  for (int cell = 0; cell < size_of(cells_); ++cell) {
    inverse_sizes_[cell] = std::exp(-log_sizes_.value(cell));
    if (cell > 0) squares += std::pow(log_sizes_.value(cell) - log_sizes_.value(cell - 1), 2);
  }
  const double tau = precision_.value(0);
  transaction.set(log_field_density_, 0.5 * (size_of(grid_) * std::log(tau / (2 * std::numbers::pi)) - tau * squares));
}

void Skygrid::sum(Transaction& transaction) {
  double log_density = log_field_density_;
  for (int cell = 0; cell < size_of(cells_); ++cell) {
    if (cells_[cell].coalescences > 0) log_density -= cells_[cell].coalescences * log_sizes_.value(cell);
    if (cells_[cell].pair_time > 0) log_density -= cells_[cell].pair_time * inverse_sizes_[cell];
  }
  set_log_density(log_density, transaction);
}

}  // namespace harrier
