// Shows a Renderer's pictures in a window, without their leaving the device.
#pragma once

#include <airlight/renderer.h>

#include <span>

// As vulkan.h names them, so that it need not be included.
struct VkInstance_T;    // NOLINT(readability-identifier-naming)
struct VkSurfaceKHR_T;  // NOLINT(readability-identifier-naming)

namespace airlight {

/// What a window shows. All is in its pixels, from the top left.
struct WindowContent {
    Size size{};
    Vec2 corner{0}, extent{0};  ///< Where the picture is stretched to. The rest is black.

    /// Drawn over the whole window: RGBA, sRGB with premultiplied alpha. It may be empty.
    std::span<const std::uint8_t> overlay{};
};

/// The renderer's thread calls take(), and the window's thread the rest. The window can so be drawn again, with another
/// overlay, while the next picture is being rendered.
class Presenter {
public:
    /// The renderer must have been made with `DeviceOptions::presents`, and must outlive the presenter.
    static Result<Presenter> create(Renderer& renderer);

    Presenter(Presenter&&) noexcept;
    Presenter& operator=(Presenter&&) noexcept;
    ~Presenter();

    /// The VkInstance that surfaces must be made with.
    VkInstance_T* instance() const;

    /// The surface stays the caller's. Before destroying it, set another or null.
    Result<void> setSurface(VkSurfaceKHR_T* surface);

    /// Keeps the picture of the renderer's last refine().
    Result<void> take();

    /// Shows the picture that was taken last. It does not wait for the device: false means that it is busy, or that the
    /// window is changing its size, so call again soon.
    Result<bool> present(const WindowContent& content);

private:
    struct Source;
    class State;
    explicit Presenter(const Source& source);

    std::unique_ptr<State> state_;
};

}  // namespace airlight
