// airlight._native. It passes plain values, and the package gives them their types.
#include "call.h"
#include "command_line.h"
#include "errors.h"

namespace airlight::python {
namespace {

/// `openPool` takes the job, the scheduler and the number of workers.
int runCommand(const py::list& arguments, const py::object& openPool) {
    auto words = toJson(arguments).get<std::vector<std::string>>();
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    const auto edit = [](const cli::Options&, cli::Console&) {
        throw cli::Failure({.code = ErrorCode::Internal,
                            .message = "the Python package has no editor",
                            .remedy = "To make a picture without it, use: airlight render FILE -o picture.png"});
    };
    Call call;
    py::object pool;
    const auto farms = [&](const cli::ClusterFlags& flags, cli::FarmJob job) {
        const auto open = [&] {
            pool = openPool(job == cli::FarmJob::Shots ? "shots" : "photos", toPython(orNone(flags.scheduler)),
                            toPython(orNone(flags.workers)));
        };
        return capture([&] { call.inPython(open); }).map([&] { return call.farm(pool); });
    };
    // The command prints whatever fails, so nothing is raised again.
    const py::gil_scoped_release released;
    const int status = cli::runCommandLine(static_cast<int>(pointers.size()), pointers.data(), edit, farms);
    std::fflush(stdout);
    return status;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void raiseFailure(std::exception_ptr thrown) {
    try {
        if (thrown) std::rethrow_exception(thrown);
    } catch (const Failure& failure) {
        const py::object error =
            py::module_::import("airlight.errors").attr("_error_of")(toPython(wire::jsonOf(failure.diagnostic)));
        PyErr_SetObject(py::type::handle_of(error).ptr(), error.ptr());
    } catch (const Json::type_error& error) {
        const std::string_view text = error.what();
        PyErr_SetString(PyExc_TypeError, std::string(text.substr(text.find(' ') + 1)).c_str());
    }
}

}  // namespace

PYBIND11_MODULE(_native, module) {
    py::register_local_exception_translator(raiseFailure);
    module.def("version", version);
    module.def("run_command", runCommand);
    bindArrays(module);
    bindScenes(module);
    bindPictures(module);
    bindAlmanac(module);
    bindBatches(module);
    bindPhotos(module);
    bindMeasure(module);
}

}  // namespace airlight::python
