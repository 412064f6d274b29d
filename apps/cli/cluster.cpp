#include "cluster.h"

#include "errors.h"
#include "platform.h"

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
    platform::handOverTo("airlight-python", argv);
    failWithoutPackage();
}

}  // namespace airlight::cli
