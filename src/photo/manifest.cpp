#include "photo/manifest.h"

#include <cerrno>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/limits.h"
#include "optics/fog_density.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;
using ManifestLine = nlohmann::json;

std::string lineTextOf(const ManifestLine& line) {
    return line.dump(-1, ' ', false, ManifestLine::error_handler_t::replace);
}

/// -1 if there is no such file.
std::int64_t bytesIn(const fs::path& file) {
    std::error_code missing;
    return static_cast<std::int64_t>(fs::file_size(file, missing));
}

void addParameters(ManifestLine& line, const PhotoJob& job, std::size_t index, const PhotoAnswer& answer) {
    const PhotoOutput& output = job.outputs[index];
    if (output.visibility || output.extinction) {
        line["visibility"] = output.visibility ? *output.visibility : depthAtVisibility / *output.extinction;
        line["extinction"] = output.extinction ? *output.extinction : depthAtVisibility / *output.visibility;
    }
    const auto& [airlight, white] = answer.made[index];
    line["airlight"] = {airlight.r, airlight.g, airlight.b};
    if (white) line["white"] = *white;
    line["blend"] = job.options.blend == PhotoBlend::Linear ? "linear" : "encoded";
    line["guided_filter"] = job.options.guidedFilter;
    line["intrinsics"] = {
        {"fx", answer.lens.fx}, {"fy", answer.lens.fy}, {"cx", answer.lens.cx}, {"cy", answer.lens.cy}};
    line["depth_format"] = nameOf(answer.depth.units.format);
    if (const std::optional<Vec2>& range = job.options.depthRange) {
        line["depth_range"] = {range->x, range->y};
    } else {
        line["depth_scale"] = answer.depth.units.scale;
    }
    line["depth_unknown"] = answer.depth.unknownShare;
    line["depth_edges_moved"] = answer.depth.edgesMoved;
    line["version"] = version();
    line["bytes"] = bytesIn(output.file);
}

}  // namespace

PhotoManifest::PhotoManifest(fs::path file) : file_(std::move(file)) {
    if (fs::exists(file_)) requireReadable(file_, limits::assetFileBytes);
    std::ifstream earlier(file_);
    for (std::string text; std::getline(earlier, text);) {
        const auto line = ManifestLine::parse(text, nullptr, false);
        if (line.is_discarded()) continue;
        if (!line.contains("output") || !line.contains("stamp")) {
            throw Failure(
                {.message = "it is another program's manifest", .remedy = "Give -o another folder", .file = file_});
        }
        lines_[lineTextOf(line["output"])] = text;
    }
    tidy();
}

std::string PhotoManifest::keyOf(const PhotoOutput& output) const {
    return output.file.lexically_relative(file_.parent_path());
}

bool PhotoManifest::isCurrent(const PhotoOutput& output, const std::string& stamp, bool withLayers) const {
    const auto found = lines_.find(lineTextOf(keyOf(output)));
    if (found == lines_.end() || (withLayers && bytesIn(layersFileOf(output.file)) <= 0)) return false;
    auto line = ManifestLine::parse(found->second);
    return line["stamp"] == stamp && line["bytes"] == bytesIn(output.file);
}

void PhotoManifest::add(const PhotoJob& job, std::size_t index, const PhotoAnswer& answer, const std::string& stamp) {
    ManifestLine line{{"output", keyOf(job.outputs[index])}, {"stamp", stamp}};
    const auto addFile = [&](const char* key, const fs::path& file) {
        if (!file.empty()) line[key] = file.string();
    };
    addFile("input", job.sources.picture);
    addFile("depth", job.sources.depth);
    addFile("camera", job.sources.camera);
    addFile("sky_mask", job.sources.skyMask);
    if (index < answer.made.size()) {
        addParameters(line, job, index, answer);
    } else {
        line["error"] = describe(answer.failure.value_or(Diagnostic()));
    }
    const std::string& text = lines_[lineTextOf(line["output"])] = lineTextOf(line);
    if (!stream_.is_open()) stream_.open(file_, std::ios::app);
    if (!(stream_ << text << '\n').flush()) {
        throw Failure({.code = ErrorCode::Output,
                       .message = "cannot write: " + std::generic_category().message(errno),
                       .file = file_});
    }
}

void PhotoManifest::tidy() {
    std::string whole;
    for (const auto& [key, text] : lines_) whole.append(text).push_back('\n');
    stream_ = {};
    writeFileAtomically(file_, whole);
}

}  // namespace airlight
