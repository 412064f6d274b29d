#include "photo/worker.h"

#include "core/failure.h"
#include "core/text.h"
#include "files/files.h"
#include "image/pixel_codecs.h"
#include "photo/folder.h"
#include "photo/orientation.h"
#include "sequence/fingerprint.h"

namespace airlight {
namespace {

/// The photograph's own type, or the nearest that the format holds.
SampleType sampleTypeFor(PixelFormat format, SampleType given) {
    if (format == PixelFormat::Exr) return SampleType::Float32;
    if (format == PixelFormat::Jpeg) return SampleType::Uint8;
    return format == PixelFormat::Png && given == SampleType::Float32 ? SampleType::Uint16 : given;
}

FileDigest fileDigestOf(std::string_view bytes) { return {std::ssize(bytes), digestOf(bytes)}; }

/// The layers of a picture that is being replaced would pass for those of the new one.
void setAsideLayersOf(const std::filesystem::path& picture, Outputs& outputs, Warnings& warnings) {
    const std::filesystem::path layers = layersFileOf(picture);
    if (layers == picture || !exists(picture) || !is_regular_file(layers) || outputs.inputs().contains(layers)) return;
    const std::filesystem::path aside = placeAside(layers.parent_path() / "older-layers", {&layers, 1});
    outputs.move(layers, aside / layers.filename());
    warnings.push_back({.message = "the layers of pictures that were replaced were moved here", .file = aside});
}

}  // namespace

Photo PhotoWorker::read(const PhotoJob& job, std::optional<PhotoCamera>& camera) {
    const PhotoSources& sources = job.sources;
    const auto turnMap = [&](PixelFile& map, const std::filesystem::path& file) {
        const int turn = located({.file = file}, [&] { return orientationOfMap(map, color_, job.depthOrientation); });
        turnUpright(map.pixels, turn);
        return turn;
    };
    readColorFile(sources.picture, color_, buffers_);
    turnUpright(color_.pixels, color_.notes.orientation);
    readMapFile(sources.depth.empty() ? sources.picture : sources.depth, depth_, buffers_);
    if (sources.depth.empty() && !depth_.notes.isZ) {
        throw Failure({.message = "it has no Z channel of its own", .remedy = "Give its depth map with --depth"});
    }
    const bool depthWasTurned = turnMap(depth_, sources.depth) != 1;
    if (camera) camera = uprightCamera(*camera, color_, depthWasTurned);
    Photo photo{color_.pixels.view(), depth_.pixels.view()};
    if (!sources.skyMask.empty()) {
        readMapFile(sources.skyMask, mask_, buffers_);
        turnMap(mask_, sources.skyMask);
        photo.skyMask = mask_.pixels.view();
    }
    compositor_.clock.finished("read");
    return photo;
}

PhotoMade PhotoWorker::write(Outputs& outputs, const std::filesystem::path& file, const PhotoFogOptions& options,
                             Warnings& warnings) {
    const PixelFormat format = pixelFormatOf(file);
    outputs.check(file);
    if (options.layers) outputs.check(layersFileOf(file));
    const SampleType given = color_.pixels.type;
    const SampleType type = sampleTypeFor(format, given);
    const bool sameKind = (type == SampleType::Float32) == (given == SampleType::Float32);
    const bool keepsCurve = sameKind && format != PixelFormat::Exr;
    const SampleEncoding encoding{
        keepsCurve ? compositor_.photoIsLinear() : type == SampleType::Float32,
        format == PixelFormat::Exr || (format == PixelFormat::Tiff && color_.notes.premultiplied)};
    if (bytesOf(type) < bytesOf(given)) {
        warnings.push_back({.message = given == SampleType::Float32
                                           ? "the output's format holds no floats, so values above 1 are clipped"
                                           : "a JPEG keeps only 8 of the picture's 16 bits",
                            .file = file});
    }
    fogged_.pixels.type = type;
    fogged_.notes = {.profile = keepsCurve ? color_.notes.profile : std::string(),
                     .half = color_.notes.half,
                     .premultiplied = encoding.premultiplied};
    compositor_.fog(options, encoding, fogged_.pixels, warnings);

    const std::vector<float> depth = options.layers ? compositor_.depthMetres() : std::vector<float>();
    const std::vector<float> transmittance = options.layers ? compositor_.transmittanceRgb() : std::vector<float>();
    const std::vector<ExrLayer> layers{{depth, "", "Z"}, {transmittance, "transmittance.", "RGB"}};
    PhotoMade made{compositor_.airlight(), compositor_.white()};
    if (options.layers && format != PixelFormat::Exr) {
        const std::string bytes = encodeExr(fogged_.pixels.size, layers, ExrUnits::Relative);
        outputs.write(layersFileOf(file), bytes);
        made.layers = fileDigestOf(bytes);
    }
    if (!options.layers) setAsideLayersOf(file, outputs, warnings);
    encodePixels(format, fogged_, layers, buffers_);
    outputs.write(file, buffers_.file);
    outputs.commit();
    made.picture = fileDigestOf(buffers_.file);
    compositor_.clock.finished("write");
    return made;
}

void PhotoWorker::work(const PhotoJob& job, PhotoAnswer& answer) {
    const PhotoSources& sources = job.sources;
    PhotoFogOptions options = job.options;
    if (!job.scene.empty()) options.scene = parseJobScene(job.scene);
    if (!sources.camera.empty()) options.camera = unwrap(loadPhotoCamera(sources.camera));
    const Photo photo = read(job, options.camera);
    Inputs inputs;
    for (const auto& file : {sources.picture, sources.depth, sources.camera, sources.skyMask}) inputs.add(file);
    Outputs outputs(inputs, job.runId);
    for (const PhotoOutput& output : job.outputs) {
        options.visibility = output.visibility;
        options.extinction = output.extinction;
        if (answer.made.empty()) {
            const DepthHints hints{depth_.notes.isZ, depth_.notes.half,
                                   lowercase(sources.depth.stem().string()).ends_with("disparity")};
            located({.file = sources.depth},
                    [&] { compositor_.prepare(photo, color_.notes.premultiplied, hints, options, answer.warnings); });
            answer.lens = compositor_.lens();
            answer.depth = compositor_.depthSummary();
        }
        if (job.makesFolders) makeFolder(output.file.parent_path());
        answer.made.push_back(write(outputs, output.file, options, answer.warnings));
    }
}

PhotoAnswer PhotoWorker::run(const PhotoJob& job) {
    PhotoAnswer answer;
    compositor_.clock = {};
    const Result<void> done = capture([&] { work(job, answer); });
    if (!done) answer.failure = done.error();
    if (!done && answer.failure->file.empty()) answer.failure->file = job.sources.picture;
    answer.cpuSeconds = compositor_.clock.seconds;
    return answer;
}

std::string runPhotoTask(const std::string& task) {
    thread_local std::optional<PhotoWorker> worker;
    thread_local std::string setting;
    const Result<PhotoJob> job = capture([&] { return parsePhotoJob(task); });
    if (!job) return textOf(PhotoAnswer{.failure = job.error()});
    if (!worker || setting != job->device + job->scene) worker.emplace(Assets(), DeviceOptions{job->device});
    setting = job->device + job->scene;
    return textOf(worker->run(*job));
}

}  // namespace airlight
