#include "parsers.h"

#include <airlight/photo.h>
#include <airlight/scene_file.h>
#include <airlight/sequence.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "almanac/coordinates.h"
#include "almanac/typed_time.h"
#include "almanac/weather.h"
#include "assets/ies.h"
#include "assets/model.h"
#include "assets/terrain/terrain.h"
#include "assets/volume/volume_file.h"
#include "core/failure.h"
#include "image/cube_lut.h"
#include "image/pixel_file.h"
#include "sequence/batches.h"
#include "sequence/sweep_values.h"

namespace airlight::fuzz {
namespace {

using Path = std::filesystem::path;

Path written(const Path& file, std::string_view bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

/// One input stands for two files, with a zero byte between them.
std::pair<std::string_view, std::string_view> halvesOf(std::string_view bytes, char divider = '\0') {
    const std::size_t at = std::min(bytes.find(divider), bytes.size());
    return {bytes.substr(0, at), bytes.substr(std::min(at + 1, bytes.size()))};
}

/// A refusal lets the next parser have its turn.
template <class Work>
void attempt(const Work& work) {
    if (const auto done = capture(work); !done && done.error().code == ErrorCode::Internal) throw Failure(done.error());
}

void readScene(std::string_view text, const Path& folder) {
    const Path file = folder / "scene.toml";
    Warnings warnings;
    Scene scene = unwrap(parseScene(text, file, warnings));
    scene.exposure.compensation = 0.5;
    scene.fogs.emplace_back();
    if (!scene.lights.empty()) scene.lights.pop_back();
    if (!validate(scene)) return;
    const std::string saved = unwrap(formatScene(scene, file, text));
    if (parseScene(saved, file, warnings) != scene)
        fail(ErrorCode::Internal, "it was saved as another scene: {}", saved);
}

void readTyped(std::string_view text, const Path& folder) {
    attempt([&] { almanac::parseTime(text, 2026); });
    attempt([&] { almanac::parseCoordinate(text, almanac::Coordinate::Latitude); });
    attempt([&] { almanac::parseCoordinate(text, almanac::Coordinate::Longitude); });
    attempt([&] { unwrap(parseFrames(text)); });
    attempt([&] { SweepValues({parseSweepAxis(text)}, RandomSweep{.count = 1}).at(1); });
    if (text.find('{') != std::string_view::npos)
        attempt([&] { unwrap(loadPhotoCamera(written(folder / "camera.json", text))); });
    Scene scene;
    Warnings warnings;
    const auto [key, value] = halvesOf(text, '=');
    if (!value.empty()) unwrap(setKey(scene, key, value, warnings));
}

void readArray(std::string_view bytes, const Path& folder) {
    if (bytes.starts_with("#?")) {
        PixelFile sky;
        return decodePixels(bytes, PixelUse::Color, sky);
    }
    if (bytes.starts_with("\x93NUMPY")) {
        attempt([&] { loadVolume({.file = written(folder / "map.npy", bytes)}); });
    } else if (!bytes.starts_with('P')) {
        return;
    }
    PixelFile map;
    CodecBuffers buffers;
    readMapFile(written(folder / "map.npy", bytes), map, buffers);
}

void readObj(std::string_view bytes, const Path& folder) {
    const auto [geometry, materials] = halvesOf(bytes);
    written(folder / "model.mtl", materials);
    loadModel(written(folder / "model.obj", geometry));
}

void readGltf(std::string_view bytes, const Path& folder) {
    if (!bytes.starts_with("glTF")) {
        // A change of length within a GLB would only break its header.
        const auto [json, buffer] = halvesOf(bytes);
        written(folder / "model.bin", buffer);
        bytes = json;
    }
    ModelAsset model = loadModel(written(folder / "model.gltf", bytes));
    if (const auto animator = model.animator) animator->pose(model, "", 0.4);
}

/// A TIFF, and after a mark of eight dashes its .aux.xml or its world file.
void readTerrain(std::string_view bytes, const Path& folder) {
    const std::size_t mark = std::min(bytes.find("--------"), bytes.size());
    const std::string_view sidecar = bytes.substr(std::min(mark + 8, bytes.size()));
    for (const char* name : {"land.tif.aux.xml", "land.tfw"}) std::filesystem::remove(folder / name);
    if (!sidecar.empty()) written(folder / (sidecar.starts_with('<') ? "land.tif.aux.xml" : "land.tfw"), sidecar);
    loadHeightField({.file = written(folder / "land.tif", bytes.substr(0, mark))});
}

constexpr std::array all{
    Parser{"scene", readScene},
    Parser{"typed", readTyped},
    Parser{"array", readArray},
    Parser{"gltf", readGltf},
    Parser{"obj", readObj},
    Parser{"ply", [](std::string_view bytes, const Path& in) { loadModel(written(in / "model.ply", bytes)); }},
    Parser{"stl", [](std::string_view bytes, const Path& in) { loadModel(written(in / "model.stl", bytes)); }},
    Parser{"fbx", [](std::string_view bytes, const Path& in) { loadModel(written(in / "model.fbx", bytes)); }},
    Parser{"dae", [](std::string_view bytes, const Path& in) { loadModel(written(in / "model.dae", bytes)); }},
    Parser{"ies", [](std::string_view bytes, const Path& in) { loadIes(written(in / "lamp.ies", bytes)); }},
    Parser{"ldt", [](std::string_view bytes, const Path& in) { loadIes(written(in / "lamp.ldt", bytes)); }},
    Parser{"cube", [](std::string_view bytes, const Path& in) { loadCube(written(in / "look.cube", bytes)); }},
    Parser{"ifc", [](std::string_view bytes, const Path& in) { loadModel(written(in / "model.ifc", bytes)); }},
    Parser{"kmz", [](std::string_view bytes, const Path& in) { loadModel(written(in / "model.kmz", bytes)); }},
    Parser{"terrain", readTerrain},
    Parser{"epw",
           [](std::string_view bytes, const Path& in) { almanac::loadWeather(written(in / "year.epw", bytes)); }},
};

}  // namespace

std::span<const Parser> parsers() { return all; }

const Parser& parserNamed(std::string_view name) {
    const auto* found = std::ranges::find(all, name, &Parser::name);
    if (found == all.end()) reject("there is no parser \"{}\"", name);
    return *found;
}

std::string faultOf(const Parser& parser, std::string_view bytes, const Path& folder) {
    const Result<void> done = capture([&] { parser.read(bytes, folder); });
    return done || done.error().code != ErrorCode::Internal ? "" : describe(done.error());
}

}  // namespace airlight::fuzz
