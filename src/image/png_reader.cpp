#include <png.h>

#include <bit>
#include <cstring>

#include "core/failure.h"
#include "image/exif.h"
#include "image/pixel_codecs.h"

namespace airlight {
namespace {

class PngReader {
public:
    explicit PngReader(std::string_view bytes) : rest_(bytes) {
        const auto onError = [](png_structp, const char* why) { reject("it is damaged or cut short ({})", why); };
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, onError, [](png_structp, const char*) {});
        info_ = png_create_info_struct(png_);
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
        // The project's own limits have clearer messages.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_read_fn(png_, &rest_, [](png_structp png, png_bytep into, std::size_t count) {
            auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
            if (count > rest.size()) reject("it is cut short");
            std::memcpy(into, rest.data(), count);
            rest.remove_prefix(count);
        });
        // Each chunk's CRC already covers the same bytes.
        png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
        // libpng's own reading of this chunk drops one that begins as a JPEG's does.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS, reinterpret_cast<png_const_bytep>("eXIf"), 1);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read(PixelFile& into) {
        png_read_info(png_, info_);
        const std::size_t storedBytes = png_get_rowbytes(png_, info_) * png_get_image_height(png_, info_);
        into.requireShape(png_get_image_width(png_, info_), png_get_image_height(png_, info_), 1, SampleType::Uint8);
        png_set_expand(png_);
        if constexpr (std::endian::native == std::endian::little) png_set_swap(png_);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        const std::size_t width = png_get_image_width(png_, info_), height = png_get_image_height(png_, info_);
        const SampleType type = png_get_bit_depth(png_, info_) == 16 ? SampleType::Uint16 : SampleType::Uint8;
        // Deflate shrinks nothing further than this.
        if (storedBytes / 1032 > rest_.size()) reject("it is cut short");
        into.allocate(width, height, png_get_channels(png_, info_), type);
        into.notes.profile = profile();
        const std::size_t rowBytes = into.pixels.view().rowBytes();
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < into.pixels.size.height; ++y) {
                png_read_row(png_, &into.pixels.bytes[y * rowBytes], nullptr);
            }
        }
        // EXIF may follow the pixels.
        png_read_end(png_, info_);
        into.notes.orientation = orientation();
    }

private:
    int orientation() const {
        png_unknown_chunkp chunks = nullptr;
        if (png_get_unknown_chunks(png_, info_, &chunks) == 0) return 1;
        return exifOrientation({reinterpret_cast<const char*>(chunks->data), chunks->size});
    }

    std::string profile() const {
        char* name = nullptr;
        int compression = 0;
        png_bytep bytes = nullptr;
        png_uint_32 length = 0;
        if (png_get_iCCP(png_, info_, &name, &compression, &bytes, &length) == 0) return {};
        return {bytes, bytes + length};
    }

    std::string_view rest_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
};

}  // namespace

void decodePngPixels(std::string_view bytes, PixelFile& into) { PngReader(bytes).read(into); }

}  // namespace airlight
