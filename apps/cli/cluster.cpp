#include "cluster.h"

#include <unistd.h>

#include <filesystem>

#include "errors.h"

namespace airlight::cli {
namespace {

[[noreturn]] void failWithoutPackage() {
    throw Failure({.code = ErrorCode::Internal,
                   .message = "a cluster needs Airlight's Python package, and this build has none",
                   .remedy = "Run scripts/build; or pip install the package, and use: python3 -m airlight"});
}

}  // namespace

Scheduler ClusterFlags::farm(FarmJob job) const {
    if (!wanted()) return {};
    if (!source) failWithoutPackage();
    return unwrap(source(*this, job));
}

void handOverToPython(char** argv) {
    const std::filesystem::path launcher =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("airlight-python");
    execv(launcher.c_str(), argv);
    failWithoutPackage();
}

}  // namespace airlight::cli
