#include "support/harness.h"

#include <sys/wait.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "core/text.h"
#include "io/read_file.h"
#include "likelihood/cpu/cpu_engine.h"

namespace harrier::test {

namespace fs = std::filesystem;

std::string source_file(const std::string& path) { return read_file(HARRIER_SOURCE_DIR "/" + path); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  if (text.find(from) == std::string::npos) throw std::invalid_argument("no \"" + from + "\" to replace");
  return text.replace(text.find(from), from.size(), to);
}

Model::Model(const std::string& xml, const ReadOptions& options) : analysis(read_analysis(xml, "test.xml", options)) {
  std::vector<PartitionData> partitions;
  for (TreeLikelihood* likelihood : analysis->graph.all<TreeLikelihood>()) likelihood->enlist(partitions);
  engine = make_cpu_engine(partitions, 1);
  posterior = std::make_unique<Posterior>(analysis->graph, *chain().target, chain().observed(), engine.get());
  posterior->compute();
}

std::map<std::string, double> Model::row() const {
  posterior->refresh_observed();
  std::map<std::string, double> values;
  for (const LogSpec& log : chain().logs) {
    if (!log.destination || log.tree || !values.empty()) continue;
    for (const Column& column : log.columns) values[column.label] = column.value();
  }
  return values;
}

void Average::add(double value) {
  ++count_;
  sum_ += value;
  squares_ += value * value;
}

double Average::z(double expected) const {
  const double variance = std::max(0.0, squares_ / count_ - mean() * mean());
  return std::abs(mean() - expected) / (std::sqrt(variance / (count_ - 1)) + 1e-12);
}

Sandbox::Sandbox() {
  std::string pattern = (fs::temp_directory_path() / "harrier-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary directory");
  root_ = pattern;
  fs::create_directory(root_ / "work");
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Sandbox::write(const std::string& name, const std::string& text) const { std::ofstream(path(name)) << text; }

std::string Sandbox::read(const std::string& name) const { return read_file(path(name)); }

std::vector<std::string> Sandbox::rows(const std::string& name) const {
  const std::string text = read(name);
  std::vector<std::string> found;
  for (const std::string_view line : split(text, "\n")) {
    if (!line.starts_with('#')) found.emplace_back(line);
  }
  return found;
}

std::vector<std::string> Sandbox::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(root_ / "work")) {
    names.push_back(entry.path().lexically_relative(root_ / "work").string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

Sandbox::Result Sandbox::shell(const std::string& command) const {
  const std::string bin = fs::read_symlink("/proc/self/exe").parent_path();
  std::ofstream(root_ / "command") << command << "\n";
  const int status = std::system(
      ("cd '" + path("").string() + "' && PATH='" + bin + "':\"$PATH\" bash ../command >../out 2>../err </dev/null")
          .c_str());
  return {WEXITSTATUS(status), read_file(root_ / "out"), read_file(root_ / "err")};
}

}  // namespace harrier::test
