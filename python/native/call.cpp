#include "call.h"

namespace airlight::python {

void Call::inPython(const std::function<void()>& step) {
    const py::gil_scoped_acquire held;
    try {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        step();
    } catch (const py::error_already_set& error) {
        raised_ = std::current_exception();
        const py::object diagnostic = py::module_::import("airlight.errors").attr("_diagnostic_of")(error.value());
        throw Failure(wire::diagnosticFrom(toJson(diagnostic)));
    }
}

Progress Call::progress(py::handle listener) {
    return [this, listener](double share) {
        inPython([&] {
            if (!listener.is_none()) listener(share);
        });
        return true;
    };
}

Scheduler Call::farm(py::handle pool) {
    if (pool.is_none()) return {};
    return [this, pool](const TaskList& tasks) { return capture([&] { drive(pool, tasks); }); };
}

void Call::drive(py::handle pool, const TaskList& tasks) {
    std::size_t submitted = 0;
    for (std::size_t answered = 0; answered < tasks.count;) {
        std::size_t room = 0;
        inPython([&] { room = pool.attr("room")().cast<std::size_t>(); });
        for (; room > 0 && submitted < tasks.count; --room, ++submitted) {
            const std::string task = unwrap(tasks.taskAt(submitted));
            inPython([&] { pool.attr("submit")(submitted, py::bytes(task)); });
        }
        std::optional<std::pair<std::size_t, std::string>> answer;
        inPython([&] {
            const py::object collected = pool.attr("collect")();
            if (!collected.is_none()) answer = collected.cast<std::pair<std::size_t, std::string>>();
        });
        if (answer) {
            unwrap(tasks.deliver(answer->first, answer->second));
            ++answered;
        } else {
            unwrap(tasks.idle());
        }
    }
}

}  // namespace airlight::python
