#include "model/transaction.h"

namespace harrier {

void Transaction::commit() {
  for (Node* node : changed_) {
    node->changed_ = false;
    node->forget_changes();
  }
  changed_.clear();
  used_ = 0;
}

void Transaction::roll_back() {
  while (used_ > 0) {
    Entry entry{};
    std::memcpy(&entry, &journal_[used_ - sizeof entry], sizeof entry);
    used_ -= sizeof entry + entry.size;
    if (entry.size > 0) std::memcpy(entry.address, &journal_[used_], entry.size);
  }
  commit();
}

}  // namespace harrier
