#include "io/beast_state.h"

#include <gmock/gmock.h>

#include <regex>

#include "core/error.h"
#include "core/text.h"
#include "support/harness.h"

namespace harrier::test {
namespace {

// BEAST 10.5.0 saved this state of examples/dengue-skygrid.xml.
const std::string& saved_state() {
  static const std::string kText = source_file("tests/data/dengue-skygrid.state");
  return kText;
}

TEST(BeastState, RestoresTheDensityAndTheTuning) {
  for (const std::string& text : {saved_state(), std::regex_replace(saved_state(), std::regex("\n"), "\r\n")}) {
    Model model(source_file("examples/dengue-skygrid.xml"));
    const LoadedState loaded = load_beast_state(text, "saved", *model.analysis);
    model.posterior->compute();
    EXPECT_EQ(loaded.state, 20'000);
    EXPECT_NEAR(model.posterior->log_density(), loaded.log_density, 1e-5);
    for (const Move& move : model.analysis->moves) EXPECT_GT(move.accepted + move.rejected, 0) << move.name;
    EXPECT_NE(model.analysis->moves[0].proposal->tuning().value(), 0.75);
  }
}

TEST(BeastState, IsRefusedWhereverItIsCutOff) {
  Model model(source_file("examples/dengue-skygrid.xml"));
  for (std::size_t length = 0; length + 1 < saved_state().size();
       length += length + 80 < saved_state().size() ? 37 : 1) {
    EXPECT_THROW(load_beast_state(saved_state().substr(0, length), "saved", *model.analysis), InputError) << length;
  }
}

TEST(BeastState, IsRefusedForAnotherAnalysis) {
  const auto message = [](const std::string& example, const std::string& text) {
    try {
      load_beast_state(text, "saved", *Model(source_file("examples/" + example + ".xml")).analysis);
    } catch (const InputError& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  EXPECT_THAT(message("dengue", saved_state()), testing::HasSubstr("no value for \"popSize\""));
  EXPECT_THAT(message("dengue-skygrid", replaced(saved_state(), "D4Thai63", "other")),
              testing::HasSubstr("no taxon \"other\""));
  EXPECT_THAT(message("dengue-skygrid", replaced(saved_state(), "precision\t1\t", "precision\t1\t-")),
              testing::HasSubstr("out of its bounds"));
}

}  // namespace
}  // namespace harrier::test
