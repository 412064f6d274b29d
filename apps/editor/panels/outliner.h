// Everything in the scene, as a tree. It follows the field tables, so a new table needs no code here.
#pragma once

#include <QTreeWidget>

#include "document/document.h"

namespace airlight::editor {

class Outliner : public QTreeWidget {
    Q_OBJECT

public:
    explicit Outliner(Document& document);

    /// Shows only what has these words in its name, and what holds that.
    void search(const QString& words);

    QSize sizeHint() const override { return {244, 320}; }

private:
    struct Entry {
        Selection selection;
        QString title;
        std::optional<bool> shown;
        std::optional<ModelInfo> asset;

        bool operator==(const Entry&) const = default;
    };

    void refresh();
    void rebuild();
    void refreshParts();
    QTreeWidgetItem* addItem(QTreeWidgetItem* parent, const Selection& selection, const QString& title);
    void addParts(QTreeWidgetItem* item, std::size_t model, const ModelInfo& asset);
    void showSelection();

    Document& document_;
    QString searched_;
    std::vector<Entry> entries_;
    std::vector<Model> models_;
    std::map<Selection, QTreeWidgetItem*> items_;
    std::map<const QTreeWidgetItem*, Selection> selections_;
};

}  // namespace airlight::editor
