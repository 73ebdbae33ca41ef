#pragma once

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "support/gpu_node.h"

namespace harrier::test {

/// A fixture for runs of a.xml, on a node with no GPUs until a test adds some.
class Workspace : public testing::Test, protected GpuNode {
 protected:
  /// Runs with a seed and a short log interval, and checks the exit code.
  Result run(int exit_code, const std::string& options, const std::string& variables = "") const {
    Result result = harrier(variables, "run a.xml --seed 1 --log-every 20 " + options);
    EXPECT_EQ(result.exit_code, exit_code) << options << "\n" << result.err;
    return result;
  }

  /// The samples in every trace and tree log of a folder.
  std::map<std::string, std::vector<std::string>> samples(const std::string& folder) const {
    std::map<std::string, std::vector<std::string>> logs;
    for (const auto& entry : std::filesystem::directory_iterator(path(folder))) {
      const std::filesystem::path& file = entry.path();
      if (file.extension() == ".log" || file.extension() == ".trees") logs[file.filename()] = rows(file);
    }
    EXPECT_FALSE(logs.empty()) << folder;
    return logs;
  }

  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> all;
    for (const std::string& name : files()) all[name] = std::filesystem::is_directory(path(name)) ? "" : read(name);
    return all;
  }

  void expect_refusal(int exit_code, const std::string& options, const std::string& cause) const {
    const auto before = contents();
    EXPECT_THAT(run(exit_code, options).err, testing::HasSubstr(cause));
    EXPECT_TRUE(contents() == before) << options;
  }

  nlohmann::json report(const std::string& name = "a.run.json") const { return nlohmann::json::parse(read(name)); }

  /// Shell lines that start a command as $run, and wait until `log` has a sample past the start.
  static std::string start_and_await(const std::string& command, const std::string& log) {
    return command + " & run=$!\nfor _ in $(seq 6000); do grep -qs '^[1-9]' " + log + " && break; sleep 0.01; done\n";
  }
};

}  // namespace harrier::test
