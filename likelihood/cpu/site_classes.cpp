#include "likelihood/cpu/site_classes.h"

namespace harrier::cpu {

SiteClasses* SiteClassStore::acquire(Grouping left, Grouping right, SiteClasses* previous, std::uint16_t* table) {
  if (previous != nullptr && previous->left_id == left.id && previous->right_id == right.id) {
    ++previous->users;
    return previous;
  }
  if (free_.empty()) free_.push_back(&all_.emplace_back());
  SiteClasses& classes = *free_.back();
  free_.pop_back();

  classes.pairs.clear();
  classes.class_of.resize(pattern_count_);
  for (int pattern = 0; pattern < pattern_count_; ++pattern) {
    const ClassPair pair{left.class_of[pattern], right.class_of[pattern]};
    std::uint16_t& number = table[pair.left * right.count + pair.right];
    if (number == 0) {
      classes.pairs.push_back(pair);
      number = static_cast<std::uint16_t>(classes.pairs.size());
    }
    classes.class_of[pattern] = number - 1;
  }
  for (const ClassPair pair : classes.pairs) table[pair.left * right.count + pair.right] = 0;

  // Keeping the id of an unchanged grouping is what spares the ancestors.
  classes.id = previous != nullptr && previous->class_of == classes.class_of ? previous->id : next_id_++;
  classes.left_id = left.id;
  classes.right_id = right.id;
  classes.users = 1;
  return &classes;
}

void SiteClassStore::release(SiteClasses* classes) {
  if (classes != nullptr && --classes->users == 0) free_.push_back(classes);
}

}  // namespace harrier::cpu
