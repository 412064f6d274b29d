// libFuzzer's entry, for the parser that $AIRLIGHT_PARSER names. Its files go in the working folder.
#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>

#include "parsers.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace airlight::fuzz;
    const char* name = std::getenv("AIRLIGHT_PARSER");
    static const Parser& parser = parserNamed(name != nullptr ? name : "");
    const std::string fault =
        faultOf(parser, {reinterpret_cast<const char*>(data), size}, std::filesystem::current_path());
    if (fault.empty()) return 0;
    fmt::print(stderr, "fault: {}\n", fault);
    std::abort();
}
