#include "io/logs/output_plan.h"

#include <fmt/core.h>
#include <unistd.h>

#include "core/error.h"
#include "core/text.h"
#include "io/logs/report_file.h"

namespace harrier {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const Destination& destination, const fs::path& path, std::string_view why) {
  throw InputError(fmt::format("{}: {} {}", destination.place, in_quotes(path.string()), why));
}

}  // namespace

OutputPlan::OutputPlan(OutputOptions options, const std::vector<std::string>& inputs) : options_(std::move(options)) {
  if (options_.prefix.find('/') != std::string::npos) {
    throw InputError("--prefix cannot hold a directory. Give that with --out-dir");
  }
  for (const std::string& input : inputs) protect(input);
}

void OutputPlan::protect(const std::string& input) {
  std::error_code unresolvable;  // Such as a pipe, which no output can replace.
  claimed_.emplace(fs::canonical(input, unresolvable), "an input of this run");
}

fs::path OutputPlan::locate(const Destination& destination) const {
  // A file made on Windows may name a folder with backslashes.
  const std::size_t name_start = destination.path.find_last_of(options_.directory.empty() ? "/" : "/\\") + 1;
  const fs::path name = destination.path.substr(name_start);
  const fs::path directory = options_.directory.empty() ? options_.base / destination.path.substr(0, name_start)
                                                        : fs::path(options_.directory);
  if (name.empty() || name == "." || name == "..")
    refuse(destination, directory / name, "is a directory. Give the name of a file");
  std::error_code unreadable;
  if (options_.tag.empty() || destination.has_tag || fs::is_character_file(directory / name, unreadable)) {
    return directory / (options_.prefix + name.string());
  }
  return directory /
         fmt::format("{}{}.{}{}", options_.prefix, name.stem().string(), options_.tag, name.extension().string());
}

fs::path OutputPlan::claim(const Destination& destination, bool may_be_locked) try {
  fs::path path = locate(destination);
  if (fs::is_directory(path)) refuse(destination, path, "is a directory. Give the name of a file");
  check_directory(path, destination);
  if (fs::exists(path) && !fs::is_regular_file(path)) return path;  // Such as /dev/null.

  const auto [claim, is_new] =
      claimed_.emplace(fs::weakly_canonical(fs::absolute(path)), "written by " + destination.place);
  if (!is_new) refuse(destination, path, fmt::format("is also {}. Give it another name", claim->second));
  if (!fs::exists(path)) return path;
  if (!options_.overwrite && !destination.may_overwrite) {
    refuse(destination, path, "exists. Use --overwrite to replace it, or --out-dir or --prefix to keep it");
  }
  if (access(path.c_str(), W_OK) != 0) refuse(destination, path, "is read-only. Use --out-dir or --prefix");
  if (may_be_locked) require_unlocked(path);
  return path;
} catch (const fs::filesystem_error& error) {
  refuse(destination, error.path1(), fmt::format("cannot be used: {}", error.code().message()));
}

void OutputPlan::check_directory(const fs::path& path, const Destination& destination) const {
  if (fs::exists(path)) return;
  fs::path directory = fs::absolute(path).parent_path();
  while (!options_.directory.empty() && !fs::exists(directory)) directory = directory.parent_path();
  if (!fs::is_directory(directory) || access(directory.c_str(), W_OK | X_OK) != 0) {
    refuse(destination, path, "is not in a directory that can be written. Create it, or give another with --out-dir");
  }
}

void OutputPlan::prepare() const {
  std::error_code error;
  if (!options_.directory.empty()) fs::create_directories(options_.directory, error);
  if (error) throw InputError(fmt::format("--out-dir {}: {}", in_quotes(options_.directory), error.message()));
}

}  // namespace harrier
