// Writing a job's files, so that no input is lost and no result is left half done.
#pragma once

#include <airlight/assets.h>
#include <airlight/picture.h>

namespace airlight {

struct Measurement;
struct SunHours;

/// Every file that a scene names, shown or not; what its models name in turn; and every frame of its numbered volumes.
/// It loads the models. A scene does not know its own file, so whoever opened that adds it.
Result<std::vector<std::filesystem::path>> inputFilesOf(const Scene& scene, const Assets& assets);

/// Text that is the same for equal scenes, and for no others.
Result<std::string> jobNameOf(const Scene& scene);

/// Whatever stops a job, be it an error, a full disk or a kill, readers find all the old files of a commit or all the
/// new ones. Links are followed and permissions kept. One thread may use it at a time.
class OutputFiles {
public:
    /// Refuses now a file that is one of the inputs under any name, that could not be replaced, or that another job has
    /// claimed. Processes that give the same `jobName` may share files. This one may still use savePicture() on them.
    static Result<OutputFiles> claim(const std::vector<std::filesystem::path>& files,
                                     const std::vector<std::filesystem::path>& inputs = {},
                                     std::string_view jobName = {});

    OutputFiles(OutputFiles&&) noexcept;
    OutputFiles& operator=(OutputFiles&&) noexcept;

    /// Drops what was not committed, and gives up the claims.
    ~OutputFiles();

    /// As savePicture(), saveSunHours() and saveMeasurement(), but nothing shows until the next commit().
    Result<void> write(const Picture& picture, const std::filesystem::path& file);
    Result<void> write(const SunHours& study, const std::filesystem::path& file);
    Result<void> write(const Measurement& measurement, const std::filesystem::path& file);

    /// Puts all that was written in place, in one step.
    Result<void> commit();

private:
    struct State;
    explicit OutputFiles(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

constexpr std::size_t mostSceneFileBytes = std::size_t{16} << 20U;

/// A whole file. It refuses a larger one, and a device or a pipe.
Result<std::string> loadText(const std::filesystem::path& file, std::size_t mostBytes = mostSceneFileBytes);

/// A failure leaves any old file whole.
Result<void> saveText(std::string_view text, const std::filesystem::path& file);

}  // namespace airlight
