#include "files/files.h"

#include <airlight/files.h>

#include "assets/inputs.h"
#include "core/limits.h"
#include "image/picture_file.h"
#include "measure/measurement_file.h"
#include "scene/scene_json.h"
#include "study/hours_file.h"

namespace airlight {

namespace fs = std::filesystem;

static_assert(mostSceneFileBytes == limits::sceneFileBytes);

Result<std::vector<fs::path>> inputFilesOf(const Scene& scene, const Assets& assets) {
    return capture([&] { return inputsOf(scene, assets).files(); });
}

Result<std::string> jobNameOf(const Scene& scene) {
    return capture([&] { return wire::jsonOf(scene).dump(-1, ' ', false, wire::Json::error_handler_t::replace); });
}

struct OutputFiles::State : Outputs {
    using Outputs::Outputs;
};

OutputFiles::OutputFiles(std::unique_ptr<State> state) : state_(std::move(state)) {}
OutputFiles::OutputFiles(OutputFiles&&) noexcept = default;
OutputFiles& OutputFiles::operator=(OutputFiles&&) noexcept = default;
OutputFiles::~OutputFiles() = default;

Result<OutputFiles> OutputFiles::claim(const std::vector<fs::path>& files, const std::vector<fs::path>& inputs,
                                       std::string_view jobName) {
    return capture([&] {
        Inputs spared;
        for (const fs::path& file : inputs) spared.add(file);
        auto state = std::make_unique<State>(std::move(spared), jobName);
        for (const fs::path& file : files) state->claim(file);
        return OutputFiles(std::move(state));
    });
}

Result<void> OutputFiles::write(const Picture& picture, const fs::path& file) {
    return capture([&] { writePicture(*state_, picture, file); });
}

Result<void> OutputFiles::write(const SunHours& study, const fs::path& file) {
    return capture([&] { writeSunHours(*state_, study, file); });
}

Result<void> OutputFiles::write(const Measurement& measurement, const fs::path& file) {
    return capture([&] { writeMeasurement(*state_, measurement, file); });
}

Result<void> OutputFiles::commit() {
    return capture([&] { state_->commit(); });
}

Result<std::string> loadText(const fs::path& file, std::size_t mostBytes) {
    return capture([&] { return readFile(file, mostBytes); });
}

Result<void> saveText(std::string_view text, const fs::path& file) {
    return capture([&] { writeFileAtomically(file, text); });
}

}  // namespace airlight
