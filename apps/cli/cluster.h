// --dask, --workers and --scheduler. Dask lives in Python, so each program says how it reaches a farm.
#pragma once

#include <airlight/farm.h>

#include <optional>

namespace airlight::cli {

struct ClusterFlags;

/// What a farm's workers run.
enum class FarmJob { Shots, Photos };

using FarmSource = std::function<Result<Scheduler>(const ClusterFlags&, FarmJob)>;

struct ClusterFlags {
    bool dask = false;
    std::optional<int> workers;
    std::optional<std::string> scheduler;
    FarmSource source;

    bool wanted() const { return dask || workers || scheduler; }

    /// Empty unless it is wanted. Call it before printing anything, because Python may take over the command.
    Scheduler farm(FarmJob job) const;
};

/// Replaces this process with the Python package's command, on the same arguments.
[[noreturn]] void handOverToPython(char** argv);

}  // namespace airlight::cli
