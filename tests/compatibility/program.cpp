// Calls each function of the public C++ headers.
#include <airlight/almanac.h>
#include <airlight/comparison.h>
#include <airlight/export.h>
#include <airlight/gizmo.h>
#include <airlight/photo.h>
#include <airlight/reference.h>
#include <airlight/renderer.h>
#include <airlight/scene_file.h>
#include <airlight/sequence.h>
#include <airlight/shader_constants.h>
#include <airlight/shapes.h>
#include <airlight/study.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>

using namespace airlight;

namespace {

void expect(bool holds, const std::string& what) {
    if (holds) return;
    std::puts(what.c_str());
    std::exit(1);
}

template <class T>
T must(Result<T> result) {
    if (!result) expect(false, describe(result.error()));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

Scene makeScene(const Assets& assets) {
    Warnings warnings;
    Scene scene = must(parseScene("ground.enabled = true\nplace.city = 'Oslo'", "scene.toml", warnings));
    scene.shapes.push_back({.kind = ShapeKind::Sphere, .material = {.baseColor = Color::grey(0.4)}});
    scene.render = {.size = {64, 36}, .quality = Quality::Draft};
    must(applyPreset(scene, presetNames().front(), assets));
    must(setKey(scene, "sun.elevation", "40", warnings));
    must(validate(scene));
    expect(must(saveScene(scene, "scene.toml")) == must(formatScene(scene, "scene.toml")), "saving");
    expect(must(loadScene("scene.toml", warnings)) == scene, "loading");
    expect(must(checkScene(scene, assets, warnings)).triangles > 0, "checking");
    expect(must(momentOf(scene, assets)).place->latitude > 59, "a moment");
    expect(setKey(scene, "sun.elevaton", "1", warnings).error().code == ErrorCode::BadInput, "a misspelling");
    return scene;
}

void render(Scene scene, const Assets& assets) {
    expect(!must(listDevices()).empty(), "devices");
    Renderer renderer = must(Renderer::create({.device = "auto"}, assets));
    must(savePicture(must(renderer.render(scene, must(contentFor("still.exr")))), "still.exr"));
    must(renderer.setScene(scene));
    expect(!must(renderer.refine()).empty() && renderer.samplesDone() == renderer.samplesWanted(), "refining");
    expect(must(renderer.picture()).size == scene.render.size && !renderer.device().name.empty(), "a viewport");
    expect(must(renderSequence(scene, {must(parseFrames("1-2")), "frame#.png"}, assets)).files.size() == 2, "frames");
    expect(!must(exportScene(scene, "lighting", {{Engine::Godot}, 64}, assets)).files.empty(), "export");

    scene.render.samples = 8;
    Reference reference = must(Reference::create(scene, assets));
    must(reference.refine());
    const Picture truth = must(reference.render(PictureContent::Radiance));
    expect(reference.finished() && reference.samplesDone() == 8 && reference.noise() > 0, "the reference");
    expect(must(reference.picture()).size == truth.size, "its picture");
    expect(must(compare(must(loadRadiance("still.exr")), truth)).blockError < 0.3, "comparing");
}

void study(const Scene& scene) {
    const StudyOptions options{.dates = {"2026-06-21"}, .size = Size{200, 200}};
    expect(!must(shadowSheet(scene, options)).display.empty(), "a shadow sheet");
    const SunHours hours = must(sunHours(scene, options));
    must(saveSunHours(hours, "hours.csv"));
    const Almanac day = must(almanacAt({.time = "2026-06-21 noon", .city = "Oslo"}));
    expect(std::abs(day.dayLength - hours.daylight) < 0.3 && std::abs(day.sun.azimuth - 180) < 1, "the almanac");
}

void fogPhotographs() {
    std::ofstream("camera.json") << R"({"fx": 1000})";
    const PhotoFogOptions options{.visibility = 50,
                                  .airlight = Color::grey(1),
                                  .camera = must(loadPhotoCamera("camera.json")),
                                  .depthFormat = must(parseDepthFormat("metres")),
                                  .layers = true};
    const float black = 0;
    const float depth = 50;
    const Photo photo{{{1, 1}, 1, SampleType::Float32, &black}, {{1, 1}, 1, SampleType::Float32, &depth}};
    expect(std::abs(must(PhotoFogger().apply(photo, options)).transmittance[0] - 0.05) < 1e-3, "a photograph");
    expect(!fogPhotoFiles({.input = "missing.png", .output = "foggy.png", .fog = options}), "a missing file");
}

}  // namespace

int main() try {
    const Assets assets;
    const Scene scene = makeScene(assets);
    render(scene, assets);
    study(scene);
    fogPhotographs();
    expect(!must(makeShape(ShapeKind::Cone, Vec3(1), smoothSegments(ShapeKind::Cone))).indices.empty(), "a shape");
    const auto axes = gizmo::Axes::ZUpLeftHanded;
    expect(std::abs(gizmo::anglesOf(gizmo::directionOf({120, 15}, axes), axes).azimuth - 120) < 1e-3, "the gizmo");
    expect(sceneFormat >= 1 && *version() != '\0', "versions");
    std::puts("ok");
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
