// A line of JSON for each output of a folder: its parameters, and what a later run needs to keep or replace it.
#pragma once

#include <fstream>
#include <mutex>

#include "photo/job.h"

namespace airlight {

/// In order of how much there is to lose.
enum class OutputState {
    Current,  ///< It is as a run with this stamp left it.
    Due,      ///< It is missing, damaged, or was made otherwise, so making it loses nothing.
    Edited,   ///< A run made it, and someone has changed it since.
    Foreign,  ///< No run made it.
};

struct OutputStatus {
    OutputState state = OutputState::Due;
    std::filesystem::path file;  ///< The picture or its layers, whichever decided it.
};

/// Lines are appended as they come, and the last for an output counts. A run that is killed therefore still resumes,
/// and runs of one job can share the file. Any thread may use it.
class PhotoManifest {
public:
    /// Reads what earlier runs left, and writes nothing. Lines that were cut short are dropped.
    explicit PhotoManifest(std::filesystem::path file);

    OutputStatus statusOf(const PhotoOutput& output, const std::string& stamp, bool withLayers);

    /// Marks an output as this run's before it can appear.
    void begin(const PhotoOutput& output);

    /// Adds the line of the job's output number `index`.
    void add(const PhotoJob& job, std::size_t index, const PhotoAnswer& answer, const std::string& stamp);

    /// One line for each output, in order of name.
    std::string tidyText();

private:
    std::string outputNameOf(const PhotoOutput& output) const;
    void readNewLines();
    void append(const std::string& key, const std::string& text);

    std::filesystem::path file_;
    std::mutex mutex_;
    std::map<std::string, std::string> lines_;
    std::map<std::string, std::string> beforeBegun_;  ///< Of outputs in hand, the lines that begin() replaced.
    std::streamoff bytesRead_ = 0;
    bool endsMidLine_ = false;
    std::ofstream stream_;
};

}  // namespace airlight
