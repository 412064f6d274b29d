// Numbers as the bytes of picture files. Rows run from the top, and a pixel's channels lie together.
#pragma once

#include <airlight/types.h>

#include <airlight/picture.h>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

namespace airlight {

struct ExrLayer {
    std::span<const float> values;  ///< An empty layer is left out.
    std::string prefix;
    std::string_view channels;  ///< A letter each. With none, `prefix` names the one channel.
    bool half = false;
};

/// What else goes into the header.
struct ExrNotes {
    std::vector<std::string> idNames{};
    std::optional<PinholeCamera> camera{};
};

enum class ExrUnits { Nits, Relative };

std::string encodeExr(Size size, const std::vector<ExrLayer>& layers, ExrUnits units = ExrUnits::Nits,
                      const ExrNotes& notes = {});

/// The same in nits, straight into a file.
void streamExr(std::ofstream& file, Size size, const std::vector<ExrLayer>& layers, const ExrNotes& notes);

/// Radiance's .hdr, from RGB.
std::string encodeRgbe(Size size, std::span<const float> rgb);

std::string encodeGreyPng(Size size, std::span<const std::uint16_t> codes);

/// 8-bit sRGB.
std::string encodePng(Size size, std::span<const std::uint8_t> rgb);
std::string encodeJpeg(Size size, std::span<const std::uint8_t> rgb);

}  // namespace airlight
