#include "panels/outliner.h"

#include <QHeaderView>

#include "document/scene_edits.h"
#include "panels/theme.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

constexpr int eyeColumn = 1;

void showTitle(QTreeWidgetItem& item, const QString& title) {
    item.setText(0, title);
    item.setToolTip(0, "<qt>" + title.toHtmlEscaped());
}

void showVisibility(QTreeWidgetItem& item, bool shown) {
    item.setText(eyeColumn, shown ? "●" : "○");
    item.setForeground(eyeColumn, QColor(0x7d8492));
    item.setForeground(0, shown ? QBrush() : QColor(0x6a707c));
    item.setToolTip(eyeColumn, shown ? QObject::tr("Hide") : QObject::tr("Show"));
}

QStringList pathOf(const QTreeWidgetItem* item) {
    QStringList titles;
    for (; item != nullptr; item = item->parent()) titles << item->text(0);
    return titles;
}

}  // namespace

Outliner::Outliner(Document& document) : document_(document) {
    setColumnCount(2);
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(10);
    setSelectionMode(ExtendedSelection);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(24);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(eyeColumn, 24);
    document_.follow(&Document::changed, this, &Outliner::refresh);
    document_.follow(&Document::gestureChanged, this, &Outliner::refresh);
    document_.follow(&Document::selectionChanged, this, &Outliner::showSelection);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        std::vector<Selection> chosen;
        QList<QTreeWidgetItem*> items = selectedItems();
        if (items.removeOne(currentItem())) items << currentItem();
        for (const QTreeWidgetItem* item : items) {
            if (selections_.contains(item)) chosen.push_back(selections_.at(item));
        }
        if (!chosen.empty()) document_.selectMany(chosen);
    });
    connect(this, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item, int column) {
        if (column == eyeColumn && !item->text(eyeColumn).isEmpty())
            toggleShown(document_, Selection(selections_.at(item)));
    });
}

QTreeWidgetItem* Outliner::addItem(QTreeWidgetItem* parent, const Selection& selection, const QString& title) {
    auto* item = new QTreeWidgetItem(parent);
    item->setIcon(0, iconFor(selection.isPart() ? selection.partKind : selection.table));
    showTitle(*item, title);
    items_[selection] = item;
    selections_[item] = selection;
    return item;
}

void Outliner::addParts(QTreeWidgetItem* item, std::size_t model, const ModelInfo& asset) {
    const auto group = [&](const QString& title, std::size_t count) {
        auto* heading = new QTreeWidgetItem(item, {QString("%1 (%2)").arg(title).arg(count)});
        heading->setFlags(Qt::ItemIsEnabled);
        heading->setHidden(count == 0);
        return heading;
    };
    const std::vector<ModelInfo::Node> tree = asset.nodes();
    QTreeWidgetItem* nodes = group(tr("Nodes"), tree.size());
    std::vector<QTreeWidgetItem*> made;
    for (const ModelInfo::Node& node : tree) {
        made.push_back(
            addItem(node.parent < 0 ? nodes : made[node.parent], {"model", model, "node", node.name}, qt(node.name)));
    }
    for (const auto& [title, kind, names] : {std::tuple(tr("Lamps"), "lamp", asset.lampNames()),
                                             std::tuple(tr("Materials"), "material", asset.materialNames())}) {
        QTreeWidgetItem* heading = group(title, names.size());
        for (const std::string& name : names) addItem(heading, {"model", model, kind, name}, qt(name));
    }
}

void Outliner::rebuild() {
    const QSignalBlocker quiet(this);
    std::map<QStringList, bool> expanded;
    for (QTreeWidgetItemIterator item(this, QTreeWidgetItemIterator::HasChildren); *item != nullptr; ++item)
        expanded[pathOf(*item)] = (*item)->isExpanded();
    clear();
    items_.clear();
    selections_.clear();
    models_.clear();
    for (const Entry& entry : entries_) {
        QTreeWidgetItem* item = addItem(invisibleRootItem(), entry.selection, entry.title);
        if (entry.asset) addParts(item, entry.selection.index, *entry.asset);
    }
    for (QTreeWidgetItemIterator item(this, QTreeWidgetItemIterator::HasChildren); *item != nullptr; ++item) {
        const auto known = expanded.find(pathOf(*item));
        (*item)->setExpanded(known != expanded.end() ? known->second : (*item)->parent() == nullptr);
    }
    showSelection();
}

void Outliner::refreshParts() {
    for (const auto& [selection, item] : items_) {
        if (!selection.isPart()) continue;
        const Model& model = models_[selection.index];
        const auto hides = [name = &selection.partName](const auto& overrides) {
            return std::ranges::any_of(overrides,
                                       [&](const auto& change) { return change.hidden && change.name == *name; });
        };
        const std::string& kind = selection.partKind;
        showVisibility(*item, !((kind == "node" && hides(model.nodes)) || (kind == "lamp" && hides(model.lamps)) ||
                                (kind == "material" && hides(model.materials))));
    }
}

void Outliner::refresh() {
    if (document_.inGesture()) return;
    Scene scene = document_.draftFor({"sun"});
    std::vector<Entry> entries;
    for (const FieldInfo& field : FieldInfo::root().children) {
        const std::size_t count = isListedApart(field.key) ? 0 : unwrap(countTables(scene, field.key));
        for (std::size_t i = 0; i < count; ++i) {
            const Selection selection{std::string(field.key), i};
            const auto asset = field.key == "model" ? document_.loaded().model(i) : std::nullopt;
            entries.push_back({selection, qt(titleOf(scene, selection)), isShown(scene, selection), asset});
        }
    }
    // Geometry can be long, and should not push lights and fog out of sight.
    std::ranges::stable_partition(entries, [](const Entry& entry) {
        return entry.selection.table != "model" && entry.selection.table != "shape";
    });
    const auto identity = [](const Entry& entry) { return std::tie(entry.selection, entry.asset); };
    const bool sameTree = std::ranges::equal(entries, entries_, {}, identity, identity);
    entries_ = entries;
    if (!sameTree) rebuild();
    for (const Entry& entry : entries_) {
        showTitle(*items_.at(entry.selection), entry.title);
        if (entry.shown) showVisibility(*items_.at(entry.selection), *entry.shown);
    }
    if (std::exchange(models_, scene.models) != scene.models) refreshParts();
    if (!searched_.isEmpty()) search(searched_);
}

void Outliner::showSelection() {
    const QSignalBlocker quiet(this);
    const std::vector<Selection> chosen = document_.selections();
    for (QTreeWidgetItem* item : selectedItems())
        item->setSelected(selections_.contains(item) && std::ranges::count(chosen, selections_.at(item)) > 0);
    for (const Selection& selection : chosen) {
        if (items_.contains(selection)) items_.at(selection)->setSelected(true);
    }
    const auto found = items_.find(document_.selection());
    setCurrentItem(found == items_.end() ? nullptr : found->second, 0, QItemSelectionModel::NoUpdate);
}

void Outliner::search(const QString& words) {
    searched_ = words.trimmed();
    for (QTreeWidgetItemIterator item(this); *item != nullptr; ++item) {
        const bool named = selections_.contains(*item) && (*item)->text(0).contains(searched_, Qt::CaseInsensitive);
        (*item)->setHidden(!named && (!searched_.isEmpty() || (*item)->childCount() == 0));
        for (QTreeWidgetItem* holder = (*item)->parent(); named && !searched_.isEmpty() && holder != nullptr;
             holder = holder->parent()) {
            holder->setHidden(false);
            holder->setExpanded(true);
        }
    }
}

}  // namespace airlight::editor
