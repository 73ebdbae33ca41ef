#include "io/logs/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <thread>
#include <tuple>
#include <utility>

#include "core/error.h"
#include "io/checksum.h"

namespace harrier {
namespace {

constexpr std::uint64_t kTailBytes = 4096;

std::string read_tail(const std::filesystem::path& path, std::uint64_t end) {
  std::string tail(std::min(end, kTailBytes), '\0');
  if (tail.empty()) return tail;
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(end - tail.size())).read(tail.data(), std::ssize(tail));
  return file ? tail : "";
}

}  // namespace

bool reaches_mark(const std::filesystem::path& path, const LogMark& mark) {
  return mark.bytes == 0 || checksum(read_tail(path, mark.bytes)) == mark.tail;
}

bool lock_file(int descriptor) {
  for (int attempt = 0; attempt < 50; ++attempt) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

OutputFile::OutputFile(const std::filesystem::path& path, const LogMark& keep)
    : path_(path), descriptor_(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) fail(errno);
  is_regular_ = S_ISREG(status.st_mode);
  if (!is_regular_) return;
  if (!lock_file(descriptor_)) throw RunError(path.string() + ": another process is writing it");
  size_ = keep.bytes;
  tail_ = read_tail(path, size_);
  if (ftruncate(descriptor_, static_cast<off_t>(size_)) != 0) fail(errno);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void OutputFile::write(std::string_view record) {
  for (std::string_view rest = record; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written >= 0) {
      rest.remove_prefix(written);
    } else if (const int error = errno; error != EINTR) {
      std::ignore = ftruncate(descriptor_, static_cast<off_t>(size_));
      fail(error);
    }
  }
  size_ += record.size();
  tail_ += record;
  if (tail_.size() > 4 * kTailBytes) tail_.erase(0, tail_.size() - kTailBytes);
}

LogMark OutputFile::sync() {
  if (!is_regular_) return {};
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) fail(errno);
  return {size_, checksum(std::string_view(tail_).substr(tail_.size() - std::min(size_, kTailBytes)))};
}

void OutputFile::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
}

void OutputFile::fail(int error) const {
  throw RunError(fmt::format("{}: cannot be written: {}", path_.string(), std::strerror(error)));
}

}  // namespace harrier
