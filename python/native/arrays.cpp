#include "arrays.h"

#include <bit>

#include "core/limits.h"

namespace airlight::python {
namespace {

/// As the struct module names each SampleType.
constexpr std::string_view sampleCodes = "BHf";

std::string codeOf(SampleType type) { return {sampleCodes.at(static_cast<std::size_t>(type))}; }

struct OwnedPixels {
    PixelView pixels;
    std::shared_ptr<void> owner;

    py::buffer_info buffer() const {
        const auto sample = static_cast<py::ssize_t>(bytesOf(pixels.type));
        const std::vector<py::ssize_t> shape{pixels.size.height, pixels.size.width, pixels.channels};
        const std::vector<py::ssize_t> strides{sample * shape[2] * shape[1], sample * shape[2], sample};
        return {const_cast<void*>(pixels.data), sample, codeOf(pixels.type), 3, shape, strides};
    }
};

}  // namespace

py::object arrayOver(const PixelView& pixels, std::shared_ptr<void> owner) {
    return py::module_::import("numpy").attr("asarray")(OwnedPixels{pixels, std::move(owner)});
}

BorrowedArray::BorrowedArray(const py::object& array, std::size_t pixelLimit) {
    if (array.is_none()) return;
    buffer_ = py::buffer(array).request();
    constexpr const char* ownByteOrder = std::endian::native == std::endian::little ? "@=<" : "@=>";
    const std::string code = buffer_.format.erase(0, buffer_.format.find_first_not_of(ownByteOrder));
    const std::size_t type = code.size() == 1 ? sampleCodes.find(code) : std::string_view::npos;
    if (buffer_.ndim < 2 || buffer_.ndim > 3 || buffer_.size == 0) reject("expected rows and columns of pixels");
    if (type == std::string_view::npos || PyBuffer_IsContiguous(buffer_.view(), 'C') == 0) {
        reject("expected packed rows of uint8, uint16 or float32");
    }
    const py::ssize_t pixels = buffer_.shape[0] * buffer_.shape[1];
    limits::require(pixels, pixelLimit, "pixels");
    limits::require(buffer_.size / pixels, 4, "channels");
    view_ = {{static_cast<int>(buffer_.shape[1]), static_cast<int>(buffer_.shape[0])},
             static_cast<int>(buffer_.size / pixels),
             static_cast<SampleType>(type),
             buffer_.ptr};
}

py::object packedAs(const py::object& array, SampleType type) {
    return py::module_::import("numpy").attr("require")(array, codeOf(type), "CA");
}

void bindArrays(py::module_& module) {
    py::class_<OwnedPixels>(module, "_Pixels", py::buffer_protocol()).def_buffer(&OwnedPixels::buffer);
}

}  // namespace airlight::python
