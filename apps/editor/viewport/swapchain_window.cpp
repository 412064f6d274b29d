#include "viewport/swapchain_window.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPlatformSurfaceEvent>

namespace airlight::editor {

bool wantsSwapchain(const DeviceInfo& device) {
    if (qEnvironmentVariableIsSet("AIRLIGHT_SWAPCHAIN")) return qEnvironmentVariableIntValue("AIRLIGHT_SWAPCHAIN") != 0;
    return device.type != DeviceType::Cpu && QGuiApplication::platformName() == "xcb";
}

SwapchainWindow::SwapchainWindow(std::shared_ptr<Presenter> presenter, QWidget& viewport)
    : presenter_(std::move(presenter)), viewport_(viewport) {
    instance_.setVkInstance(presenter_->instance());
    if (!instance_.create()) return;
    setSurfaceType(VulkanSurface);
    setVulkanInstance(&instance_);
    setFlags(Qt::FramelessWindowHint | Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
    setParent(viewport.window()->windowHandle());
}

// The surface has to go before the instance does.
SwapchainWindow::~SwapchainWindow() { destroy(); }

bool SwapchainWindow::event(QEvent* event) {
    if (event->type() == QEvent::Expose) viewport_.update();
    if (event->type() == QEvent::PlatformSurface && std::exchange(attached_, false)) presenter_->setSurface(nullptr);
    return QWindow::event(event);
}

Result<void> SwapchainWindow::attach() {
    VkSurfaceKHR surface = QVulkanInstance::surfaceForWindow(this);
    if (surface == VK_NULL_HANDLE) return tl::unexpected(Diagnostic{.message = "the window has no Vulkan surface"});
    return presenter_->setSurface(surface).map([this] { attached_ = true; });
}

Result<bool> SwapchainWindow::present(const QRectF& area, const std::function<void(QPainter&)>& paint) {
    if (!instance_.isValid()) return tl::unexpected(Diagnostic{.message = "Qt cannot use Vulkan on this display"});
    setGeometry({viewport_.mapTo(viewport_.window(), QPoint()), viewport_.size()});
    setVisible(true);
    if (!isExposed()) return true;
    if (const Result<void> ready = attached_ ? Result<void>() : attach(); !ready) return tl::unexpected(ready.error());

    const double ratio = devicePixelRatio();
    const QSize pixels = viewport_.size() * ratio;
    if (overlay_.size() != pixels) overlay_ = QImage(pixels, QImage::Format_RGBA8888_Premultiplied);
    overlay_.setDevicePixelRatio(ratio);
    overlay_.fill(Qt::transparent);
    QPainter painter(&overlay_);
    painter.setFont(viewport_.font());
    paint(painter);
    painter.end();

    instance_.presentAboutToBeQueued(this);
    Result<bool> shown =
        presenter_->present({.size = {pixels.width(), pixels.height()},
                             .corner = Vec2(area.x(), area.y()) * ratio,
                             .extent = Vec2(area.width(), area.height()) * ratio,
                             .overlay = {overlay_.constBits(), static_cast<std::size_t>(overlay_.sizeInBytes())}});
    instance_.presentQueued(this);
    return shown;
}

}  // namespace airlight::editor
