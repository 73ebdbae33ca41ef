#include "mcmc/chain.h"

#include <gtest/gtest.h>

#include <functional>
#include <regex>

#include "mcmc/known_model.h"

namespace harrier::test {
namespace {

struct Expectation {
  std::string name;
  std::function<double()> value;
  double mean;
};

/// Runs an adapting chain from the file's start, and compares batch means with exact ones.
void expect_means(Model& model, const std::vector<Expectation>& expectations) {
  constexpr int kBatches = 40;
  constexpr int kBatchSize = 8000;
  Chain chain(*model.posterior, *model.chain().schedule, {});
  std::vector<Average> batch_means(expectations.size());
  for (int batch = -1; batch < kBatches; ++batch) {
    std::vector<Average> within(expectations.size());
    for (int step = 0; step < kBatchSize; ++step) {
      chain.step();
      for (int index = 0; index < size_of(within); ++index) within[index].add(expectations[index].value());
    }
    for (int index = 0; index < size_of(within) && batch >= 0; ++index) batch_means[index].add(within[index].mean());
  }
  for (int index = 0; index < size_of(expectations); ++index) {
    EXPECT_LT(batch_means[index].z(expectations[index].mean), 4.5) << expectations[index].name;
    EXPECT_NEAR(batch_means[index].mean(), expectations[index].mean, 0.06 * expectations[index].mean)
        << expectations[index].name;
  }
}

TEST(Chain, RecoversTheCoalescentWithEitherSetOfTreeOperators) {
  for (const std::string operators :
       {"<subtreeLeap size='1' weight='10'><x idref='tree'/></subtreeLeap>"
        "<fixedHeightSubtreePruneRegraft weight='1'><x idref='tree'/></fixedHeightSubtreePruneRegraft>",
        "<subtreeSlide size='1' weight='5'><x idref='tree'/></subtreeSlide><narrowExchange weight='3'><x idref='tree'/>"
        "</narrowExchange><wideExchange weight='1'><x idref='tree'/></wideExchange><wilsonBalding weight='1'><x "
        "idref='tree'/>"
        "</wilsonBalding><uniformOperator weight='5'><x idref='heights'/></uniformOperator>"
        "<scaleOperator scaleFactor='0.75' weight='2'><x idref='rootHeight'/></scaleOperator>"}) {
    Model model(std::regex_replace(known_model(operators), std::regex("<date [^>]*>"), ""));
    const auto& tree = model.node<TreeModel>("tree");
    // With n tips sampled together, the root has mean 2 (1 - 1/n), and two tips are siblings with chance 2 / (3 (n -
    // 1)).
    expect_means(model, {{"root", [&] { return tree.height(tree.root()); }, 2 * (1 - 1.0 / 6)},
                         {"cherry", [&] { return tree.sibling(0) == 3 ? 1 : 0; }, 2.0 / 15}});
  }
}

TEST(Chain, RecoversParametersWhileAdapting) {
  Model model(known_model(
      "<scaleOperator scaleFactor='0.99' weight='3'><x idref='gammas'/></scaleOperator>"
      "<randomWalkOperator windowSize='50' boundaryCondition='logit' weight='2'><x idref='betas'/></randomWalkOperator>"
      "<deltaExchange delta='0.001' weight='2'><x idref='shares'/></deltaExchange>"
      "<deltaExchange delta='0.1' parameterWeights='2 1' weight='1'><x idref='weighted'/></deltaExchange>"));
  const auto element = [&](const char* name, int index) {
    return [&variable = model.node<Variable>(name), index] { return variable.value(index); };
  };
  expect_means(model, {{"gamma", element("gammas", 1), 3},
                       {"beta", element("betas", 0), 2.0 / 3},
                       {"Dirichlet", element("shares", 2), 0.5},
                       {"weighted", element("weighted", 1), 0.5}});
  for (const Move& move : model.analysis->moves) {
    EXPECT_NEAR(static_cast<double>(move.accepted) / static_cast<double>(move.accepted + move.rejected), 0.234, 0.02)
        << move.name;
  }
}

TEST(Chain, DrawsOperatorsByWeight) {
  Model model(
      known_model("<swapOperator weight='0'><x idref='gammas'/></swapOperator>"
                  "<swapOperator weight='0.3'><x idref='gammas'/></swapOperator>"
                  "<swapOperator weight='0.9'><x idref='gammas'/></swapOperator>"));
  Chain chain(*model.posterior, *model.chain().schedule, {});
  while (chain.state() < 20'000) chain.step();
  const auto uses = [&](int index) {
    return model.analysis->moves[index].accepted + model.analysis->moves[index].rejected;
  };
  EXPECT_EQ(uses(0), 0);
  EXPECT_NEAR(static_cast<double>(uses(1)), 5000, 280);
}

TEST(Tuning, ThetaReadsBackAsTheSameSize) {
  using enum Tuning::Kind;
  for (Tuning tuning :
       {Tuning(kSize, 3), Tuning(kScaleFactor, 0.75), Tuning(kScaleFactorBase10, 0.2), Tuning(kPrecisionFactor, 2.5)}) {
    const double size = tuning.value();
    tuning.set_theta(tuning.theta());
    EXPECT_NEAR(tuning.value(), size, 1e-14);
  }
}

}  // namespace
}  // namespace harrier::test
