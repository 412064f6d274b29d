// Every parser of Airlight's own, behind one signature, for the fuzzer and for the tests that replay what it found.
#pragma once

#include <airlight/diagnostic.h>

#include <span>
#include <string_view>

namespace airlight::fuzz {

struct Parser {
    std::string_view name;

    /// Fails as the parser does. It may write files into the folder.
    void (*read)(std::string_view bytes, const std::filesystem::path& folder);
};

std::span<const Parser> parsers();

const Parser& parserNamed(std::string_view name);

/// What went wrong, if the parser neither read the bytes nor refused them with a reason of its own.
std::string faultOf(const Parser& parser, std::string_view bytes, const std::filesystem::path& folder);

}  // namespace airlight::fuzz
