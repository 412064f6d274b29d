// A rendered picture, and writing it to a file.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/types.h>

#include <airlight/math.h>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace airlight {

/// The part of a picture that one group of lights gives.
struct LightLayer {
    std::string name{};
    std::vector<float> radiance{};  ///< RGB cd/m2.
};

/// As OpenCV has it: x runs right, y down and z ahead, and the first pixel's centre is at (0, 0).
struct PinholeCamera {
    glm::dmat3 intrinsics{1};
    glm::dmat4 cameraFromWorld{1};
};

/// Rows run from the top, and a pixel's channels lie together. A layer that was not asked for is empty.
/// In every pixel, radiance = surface x transmittance + inscatter.
struct Picture {
    Size size{};
    double ev100 = 0;                     ///< The exposure of `display`, compensation included.
    std::vector<std::uint8_t> display{};  ///< RGBA: exposed, tone-mapped, opaque sRGB.
    std::vector<float> radiance{};        ///< RGBA: unexposed cd/m2, and coverage by geometry.
    std::vector<float> depth{};           ///< Metres along the view axis at the pixel's centre; infinite for sky.
    std::vector<float> transmittance{};   ///< RGB, of air and fog.
    std::vector<float> inscatter{};       ///< RGB cd/m2, that air and fog add.
    std::vector<float> surface{};         ///< RGB cd/m2, of what lies behind them.
    std::vector<float> normal{};          ///< XYZ, in the world.
    std::vector<float> albedo{};          ///< RGB base colour.
    std::vector<float> noise{};           ///< Of the reference: a draw of its own error in luminance, with its sign.
    std::vector<float> raw{};             ///< RGB cd/m2, of a denoised reference: its radiance as it was traced.
    std::vector<LightLayer> lights{};     ///< Of a still: each group, and then "rest". They sum to `radiance`.

    // Of a still, at each pixel's centre.
    std::vector<float> id{};  ///< A whole number, which indexes `idNames`. 0 is the sky.
    std::vector<std::string> idNames{};
    std::vector<float> motion{};  ///< XY: pixels rightward and downward, to where that point is in the next frame.
    std::optional<PinholeCamera> camera{};  ///< Unset unless it has a perspective.
};

/// How much of a Picture to fill. Each level includes those before it.
enum class PictureContent { Display, Radiance, Layers };

/// What a file of this name needs: Display for `.png`, `.jpg` and `.jpeg`, Radiance for `.exr`. Others are errors.
Result<PictureContent> contentFor(const std::filesystem::path& file);

/// An EXR gets every layer that the picture has. A failure leaves any old file whole.
Result<void> savePicture(const Picture& picture, const std::filesystem::path& file);

}  // namespace airlight
