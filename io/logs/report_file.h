#pragma once

#include <filesystem>
#include <string_view>

namespace harrier {

/// The run report's file. Its lock is the run's: whoever holds it may touch the checkpoint and the logs.
class ReportFile {
 public:
  /// Locks the file if it exists, and changes nothing. Throws InputError if another process has it.
  explicit ReportFile(std::filesystem::path path);
  ~ReportFile();
  ReportFile(const ReportFile&) = delete;
  ReportFile& operator=(const ReportFile&) = delete;

  /// Makes and locks the file if it did not exist. Throws InputError if another process has made it since.
  void create();
  /// Replaces the contents. Throws RunError.
  void write(std::string_view text) const;

 private:
  std::filesystem::path path_;
  int descriptor_;
};

/// Throws InputError if a running process is writing the file.
void require_unlocked(const std::filesystem::path& path);

}  // namespace harrier
