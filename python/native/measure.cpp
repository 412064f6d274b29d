// Measuring light.
#include <airlight/files.h>
#include <airlight/measure.h>

#include "call.h"
#include "core/text.h"

namespace airlight::python {
namespace {

class Measured {
public:
    Measured(const py::dict& tables, const py::dict& request, const py::object& listener) {
        const Scene scene = toScene(tables);
        const Json given = toJson(request);
        MeasureOptions options{
            .metric = static_cast<Metric>(chooseName(given.at("metric").get<std::string>(), metricNames, "metric")),
            .plane = quantityAt(given, "plane", "m"),
            .grid = quantityAt(given, "grid", "m"),
            .surfaces = given.at("surfaces"),
            .windows = given.at("windows"),
            .dates = given.at("dates"),
            .error = quantityAt(given, "error", ""),
            .paths = optionalAt<int>(given, "paths"),
            .timeLimit = quantityAt(given, "time_limit", "s"),
            .title = given.at("title")};
        if (const Json& area = given.at("area"); !area.is_null()) {
            if (area.size() != 4) reject("the area needs x and z of two opposite corners");
            options.area = area.get<std::array<double, 4>>();
        }
        if (!given.at("before").is_null()) options.before = wire::sceneFrom(given.at("before"));
        Call call;
        call.run([&] {
            const Assets assets;
            unwrap(checkScene(scene, assets, warnings_));
            inputs_ = unwrap(inputFilesOf(scene, assets));
            if (options.before)
                std::ranges::move(unwrap(inputFilesOf(*options.before, assets)), std::back_inserter(inputs_));
            measurement_ = unwrap(measure(scene, options, assets, call.progress(listener)));
        });
        std::ranges::copy(measurement_.warnings, std::back_inserter(warnings_));
    }

    std::string json() const { return measurementJson(measurement_); }
    std::string text() const { return describe(measurement_); }
    py::object warnings() const { return toPython(linesOf(warnings_)); }

    void save(const py::object& path) const {
        const std::string file = toText(path);
        Call().run([&] {
            OutputFiles outputs = unwrap(OutputFiles::claim({file}, inputs_));
            unwrap(outputs.write(measurement_, file));
            unwrap(outputs.commit());
        });
    }

private:
    Measurement measurement_;
    Warnings warnings_;
    std::vector<std::filesystem::path> inputs_;
};

}  // namespace

void bindMeasure(py::module_& module) {
    py::class_<Measured>(module, "Measured")
        .def(py::init<py::dict, py::dict, py::object>())
        .def("json", &Measured::json)
        .def("text", &Measured::text)
        .def("warnings", &Measured::warnings)
        .def("save", &Measured::save);
}

}  // namespace airlight::python
