#include "io/checkpoint/checkpoint_files.h"

#include <fmt/core.h>

#include "io/read_file.h"

namespace harrier {

namespace fs = std::filesystem;

std::optional<Checkpoint> CheckpointFiles::load(std::string& complaint) const {
  for (const fs::path& path : {path_, previous_path()}) {
    std::error_code unreadable;
    if (!fs::exists(path, unreadable)) continue;
    try {
      return parse_checkpoint(read_file(path), path);
    } catch (const DamagedCheckpoint& error) {
      complaint += (complaint.empty() ? "" : ", and ") + std::string(error.what());
    }
  }
  if (complaint.empty()) return std::nullopt;
  throw DamagedCheckpoint(complaint + ". Restore a copy, or start again without --resume and with --overwrite");
}

void CheckpointFiles::drop_previous() const { fs::remove(previous_path()); }

void CheckpointFiles::save(std::string_view text) {
  // What this process found there may be damaged, and must not displace the one that it fell back on.
  replace_file(path_, text, has_saved_ ? previous_path() : fs::path());
  has_saved_ = true;
}

void replace_file(const fs::path& path, std::string_view text, const fs::path& backup) {
  if (fs::exists(path) && !fs::is_regular_file(path)) return OutputFile(path).write(text);  // Such as /dev/null.
  const fs::path partial = path.string() + ".partial";
  std::error_code error;
  try {
    OutputFile file(partial);
    file.write(text);
    file.sync();
    file.close();
  } catch (const RunError&) {
    fs::remove(partial, error);
    throw;
  }
  if (!backup.empty()) fs::rename(path, backup, error);  // It is no matter if someone has removed it.
  fs::rename(partial, path, error);
  if (error) throw RunError(fmt::format("{}: cannot be written: {}", path.string(), error.message()));
}

}  // namespace harrier
