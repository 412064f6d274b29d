// Draws scenes on a Vulkan device.
#pragma once

#include <airlight/assets.h>
#include <airlight/device.h>
#include <airlight/picture.h>

namespace airlight {

struct PassTime {
    std::string name{};  ///< For people to read. Passes come and go between releases.
    double seconds = 0;  ///< By the device's clock.
};

/// Keeps its device, meshes and tables between pictures, and redoes only the work that a change needs.
/// One thread may use it at a time.
class Renderer {
public:
    static Result<Renderer> create(const DeviceOptions& options = {}, const Assets& assets = {});

    /// The same, but it prepares the scene of its first picture while the device opens.
    static Result<Renderer> createFor(const Scene& first, const DeviceOptions& options = {}, const Assets& assets = {});

    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    const DeviceInfo& device() const;

    /// A finished still. One scene, seed and device always give the same bits.
    Result<Picture> render(const Scene& scene, PictureContent content = PictureContent::Display,
                           const Progress& progress = {});

    /// For a viewport: sets the scene, then refine() and picture() as often as wanted. The samples so far are kept if
    /// only the exposure has changed. After an error the previous scene still stands.
    ///
    /// In `realtime`, the first frames after an edit build on earlier ones. Once samplesDone() has reached
    /// samplesWanted(), the picture is that of render(), but for its noise.
    Result<void> setScene(const Scene& scene, PictureContent content = PictureContent::Display);

    /// Adds a sample unless there are enough, tone-maps the picture, and waits for the device.
    Result<std::vector<PassTime>> refine();

    int samplesDone() const;
    int samplesWanted() const;

    /// As of the last refine().
    Result<Picture> picture();

    /// That picture's exposure, with no pixels read back. A Presenter shows them.
    Result<double> ev100() const;

private:
    friend class Presenter;
    class State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace airlight
