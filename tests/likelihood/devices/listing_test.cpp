#include <gmock/gmock.h>

#include "core/error.h"
#include "likelihood/devices/backends.h"
#include "likelihood/devices/child_process.h"
#include "likelihood/gpu/gpu_engine.h"
#include "support/gpu_node.h"

namespace harrier::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Listing : public testing::Test, protected GpuNode {
 protected:
  /// The cause must stand in the listing and in the refusal of a GPU, and must not stop a run on the CPU.
  void expect_cause(const std::string& variables, const testing::Matcher<std::string>& cause) const {
    const Result listed = harrier(variables, "devices");
    EXPECT_EQ(listed.exit_code, 0);
    EXPECT_THAT(listed.out, cause);
    const Result refused = harrier(variables, "-beagle_GPU a.xml");
    EXPECT_EQ(refused.exit_code, 3);
    EXPECT_THAT(refused.err, cause);
    EXPECT_THAT(files(), testing::ElementsAre("a.xml"));
    const Result run = harrier(variables, "run a.xml --threads 1 --chain-length 1001 --overwrite --out-dir ../out.d");
    EXPECT_EQ(run.exit_code, 0) << run.err;
    EXPECT_THAT(run.out, AllOf(cause, HasSubstr("runs on cpu")));
  }
};

TEST_F(Listing, ShowsEverySliceWithoutTouchingAny) {
  set_nvidia_cards(kMigCards);
  const nlohmann::json devices = listing()["devices"];
  ASSERT_EQ(devices.size(), 1 + 8 + 2);
  EXPECT_EQ(devices[3]["id"], "cuda:2");
  EXPECT_EQ(devices[3]["mig_profile"], "1g.5gb");
  EXPECT_EQ(devices[3]["multiprocessors"], 14);
  EXPECT_EQ(devices[3]["memory_bytes"], 4864LL << 20);
  EXPECT_EQ(devices[3]["uuid"], "MIG-02000000-0000-0000-0000-000000000000");
  EXPECT_EQ(devices[3]["parent"], devices[9]["uuid"]);
  EXPECT_EQ(devices[8]["mig_profile"], "7g.40gb");
  EXPECT_EQ(devices[10]["divided"], true);
  EXPECT_EQ(harrier("", "-BEAGLE_INFO").out, harrier("", "devices").out);
  EXPECT_THAT(used(), testing::IsEmpty());
}

TEST_F(Listing, ShowsEightAmdCards) {
  add_amd_cards(8);
  const nlohmann::json devices = listing()["devices"];
  ASSERT_EQ(devices.size(), 9);
  EXPECT_EQ(devices[8]["id"], "hip:7");
  EXPECT_EQ(devices[8]["name"], "Radeon Instinct MI50");
  EXPECT_EQ(devices[8]["architecture"], "gfx906");
  EXPECT_EQ(devices[8]["multiprocessors"], 60);
  EXPECT_EQ(devices[8]["memory_bytes"], 34342961152);
  EXPECT_EQ(devices[8]["usable"], true);
}

TEST_F(Listing, UsesLibcudaWhereNvmlFails) {
  set_nvidia_cards("a100 a100");
  for (const char* fault : {"", "STAND_IN_FAULT=nvml-crash", "STAND_IN_FAULT=nvml-permission"}) {
    EXPECT_THAT(granted(fault), testing::ElementsAre("GPU-00", "GPU-10"));
    EXPECT_EQ(listing(fault)["devices"][2]["multiprocessors"], 108);
  }
}

TEST_F(Listing, ExplainsAnEngineThatIsMissingOrDoesNotLoad) {
  set_nvidia_cards("a100");
  write("../lib/harrier/libharrier_cuda.so", "not a library");
  expect_cause("", HasSubstr("the CUDA engine does not load"));
  std::filesystem::remove(beside("lib/harrier/libharrier_cuda.so"));
  expect_cause("", AllOf(HasSubstr("was not built"), HasSubstr("nvcc")));
}

TEST_F(Listing, ExplainsALoginNode) {
  expect_cause("STAND_IN_FAULT=not-loaded", HasSubstr("installed but not running"));
  expect_cause("STAND_IN_FAULT=mismatch", HasSubstr("needs a restart"));
  expect_cause("STAND_IN_FAULT=nvml-permission", HasSubstr("/dev/nvidiactl"));
  // A library that cannot be loaded ends the search, which hides any real driver.
  for (const char* name : {"../driver/libcuda.so.1", "../driver/libnvidia-ml.so.1"}) write(name, "absent");
  expect_cause("", AllOf(HasSubstr("no NVIDIA driver"), HasSubstr("login node")));
}

TEST_F(Listing, ExplainsAnOldDriverAndAStub) {
  set_nvidia_cards("a100");
  expect_cause("STAND_IN_FAULT=old-driver", HasSubstr("supports CUDA 11.4, and the engine was built with CUDA 12.9"));
  expect_cause("STAND_IN_FAULT=stub",
               AllOf(HasSubstr("driver/libcuda.so.1 is the toolkit's stub"), HasSubstr("LD_LIBRARY_PATH")));
}

TEST_F(Listing, ExplainsCardsThatCannotBeUsed) {
  set_nvidia_cards("p100");
  expect_cause("", AllOf(HasSubstr("no code for sm_60"), HasSubstr("before CUDA 13")));
  set_nvidia_cards("a100+held");
  expect_cause("", HasSubstr("exclusive mode"));
  set_nvidia_cards("a100+mig a100+denied");
  expect_cause("", AllOf(HasSubstr("in MIG mode, with no slice"), HasSubstr("no permission to open it")));
}

TEST_F(Listing, ExplainsAnEmptyGrant) {
  set_nvidia_cards(kMigCards);
  expect_cause("CUDA_VISIBLE_DEVICES=", HasSubstr("hidden by CUDA_VISIBLE_DEVICES="));
  expect_cause("SLURM_JOB_ID=7", HasSubstr("The last number is the count"));
  expect_cause("SGE_HGR_gpu=GPU1", HasSubstr("HARRIER_GPU_NAMES"));
  set_nvidia_cards("");
  expect_cause("SLURM_JOB_ID=7", HasSubstr("Slurm granted this job no GPU"));
}

TEST_F(Listing, ExplainsAmdCardsThatCannotBeUsed) {
  add_amd_cards(2, 90402);
  expect_cause("", HasSubstr("gfx942 in HARRIER_HIP_ARCHITECTURES"));
  add_amd_cards(2, 90010);
  expect_cause("STAND_IN_FAULT=runtime-crash", HasSubstr("the HIP runtime failed: it crashed"));
  std::filesystem::remove(beside("root/dev/kfd"));
  expect_cause("", HasSubstr("render group"));
}

TEST_F(Listing, SurvivesACrashingDriver) {
  set_nvidia_cards("a100");
  expect_cause("STAND_IN_FAULT=cuda-crash", HasSubstr("the CUDA driver failed: it crashed"));
}

TEST_F(Listing, TestsTheGrantedDevicesAgainstTheReference) {
  set_nvidia_cards("a100 a100");
  const Result sound = harrier("CUDA_VISIBLE_DEVICES=1", "devices --test");
  EXPECT_EQ(sound.exit_code, 0) << sound.out;
  EXPECT_THAT(used(), AllOf(testing::Each("GPU-10"), testing::SizeIs(3)));
  const Result faulty = harrier("CUDA_VISIBLE_DEVICES=1 STAND_IN_FAULT=wrong-sums", "devices --test");
  EXPECT_EQ(faulty.exit_code, 1);
  EXPECT_THAT(faulty.out, AllOf(HasSubstr("Test passed"), HasSubstr("Test FAILED: 1.0e-07")));
}

TEST(ChildProcess, GivesUpOnADriverThatHangs) {
  EXPECT_THROW(in_child(pause, std::chrono::milliseconds(50)), DeviceError);
}

TEST(CudaCode, RunsOnItsOwnGenerationOrThroughPtx) {
  EXPECT_TRUE(has_cuda_code("80-real", "sm_86", false));
  EXPECT_FALSE(has_cuda_code("86-real", "sm_80", true));
  EXPECT_FALSE(has_cuda_code("80-real", "sm_90", true));
  EXPECT_TRUE(has_cuda_code("75-real 90", "sm_120", true));
  EXPECT_FALSE(has_cuda_code("75-real 90", "sm_120", false));
  EXPECT_FALSE(has_cuda_code("90-virtual", "sm_90", false));
}

TEST(GpuModules, ThatWereBuiltLoadWithoutTheirHardware) {
  std::string missing;
  for (const auto& [name, target] : {std::pair("cuda", "0"), {"hip", "gfx"}}) {
    if (!std::filesystem::exists(module_path(name))) missing += std::string(" ") + name;
    if (missing.ends_with(name)) continue;
    Backend backend{name};
    EXPECT_EQ(inspect_engine(backend).problem.text(), "");
    EXPECT_THAT(backend.engine, HasSubstr(target));
  }
  if (!missing.empty()) GTEST_SKIP() << "not built:" << missing;
}

}  // namespace
}  // namespace harrier::test
