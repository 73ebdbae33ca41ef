#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "model/node.h"

namespace harrier {

/// The journal of one MCMC step: which nodes changed, and the bytes that they held before.
/// Whatever it saves must keep its address until the step ends.
class Transaction {
 public:
  /// Call before writing to `values`.
  template <typename T>
  void save(std::span<T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    const Entry entry{values.data(), values.size_bytes()};
    const std::size_t end = used_ + entry.size + sizeof entry;
    if (end > journal_.size()) journal_.resize(2 * end);
    if (entry.size > 0) std::memcpy(&journal_[used_], entry.address, entry.size);
    std::memcpy(&journal_[end - sizeof entry], &entry, sizeof entry);
    used_ = end;
  }

  template <typename T>
  void save(std::vector<T>& values) {
    save(std::span<T>(values));
  }

  template <typename T>
  void set(T& target, std::type_identity_t<T> value) {
    save(std::span<T>(&target, 1));
    target = value;
  }

  void mark_changed(Node& node) {
    if (node.changed_) return;
    node.changed_ = true;
    changed_.push_back(&node);
  }
  std::span<Node* const> changed_nodes() const { return changed_; }

  void commit();
  void roll_back();

 private:
  /// Follows its saved bytes in the journal, which is read backwards.
  struct Entry {
    void* address;
    std::size_t size;
  };

  std::vector<std::byte> journal_;
  std::size_t used_ = 0;
  std::vector<Node*> changed_;
};

}  // namespace harrier
