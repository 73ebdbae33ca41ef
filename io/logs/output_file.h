#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace harrier {

/// How far a log had got.
struct LogMark {
  std::uint64_t bytes = 0;
  std::string tail{};  ///< A checksum of the last 4 KiB before that point.
};

/// Whether the file still starts with what it held at the mark. Reads only the tail.
bool reaches_mark(const std::filesystem::path& path, const LogMark& mark);

/// Takes the file's lock, which lasts while the descriptor is open. Returns false if another process keeps it for
/// longer than a killed one would. A file system without locks grants them all.
bool lock_file(int descriptor);

/// A file written in whole records, each handed to the system at once so that a killed run loses none. It is locked
/// while it is open. Every failure throws RunError.
class OutputFile {
 public:
  /// Keeps what the file held up to the mark.
  explicit OutputFile(const std::filesystem::path& path, const LogMark& keep = {});
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// If the disk fills part of the way through, the part is taken back.
  void write(std::string_view record);
  /// Waits until everything is on the disk, and says how much that is.
  LogMark sync();
  /// Some file systems report a failed write only now.
  void close();

 private:
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  int descriptor_;
  bool is_regular_ = false;
  std::uint64_t size_ = 0;
  std::string tail_;  ///< At least the part that a mark covers.
};

}  // namespace harrier
