#include "panels/inspector.h"

#include <airlight/keyframes.h>

#include <QEvent>
#include <QFileDialog>

#include "document/scene_edits.h"
#include "document/stand_ins.h"
#include "qt_text.h"

namespace airlight::editor {

Inspector::Inspector(Document& document) : document_(document) {
    title_.setObjectName("title");
    title_.setTextFormat(Qt::PlainText);
    title_.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    help_.setObjectName("help");
    help_.setTextFormat(Qt::PlainText);
    help_.setWordWrap(true);
    help_.setAlignment(Qt::AlignTop);
    help_.setFixedHeight(4 * fontMetrics().height());
    scroll_.setWidgetResizable(true);
    scroll_.setFrameShape(QFrame::NoFrame);
    scroll_.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 4, 4);
    column->addWidget(&title_);
    column->addWidget(&size_);
    column->addWidget(&plot_);
    column->addWidget(&histogram);
    column->addWidget(&swatches_);
    column->addWidget(&scroll_, 1);
    column->addWidget(&help_);
    document_.follow(&Document::selectionChanged, this, &Inspector::refresh);
    document_.follow(&Document::changed, this, &Inspector::refresh);
}

void Inspector::rebuild() {
    // What is half typed belongs to something that may be gone.
    for (const Row& row : rows_) row.editor->blockSignals(true);
    rows_.clear();
    switches_.clear();
    // The old rows may be in the middle of the signal that led here.
    if (QWidget* old = scroll_.takeWidget()) old->deleteLater();
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(0, 0, 2, 0);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, 22);
    const Selection& selection = document_.selection();
    help_.setText(tr("Select something in the viewport or the outliner."));
    if (!selection.empty()) {
        addRows(*grid, fieldsOf(selection), "");
        help_.setText(qt(fieldsOf(selection).helpText));
    }
    grid->setRowStretch(grid->rowCount(), 1);
    scroll_.setWidget(page);
}

void Inspector::addRows(QGridLayout& grid, const FieldInfo& table, const std::string& prefix) {
    for (const FieldInfo& field : table.children) {
        const bool namesPart = field.key == "name" && document_.selection().isPart();
        if (!field.nested() && !namesPart) addRow(grid, field, prefix + std::string(field.key));
    }
    // Lists within a table are a model's parts, which the outliner shows.
    for (const FieldInfo& field : table.children) {
        if (field.kind != FieldKind::Table) continue;
        if (field.optional) {
            addSwitch(grid, field, prefix + std::string(field.key));
        } else {
            auto* heading = new QLabel(qt(captionOf(field.key)));
            heading->setObjectName("heading");
            grid.addWidget(heading, grid.rowCount(), 0, 1, 3);
        }
        addRows(grid, field, prefix + std::string(field.key) + ".");
    }
}

void Inspector::addSwitch(QGridLayout& grid, const FieldInfo& field, const std::string& key) {
    auto* box = new QCheckBox(qt(captionOf(field.key)));
    box->setObjectName("heading");
    box->setWhatsThis(qt(key) + ": " + qt(field.helpText));
    box->installEventFilter(this);
    grid.addWidget(box, grid.rowCount(), 0, 1, 3);
    switches_.push_back({key, box});
    connect(box, &QCheckBox::clicked, this, [=, this, selection = document_.selection()](bool on) {
        Scene scene = document_.draftFor(selection);
        const std::string table = unwrap(addTableFor(scene, selection)) + "." + key;
        unwrap(on ? addTable(scene, table) : removeTable(scene, table));
        if (on && selection.table == "fog" && key == "noise") fitNoise(scene.fogs[selection.index], document_);
        document_.edit(scene, box->text());
    });
}

void Inspector::addRow(QGridLayout& grid, const FieldInfo& field, const std::string& key) {
    const Selection selection = document_.selection();
    Scene defaults;
    const std::string owner =
        unwrap(addTableFor(defaults, {selection.table, 0, selection.partKind, selection.partName}));
    const Value initial = unwrap(getValue(defaults, owner + "." + key));
    const QString caption = qt(captionOf(field.key));
    const QString unit = qt(field.unitName).replace("deg", "°").replace("m2", "m²");
    const Row row{key,
                  &field,
                  initial,
                  new QLabel(caption + " <span style='color:#7d8492'>" + unit + "</span>"),
                  new FieldEditor(field),
                  new QToolButton,
                  new QToolButton};
    row.keyframe->setAutoRaise(true);
    row.keyframe->setFocusPolicy(Qt::NoFocus);
    row.keyframe->setFixedSize(22, 22);
    row.keyframe->setToolTip(tr("Set or remove a keyframe at this frame"));
    connect(row.keyframe, &QToolButton::clicked, this, [=, this] { toggleKeyframe(key); });
    row.reset->setText("↺");
    row.reset->setAutoRaise(true);
    row.reset->setFocusPolicy(Qt::NoFocus);
    row.reset->setFixedSize(22, 22);
    row.reset->setToolTip(tr("Reset to %1").arg(field.optional ? qt(field.unsetMeaning) : qt(field.format(initial))));
    row.editor->setAccessibleName(caption);
    row.editor->setObjectName(qt(key));
    const int line = grid.rowCount();
    int column = 0;
    for (QWidget* widget : std::initializer_list<QWidget*>{row.label, row.editor, row.reset, row.keyframe}) {
        grid.addWidget(widget, line, column++);
        widget->setWhatsThis(qt(key) + ": " + qt(field.helpText));
        widget->installEventFilter(this);
    }
    row.label->setToolTip(qt(field.helpText));
    rows_.push_back(row);

    connect(row.editor, &FieldEditor::chosen, this,
            [=, this](const Value& value) { change(selection, *row.field, key, value, false); });
    connect(row.editor, &FieldEditor::previewed, this,
            [=, this](const Value& value) { change(selection, *row.field, key, value, true); });
    connect(row.editor, &FieldEditor::refused, this, [=, this](Diagnostic why) {
        why.key = key;
        Q_EMIT document_.refused(why);
        refresh();
    });
    connect(row.editor, &FieldEditor::settled, this, [=, this] { document_.commit(caption); });
    connect(row.editor, &FieldEditor::abandoned, &document_, &Document::cancel);
    connect(row.reset, &QToolButton::clicked, this, [=, this] { change(selection, *row.field, key, initial, false); });
}

void Inspector::change(const Selection& selection, const FieldInfo& field, const std::string& key, const Value& value,
                       bool previewing) {
    if (!existsIn(document_.scene(), selection)) return;
    Scene scene = document_.draftFor(selection);
    const std::string owner = unwrap(addTableFor(scene, selection));
    const auto* text = std::get_if<std::string>(&value);
    const bool path = field.kind == FieldKind::Path && text != nullptr && !text->empty();
    const Value given = path ? std::filesystem::absolute(document_.file().parent_path() / *text).string() : value;
    // The file's row shows only for this model, which in turn needs a file.
    if (selection.table == "sky" && key == "model" && value == Value(std::string("hdri")) && scene.sky.file.empty()) {
        scene.sky.file = QFileDialog::getOpenFileName(this, tr("Choose a sky"), qt(document_.file().parent_path()),
                                                      tr("Panoramas (*.hdr *.exr)"))
                             .toStdString();
        if (scene.sky.file.empty()) return refresh();
        scene.sun.reset();
    }
    if (selection.table == "group" && key == "name" && text != nullptr) return rename(document_, selection, *text);
    // Others of its kind change with it, but keep their own names and places.
    for (const Selection& other :
         key == "name" || key == "position" ? std::vector<Selection>() : document_.selections()) {
        if (&fieldsOf(other) == &fieldsOf(selection))
            setValue(scene, unwrap(addTableFor(scene, other)) + "." + key, given);
    }
    if (Result<void> set = setValue(scene, owner + "." + key, given); !set) {
        set.error().key = key;
        Q_EMIT document_.refused(set.error());
    } else if (previewing) {
        document_.preview(scene);
    } else {
        document_.edit(scene, qt(captionOf(field.key)));
    }
    refresh();
}

std::string Inspector::trackOf(const std::string& key) const {
    const Selection& selection = document_.selection();
    return selection.isPart() ? "" : tableKeyOf(selection) + "." + key;
}

void Inspector::toggleKeyframe(const std::string& key) {
    Scene scene = document_.draftFor(document_.selection());
    const std::string track = trackOf(key);
    if (removeKeyframe(scene, track, scene.render.frame)) {
        document_.edit(unwrap(posedScene(scene, document_.assets())), tr("Remove keyframe"));
        return;
    }
    const Value value = unwrap(getValue(scene, track));
    setKeyframe(scene, track, value.index() == 0 ? standInFor(document_, key) : value);
    document_.edit(scene, tr("Set keyframe"));
}

void Inspector::offerKeyframes(bool offering) {
    offersKeyframes_ = offering;
    refresh();
}

void Inspector::refreshPlot() {
    const Selection& selection = document_.selection();
    if (selection.table != "light" || !existsIn(document_.scene(), selection)) return plot_.display({}, 0);
    const Light& light = document_.scene().lights[selection.index];
    const std::shared_ptr<const LightProfile> profile = document_.loaded().profileOf(light);
    plot_.display(profile, profile ? std::get<double>(standInFor(document_, "intensity")) : 0);
}

/// Fog is measured in metres, so a model in the wrong units must be plain to see.
void Inspector::refreshSize() {
    const Selection& selection = document_.selection();
    const Bounds bounds = selection.table == "model" ? document_.loaded().boundsOf(selection) : Bounds();
    const Vec3 size = bounds.size();
    size_.setText(tr("%1 × %2 × %3 m").arg(size.x, 0, 'g', 4).arg(size.y, 0, 'g', 4).arg(size.z, 0, 'g', 4));
    size_.setVisible(!bounds.empty());
}

bool Inspector::applies(Scene& scene, const std::string& owner, const Row& row) const {
    // Each of these only shapes what the other turns on.
    static const std::map<std::string_view, std::string> needs{{"clearcoat_roughness", "clearcoat"},
                                                               {"sheen_roughness", "sheen"},
                                                               {"translucency_color", "translucency"},
                                                               {"anisotropy_rotation", "anisotropy"},
                                                               {"iridescence_ior", "iridescence"},
                                                               {"iridescence_thickness", "iridescence"},
                                                               {"solid", "transmission"},
                                                               {"frosted", "transmission"},
                                                               {"attenuation_color", "solid"},
                                                               {"attenuation_distance", "solid"},
                                                               {"focus", "f_stop"},
                                                               {"weather_sky", "weather"}};
    const std::string prefix = row.key.substr(0, row.key.size() - row.field->key.size());
    const auto inEffect = [&](const std::string& key) {
        const Value value = unwrap(getValue(scene, owner + prefix + key));
        return value.index() != 0 || !document_.selection().isPart() ? value : standInFor(document_, key);
    };
    if (const auto need = needs.find(row.field->key); need != needs.end()) {
        const std::array<Value, 5> offs{Value(), 0.0, false, std::string(), Numbers{0, 0, 0}};
        if (std::ranges::count(offs, inEffect(need->second)) > 0) return false;
    }
    const bool aims = owner.starts_with("light.") && (row.key == "direction" || row.key == "roll");
    if (aims && inEffect("kind") == Value(std::string("point")) && inEffect("ies") == Value(std::string()))
        return false;
    if (row.field->key == "alpha_cutoff" && inEffect("blend") != Value(std::string("mask"))) return false;
    if (!document_.selection().isPart() || document_.selection().partKind == "node")
        return unwrap(hasEffect(scene, owner + row.key));

    // What an override leaves unset is the file's.
    const bool lamp = document_.selection().partKind == "lamp";
    const std::string plain = lamp ? "light.0." : "shape.0.material.";
    const char* choice = lamp ? "kind" : "shading";
    Scene alike;
    setValue(alike, plain + choice, lamp ? standInFor(document_, choice) : inEffect(choice));
    return hasEffect(alike, plain + row.key).value_or(true);
}

void Inspector::refresh() {
    const std::pair subject(document_.generation(), document_.selection());
    if (std::exchange(subject_, subject) != subject) rebuild();
    refreshPlot();
    refreshSize();
    const Selection& selection = document_.selection();
    histogram.setVisible(selection.table == "exposure");
    swatches_.refresh();
    if (!existsIn(document_.scene(), selection)) return title_.setText(tr("Nothing selected"));
    Scene scene = document_.draftFor(selection);
    const auto others = std::ssize(document_.selections()) - 1;
    title_.setText(qt(titleOf(scene, selection)) + (others > 0 ? tr(" and %1 more").arg(others) : ""));
    const std::string owner = unwrap(addTableFor(scene, selection)) + ".";
    std::vector<std::string> absent;
    for (const auto& [key, box] : switches_) {
        box->setChecked(unwrap(countTables(scene, owner + key)) > 0);
        if (!box->isChecked()) absent.push_back(key + ".");
    }
    const std::set<std::string> tracks = tracksOf(scene);
    for (const Row& row : rows_) {
        const FieldInfo& field = *row.field;
        const std::string key = owner + row.key;
        const Value value = unwrap(getValue(scene, key));
        const std::string rival = key.substr(0, key.size() - field.key.size()).append(field.rivalKey);
        const bool overruled =
            !field.optional && !field.rivalKey.empty() && unwrap(getValue(scene, rival)).index() != 0;
        const bool applies =
            this->applies(scene, owner, row) &&
            std::ranges::none_of(absent, [&](const std::string& table) { return row.key.starts_with(table); });
        row.editor->display(overruled ? Value() : value,
                            overruled || value.index() == 0 ? standInFor(document_, row.key) : Value());
        const std::string track = trackOf(row.key);
        row.keyframe->setVisible(applies && offersKeyframes_ && canAnimate(track));
        row.keyframe->setText(tracks.contains(track) ? "◆" : "◇");
        row.label->setVisible(applies);
        row.editor->setVisible(applies);
        row.reset->setVisible(applies && value != row.initial && !(selection.table == "model" && row.key == "file"));
    }
}

void Inspector::focusFirstField() {
    if (!rows_.empty()) rows_.front().editor->setFocus(Qt::TabFocusReason);
}

bool Inspector::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Enter) help_.setText(static_cast<QWidget*>(watched)->whatsThis());
    return false;
}

}  // namespace airlight::editor
