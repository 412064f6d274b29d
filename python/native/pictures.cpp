// Rendering, saving and comparing pictures.
#include <airlight/comparison.h>
#include <airlight/files.h>

#include <array>

#include "assets/flat_scene.h"
#include "call.h"
#include "core/text.h"
#include "sequence/still_maker.h"

namespace airlight::python {
namespace {

/// Opens its device with the first picture that needs one. One thread may use it at a time.
class Studio {
public:
    explicit Studio(const std::string& device) : maker_(Scene{}, assets_, DeviceOptions{.device = device}) {}

    py::dict render(const py::dict& tables, const std::string& contentName, const py::object& listener) {
        constexpr std::array<std::string_view, 3> contents{"display", "radiance", "layers"};
        const auto content = static_cast<PictureContent>(chooseName(contentName, contents, "content"));
        const Scene scene = toScene(tables);
        Warnings warnings;
        std::vector<std::filesystem::path> inputs;
        Call call;
        Still still = call.run([&] {
            // Checking builds the flat scene a second time, which a moving sun or camera should not pay for.
            if (!checked_ || !sameFlatScene(scene, *checked_)) unwrap(checkScene(scene, assets_, warnings));
            checked_ = scene;
            assets_.keepOnly(scene);
            inputs = unwrap(inputFilesOf(scene, assets_));
            maker_->setScene(scene);
            return maker_->make(scene.render.frame, content, call.progress(listener));
        });
        warnings.insert(warnings.end(), still.warnings.begin(), still.warnings.end());
        py::dict layers = layersOf(std::move(still.picture));
        layers["warnings"] = toPython(linesOf(warnings));
        layers["inputs"] = toPython(inputs);
        return layers;
    }

private:
    Assets assets_;
    std::optional<Scene> checked_;
    ProcessOwned<StillMaker> maker_;
};

void saveLayers(const py::dict& layers, const py::object& path, const py::object& sources) {
    const Picture picture = toPicture(layers);
    const std::string file = toText(path);
    std::vector<std::filesystem::path> inputs;
    for (const py::handle source : sources) inputs.emplace_back(toText(source));
    Call().run([&] {
        OutputFiles outputs = unwrap(OutputFiles::claim({file}, inputs));
        unwrap(outputs.write(picture, file));
        unwrap(outputs.commit());
    });
}

py::dict loadLayers(const py::object& path) {
    const std::string file = toText(path);
    return layersOf(Call().run([&] { return unwrap(loadRadiance(file)); }));
}

py::object compareLayers(const py::dict& layers, const py::dict& trueLayers) {
    const Picture picture = toPicture(layers);
    const Picture truth = toPicture(trueLayers);
    Comparison result = Call().run([&] { return unwrap(compare(picture, truth)); });
    py::object numbers = toPython({{"block_error", result.blockError},
                                   {"worst_block", result.worstBlock},
                                   {"fine_block_error", result.fineBlockError},
                                   {"fine_block_p95", result.fineBlockP95},
                                   {"bias", result.bias},
                                   {"mean_error", result.meanError},
                                   {"block_noise", orNone(result.blockNoise)},
                                   {"pixel_noise", orNone(result.pixelNoise)}});
    numbers["heat_map"] = toArray(std::move(result.heatMap.display), result.heatMap.size);
    return numbers;
}

}  // namespace

void bindPictures(py::module_& module) {
    py::class_<Studio>(module, "Studio").def(py::init<std::string>()).def("render", &Studio::render);
    module.def("save_picture", saveLayers);
    module.def("load_radiance", loadLayers);
    module.def("compare", compareLayers);
}

}  // namespace airlight::python
