#include "core/text.h"
#include "likelihood/gpu/gpu_engine.h"
#include "mcmc/known_model.h"
#include "support/workspace.h"

namespace harrier::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

class ManyChains : public Workspace {};

TEST_F(ManyChains, AReplicateIsTheRunThatItsSeedGivesAlone) {
  run(0, "--chains 3 --chain-length 200");
  run(99, "--chains 3 --chain-length 400 --resume --max-time 1e-9s");
  run(0, "--chains 3 --resume");
  ASSERT_EQ(harrier("", "run a.xml --seed 2000001 --chain-length 400 --log-every 20 --out-dir alone").exit_code, 0);
  EXPECT_EQ(rows("dengue.chain3.log"), rows("alone/dengue.log"));
  EXPECT_EQ(rows("dengue.chain3.trees"), rows("alone/dengue.trees"));
  EXPECT_NE(rows("dengue.chain2.log"), rows("alone/dengue.log"));
  EXPECT_EQ(report()["states"], 3 * 199);
  EXPECT_EQ(report()["chains"].size(), 3);
  EXPECT_EQ(report()["stop_reason"], "finished");
}

TEST_F(ManyChains, SpreadOverTheGrantedSlicesWithAProcessForEach) {
  set_nvidia_cards(kMigCards);
  const std::string grant = "SLURM_JOB_ID=1 CUDA_VISIBLE_DEVICES=MIG-01,MIG-04,MIG-10";
  run(0, "--chains 4 --device gpu --chain-length 100", grant);
  EXPECT_THAT(used(), UnorderedElementsAre("MIG-10", "MIG-01", "MIG-04", "MIG-10"));
  run(0, "--chains 4 --resume --chain-length 200", grant);
  EXPECT_THAT(used(), UnorderedElementsAre("MIG-10", "MIG-01", "MIG-04", "MIG-10"));
}

TEST_F(ManyChains, OneRefusalStopsThemAllBeforeAnyWrites) {
  write("dengue.chain2.trees", "weeks of work");
  expect_refusal(2, "--chains 2", "dengue.chain2.trees\" exists");
  set_nvidia_cards("a100 a100");
  EXPECT_THAT(run(3, "--chains 2 --device gpu --out-dir out", "STAND_IN_FAULT=first-card-busy").err, HasSubstr("busy"));
  EXPECT_EQ(files().size(), 2);
  expect_refusal(2, "--chains 2 -mc3_chains 2", "cannot be combined");
  expect_refusal(2, "-mc3_chains 3 -mc3_temperatures 0.5", "a value for each");
  expect_refusal(2, "-mc3_temperatures 2", "powers of the posterior");
  expect_refusal(2, "-mc3_chains 2 -mc3_scheme best", "deterministic_multiple");
}

TEST_F(ManyChains, ASignalToTheFirstProcessStopsEveryChain) {
  for (const std::string chains : {"--chains 2", "-mc3_chains 3"}) {
    const Result result = shell(
        "rm -f dengue.*\n" +
        start_and_await("harrier run a.xml --device cpu --chain-length 1e9 --log-every 20 " + chains, "dengue*.log") +
        "kill -USR1 $run; wait $run");
    EXPECT_EQ(result.exit_code, 99) << result.err;
    EXPECT_EQ(report()["stop_reason"], "signal");
  }
}

TEST_F(ManyChains, HeatedOnesResumeExactlyAfterOneFails) {
  set_nvidia_cards("a100");
  write("a.xml", source_file("examples/dengue-skygrid.xml"));
  const std::string heated = "--device gpu -mc3_chains 3 -mc3_delta 0.01 -mc3_swap 7 --chain-length 600 ";
  run(0, heated + "--out-dir whole");
  EXPECT_GT(report("whole/a.run.json")["swaps_accepted"], 3);
  EXPECT_EQ(samples("whole").size(), 2);
  run(1, heated + "-save_every 30", "STAND_IN_FAULT=dies");
  run(0, heated + "--resume");
  EXPECT_LT(report()["states"], 600);
  EXPECT_TRUE(samples(".") == samples("whole"));
}

// A Gamma(3, 1) variable has mean 3, and under the hottest power here it would have 7.
TEST_F(ManyChains, TheColdChainKeepsItsDistributionUnderEveryScheme) {
  write("a.xml",
        replaced(known_model("<scaleOperator scaleFactor='0.3' weight='1'><x idref='precision'/></scaleOperator>"
                             "<scaleOperator scaleFactor='0.3' weight='9'><x idref='gammas'/></scaleOperator>"),
                 "</mcmc>", "<log logEvery='1' fileName='known.log'><x idref='gammas'/></log></mcmc>"));
  for (const std::string scheme :
       {"original", "stochastic_single", "deterministic_single", "stochastic_multiple", "deterministic_multiple"}) {
    run(0, "--overwrite --chain-length 40000 -mc3_temperatures 0.5,0.2 -mc3_swap 20 -mc3_scheme " + scheme);
    const std::vector<std::string> lines = rows("known.log");
    Average batches;
    for (int first = 2; first < size_of(lines); first += 50) {
      Average batch;
      for (int row = first; row < first + 50; ++row) batch.add(parse_number(split(lines[row])[2]).value());
      batches.add(batch.mean());
    }
    EXPECT_LT(batches.z(3), 4.5) << scheme;
    EXPECT_NEAR(batches.mean(), 3, 0.25) << scheme;
    EXPECT_GT(report()["swaps_accepted"], 50) << scheme;
  }
}

TEST_F(ManyChains, TheSensorCountsFreeCardsAndSlices) {
  set_nvidia_cards("a100 a100+busy a100+denied a100+1g.5gb+1g.5gb a100+busy+7g.40gb");
  write("requests", "\n\nquit\n\n");
  const std::string answer = "begin\nn:gpu_free:1\nn:mig_1g_5gb_free:2\nn:mig_7g_40gb_free:0\nn:mig_free:2\nend\n";
  EXPECT_EQ(harrier("", "gpu-sensor --host n <requests").out, answer + answer);
}

class Ranks : public Workspace {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(module_path("mpi")) || shell("mpirun --version | grep 'Open MPI'").exit_code != 0) {
      GTEST_SKIP() << "there is no Open MPI";
    }
    std::filesystem::copy_file(module_path("mpi"), beside("lib/harrier/libharrier_mpi.so"));
  }

  /// Goes between the variables and the program.
  static std::string mpirun(int ranks) {
    return " PATH=\"$PATH\" ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --mca btl "
           "self,vader "
           "--mca oob_tcp_if_include lo --mca plm isolated -np " +
           std::to_string(ranks);
  }
};

TEST_F(Ranks, GiveTheSameReplicatesAsOneProcessEachOnItsOwnGpu) {
  set_nvidia_cards("a100 a100 a100");
  run(0, "--chains 3 --device gpu --chain-length 300 --out-dir whole");
  used();
  run(99, "--chains 3 --device gpu --chain-length 300 --max-time 1e-9s", mpirun(2));
  EXPECT_THAT(used(), UnorderedElementsAre("GPU-00", "GPU-10", "GPU-20"));
  run(0, "-mpi --resume", mpirun(3));
  EXPECT_TRUE(samples(".") == samples("whole"));
  EXPECT_EQ(report()["chains"].size(), 3);
}

TEST_F(Ranks, GiveTheSameHeatedChainsAsOneProcess) {
  const std::string heated = "--device cpu -mc3_chains 3 -mc3_delta 0.01 -mc3_swap 10 --chain-length 600 ";
  run(0, heated + "--out-dir whole");
  run(99, heated + "--max-time 1e-9s", mpirun(2));
  run(0, heated + "--resume", mpirun(4));
  EXPECT_GT(report()["swaps_accepted"], 3);
  EXPECT_TRUE(samples(".") == samples("whole"));
}

TEST_F(Ranks, ShareARefusal) {
  write("dengue.chain2.log", "weeks of work");
  EXPECT_THAT(run(2, "--chains 2", mpirun(2)).err, HasSubstr("dengue.chain2.log\" exists"));
  EXPECT_EQ(files().size(), 2);
  std::filesystem::remove(beside("lib/harrier/libharrier_mpi.so"));
  EXPECT_THAT(run(2, "--chains 2", "OMPI_COMM_WORLD_SIZE=2").err, HasSubstr("the MPI module does not load"));
  run(0, "--chains 2 --chain-length 10 --overwrite");
}

}  // namespace
}  // namespace harrier::test
