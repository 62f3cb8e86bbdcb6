// Rows of numbers, each joined to those in the row above that it was made from.
#include "ui/figures.h"

enum { LABEL_WIDTH = 104, USUAL_COLUMNS = 128, WARP = 32 };

// Where neighbours' numbers would collide, every other node of the row stands lower. That takes
// rows of this height, and gives each number two columns.
enum { STAGGERED_ROW = 36, STAGGERED_NODE = 13 };
enum { OVERHANG = 6 }; // how far a node may reach beyond either side of the plot

typedef struct drawing {
    const ws_tree *tree;
    ws_stage *stage;
    ws_canvas *canvas;
    ws_plot plot;
    float row_height, node_height, column_width;
    double low, high;     // of the values on show
    float foreseen_width; // of the widest number that the tree can come to hold
    struct {
        bool has_numbers, is_staggered;
        float number_width; // of its widest number
    } rows[WS_TREE_ROWS];
    bool has_wrong, has_idle, has_borders;
} drawing;

ws_tree_row *ws_tree_add_row(ws_tree *tree, size_t step, size_t count, ws_label label) {
    WS_ASSERT(tree->row_count < WS_TREE_ROWS);
    ws_tree_row *row = &tree->rows[tree->row_count++];
    row->label = label;
    row->step = step;
    row->count = count;
    row->pitch = 1;
    row->offset = 0.5;
    return row;
}

static float middle_of(const drawing *on, const ws_tree_row *row) {
    return on->plot.area.y + ((float)(row - on->tree->rows) + 0.5f) * on->row_height;
}

static bool is_staggered(const drawing *on, const ws_tree_row *row) {
    return on->rows[row - on->tree->rows].is_staggered;
}

static float height_of(const drawing *on, const ws_tree_row *row) {
    return is_staggered(on, row) ? STAGGERED_NODE : on->node_height;
}

static ws_point centre_of(const drawing *on, const ws_tree_row *row, size_t node) {
    const float shift = is_staggered(on, row) ? (STAGGERED_NODE + 1) / 2.0f : 0;
    return (ws_point){ws_plot_x(&on->plot, (double)node * row->pitch + row->offset),
                      middle_of(on, row) + (node % 2 ? shift : -shift)};
}

static bool is_in_sight(const drawing *on, ws_point at) {
    return at.x >= on->plot.area.x && at.x <= ws_right(on->plot.area);
}

// How far the row has appeared: 0 while its step is still to come, and 1 once that is over.
static float presence(const drawing *on, const ws_tree_row *row) {
    const ws_playback *playback = on->stage->playback;
    if (row->step != playback->done || row->step == 0)
        return row->step <= playback->done ? 1.0f : 0.0f;
    return ws_eased(playback->phase);
}

static void find_range(drawing *on) {
    on->low = INFINITY;
    on->high = -INFINITY;
    for (const ws_tree_row *row = on->tree->rows; row < on->tree->rows + on->tree->row_count;
         row++) {
        for (size_t i = 0; row->step <= on->stage->playback->done && i < ws_tree_kept(row); i++) {
            const double value = ws_number_value(on->tree->type, row->nodes[i].bits);
            if (row->nodes[i].state == WS_NODE_MADE && isfinite(value) &&
                is_in_sight(on, centre_of(on, row, i))) {
                on->low = fmin(on->low, value);
                on->high = fmax(on->high, value);
            }
        }
    }
    if (!(on->low <= on->high))
        on->low = on->high = 0;
}

static ws_colour colour_of(const drawing *on, ws_node_state state, double value) {
    const double level = on->high > on->low ? (value - on->low) / (on->high - on->low) : 0.5;
    if (state == WS_NODE_WRONG)
        return on->canvas->theme.bad;
    return ws_theme_map(&on->canvas->theme, WS_MAP_SEQUENTIAL, (float)level);
}

static ws_colour edge_colour(const drawing *on, const ws_tree_row *row, size_t index) {
    const ws_theme *theme = &on->canvas->theme;
    if (row->nodes[index].state == WS_NODE_KEPT)
        return theme->rule;
    return ws_fade(row->step == on->stage->playback->done ? theme->accent : theme->faint,
                   fminf(0.25f + on->column_width / 12, 1));
}

static float edge_width(const drawing *on) {
    return on->column_width >= 12 ? 1.5f : 1;
}

static void draw_edge(const drawing *on, const ws_tree_row *above, size_t source,
                      const ws_tree_row *row, size_t index) {
    ws_point from = centre_of(on, above, source), to = centre_of(on, row, index);
    const float share = presence(on, row);
    from.y += height_of(on, above) / 2;
    to.y -= height_of(on, row) / 2;
    if (source < above->count && share > 0 && (is_in_sight(on, from) || is_in_sight(on, to)))
        ws_draw_line(on->canvas, from,
                     (ws_point){ws_mix(from.x, to.x, share), ws_mix(from.y, to.y, share)},
                     edge_width(on), edge_colour(on, row, index));
}

static void draw_edges(const drawing *on, const ws_tree_row *row, size_t index) {
    const ws_node_sources sources = row->nodes[index].sources;
    for (size_t i = 0; i < sources.count; i++)
        draw_edge(on, row - 1, sources.first + i * sources.spacing, row, index);
    if (row->is_chained && index > 0)
        ws_draw_line(on->canvas, centre_of(on, row, index - 1), centre_of(on, row, index),
                     edge_width(on), ws_fade(edge_colour(on, row, index), presence(on, row)));
}

// The value with as many digits as fit the width. A float or a large integer is rounded to two
// digits at the least, and any other keeps them all, so the label may still be too wide.
static ws_label number_within(const drawing *on, double value, float width) {
    const bool is_float = ws_key_is_float(on->tree->type);
    ws_label text = is_float && !(fabs(value) >= 1e4 && fabs(value) < 1e9)
                        ? ws_format("%.5g", value)
                        : ws_format("%.0f", value);
    for (int digits = 4; digits >= 2 && (is_float || fabs(value) >= 1e6) &&
                         ws_text_width(on->canvas, WS_MONO_SMALL, text.text) > width;
         digits--) {
        const ws_label rounded = ws_format("%.*g", digits, value);
        if (strlen(rounded.text) < strlen(text.text))
            text = rounded;
    }
    return text;
}

// The width of the narrowest node that can show the value.
static float least_width(const drawing *on, double value) {
    return ws_text_width(on->canvas, WS_MONO_SMALL, number_within(on, value, 0).text) + 1;
}

// Judges by the input alone, so that the layout holds still while the rows fill. The sums of its
// stretches have the extremes that Kadane's algorithm finds.
static float foresee_width(const drawing *on) {
    const ws_tree_row *input = on->tree->rows;
    double rise = 0, fall = 0, highest = 0, lowest = 0;
    for (size_t i = 0; i < ws_tree_kept(input); i++) {
        const double value = ws_number_value(on->tree->type, input->nodes[i].bits);
        rise = value + (on->tree->adds ? fmax(rise, 0) : 0);
        fall = value + (on->tree->adds ? fmin(fall, 0) : 0);
        highest = fmax(highest, rise);
        lowest = fmin(lowest, fall);
    }
    // A float that is small can be the longest.
    return fmaxf(fmaxf(least_width(on, highest), least_width(on, lowest)),
                 ws_key_is_float(on->tree->type) ? least_width(on, -0.011) : 0);
}

static float columns_per_number(const drawing *on) {
    return on->row_height >= STAGGERED_ROW ? 2 : 1;
}

// The width that a node of the row has to itself.
static float room_in(const drawing *on, const ws_tree_row *row) {
    const float most = fmaxf(on->column_width, 48);
    return row->count == 1 ? most : fminf(on->column_width * (float)row->pitch, most);
}

static void measure_row(drawing *on, size_t index) {
    const ws_tree_row *row = &on->tree->rows[index];
    float widest = 0;
    bool has_neighbours = false;
    for (size_t i = 0; row->step <= on->stage->playback->done && i < ws_tree_kept(row); i++) {
        if (row->nodes[i].state == WS_NODE_EMPTY || !is_in_sight(on, centre_of(on, row, i)))
            continue;
        widest =
            fmaxf(widest, least_width(on, ws_number_value(on->tree->type, row->nodes[i].bits)));
        has_neighbours |= i > 0 && row->nodes[i - 1].state != WS_NODE_EMPTY;
    }
    on->rows[index].number_width = widest;
    on->rows[index].is_staggered = has_neighbours && widest > room_in(on, row);
}

// A tree with only its short numbers would look like a tree of small values. So rows whose nodes
// have the same room show all their numbers, or none.
static void choose_numbers(drawing *on) {
    const ws_tree *tree = on->tree;
    for (size_t i = 0; i < tree->row_count; i++)
        if (room_in(on, &tree->rows[i]) >= 4)
            measure_row(on, i);
    for (size_t i = 0; i < tree->row_count; i++) {
        // The foreseen width is a bound, which would be too strict for a row with wide nodes.
        float widest = tree->rows[i].pitch > 1 ? 8 : on->foreseen_width;
        for (size_t other = 0; other < tree->row_count; other++)
            if (room_in(on, &tree->rows[other]) == room_in(on, &tree->rows[i]))
                widest = fmaxf(widest, on->rows[other].number_width);
        on->rows[i].has_numbers =
            on->node_height >= 12 && widest <= columns_per_number(on) * room_in(on, &tree->rows[i]);
        on->rows[i].is_staggered &= on->rows[i].has_numbers;
    }
}

static void draw_node(drawing *on, const ws_tree_row *row, size_t index) {
    const ws_tree_node *node = &row->nodes[index];
    const ws_theme *theme = &on->canvas->theme;
    ws_point at = centre_of(on, row, index);
    const bool has_number = on->rows[row - on->tree->rows].has_numbers;
    const float share = presence(on, row), room = room_in(on, row), height = height_of(on, row);
    const float to_edge = fminf(at.x - on->plot.area.x, ws_right(on->plot.area) - at.x);
    float width = fminf(room >= 5 ? room - ws_clamp(room / 12, 1, 6) : room, 96);
    if (node->state == WS_NODE_EMPTY)
        at.y = middle_of(on, row);
    else if (has_number)
        width = fmaxf(width, on->rows[row - on->tree->rows].number_width);
    // A wide node moves in from the edge, where it would be cut off.
    const float inwards = fmaxf(width / 2 - to_edge - OVERHANG, 0);
    at.x += at.x < ws_centre(on->plot.area).x ? inwards : -inwards;
    const ws_rect box = {at.x - width / 2, at.y - height / 2, width, height};
    if (node->state == WS_NODE_EMPTY || share < 1) {
        ws_draw_rect(on->canvas,
                     ws_inset(box, fmaxf(width / 2 - 2, 0), fmaxf(box.height / 2 - 2, 0)), 2,
                     theme->rule);
        on->has_idle |= node->state == WS_NODE_EMPTY && share > 0;
    }
    if (node->state == WS_NODE_EMPTY || share == 0)
        return;
    const double value = ws_number_value(on->tree->type, node->bits);
    const bool is_kept = node->state == WS_NODE_KEPT;
    const ws_colour fill = is_kept ? theme->rule : colour_of(on, node->state, value);
    ws_draw_block(on->canvas, box, width >= 12 ? 4 : 0, ws_fade(fill, share));
    const ws_colour ink = is_kept ? theme->muted : ws_ink_on(fill);
    if (has_number)
        ws_draw_text(on->canvas, at, WS_MIDDLE, WS_MONO_SMALL, ws_fade(ink, share),
                     number_within(on, value, width - 1).text);
    on->has_idle |= is_kept;
    on->has_wrong |= node->state == WS_NODE_WRONG;
    const float margin = is_staggered(on, row) ? 0.5f : (on->row_height - height) / 2;
    if (ws_contains(ws_inset(box, -0.5f, -margin), on->stage->pointer))
        on->stage->tooltip = ws_format("%s: [%zu] = %.*g", row->label.text, index,
                                       ws_key_is_float(on->tree->type) ? 9 : 16, value);
}

static void draw_borders(drawing *on, const ws_tree_row *row) {
    const size_t spacing = WS_MIN(row->group_size, WARP);
    for (size_t lane = spacing; spacing > 0 && lane < ws_tree_kept(row); lane += spacing) {
        const ws_point at = {centre_of(on, row, lane).x, middle_of(on, row)};
        const float x = at.x - (float)row->offset * on->column_width;
        const bool ends_group = lane % row->group_size == 0;
        if (!is_in_sight(on, at) || (float)((double)spacing * row->pitch) * on->column_width < 16)
            continue;
        ws_draw_rule(on->canvas, (ws_point){x, at.y - on->row_height / 2},
                     (ws_point){x, at.y + on->row_height / 2},
                     ends_group ? on->canvas->theme.muted : on->canvas->theme.rule);
        on->has_borders = true;
    }
}

static void draw_label(const drawing *on, const ws_tree_row *row) {
    const ws_theme *theme = &on->canvas->theme;
    const size_t done = on->stage->playback->done, every = (size_t)ceilf(13 / on->row_height);
    const bool has_detail = row->detail.text[0] && on->row_height >= 30;
    if ((size_t)(row - on->tree->rows) % every != 0)
        return;
    ws_rect line = {on->stage->area.x, middle_of(on, row) - (has_detail ? 15.0f : 8.0f),
                    on->plot.area.x - on->stage->area.x - 6, 16};
    const ws_colour settled = row->step < done ? theme->text : theme->faint;
    ws_draw_text_in(on->canvas, line, WS_LEFT, WS_SMALL,
                    row->step == done ? theme->accent : settled, row->label.text);
    line.y += 14;
    if (has_detail)
        ws_draw_text_in(on->canvas, line, WS_LEFT, WS_MONO_SMALL,
                        row->step <= done ? theme->muted : theme->faint, row->detail.text);
}

static void draw_legend(const drawing *on) {
    ws_canvas *canvas = on->canvas;
    ws_legend *legend = &on->stage->legend;
    ws_legend_map(legend, WS_MAP_SEQUENTIAL, "value", ws_tick_label(on->low).text,
                  ws_tick_label(on->high).text);
    if (on->has_wrong)
        ws_legend_entry(legend, WS_SWATCH_BLOCK, canvas->theme.bad, "not what this method makes");
    if (on->stage->playback->done > 0)
        ws_legend_entry(legend, WS_SWATCH_LINE, canvas->theme.accent, "this step");
    if (on->has_idle)
        ws_legend_entry(legend, WS_SWATCH_BLOCK, canvas->theme.rule, "idle");
    if (on->has_borders)
        ws_legend_note(legend, "bright lines part work groups, faint ones 32 lanes");
}

// The columns that a tree shows until the user zooms. Its numbers are worth up to half of them.
static double usual_columns(const drawing *on) {
    const ws_tree *tree = on->tree;
    if (tree->elements > WS_TREE_COLUMNS)
        return USUAL_COLUMNS;
    const double all = (double)tree->elements;
    const double fitting = on->plot.area.width * columns_per_number(on) / on->foreseen_width;
    if (!tree->may_open_on_start || on->node_height < 12 || fitting >= all)
        return all;
    const double in_fours = 4 * floor(fitting / 4);
    return 2 * in_fours >= all ? in_fours : all;
}

static ws_axis choose_columns(const drawing *on) {
    ws_stage *stage = on->stage;
    const double all = (double)WS_MIN(on->tree->elements, WS_TREE_COLUMNS);
    // Both sides of a race open on the fewer columns.
    const double usual = fmin(round(1 / ws_stage_share(stage, 0, 1 / usual_columns(on))), all);
    const double count = stage->camera.count > 0 ? fmin(ceil(stage->camera.count), all) : usual;
    const double first = floor(fmin(stage->camera.first, all - count));
    stage->zoom_count = count;
    stage->zoom_limit = all;
    return (ws_axis){NULL, first, first + count, WS_AXIS_INDEX};
}

static float label_width(const ws_tree *tree, ws_canvas *canvas) {
    float widest = 0;
    for (const ws_tree_row *row = tree->rows; row < tree->rows + tree->row_count; row++)
        widest = fmaxf(widest, fmaxf(ws_text_width(canvas, WS_SMALL, row->label.text),
                                     ws_text_width(canvas, WS_MONO_SMALL, row->detail.text)));
    return ceilf(widest) + 8;
}

static ws_label axis_title(const drawing *on) {
    const ws_tree *tree = on->tree;
    if (tree->elements > WS_TREE_COLUMNS)
        return ws_format("position; the first %s of each row can be seen",
                         ws_format_count(WS_TREE_COLUMNS).text);
    if (on->stage->zoom_count < (double)tree->elements)
        return ws_format("position; drag to see all %zu", tree->elements);
    return ws_format("position%s%s", tree->remark.text[0] ? "; " : "", tree->remark.text);
}

void ws_draw_tree(ws_stage *stage) {
    const ws_tree *tree = WS_STATE(ws_tree, stage->state->own);
    ws_rect area = stage->area;
    ws_cut_left(&area,
                fmaxf(area.width >= 480 ? LABEL_WIDTH : 72, label_width(tree, stage->canvas)));
    ws_cut_right(&area, 8);
    ws_cut_bottom(&area, 44);
    drawing on = {tree, stage, stage->canvas, .plot = {area, .y.kind = WS_AXIS_BARE}};
    on.row_height = area.height / (float)WS_MAX(tree->row_count, 1);
    on.node_height = fminf(fmaxf(on.row_height * 0.45f, fminf(on.row_height - 6, 14)), 28);
    on.foreseen_width = foresee_width(&on);
    on.plot.x = choose_columns(&on);
    const ws_label title = axis_title(&on);
    on.plot.x.title = title.text;
    on.column_width = area.width / (float)stage->zoom_count;
    stage->zoom_area = area;
    choose_numbers(&on);
    find_range(&on);
    ws_draw_axes(on.canvas, &on.plot, false);
    const ws_tree_row *end = tree->rows + tree->row_count;
    for (const ws_tree_row *row = tree->rows; row < end; row++)
        draw_label(&on, row);
    ws_canvas_clip(on.canvas, area);
    for (const ws_tree_row *row = tree->rows + 1; row < end; row++) {
        draw_borders(&on, row);
        for (size_t i = 0; row->step <= stage->playback->done && i < ws_tree_kept(row); i++)
            draw_edges(&on, row, i);
    }
    for (const ws_tree_link *link = tree->links; link < tree->links + tree->link_count; link++)
        draw_edge(&on, &tree->rows[link->from.row], link->from.index, &tree->rows[link->to.row],
                  link->to.index);
    ws_canvas_clip(on.canvas, ws_inset(area, -OVERHANG, 0));
    for (const ws_tree_row *row = tree->rows; row < end; row++)
        for (size_t i = 0; i < ws_tree_kept(row); i++)
            if (is_in_sight(&on, centre_of(&on, row, i)))
                draw_node(&on, row, i);
    ws_canvas_clip(on.canvas, on.canvas->bounds);
    draw_legend(&on);
}
