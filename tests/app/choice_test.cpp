#include <gmock/gmock.h>

#include "core/random.h"
#include "likelihood/gpu/gpu_engine.h"
#include "support/gpu_node.h"

namespace harrier::test {
namespace {

class Choosing : public testing::Test, protected GpuNode {
 protected:
  using Uuids = std::vector<std::string>;

  /// The GPUs on which these options evaluate the analysis, which must have the CPU's likelihood.
  Uuids evaluates_on(const std::string& variables, const std::string& options) const {
    const auto likelihood = [&](const std::string& chosen) {
      const Result result = harrier(variables, "evaluate a.xml --seed 1 " + chosen);
      EXPECT_EQ(result.exit_code, 0) << result.err;
      return std::stod(result.out.substr(result.out.find("\nlikelihood\t") + 12));
    };
    const double expected = likelihood("--device cpu");
    EXPECT_NEAR(likelihood(options), expected, -1e-12 * expected);
    return used();
  }

  void expect_refusal(const std::string& variables, const std::string& options, int code, const char* cause) const {
    const Result result = harrier(variables, "run a.xml " + options);
    EXPECT_EQ(result.exit_code, code) << options;
    EXPECT_THAT(result.err, testing::HasSubstr(cause));
    EXPECT_EQ(files(), Uuids{"a.xml"});
  }

  /// Adds a second likelihood, "few", of the alignment's first sites.
  void add_light_likelihood() const {
    const std::string xml = read("a.xml");
    const std::size_t start = xml.find("<treeDataLikelihood id=");
    const std::string first = xml.substr(start, xml.find("</treeDataLikelihood>") - start);
    const std::string second =
        R"(<patterns id="start" from="1" to="30"><alignment idref="alignment"/></patterns>)" +
        replaced(replaced(first, "\"treeLikelihood\"", "\"few\""), "idref=\"patterns\"", "idref=\"start\"");
    write("a.xml", replaced(replaced(xml, "<operators", second + "</treeDataLikelihood><operators"), "</likelihood>",
                            "<treeDataLikelihood idref=\"few\"/></likelihood>"));
  }
};

TEST_F(Choosing, PinsTheDeviceInEachSpelling) {
  set_nvidia_cards(kMigCards);
  const std::string grant = "SLURM_JOB_ID=1 CUDA_VISIBLE_DEVICES=MIG-05,MIG-10,MIG-02";
  EXPECT_EQ(evaluates_on(grant, "--device cuda:0"), Uuids{"MIG-05"});
  EXPECT_EQ(evaluates_on(grant, "--device 3"), Uuids{"MIG-02"});
  EXPECT_EQ(evaluates_on(grant, "--device 1g.5gb"), Uuids{"MIG-05"});
  EXPECT_EQ(evaluates_on(grant, "--device gpu"), Uuids{"MIG-10"});
  EXPECT_EQ(evaluates_on(grant, "--device MIG-06"), Uuids{"MIG-06"});
  set_nvidia_cards("");
  add_amd_cards(8);
  EXPECT_EQ(evaluates_on("ROCR_VISIBLE_DEVICES=6,3", "--device hip:1"), Uuids{"AMD-4"});
}

TEST_F(Choosing, RefusesWhatCannotBeMet) {
  set_nvidia_cards(kMigCards);
  const std::string grant = "SLURM_JOB_ID=1 CUDA_VISIBLE_DEVICES=MIG-05,MIG-02";
  expect_refusal(grant, "--device cuda:2", 3, "no such device");
  expect_refusal(grant, "--device 3", 3, "not granted");
  expect_refusal(grant, "--device 7g.40gb", 3, "This job has only");
  expect_refusal(grant, "--device GPU-0", 3, "divided into MIG slices");
  expect_refusal(grant, "--device MIG-0", 3, "several UUIDs");
  expect_refusal(grant, "--device hip:0 --sample-prior", 3, "no AMD GPU");
  expect_refusal(grant, "--device cuda:0,cuda:1", 3, "one MIG slice");
  expect_refusal(grant, "--device cpu,auto", 2, "expected auto alone");
  expect_refusal(grant, "--device cuda:", 2, "expected auto alone");
  expect_refusal(grant, "--place nothing=cpu", 2, "one of: treeLikelihood");
  expect_refusal("SLURM_JOB_ID=1", "-beagle_order 1", 3, "granted this job no GPU");
}

TEST_F(Choosing, RefusesAnAnalysisTooLargeForItsSlice) {
  set_nvidia_cards(kMigCards);
  std::string xml = R"(<beast><taxa id="taxa">)";
  std::string alignment = R"(</taxa><alignment id="alignment" dataType="nucleotide">)";
  Random random(1);
  for (int taxon = 0; taxon < 170; ++taxon) {
    std::string sites(2000, 'A');
    for (char& site : sites) site = "ACGT"[random.below(4)];
    xml += "<taxon id=\"t" + std::to_string(taxon) + "\"/>";
    alignment += "<sequence><taxon idref=\"t" + std::to_string(taxon) + "\"/>" + sites + "</sequence>";
  }
  const std::string model = read("a.xml").substr(read("a.xml").find("</alignment>"));
  write("a.xml", xml + alignment + replaced(model, "gammaCategories=\"4\"", "gammaCategories=\"256\""));
  expect_refusal("", "--device 1g.5gb", 3,
                 "needs 7.0 GiB on cuda:0 (NVIDIA A100-SXM4-40GB MIG 1g.5gb), which has 4.8 GiB");
}

TEST_F(Choosing, SplitsPatternsAmongAListWithTheSameLikelihood) {
  set_nvidia_cards("a100 a100");
  add_amd_cards(1);
  EXPECT_EQ(evaluates_on("", "--device cuda:1,cpu,hip:0,cuda:0"), (Uuids{"GPU-10", "AMD-1", "GPU-00"}));
  EXPECT_EQ(harrier("", "run a.xml --device cuda:1,cuda:0 --chain-length 300").exit_code, 0);
  EXPECT_EQ(nlohmann::json::parse(read("a.run.json"))["device"], "cuda:1,cuda:0");
}

TEST_F(Choosing, PlacesLikelihoodsByNameOrInBeastsOrder) {
  set_nvidia_cards("a100 a100");
  add_light_likelihood();
  EXPECT_EQ(evaluates_on("", "-beagle_order 2,1"), (Uuids{"GPU-10", "GPU-00"}));
  EXPECT_EQ(evaluates_on("", "-beagle_instances 2 -bo 0,2,0,0"), Uuids{"GPU-10"});
  EXPECT_THAT(harrier("", "run a.xml --device cuda:1 --place few=cpu --threads 1 --chain-length 100").out,
              testing::HasSubstr("# treeLikelihood runs on cuda:1\n# few runs on cpu (1 thread)\n"));
}

TEST_F(Choosing, TakesAnIdleCardWhereTheSchedulerNamesNone) {
  set_nvidia_cards("a100+busy a100+full a100");
  EXPECT_EQ(evaluates_on("SGE_ROOT=/sge JOB_ID=1", "--device gpu"), Uuids{"GPU-20"});
  EXPECT_EQ(harrier("SGE_ROOT=/sge JOB_ID=1", "run a.xml --device gpu --chains 2 --chain-length 1").exit_code, 0);
  EXPECT_EQ(used(), (Uuids{"GPU-20", "GPU-20"}));
  EXPECT_THAT(harrier("SGE_ROOT=/sge JOB_ID=1", "check a.xml").out, testing::HasSubstr("give --device gpu"));
  EXPECT_EQ(used(), Uuids{});
}

TEST_F(Choosing, AutoTimesOnlyTheGrantAndPassesOverAFailure) {
  set_nvidia_cards("a100 a100 a100 a100");
  const Result result =
      harrier("CUDA_VISIBLE_DEVICES=0,2,3 STAND_IN_FAULT=first-card-busy", "run a.xml --threads 1 --chain-length 1001");
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.out, testing::ContainsRegex("cpu \\(1 thread\\): [0-9]+ states/s\n"
                                                 "# +cuda:0: passed over: .*busy.*\n# +cuda:1: [0-9]+ states/s\n"));
  EXPECT_THAT(used(), testing::Each("GPU-20"));
}

TEST_F(Choosing, TrialsLeaveTheChainAsItWas) {
  ASSERT_EQ(harrier("", "run a.xml --seed 1 --chain-length 2000 --out-dir auto").exit_code, 0);
  ASSERT_EQ(harrier("", "run a.xml --seed 1 --chain-length 2000 --device cpu").exit_code, 0);
  EXPECT_EQ(rows("auto/dengue.log"), rows("dengue.log"));
}

TEST_F(Choosing, CompareFailsIfTheDevicesDisagree) {
  set_nvidia_cards("a100");
  const Result sound = harrier("", "compare a.xml --time 0.1s --json");
  EXPECT_EQ(sound.exit_code, 0) << sound.err;
  const nlohmann::json gpu = nlohmann::json::parse(sound.out)["devices"][1];
  EXPECT_EQ(gpu["id"], "cuda:0");
  EXPECT_LT(gpu["largest_relative_difference"], 1e-12);
  EXPECT_GT(gpu["chain_seconds"], 0);
  const Result faulty = harrier("STAND_IN_FAULT=wrong-sums", "compare a.xml --devices cpu,cuda:0 --time 0.1s");
  EXPECT_EQ(faulty.exit_code, 1);
  EXPECT_THAT(faulty.err, testing::HasSubstr("disagree"));
  EXPECT_EQ(files(), Uuids{"a.xml"});
}

TEST_F(Choosing, SinglePrecisionWarnsOnlyOfAnErrorThatMatters) {
  set_nvidia_cards("a100");
  const std::string options = "-beagle_GPU -beagle_single -overwrite --chain-length 200 a.xml";
  const Result sound = harrier("STAND_IN_HOST_MODULE=" + module_path("host_single").string(), options);
  EXPECT_EQ(sound.err, "");
  const nlohmann::json report = nlohmann::json::parse(read("a.run.json"));
  EXPECT_GT(report["single_precision_error"], 1e-8);
  EXPECT_EQ(report["placement"][0]["devices"][0]["precision"], "single");
  EXPECT_NEAR(report["model_seconds"].get<double>() + report["engine_seconds"].get<double>() +
                  report["waiting_seconds"].get<double>(),
              report["sampling_seconds"], 1e-9);
  EXPECT_THAT(harrier("STAND_IN_FAULT=coarse-sums", options).err, testing::HasSubstr("has been 0.5 off"));
}

TEST_F(Choosing, BeastsFlagsKeepTheirMeaning) {
  set_nvidia_cards("a100");
  shell("mkdir x; mv a.xml x");
  const Result result = harrier("",
                                "-beagle -Beagle_SSE --beagle_GPU -beagle_scaling always -s 7 -nt 0 -working "
                                "-prefix p -adaptation_off --chain-length 2000 x/a.xml");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.err, "harrier: notice: -beagle_scaling has no meaning in Harrier, and is ignored\n");
  const nlohmann::json report = nlohmann::json::parse(read("x/pa.run.json"));
  EXPECT_EQ(report["seed"], 7);
  EXPECT_EQ(report["device"], "cuda:0");
  EXPECT_THAT(read("x/pdengue.ops"), testing::ContainsRegex("kappa\\) +[0-9.]+ +0.75"));
  EXPECT_EQ(harrier("", "-beagle_abacus x/a.xml").exit_code, 2);
  EXPECT_EQ(harrier("", "x/a.xml -threads").exit_code, 2);
  EXPECT_THAT(harrier("", "-version").out, testing::StartsWith("Harrier "));
}

}  // namespace
}  // namespace harrier::test
