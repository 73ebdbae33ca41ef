#include <gmock/gmock.h>
#include <omp.h>

#include "likelihood/devices/system.h"
#include "support/gpu_node.h"

namespace harrier::test {
namespace {

class Grants : public testing::Test, protected GpuNode {
 protected:
  /// Each case is the variables, and the GPUs that they grant.
  void expect_grants(const std::vector<std::pair<std::string, std::string>>& cases) const {
    for (const auto& [variables, expected] : cases) {
      std::string found;
      for (const std::string& uuid : granted(variables)) found += (found.empty() ? "" : " ") + uuid;
      EXPECT_EQ(found, expected) << variables;
    }
  }
};

TEST_F(Grants, FollowCudaVisibleDevicesInEveryForm) {
  set_nvidia_cards("a100 a100 a100");
  expect_grants({{"", "GPU-00 GPU-10 GPU-20"},
                 {"CUDA_VISIBLE_DEVICES=", ""},
                 {"CUDA_VISIBLE_DEVICES=2,1", "GPU-20 GPU-10"},
                 {"CUDA_VISIBLE_DEVICES=0,2,-1,1", "GPU-00 GPU-20"},
                 {"CUDA_VISIBLE_DEVICES=3,0", ""},
                 {"CUDA_VISIBLE_DEVICES=GPU-2,0", "GPU-20 GPU-00"},
                 {"CUDA_VISIBLE_DEVICES=NoDevFiles", ""}});
}

TEST_F(Grants, OfNoneOneAndSeveralSlices) {
  set_nvidia_cards(kMigCards);
  expect_grants({{"SLURM_JOB_ID=1", ""},
                 {"SLURM_JOB_ID=1 CUDA_VISIBLE_DEVICES=MIG-10000000-0000-0000-0000-000000000000", "MIG-10"},
                 {"SLURM_JOB_ID=1 CUDA_VISIBLE_DEVICES=MIG-04,MIG-01,MIG-10", "MIG-04 MIG-01 MIG-10"},
                 {"CUDA_VISIBLE_DEVICES=MIG-GPU-00000000-0000-0000-0000-000000000000/9/0", "MIG-02"},
                 {"CUDA_VISIBLE_DEVICES=MIG-0", ""},
                 {"CUDA_VISIBLE_DEVICES=1", "MIG-10"}});
  set_nvidia_cards("a100+1g.5gb+1g.5gb a100+denied");
  expect_grants({{"SLURM_JOB_ID=1 CUDA_VISIBLE_DEVICES=0,1", "MIG-00 MIG-01"}});
}

TEST_F(Grants, FromSlurmAreRelativeToTheCgroup) {
  set_nvidia_cards("a100+denied a100+denied a100 a100");
  expect_grants({{"SLURM_JOB_ID=1 SLURM_JOB_GPUS=2 SLURM_SHARDS_ON_NODE=1 CUDA_VISIBLE_DEVICES=0", "GPU-20"},
                 {"SLURM_JOB_ID=1 SLURM_JOB_GPUS=2,3 SLURM_STEP_GPUS=3", "GPU-30"}});
}

TEST_F(Grants, FromGridEngineTakeIndicesUuidsAndNames) {
  set_nvidia_cards("a100 a100 a100");
  write_system_file("/etc/harrier/gpu-names", "# left to right\r\nGPU1 = 0\r\nGPU2 = GPU-1\r\n");
  expect_grants({{"SGE_HGR_gpu='2 2'", "GPU-20"},
                 {"SGE_HGR_a100='GPU-10000000 GPU-20000000' SGE_HGR_port=0", "GPU-10 GPU-20"},
                 {"SGE_HGR_gpu='GPU1 GPU2'", "GPU-00 GPU-10"},
                 {"SGE_HGR_gpu=GPU1 HARRIER_GPU_NAMES=GPU1=2", "GPU-20"},
                 {"SGE_HGR_gpu=GPU3", ""},
                 {"SGE_HGR_gpu=GPU3 CUDA_VISIBLE_DEVICES=2", "GPU-20"},
                 {"SGE_HGR_gpu=1 CUDA_VISIBLE_DEVICES=0", ""},
                 {"SGE_ROOT=/sge JOB_ID=1", ""}});
}

TEST_F(Grants, FromPbsAndLsf) {
  set_nvidia_cards("a100 a100 a100");
  write("gpus", host_name() + "-gpu2\nelsewhere-gpu0\n");
  expect_grants({{"PBS_JOBID=1 CUDA_VISIBLE_DEVICES=GPU-10000000", "GPU-10"},
                 {"PBS_JOBID=1 PBS_GPUFILE=gpus", "GPU-20"},
                 {"PBS_JOBID=1", ""},
                 {"LSB_JOBID=1 CUDA_VISIBLE_DEVICES=1", "GPU-10"},
                 {"LSB_JOBID=1", ""}});
}

TEST_F(Grants, OfAmdCardsFilterOnce) {
  add_amd_cards(8);
  expect_grants({{"ROCR_VISIBLE_DEVICES=GPU-0000000000000008,2", "AMD-8 AMD-3"},
                 {"ROCR_VISIBLE_DEVICES=4,5,6 HIP_VISIBLE_DEVICES=1 CUDA_VISIBLE_DEVICES=0", "AMD-6"},
                 {"CUDA_VISIBLE_DEVICES=3", "AMD-4"},
                 {"SLURM_JOB_ID=1 ROCR_VISIBLE_DEVICES=2 CUDA_VISIBLE_DEVICES=2", "AMD-3"},
                 {"SLURM_JOB_ID=1", ""}});
}

TEST_F(Grants, FromOarAreNotAppliedTwice) {
  add_amd_cards(4);
  const auto line = [](const std::string& host, const std::string& gpu) {
    return "cpu = '1' , gpudevice = '" + gpu + "' , network_address = '" + host + "'\n";
  };
  write("resources", line(host_name(), "3") + line(host_name(), "2") + line(host_name(), "3") + line("other", "0"));
  expect_grants({{"OAR_JOB_ID=1 OAR_RESOURCE_PROPERTIES_FILE=resources", "AMD-3 AMD-4"}});
  add_amd_cards(2);
  for (const char* node : {"3", "4"})
    std::filesystem::remove_all(beside("root/sys/class/kfd/kfd/topology/nodes") / node);
  expect_grants({{"OAR_JOB_ID=1 OAR_RESOURCE_PROPERTIES_FILE=resources", "AMD-1 AMD-2"}});
  write("resources", line(host_name(), ""));
  expect_grants({{"OAR_JOB_ID=1 OAR_RESOURCE_PROPERTIES_FILE=resources", ""}});
}

TEST_F(Grants, LimitTheCoresAndTheMemory) {
  const auto cpu = [&](const std::string& variables) { return listing(variables)["devices"][0]; };
  EXPECT_EQ(cpu("")["cores"], omp_get_num_procs());
  write("nodes", "here\n");
  for (const char* variables :
       {"SLURM_CPUS_PER_TASK=1", "NSLOTS=1", "NCPUS=1", "LSB_DJOB_NUMPROC=1", "OAR_NODEFILE=nodes"}) {
    EXPECT_EQ(cpu(variables)["cores"], 1) << variables;
  }
  write_system_file("/proc/self/cgroup", "0::/job/step\n");
  write_system_file("/sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  write_system_file("/sys/fs/cgroup/job/cpu.max", "150000 100000\n");
  write_system_file("/sys/fs/cgroup/job/memory.max", "1000000\n");
  EXPECT_EQ(cpu("")["cores"], 1);
  EXPECT_EQ(cpu("")["memory_bytes"], 1'000'000);
  EXPECT_THAT(harrier("", "run a.xml --device cpu").err, testing::HasSubstr("Ask the scheduler for more memory"));
  write_system_file("/proc/self/cgroup", "4:cpu,cpuacct:/old\n");
  write_system_file("/sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "50000\n");
  write_system_file("/sys/fs/cgroup/cpu/old/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cpu("")["cores"], 1);
}

}  // namespace
}  // namespace harrier::test
