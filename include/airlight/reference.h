// The path tracer that real-time pictures are measured against. It needs no Vulkan.
#pragma once

#include <airlight/assets.h>
#include <airlight/picture.h>

namespace airlight {

/// One scene, seed and number of samples give the same picture on any number of threads.
/// One thread may use it at a time.
class Reference {
public:
    /// The scene's `quality` is not read.
    static Result<Reference> create(const Scene& scene, const Assets& assets = {});

    /// The name of what `render.denoise` uses: Open Image Denoise where it is installed, and else the built-in filter.
    static Result<std::string> denoiser();

    Reference(Reference&&) noexcept;
    Reference& operator=(Reference&&) noexcept;
    ~Reference();

    /// Refines until finished, or until `progress`, which is told the share that is done, returns false. Either way it
    /// gives the picture so far.
    Result<Picture> render(PictureContent content = PictureContent::Display, const Progress& progress = {});

    /// For a viewport: traces for a fraction of a second.
    Result<void> refine();

    /// Whether it has reached the first of `render.samples`, `render.time_limit` and `render.noise_target`.
    bool finished() const;

    /// In every pixel. If it is 0, pixels that have none repeat their neighbours.
    int samplesDone() const;

    /// A pixel's mean error in luminance, over the mean luminance. Unset until there are two samples.
    std::optional<double> noise() const;

    Result<Picture> picture(PictureContent content = PictureContent::Display) const;

private:
    class State;
    explicit Reference(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace airlight
