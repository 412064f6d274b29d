#include <cstdio>
// libjpeg's headers need <cstdio> first, and each other in this order.
#include <jpeglib.h>
// Its list of messages.
#include <jerror.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "core/failure.h"
#include "image/exif.h"
#include "image/pixel_codecs.h"

namespace airlight {
namespace {

[[noreturn]] void rejectJpeg(j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> why{};
    codec->err->format_message(codec, why.data());
    reject("it is damaged or cut short ({})", why.data());
}

/// libjpeg only warns of lost pixels, and paints them grey.
jpeg_error_mgr strictJpegErrors() {
    jpeg_error_mgr errors{};
    jpeg_std_error(&errors);
    errors.error_exit = rejectJpeg;
    errors.emit_message = [](j_common_ptr codec, int level) {
        constexpr std::array harmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_BOGUS_ICC, JWRN_NOT_SEQUENTIAL,
                                      JWRN_ADOBE_XFORM};
        if (level < 0 && std::ranges::count(harmless, codec->err->msg_code) == 0) rejectJpeg(codec);
    };
    return errors;
}

int jpegOrientation(const jpeg_decompress_struct& codec) {
    for (const auto* marker = codec.marker_list; marker != nullptr; marker = marker->next) {
        // XMP has the same marker.
        const std::string_view block(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (marker->marker == JPEG_APP0 + 1 && block.starts_with(exifIdCode)) return exifOrientation(block);
    }
    return 1;
}

std::string jpegProfile(jpeg_decompress_struct& codec) {
    JOCTET* bytes = nullptr;
    unsigned length = 0;
    if (jpeg_read_icc_profile(&codec, &bytes, &length) == 0) return {};
    const std::unique_ptr<JOCTET, decltype(&std::free)> owner(bytes, std::free);
    return {bytes, bytes + length};
}

/// Has libjpeg write into a string, which grows.
void directJpegTo(std::string& file, jpeg_compress_struct& codec, jpeg_destination_mgr& destination) {
    file.clear();
    codec.client_data = &file;
    codec.dest = &destination;
    destination.empty_output_buffer = [](j_compress_ptr self) -> boolean {
        constexpr std::size_t block = 65536;
        auto& bytes = *static_cast<std::string*>(self->client_data);
        bytes.resize(bytes.size() + block);
        self->dest->next_output_byte = reinterpret_cast<JOCTET*>(&bytes[bytes.size() - block]);
        self->dest->free_in_buffer = block;
        return TRUE;
    };
    destination.init_destination = [](j_compress_ptr self) { self->dest->empty_output_buffer(self); };
    destination.term_destination = [](j_compress_ptr self) {
        auto& bytes = *static_cast<std::string*>(self->client_data);
        bytes.resize(bytes.size() - self->dest->free_in_buffer);
    };
}

}  // namespace

void decodeJpegPixels(std::string_view bytes, PixelFile& into) {
    jpeg_error_mgr errors = strictJpegErrors();
    jpeg_decompress_struct codec{};
    codec.err = &errors;
    jpeg_create_decompress(&codec);
    const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(&codec,
                                                                                            jpeg_destroy_decompress);
    jpeg_mem_src(&codec, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    for (const int exifAndProfile : {1, 2}) jpeg_save_markers(&codec, JPEG_APP0 + exifAndProfile, 0xFFFF);
    jpeg_read_header(&codec, TRUE);
    const bool inks = codec.out_color_space == JCS_CMYK;
    if (!inks && codec.num_components != 1 && codec.num_components != 3)
        fail(ErrorCode::Unsupported, "its {} channels are not grey, RGB or CMYK", codec.num_components);
    const int channels = inks ? 3 : codec.num_components;
    into.requireShape(codec.image_width, codec.image_height, channels, SampleType::Uint8);
    // A Huffman code spends at least a bit on each block of 8x8 pixels.
    if (codec.arith_code == FALSE && std::size_t{codec.image_width} * codec.image_height / 512 > bytes.size())
        reject("it is cut short");
    into.allocate(codec.image_width, codec.image_height, channels, SampleType::Uint8);
    into.notes = {.profile = inks ? "" : jpegProfile(codec), .orientation = jpegOrientation(codec)};
    jpeg_start_decompress(&codec);
    std::vector<JSAMPLE> cmyk(inks ? 4 * codec.output_width : 0);
    while (codec.output_scanline < codec.output_height) {
        JSAMPROW out = &into.pixels.bytes[codec.output_scanline * into.pixels.view().rowBytes()];
        JSAMPROW row = inks ? cmyk.data() : out;
        jpeg_read_scanlines(&codec, &row, 1);
        // Inks are stored inverted, as Photoshop writes them.
        for (std::size_t i = 0; i < cmyk.size(); i += 4) {
            for (int c = 0; c < 3; ++c) *out++ = ((cmyk[i + c] * cmyk[i + 3]) + 127) / 255;
        }
    }
}

void encodeJpegPixels(const PixelFile& picture, CodecBuffers& buffers) {
    constexpr int quality = 95;
    const Pixels& pixels = picture.pixels;
    if (pixels.type != SampleType::Uint8) reject("a JPEG holds only 8 bits");
    jpeg_error_mgr errors = strictJpegErrors();
    jpeg_compress_struct codec{};
    codec.err = &errors;
    jpeg_create_compress(&codec);
    const std::unique_ptr<jpeg_compress_struct, decltype(&jpeg_destroy_compress)> owner(&codec, jpeg_destroy_compress);
    jpeg_destination_mgr destination{};
    directJpegTo(buffers.file, codec, destination);
    const int colors = pixels.channels < 3 ? 1 : 3;
    codec.image_width = pixels.size.width;
    codec.image_height = pixels.size.height;
    codec.input_components = colors;
    codec.in_color_space = colors == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, quality, TRUE);
    // Chroma at full size, or fog would bleed over edges.
    codec.comp_info[0].h_samp_factor = codec.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&codec, TRUE);
    if (const std::string& profile = picture.notes.profile; !profile.empty()) {
        jpeg_write_icc_profile(&codec, reinterpret_cast<const JOCTET*>(profile.data()), profile.size());
    }
    buffers.rows.resize(std::size_t{1} * colors * pixels.size.width);
    for (const std::uint8_t* pixel = pixels.bytes.data(); codec.next_scanline < codec.image_height;) {
        JSAMPROW row = buffers.rows.data();
        for (int x = 0; x < pixels.size.width; ++x, pixel += pixels.channels) {
            for (int c = 0; c < colors; ++c) row[(x * colors) + c] = pixel[c];
        }
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
}

}  // namespace airlight
