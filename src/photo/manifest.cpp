#include "photo/manifest.h"

#include <cerrno>
#include <nlohmann/json.hpp>

#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"
#include "image/pixel_file.h"
#include "optics/fog_density.h"
#include "sequence/fingerprint.h"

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
    const auto& [airlight, white, picture, layers] = answer.made[index];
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
    line["depth_along"] = job.options.depthAlong == DepthAlong::Ray ? "ray" : "axis";
    line["depth_unknown"] = answer.depth.unknownShare;
    line["depth_edges_moved"] = answer.depth.edgesMoved;
    line["version"] = version();
    line["bytes"] = picture.bytes;
    line["digest"] = picture.digest;
    if (!layers) return;
    line["layers_bytes"] = layers->bytes;
    line["layers_digest"] = layers->digest;
}

/// A file that no program could show holds nobody's work.
bool isDamaged(const fs::path& file) {
    PixelFile pixels;
    CodecBuffers buffers;
    const Result<void> read = capture([&] { readMapFile(file, pixels, buffers); });
    return !read && read.error().code == ErrorCode::BadInput;
}

/// `prefix` leads the keys that describe this file. It is read only if it may have to be replaced.
OutputState stateOfFile(const fs::path& file, const ManifestLine& line, const std::string& prefix, bool mayBeKept) {
    const std::int64_t bytes = bytesIn(file);
    if (bytes < 0 || line.contains("unfinished")) return OutputState::Due;
    const OutputState unchanged = mayBeKept ? OutputState::Current : OutputState::Due;
    // Manifests without digests never describe the layers' file.
    if (!line.contains(prefix + "bytes")) {
        return line.contains("bytes") && !line.contains("digest") ? unchanged : OutputState::Foreign;
    }
    const bool sameContent = mayBeKept || !line.contains(prefix + "digest") ||
                             line[prefix + "digest"] == digestOf(readFile(file, limits::assetFileBytes));
    if (line[prefix + "bytes"] == bytes && sameContent) return unchanged;
    return isDamaged(file) ? OutputState::Due : OutputState::Edited;
}

OutputStatus statusOfOutput(const fs::path& file, const ManifestLine& line, const std::string& stamp, bool withLayers) {
    const auto worst = [&](bool mayBeKept) {
        OutputStatus picture{stateOfFile(file, line, "", mayBeKept), file};
        if (!withLayers || layersFileOf(file) == file) return picture;
        const OutputStatus layers{stateOfFile(layersFileOf(file), line, "layers_", mayBeKept), layersFileOf(file)};
        return layers.state > picture.state ? layers : picture;
    };
    const bool sameRun = line.value("stamp", ManifestLine()) == stamp && !line.contains("error");
    if (sameRun && worst(true).state == OutputState::Current) return {OutputState::Current, file};
    return worst(false);
}

ManifestLine parsedOrEmpty(const std::map<std::string, std::string>& lines, const std::string& key) {
    const auto found = lines.find(key);
    return found == lines.end() || found->second.empty() ? ManifestLine::object() : ManifestLine::parse(found->second);
}

}  // namespace

PhotoManifest::PhotoManifest(fs::path file) : file_(std::move(file)) {
    if (fs::exists(file_)) requireReadable(file_, limits::assetFileBytes);
    readNewLines();
}

void PhotoManifest::readNewLines() {
    std::ifstream stream(file_, std::ios::binary);
    stream.seekg(bytesRead_);
    for (std::string text; std::getline(stream, text);) {
        endsMidLine_ = stream.eof();
        if (!endsMidLine_) bytesRead_ += std::ssize(text) + 1;
        const auto line = ManifestLine::parse(text, nullptr, false);
        // All of this program's lines, cut short or not, begin with a brace.
        if (line.is_discarded() && (trimmed(text).empty() || text.starts_with('{') || !lines_.empty())) continue;
        if (!line.contains("output") || !line.contains("stamp")) {
            throw Failure(
                {.message = "it is another program's manifest", .remedy = "Give -o another folder", .file = file_});
        }
        lines_[lineTextOf(line["output"])] = text;
    }
}

std::string PhotoManifest::outputNameOf(const PhotoOutput& output) const {
    return output.file.lexically_relative(file_.parent_path());
}

OutputStatus PhotoManifest::statusOf(const PhotoOutput& output, const std::string& stamp, bool withLayers) {
    const std::lock_guard lock(mutex_);
    const std::string key = lineTextOf(outputNameOf(output));
    const ManifestLine line = parsedOrEmpty(lines_, key);
    OutputStatus status = statusOfOutput(output.file, line, stamp, withLayers);
    if (status.state < OutputState::Edited) return status;
    // Another run of this job may have just made it.
    readNewLines();
    return parsedOrEmpty(lines_, key) == line ? status : OutputStatus();
}

void PhotoManifest::begin(const PhotoOutput& output) {
    const std::lock_guard lock(mutex_);
    const std::string key = lineTextOf(outputNameOf(output));
    ManifestLine line = parsedOrEmpty(lines_, key);
    beforeBegun_.try_emplace(key, lines_[key]);
    line.update({{"output", outputNameOf(output)}, {"stamp", ""}, {"unfinished", true}});
    append(key, lineTextOf(line));
}

void PhotoManifest::add(const PhotoJob& job, std::size_t index, const PhotoAnswer& answer, const std::string& stamp) {
    const std::lock_guard lock(mutex_);
    ManifestLine line{{"output", outputNameOf(job.outputs[index])}, {"stamp", stamp}};
    const std::string key = lineTextOf(line["output"]);
    const auto addFile = [&](const char* name, const fs::path& file) {
        if (!file.empty()) line[name] = file.string();
    };
    addFile("input", job.sources.picture);
    addFile("depth", job.sources.depth);
    addFile("camera", job.sources.camera);
    addFile("sky_mask", job.sources.skyMask);
    // Files that this run leaves alone are still an earlier run's.
    const ManifestLine earlier = parsedOrEmpty(beforeBegun_.contains(key) ? beforeBegun_ : lines_, key);
    beforeBegun_.erase(key);
    for (const char* name : {"bytes", "digest", "layers_bytes", "layers_digest"}) {
        if (earlier.contains(name)) line[name] = earlier[name];
    }
    if (bytesIn(layersFileOf(job.outputs[index].file)) < 0) {
        line.erase("layers_bytes");
        line.erase("layers_digest");
    }
    if (index < answer.made.size()) {
        addParameters(line, job, index, answer);
    } else {
        line["error"] = describe(answer.failure.value_or(Diagnostic()));
        if (earlier.contains("unfinished")) line["unfinished"] = true;
    }
    append(key, lineTextOf(line));
}

void PhotoManifest::append(const std::string& key, const std::string& text) {
    lines_[key] = text;
    if (!stream_.is_open()) stream_.open(file_, std::ios::app);
    // One write, so that the lines of two runs never mix.
    if (!(stream_ << (std::exchange(endsMidLine_, false) ? "\n" : "") + text + '\n').flush()) {
        throw Failure({.code = ErrorCode::Output,
                       .message = "cannot write: " + std::generic_category().message(errno),
                       .file = file_});
    }
}

std::string PhotoManifest::tidyText() {
    const std::lock_guard lock(mutex_);
    readNewLines();
    std::string whole;
    for (const auto& [key, text] : lines_) whole.append(text).push_back('\n');
    return whole;
}

}  // namespace airlight
