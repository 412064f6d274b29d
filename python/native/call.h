// Long native work, which runs without the GIL and calls back into Python.
#pragma once

#include <airlight/farm.h>

#include <memory>

#include "core/failure.h"
#include "platform.h"
#include "values.h"

namespace airlight::python {

/// What a callback raises, Ctrl+C included, stops the work. run() then raises that very exception.
class Call {
public:
    template <class Work>
    auto run(const Work& work) {
        auto result = [&] {
            const py::gil_scoped_release released;
            return capture(work);
        }();
        if (raised_) std::rethrow_exception(raised_);
        return unwrap(std::move(result));
    }

    /// `listener` is None, or takes the share that is done. It must outlive the work.
    Progress progress(py::handle listener);

    /// Drives a `_farm.Pool`, which must outlive the work. None gives an empty farm.
    Scheduler farm(py::handle pool);

    /// Runs Python from within the work. Airlight's own errors go on as failures.
    void inPython(const std::function<void()>& step);

private:
    void drive(py::handle pool, const TaskList& tasks);

    std::exception_ptr raised_;
};

/// A forked child has none of its parent's threads, so closing the parent's device there would wait for ever.
template <class T>
class ProcessOwned {
public:
    template <class... Args>
    explicit ProcessOwned(Args&&... args) : value_(new T(std::forward<Args>(args)...)) {}
    ProcessOwned(const ProcessOwned&) = delete;
    ProcessOwned& operator=(const ProcessOwned&) = delete;
    ~ProcessOwned() {
        if (platform::processId() == process_) delete value_;
    }

    T* operator->() const { return value_; }

private:
    T* value_;
    std::int64_t process_ = platform::processId();
};

void bindScenes(py::module_& module);
void bindPictures(py::module_& module);
void bindAlmanac(py::module_& module);
void bindBatches(py::module_& module);
void bindPhotos(py::module_& module);
void bindMeasure(py::module_& module);

}  // namespace airlight::python
