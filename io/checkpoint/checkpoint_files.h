#pragma once

#include <filesystem>
#include <optional>

#include "io/checkpoint/checkpoint.h"

namespace harrier {

/// A run's checkpoint, and the one before it. At every moment at least one of them is whole.
class CheckpointFiles {
 public:
  explicit CheckpointFiles(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path previous_path() const { return path_.string() + ".previous"; }

  /// The newest that is whole, or nothing if there are none. `complaint` gets the fault of one that was passed over.
  /// Throws InputError if there are some, but none can be used.
  std::optional<Checkpoint> load(std::string& complaint) const;

  /// For a run that starts afresh: it must never fall back on another's checkpoint.
  void drop_previous() const;
  /// Throws RunError.
  void save(std::string_view text);

 private:
  std::filesystem::path path_;
  bool has_saved_ = false;
};

/// Puts `text` at `path` in one step, once it is on the disk. What was there goes to `backup`, if that is not empty.
/// Throws RunError.
void replace_file(const std::filesystem::path& path, std::string_view text, const std::filesystem::path& backup = {});

}  // namespace harrier
