#include "command_line.h"
#include "errors.h"
#include "platform.h"

int main(int argc, char** argv) {
    using namespace airlight;
    platform::mapLargeAllocations();
    const auto edit = [&](const cli::Options&, cli::Console&) {
        platform::handOverTo("airlight-editor", argv);
        throw cli::Failure({.code = ErrorCode::Internal,
                            .message = "this build has no editor",
                            .remedy = "To make a picture without it, use: airlight render FILE -o picture.png"});
    };
    return cli::runCommandLine(argc, argv, edit, [&](const cli::ClusterFlags&, cli::FarmJob) -> Result<Scheduler> {
        cli::handOverToPython(argv);
    });
}
