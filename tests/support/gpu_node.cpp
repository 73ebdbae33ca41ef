#include "support/gpu_node.h"

#include <fmt/core.h>

#include <fstream>

#include "likelihood/gpu/gpu_engine.h"

namespace harrier::test {
namespace {

namespace fs = std::filesystem;

/// AMD's stand-ins differ at the end, NVIDIA's at the start.
std::string short_uuid(const std::string& uuid) {
  return uuid.size() == 20 ? "AMD-" + uuid.substr(19) : uuid.substr(0, 6);
}

}  // namespace

GpuNode::GpuNode() {
  for (const char* folder : {"bin", "lib/harrier", "driver", "root"}) fs::create_directories(beside(folder));
  fs::copy_file(fs::read_symlink("/proc/self/exe").parent_path() / "harrier", beside("bin/harrier"));
  for (const char* name :
       {"lib/harrier/libharrier_cuda.so", "lib/harrier/libharrier_cuda_single.so", "lib/harrier/libharrier_hip.so"}) {
    fs::copy_file(module_path("stand_in_module"), beside(name));
  }
  for (const char* name : {"driver/libnvidia-ml.so.1", "driver/libcuda.so.1"}) {
    fs::copy_file(module_path("stand_in_driver"), beside(name));
  }
  write("a.xml", source_file("examples/dengue.xml"));
}

void GpuNode::write_system_file(const std::string& name, const std::string& text) const {
  fs::create_directories(beside("root" + name).parent_path());
  write("../root" + name, text);
}

void GpuNode::add_amd_cards(int count, int gfx_version) const {
  const std::string nodes = "/sys/class/kfd/kfd/topology/nodes/";
  write_system_file("/dev/kfd", "");
  write_system_file(nodes + "0/properties", "cpu_cores_count 48\nsimd_count 0\n");
  for (int card = 1; card <= count; ++card) {
    write_system_file(fmt::format("{}{}/properties", nodes, card),
                      fmt::format("cpu_cores_count 0\nsimd_count 240\nsimd_per_cu 4\ngfx_target_version {}\n"
                                  "drm_render_minor {}\nunique_id {}\n",
                                  gfx_version, 127 + card, card));
    write_system_file(fmt::format("{}{}/mem_banks/0/properties", nodes, card),
                      "heap_type 1\nsize_in_bytes 34342961152\n");
    write_system_file(fmt::format("/sys/class/drm/renderD{}/device/product_name", 127 + card),
                      "Radeon Instinct MI50\n");
    write_system_file(fmt::format("/dev/dri/renderD{}", 127 + card), "");
  }
}

Sandbox::Result GpuNode::harrier(const std::string& variables, const std::string& arguments) const {
  return shell(
      fmt::format("env -i LD_LIBRARY_PATH=\"../driver:$LD_LIBRARY_PATH\" HARRIER_SYSTEM_ROOT=../root "
                  "STAND_IN_CARDS='{}' STAND_IN_JOURNAL=../journal STAND_IN_HOST_MODULE='{}' {} "
                  "../bin/harrier {}",
                  cards_, module_path("host32").string(), variables, arguments));
}

nlohmann::json GpuNode::listing(const std::string& variables) const {
  return nlohmann::json::parse(harrier(variables, "devices --json").out);
}

std::vector<std::string> GpuNode::granted(const std::string& variables) const {
  std::vector<std::string> uuids;
  const nlohmann::json all = listing(variables);
  for (const nlohmann::json& device : all["devices"]) {
    if (device["granted"] == true && device.contains("uuid")) uuids.push_back(short_uuid(device["uuid"]));
  }
  return uuids;
}

std::vector<std::string> GpuNode::used() const {
  std::vector<std::string> uuids;
  std::ifstream journal(beside("journal"));
  for (std::string uuid; journal >> uuid;) uuids.push_back(short_uuid(uuid));
  fs::remove(beside("journal"));
  return uuids;
}

}  // namespace harrier::test
