#include "io/logs/report_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "core/error.h"
#include "io/logs/output_file.h"

namespace harrier {
namespace {

[[noreturn]] void refuse_second_writer(const std::filesystem::path& path) {
  throw InputError(
      fmt::format("{}: another run is writing these outputs. Wait for it, or use --out-dir or --prefix. To give "
                  "each MPI rank a chain, add --chains",
                  path.string()));
}

}  // namespace

ReportFile::ReportFile(std::filesystem::path path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0 || lock_file(descriptor_)) return;
  close(descriptor_);
  refuse_second_writer(path_);
}

ReportFile::~ReportFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void ReportFile::create() {
  if (descriptor_ >= 0) return;
  descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0 && errno != EEXIST) {
    throw RunError(fmt::format("{}: cannot be written: {}", path_.string(), std::strerror(errno)));
  }
  if (descriptor_ < 0 || !lock_file(descriptor_)) refuse_second_writer(path_);
}

void ReportFile::write(std::string_view text) const {
  errno = ENOSPC;  // A short write sets none.
  if (pwrite(descriptor_, text.data(), text.size(), 0) != std::ssize(text) ||
      ftruncate(descriptor_, std::ssize(text)) != 0) {
    throw RunError(fmt::format("{}: cannot be written: {}", path_.string(), std::strerror(errno)));
  }
}

void require_unlocked(const std::filesystem::path& path) { const ReportFile briefly(path); }

}  // namespace harrier
