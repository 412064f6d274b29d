// A line of JSON for each output of a folder: its parameters, and what a later run needs to keep it.
#pragma once

#include <fstream>

#include "photo/job.h"

namespace airlight {

class PhotoManifest {
public:
    /// Reads what earlier runs left. Lines that were cut short are dropped.
    explicit PhotoManifest(std::filesystem::path file);

    /// Whether the output is there, as a run with this stamp left it.
    bool isCurrent(const PhotoOutput& output, const std::string& stamp, bool withLayers) const;

    /// Appends the line of the job's output number `index` at once, so that a run that is killed still resumes.
    void add(const PhotoJob& job, std::size_t index, const PhotoAnswer& answer, const std::string& stamp);

    /// Leaves one line for each output, in order of name.
    void tidy();

private:
    std::string keyOf(const PhotoOutput& output) const;

    std::filesystem::path file_;
    std::map<std::string, std::string> lines_;
    std::ofstream stream_;
};

}  // namespace airlight
