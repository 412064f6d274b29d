#include "panels/shot_shelf.h"
#include <airlight/shots.h>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>
#include "document/keying.h"
#include "document/scene_edits.h"
#include "qt_text.h"

namespace airlight::editor {

ShotShelf::ShotShelf(Document& document, PictureView& view)
    : document_(document), view_(view), lists_{new Thumbnails(view, "shots"), new Thumbnails(view, "looks")} {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 0);
    for (const Kind kind : {Shots, Looks}) {
        auto* button = new QPushButton(kind == Shots ? tr("+ Shot from this view") : tr("+ Look from this light"));
        button->setFocusPolicy(Qt::NoFocus);
        Thumbnails* list = lists_.at(kind);
        list->setContextMenuPolicy(Qt::CustomContextMenu);
        list->setToolTip(tr("Click to switch to one. Right-click to compare, update, rename or delete it."));
        column->addWidget(button);
        column->addWidget(list, 1);
        connect(button, &QPushButton::clicked, this, [=, this] { add(kind); });
        connect(list, &QListWidget::itemClicked, this,
                [=, this](const QListWidgetItem* item) { use(kind, item->text().toStdString()); });
        connect(list, &QWidget::customContextMenuRequested, this, [=, this](QPoint place) { showMenu(kind, place); });
    }
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &ShotShelf::drawThumbnails);
    connect(&view, &PictureView::settled, this, [this] { rest_.start(0); });
    document.follow(&Document::opened, this, [this] { baseline_ = document_.scene(); });
    document.follow(&Document::changed, this, [this] {
        for (const Kind kind : {Shots, Looks}) lists_.at(kind)->setNames(namesOf(kind));
        rest_.start(std::chrono::milliseconds(700));
    });
}

void ShotShelf::addShot() { add(Shots); }
void ShotShelf::addLook() { add(Looks); }

std::vector<std::string> ShotShelf::namesOf(Kind kind) const {
    std::vector<std::string> names;
    if (kind == Shots) std::ranges::transform(document_.scene().shots, std::back_inserter(names), &Shot::name);
    if (kind == Looks) std::ranges::transform(document_.scene().looks, std::back_inserter(names), &Look::name);
    return names;
}

void ShotShelf::add(Kind kind) {
    const std::vector<std::string> names = namesOf(kind);
    const QString suggested = qt(unusedName(kind == Shots ? "Shot" : "Look", names));
    const QString name = QInputDialog::getText(this, kind == Shots ? tr("Add a shot") : tr("Add a look"), tr("Name"),
                                               QLineEdit::Normal, suggested)
                             .trimmed();
    if (!name.isEmpty()) record(kind, unusedName(name.toStdString(), names));
}

void ShotShelf::record(Kind kind, const std::string& name) {
    Scene source = document_.source();
    const Result<void> done =
        kind == Shots ? recordShot(source, name, view_.cameraInView()) : recordLook(source, name, baseline_);
    if (!done) return Q_EMIT document_.refused(done.error());
    if (document_.editSource(source, kind == Shots ? tr("Record shot") : tr("Record look")) && kind == Looks)
        baseline_ = source;
}

void ShotShelf::use(Kind kind, const std::string& name) {
    if (kind == Shots && isCameraAnimated(document_.scene())) return visit(name);
    Scene source = document_.source();
    const Result<void> done = kind == Shots ? switchToShot(source, name) : switchToLook(source, name);
    if (!done) return Q_EMIT document_.refused(done.error());
    document_.editSource(source, qt(name));
    if (kind == Looks) baseline_ = source;
    if (kind == Shots) view_.lookThroughCamera(true);
}

void ShotShelf::visit(const std::string& name) {
    const Result<void> done = capture([&] {
        const Scene scene = unwrap(withShot(document_.scene(), name));
        const Viewpoint view = unwrap(document_.loaded().viewpoint(1, scene));
        view_.steer({});
        view_.navigate([&](Navigator& navigator) {
            navigator.adopt(view, scene.camera.lookAt ? glm::distance(view.position, *scene.camera.lookAt) : 5);
        });
    });
    if (!done) Q_EMIT document_.refused(done.error());
}

void ShotShelf::showMenu(Kind kind, QPoint place) {
    const QListWidgetItem* item = lists_.at(kind)->itemAt(place);
    if (item == nullptr) return;
    const std::string name = item->text().toStdString();
    const Selection entry{kind == Shots ? "shot" : "look", static_cast<std::size_t>(lists_.at(kind)->row(item))};
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Compare with the view"), this, [=, this] {
        view_.compareWith(qt(name), [=](Scene scene) {
            return kind == Shots ? withShot(std::move(scene), name) : withLook(std::move(scene), name);
        });
    });
    menu->addAction(kind == Shots ? tr("Update from this view") : tr("Update from this light"), this,
                    [=, this] { record(kind, name); });
    menu->addAction(tr("Rename…"), this, [=, this] {
        const QString typed =
            QInputDialog::getText(this, tr("Rename"), tr("Name"), QLineEdit::Normal, qt(name)).trimmed();
        if (!typed.isEmpty()) rename(document_, entry, typed.toStdString());
    });
    menu->addAction(tr("Delete"), this, [=, this] {
        Scene source = document_.source();
        if (removeTable(source, tableKeyOf(entry))) document_.editSource(source, tr("Delete %1").arg(qt(name)));
    });
    menu->popup(lists_.at(kind)->viewport()->mapToGlobal(place));
}

void ShotShelf::drawThumbnails() {
    if (document_.inGesture()) return rest_.start(std::chrono::milliseconds(700));
    for (const Kind kind : {Shots, Looks}) {
        for (const std::string& name : namesOf(kind)) {
            const Result<Scene> scene =
                kind == Shots ? withShot(document_.source(), name) : withLook(view_.sceneInView(), name);
            const bool isNew = drawn_.emplace(kind, name).second;
            if (scene) lists_.at(kind)->request(name, *scene, isNew);
        }
    }
}

}  // namespace airlight::editor
