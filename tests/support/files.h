// Files for tests: scratch folders, and outside data.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace airlight::test {

namespace fs = std::filesystem;

class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    fs::path operator/(const fs::path& name) const { return path / name; }
    fs::path write(const fs::path& name, std::string_view bytes) const;

    fs::path path;
};

std::string contentsOf(const fs::path& file);

/// Under $AIRLIGHT_TEST_DATA, or else under shared/data beside the checkout.
fs::path outsideData(const fs::path& name);

#define AIRLIGHT_NEEDS(file) \
    if (!std::filesystem::exists(file)) GTEST_SKIP() << "outside test data is absent: " << (file)

}  // namespace airlight::test
