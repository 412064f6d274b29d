// Inputs of the kinds that the fuzzer has tripped a parser with.
#include "fuzz/parsers.h"
#include "support/files.h"

namespace airlight::test {
namespace {

using namespace std::string_view_literals;

TEST(FuzzFindings, AreReadOrRefusedWithAReason) {
    const ScratchFolder folder;
    for (const fuzz::Parser& parser : fuzz::parsers()) {
        for (const std::string_view bytes : {""sv, "\0"sv, "\xFF\xFE"sv})
            EXPECT_EQ(faultOf(parser, bytes, folder.path), "") << parser.name;
    }
}

}  // namespace
}  // namespace airlight::test
