#include "io/newick.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "core/random.h"

namespace harrier::test {
namespace {

TEST(Newick, ReadsQuotesCommentsLabelsAndPolytomies) {
  const Tree tree = parse_newick("[&R] (('a (1)':1, \"b's\"[&x={1,2}]:[&r=1]0.5,'c''d':1e0)0.9:2,\r\n e f:3)root;");
  EXPECT_THAT(tree.tip_names, testing::ElementsAre("a (1)", "b's", "c'd", "e f"));
  EXPECT_EQ(tree.nodes[1].height, 0.5);
  EXPECT_EQ(tree.nodes[tree.root()].height, 3);
  EXPECT_EQ(tree.node_count(), 7);
}

TEST(Newick, RefusesWhatIsNotOneTree) {
  for (const char* text : {"", "(a:1,b:1", "(a:1,b:1));", "(a:1,:1);", "(a:x,b:1);", "(a:-1,b:1);", "('a:1,b:1);",
                           "(a[:1,b:1);", "(a:1,b:1);(a:1,b:1);", "(a:1,5,b:inf);"}) {
    EXPECT_THROW(parse_newick(text), InputError) << text;
  }
}

TEST(Newick, ReadsAVeryDeepLadder) {
  constexpr int kTips = 100'000;
  std::string text(kTips - 1, '(');
  text += "t:1";
  for (int tip = 1; tip < kTips; ++tip) text += ",t:1):1";
  EXPECT_EQ(parse_newick(text).tip_count(), kTips);
}

TEST(Newick, AnyQuotedNameReadsBack) {
  Random random(1);
  constexpr std::string_view kCharacters = "a1_ '\"()[]:;,|/&=";
  for (int trial = 0; trial < 500; ++trial) {
    std::string name(1 + random.below(6), ' ');
    for (char& character : name) character = kCharacters[random.below(size_of(kCharacters))];
    EXPECT_EQ(parse_newick("(" + quote_name(name) + ":1,x:1);").tip_names[0], name);
  }
}

}  // namespace
}  // namespace harrier::test
