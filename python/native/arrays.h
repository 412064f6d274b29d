// Arrays pass through the buffer protocol. NumPy's C API would tie a build to one of its major versions.
#pragma once

#include <airlight/pixels.h>
#include <pybind11/pybind11.h>

#include <memory>

namespace airlight::python {

namespace py = pybind11;

/// A NumPy array of height x width x channels, over memory that `owner` keeps.
py::object arrayOver(const PixelView& pixels, std::shared_ptr<void> owner);

template <class T>
constexpr SampleType sampleTypeOf = std::is_same_v<T, float> ? SampleType::Float32 : SampleType::Uint8;

/// Height x width x channels, or None if there are no values. The array takes them over without a copy.
template <class T>
py::object toArray(std::vector<T> values, Size size, SampleType type = sampleTypeOf<T>) {
    if (values.empty()) return py::none();
    const auto channels = static_cast<int>(values.size() * sizeof(T) / bytesOf(type) / size.height / size.width);
    const auto kept = std::make_shared<std::vector<T>>(std::move(values));
    return arrayOver({size, channels, type, kept->data()}, kept);
}

/// Holds an array's memory in place. It must be made and destroyed under the GIL.
class BorrowedArray {
public:
    /// Takes packed rows of uint8, uint16 or float32, with or without an axis of channels. None gives an empty view.
    BorrowedArray(const py::object& array, std::size_t pixelLimit);

    const PixelView& view() const { return view_; }

private:
    py::buffer_info buffer_;
    PixelView view_;
};

/// The same values as packed rows of this type. It copies only if it must.
py::object packedAs(const py::object& array, SampleType type);

void bindArrays(py::module_& module);

}  // namespace airlight::python
