// The sun and the moon.
#include <airlight/almanac.h>

#include "call.h"

namespace airlight::python {
namespace {

Json bodyJson(const SkyPosition& body) {
    return {{"azimuth", body.azimuth},
            {"elevation", body.elevation},
            {"geometric_elevation", body.geometricElevation},
            {"distance", body.distance}};
}

py::object almanacPage(const py::dict& place, const py::dict& air) {
    const Scene scene = wire::sceneFrom(Json::object({{"place", toJson(place)}}));
    const Json given = toJson(air);
    const AlmanacOptions options{quantityAt(given, "pressure", "hPa"),
                                 toQuantity(given.at("temperature"), "temperature", "C"),
                                 quantityAt(given, "delta_t", "s")};
    const Almanac page = Call().run([&] { return unwrap(almanacAt(*scene.place, options)); });
    const Json times{
        {"time", page.time}, {"dawn", orNone(page.civil.morning)},     {"sunrise", orNone(page.sunrise.morning)},
        {"noon", page.noon}, {"sunset", orNone(page.sunrise.evening)}, {"dusk", orNone(page.civil.evening)}};
    const Json numbers{{"latitude", page.latitude},
                       {"longitude", page.longitude},
                       {"day_length", page.dayLength},
                       {"moon_phase", page.moonPhase},
                       {"moon_illuminance", page.moonIlluminance}};
    return toPython({{"sun", bodyJson(page.sun)},
                     {"moon", bodyJson(page.moon)},
                     {"times", times},
                     {"numbers", numbers},
                     {"warnings", linesOf(page.warnings)}});
}

}  // namespace

void bindAlmanac(py::module_& module) { module.def("almanac", almanacPage); }

}  // namespace airlight::python
