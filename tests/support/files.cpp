#include "support/files.h"

#include <cstdlib>

#include "core/limits.h"
#include "files/files.h"

namespace airlight::test {

ScratchFolder::ScratchFolder() {
    std::string pattern = fs::temp_directory_path() / "airlight-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) fail(ErrorCode::Output, "cannot make a scratch folder");
    path = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    // The fuzzer is seeded with the files that tests make.
    if (const char* kept = std::getenv("AIRLIGHT_KEEP_FILES"))
        fs::copy(path, kept / path.filename(), fs::copy_options::recursive | fs::copy_options::skip_symlinks, ignored);
    fs::remove_all(path, ignored);
}

fs::path ScratchFolder::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path / name).parent_path());
    writeFileAtomically(path / name, bytes);
    return path / name;
}

std::string contentsOf(const fs::path& file) { return readFile(file, limits::assetFileBytes); }

fs::path outsideData(const fs::path& name) {
    const char* folder = std::getenv("AIRLIGHT_TEST_DATA");
    return (folder != nullptr ? fs::path(folder) : fs::path(AIRLIGHT_SOURCE_DIR) / "../shared/data") / name;
}

}  // namespace airlight::test
