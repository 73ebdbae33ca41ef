#include <gmock/gmock.h>

#include <cmath>

#include "core/text.h"
#include "io/logs/log_format.h"
#include "support/harness.h"

namespace harrier::test {
namespace {

std::string log_text(const std::string& logger) {
  Model model(R"xml(<beast>
    <taxa><taxon id="b"/><taxon id="it's (a)"/><taxon id="a"/></taxa>
    <treeModel id="tree"><newick>((b:1,"it's (a)":1):0.5,a:1.5);</newick></treeModel>
    <strictClockBranchRates id="clock"><rate><parameter id="x&#9;y" value="2"/></rate></strictClockBranchRates>
    <parameter id="v" value="1e-5 1234.5678"/>
    <mcmc chainLength="1"><prior id="p]"/><operators><scaleOperator scaleFactor="0.5" weight="1"><x idref="v"/>
    </scaleOperator></operators>)xml" +
              logger + "</mcmc></beast>");
  model.posterior->refresh_observed();
  const LogSpec& spec = model.chain().logs.front();
  const std::unique_ptr<LogFormat> format = spec.tree ? make_tree_format(spec) : make_trace_format(spec);
  return format->header(std::vector<std::string>{"one\ntwo"}) + format->record(10) + format->footer();
}

TEST(TraceLog, KeepsUsersTextWithinItsField) {
  EXPECT_EQ(log_text(R"(<log logEvery="1" fileName="f"><x idref="x&#9;y"/><x idref="v"/>
                        <column label="w" dp="2" width="20"><x idref="v"/></column>
                        <column sf="3"><x idref="v"/></column></log>)"),
            "# one two\nstate\tx y\tv1\tv2\tw1\tw2\tv1\tv2\n"
            "10\t2.0\t1.0E-05\t1234.5678\t0.00\t1234.57\t1.00E-05\t1.23E+03\n");
}

TEST(TreeLog, WritesNexusAsBeastDoes) {
  EXPECT_EQ(log_text(R"(<logTree logEvery="1" nexusFormat="true" fileName="f"><x idref="tree"/>
                        <trait name="rate" tag="my rate"><x idref="clock"/></trait><x idref="p]"/></logTree>)"),
            "#NEXUS\n\nBegin taxa;\n\tDimensions ntax=3;\n\tTaxlabels\n\t\ta\n\t\tb\n\t\t'it''s (a)'\n\t\t;\nEnd;\n\n"
            "Begin trees;\n\tTranslate\n\t\t1 a,\n\t\t2 b,\n\t\t3 'it''s (a)'\n\t\t;\n"
            "tree STATE_10 [&lnP=0.0,p_=0.0] = [&R] ((2:[&my_rate=2.0]1.0,3:[&my_rate=2.0]1.0):[&my_rate=2.0]0.5,"
            "1:[&my_rate=2.0]1.5);\nEnd;\n");
}

TEST(TreeLog, WritesNamesAndSubstitutions) {
  EXPECT_EQ(log_text(R"(<logTree logEvery="1" branchLengths="substitutions" dp="1">
                        <x idref="tree"/><x idref="clock"/></logTree>)"),
            "tree STATE_10 = [&R] ((b:[&rate=2.0]2.0,'it''s (a)':[&rate=2.0]2.0):[&rate=2.0]1.0,a:[&rate=2.0]3.0);\n");
}

TEST(Numbers, ReadBackExactlyAndHaveAPoint) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const double value =
        trial % 2 == 0 ? std::pow(10, random.below(600) - 300) : random.normal() * std::exp(20 * random.normal());
    EXPECT_EQ(parse_number(format_number(value)), value);
    EXPECT_THAT(format_number(value), testing::HasSubstr("."));
  }
}

}  // namespace
}  // namespace harrier::test
