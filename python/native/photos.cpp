// Fog on photographs: arrays, and folders.
#include <airlight/files.h>
#include <airlight/photo.h>

#include <array>

#include "call.h"
#include "core/limits.h"
#include "core/text.h"

namespace airlight::python {
namespace {

template <class Enum, std::size_t Count>
Enum choiceAt(const Json& given, const char* key, const std::array<std::string_view, Count>& names) {
    const std::optional<std::string> name = optionalAt<std::string>(given, key);
    return static_cast<Enum>(name ? chooseName(*name, names, key) : 0);
}

Numbers lengthsAt(const Json& given, const char* key) {
    Numbers metres;
    for (const Json& item : given.at(key)) metres.push_back(toQuantity(item, key, "m"));
    return metres;
}

std::optional<Vec2> rangeAt(const Json& given, const char* key) {
    if (!optionalAt<Json>(given, key)) return std::nullopt;
    const Numbers ends = lengthsAt(given, key);
    if (ends.size() != 2) throw Failure({.message = "expected two numbers", .key = key});
    return Vec2(ends.front(), ends.back());
}

Color toAirlight(const Json& given) {
    const Field field{.kind = FieldKind::Color, .valid = {0, infinity}};
    const auto rgb =
        std::get<Numbers>(located({.key = "airlight"}, [&] { return conform(field, wire::valueFrom(given, field)); }));
    return {rgb[0], rgb[1], rgb[2]};
}

PhotoCamera toPhotoCamera(const Json& given) {
    if (given.is_string()) return unwrap(loadPhotoCamera(given.get<std::string>()));
    return {.fx = given.at("fx").get<double>(),
            .fy = optionalAt<double>(given, "fy").value_or(0),
            .cx = optionalAt<double>(given, "cx"),
            .cy = optionalAt<double>(given, "cy"),
            .baseline = quantityAt(given, "baseline", "m")};
}

/// A key that is absent keeps its default.
PhotoFogOptions toPhotoOptions(const Json& given) {
    PhotoFogOptions options{.visibility = quantityAt(given, "visibility", "m"),
                            .extinction = quantityAt(given, "extinction", "1/m"),
                            .blend = choiceAt<PhotoBlend, 2>(given, "blend", {"linear", "encoded"}),
                            .transfer = choiceAt<PhotoTransfer, 3>(given, "transfer", {"auto", "srgb", "linear"}),
                            .guidedFilter = given.value("guided_filter", false),
                            .fov = quantityAt(given, "fov", "deg"),
                            .depthScale = quantityAt(given, "depth_scale", "1/m"),
                            .depthRange = rangeAt(given, "depth_range"),
                            .unknownIsSky = given.value("unknown_is_sky", false),
                            .white = quantityAt(given, "white", "cd/m2"),
                            .layers = given.value("layers", false),
                            .depthAlong = choiceAt<DepthAlong, 2>(given, "depth_along", {"axis", "ray"}),
                            .noSky = given.value("no_sky", false),
                            .darkChannelAirlight = given.value("airlight", Json()) == "dark-channel"};
    if (given.contains("airlight") && !options.darkChannelAirlight) options.airlight = toAirlight(given.at("airlight"));
    if (given.contains("camera")) options.camera = toPhotoCamera(given.at("camera"));
    if (given.contains("scene")) options.scene = wire::sceneFrom(given.at("scene"));
    if (const auto name = optionalAt<std::string>(given, "depth_format"))
        options.depthFormat = unwrap(parseDepthFormat(*name));
    return options;
}

struct ArrayFogger {
    explicit ArrayFogger(const std::string& device) : fogger(assets, {.device = device}) {}

    Assets assets;
    PhotoFogger fogger;
};

using OwnedFogger = ProcessOwned<ArrayFogger>;

py::dict fogArrays(const OwnedFogger& kept, const py::object& color, const py::object& depth, const py::object& skyMask,
                   const py::dict& request) {
    const BorrowedArray colors(color, limits::rasterValues);
    const BorrowedArray depths(depth, limits::rasterValues);
    const BorrowedArray mask(skyMask, limits::rasterValues);
    const Photo photo{colors.view(), depths.view(), mask.view()};
    const PhotoFogOptions options = toPhotoOptions(toJson(request));
    std::vector<std::filesystem::path> inputs;
    FoggedPhoto fogged = Call().run([&] {
        if (options.scene) inputs = unwrap(inputFilesOf(*options.scene, kept->assets));
        return unwrap(kept->fogger.apply(photo, options));
    });
    py::dict result;
    result["image"] = toArray(std::move(fogged.pixels.bytes), photo.color.size, photo.color.type);
    result["transmittance"] = toArray(std::move(fogged.transmittance), photo.color.size);
    result["depth"] = toArray(std::move(fogged.depth), photo.color.size);
    result["airlight"] = py::make_tuple(fogged.airlight.r, fogged.airlight.g, fogged.airlight.b);
    result["warnings"] = toPython(linesOf(fogged.warnings));
    result["inputs"] = toPython(inputs);
    return result;
}

py::object fogFolder(const py::dict& request, const py::dict& options, const py::object& pool,
                     const py::object& listener) {
    const Json given = toJson(request);
    const auto text = [&](const char* key) { return optionalAt<std::string>(given, key).value_or(""); };
    PhotoBatch batch{
        .input = text("images"),
        .depth = text("depth"),
        .camera = text("camera"),
        .skyMask = text("sky_mask"),
        .output = text("output"),
        .fog = toPhotoOptions(toJson(options)),
        .visibilities = lengthsAt(given, "visibility"),
        .visibilityRange = rangeAt(given, "visibility_range"),
        .seed = given.at("seed").get<std::uint64_t>(),
        .device = {.device = text("device")},
        .depthOrientation = choiceAt<MapOrientation, 3>(given, "depth_orientation", {"auto", "stored", "upright"}),
        .overwrite = given.at("overwrite").get<bool>()};
    Call call;
    batch.scheduler = call.farm(pool);
    const PhotoBatchReport done = call.run([&] { return unwrap(fogPhotoFiles(batch, {}, call.progress(listener))); });
    Json failures = Json::array();
    for (const Diagnostic& failure : done.failures) failures.push_back(wire::jsonOf(failure));
    return toPython({{"files", done.files},
                     {"made", done.written},
                     {"kept", done.kept},
                     {"manifest", done.manifest},
                     {"failures", failures},
                     {"warnings", linesOf(done.warnings)}});
}

}  // namespace

void bindPhotos(py::module_& module) {
    py::class_<OwnedFogger>(module, "Fogger").def(py::init<std::string>()).def("apply", fogArrays);
    module.def("visibility_in_metres",
               [](const py::object& length) { return toQuantity(toJson(length), "visibility", "m"); });
    module.def("fog_folder", fogFolder);
    module.def("answer_photo", [](const std::string& task) {
        return py::bytes(Call().run([&] { return unwrap(answerPhotoTask(task)); }));
    });
}

}  // namespace airlight::python
