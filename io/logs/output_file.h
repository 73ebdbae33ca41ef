#pragma once

#include <filesystem>
#include <string_view>

namespace harrier {

/// A file written in whole records, each handed to the system at once so that a killed run loses none.
/// Every failure throws RunError.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// If the disk fills part of the way through, the part is taken back.
  void write(std::string_view record);
  /// Some file systems report a failed write only now.
  void close();

 private:
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  int descriptor_;
  std::size_t size_ = 0;
};

}  // namespace harrier
