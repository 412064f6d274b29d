// The editor's window: its panels, its status, and files that are dropped on it.
#pragma once

#include <QDockWidget>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>

#include "document/storage.h"
#include "panels/inspector.h"
#include "panels/preset_shelf.h"
#include "panels/render_queue.h"
#include "panels/shot_shelf.h"
#include "panels/timeline.h"
#include "viewport/viewport.h"

namespace airlight::editor {

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Document& opened, DeviceOptions options);

    void tell(const QString& message);

    /// Adds a model to the scene, and asks for its units if its file has none.
    void bringIn(const std::filesystem::path& file);

    Document& document;
    const DeviceOptions device;
    Storage storage;
    Viewport* const viewport;
    Inspector* const inspector;
    Timeline* const timeline;
    PresetShelf* const presets;
    ShotShelf* const shots;
    RenderQueue* const queue;
    QLineEdit* const search;
    QMenu* const contextMenu;  ///< For the selection.

    /// Each shows itself once the scene has a use for it.
    QDockWidget *clockDock = nullptr, *timelineDock = nullptr, *mixerDock = nullptr, *queueDock = nullptr;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels();
    QWidget* searchableOutliner();
    void addStatus();
    void updateTitle();
    void settleUnits(std::size_t model);
    void showMessages(QMessageBox::Icon icon, const QString& title, const QString& text);

    QStringList warnings_;
    bool hadPlace_ = false, wasAnimated_ = false, hadGroups_ = false;
};

/// Adds the menus and the toolbar.
void addCommands(MainWindow& window);

}  // namespace airlight::editor
