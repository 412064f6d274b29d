// A Vulkan window over the viewport, which shows the renderer's own image. Input passes through it.
#pragma once

#include <airlight/presenter.h>

#include <QVulkanInstance>
#include <QWidget>
#include <QWindow>

namespace airlight::editor {

/// Without a GPU, a slow frame would hold up the gizmo, as both wait in the device's one queue.
bool wantsSwapchain(const DeviceInfo& device);

class SwapchainWindow : public QWindow {
public:
    SwapchainWindow(std::shared_ptr<Presenter> presenter, QWidget& viewport);
    ~SwapchainWindow() override;

    /// `paint` draws the overlay, and `area` is where the picture goes, both in the viewport's coordinates.
    /// False if it has to be tried again soon.
    Result<bool> present(const QRectF& area, const std::function<void(QPainter&)>& paint);

protected:
    bool event(QEvent* event) override;

private:
    Result<void> attach();

    std::shared_ptr<Presenter> presenter_;
    QWidget& viewport_;
    QVulkanInstance instance_;
    QImage overlay_;
    bool attached_ = false;
};

}  // namespace airlight::editor
