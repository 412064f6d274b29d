// Frames and sweeps: the end that hands out tasks, and the end that answers them.
#include <airlight/sequence.h>

#include "call.h"

namespace airlight::python {
namespace {

SequenceOptions toSequenceOptions(const Json& given) {
    return {.output = given.at("output").get<std::string>(),
            .layers = given.at("layers").get<bool>(),
            .device = {.device = given.at("device").get<std::string>()}};
}

Json batchJson(const SequenceReport& done, Warnings warnings) {
    warnings.insert(warnings.end(), done.warnings.begin(), done.warnings.end());
    return {{"files", done.files}, {"made", done.rendered}, {"kept", done.kept}, {"warnings", linesOf(warnings)}};
}

py::object renderFrameBatch(const py::dict& tables, const py::dict& request, const py::object& pool,
                            const py::object& listener) {
    Scene scene = toScene(tables);
    const Json given = toJson(request);
    SequenceOptions options = toSequenceOptions(given);
    options.frames = unwrap(parseFrames(given.at("frames").get<std::string>()));
    // A numbered volume may have no file for the scene's own frame.
    scene.render.frame = options.frames.front();
    Call call;
    options.scheduler = call.farm(pool);
    return toPython(call.run([&] {
        const Assets assets;
        Warnings warnings;
        unwrap(checkScene(scene, assets, warnings));
        return batchJson(unwrap(renderSequence(scene, options, assets, call.progress(listener))), warnings);
    }));
}

py::object renderSweepBatch(const py::dict& tables, const py::dict& request, const py::object& pool,
                            const py::object& listener) {
    const Scene scene = toScene(tables);
    const Json given = toJson(request);
    SequenceOptions options = toSequenceOptions(given);
    if (!given.at("random").is_null())
        options.random = RandomSweep{given.at("random").get<int>(), given.at("sweep_seed").get<std::uint64_t>()};
    std::vector<SweepAxis> axes;
    for (const auto& entry : given.at("values").items()) {
        SweepAxis& axis = axes.emplace_back(SweepAxis{entry.key()});
        for (const Json& value : entry.value()) axis.values.push_back(typedTextOf(value));
    }
    Call call;
    options.scheduler = call.farm(pool);
    return toPython(call.run([&] {
        const Assets assets;
        Warnings warnings;
        unwrap(checkScene(scene, assets, warnings));
        const SweepReport done = unwrap(renderSweep(scene, axes, options, assets, call.progress(listener)));
        Json report = batchJson(done, warnings);
        report["manifest"] = done.manifest;
        return report;
    }));
}

using OwnedWorker = ProcessOwned<FrameWorker>;

}  // namespace

void bindBatches(py::module_& module) {
    module.def("render_frames", renderFrameBatch);
    module.def("render_sweep", renderSweepBatch);
    py::class_<OwnedWorker>(module, "ShotWorker")
        .def(py::init<>())
        .def("answer", [](const OwnedWorker& worker, const std::string& task) {
            return py::bytes(Call().run([&] { return unwrap(worker->answer(task)); }));
        });
}

}  // namespace airlight::python
