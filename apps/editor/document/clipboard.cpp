#include "document/clipboard.h"
#include <airlight/scene_file.h>
#include <QApplication>
#include <QClipboard>

namespace airlight::editor {

namespace {

/// Paths are written relative to it, so they hold from any scene.
constexpr const char* clipboardFile = "/clipboard.toml";

template <class Visit>
void forEachList(const Visit& visit) {
    visit("model", &Scene::models);
    visit("shape", &Scene::shapes);
    visit("light", &Scene::lights);
    visit("fog", &Scene::fogs);
    visit("cloud", &Scene::clouds);
    visit("point", &Scene::points);
}

}  // namespace

bool copySelection(Document& document) {
    Scene copied;
    forEachList([&](const char* table, auto list) {
        for (const Selection& selection : document.selections()) {
            if (selection.table == table && !selection.isPart())
                (copied.*list).push_back((document.scene().*list).at(selection.index));
        }
    });
    if (copied == Scene{})
        Q_EMIT document.refused({.message = "only models, shapes, lights, fogs, clouds and points can be copied"});
    if (copied != Scene{})
        QApplication::clipboard()->setText(QString::fromStdString(unwrap(formatScene(copied, clipboardFile))));
    return copied != Scene{};
}

void paste(Document& document) {
    Warnings unheard;
    Result<Scene> copied = parseScene(QApplication::clipboard()->text().toStdString(), clipboardFile, unheard);
    Scene scene = document.scene();
    std::vector<Selection> added;
    if (copied) {
        for (Light& light : copied->lights) light.atmosphere = SkyRole::None;
        forEachList([&](const char* table, auto list) {
            for (const auto& entry : *copied.*list) {
                added.push_back({table, (scene.*list).size()});
                (scene.*list).push_back(entry);
            }
        });
    }
    if (added.empty()) {
        Q_EMIT document.refused(copied ? Diagnostic{.message = "the clipboard holds nothing to paste"}
                                       : copied.error());
    } else if (document.edit(scene, QObject::tr("Paste"), added.back())) {
        document.selectMany(added);
    }
}

}  // namespace airlight::editor
