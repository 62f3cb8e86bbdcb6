// Figures that the views of several workloads draw.
#ifndef WS_UI_FIGURES_H
#define WS_UI_FIGURES_H

#include "ui/draw/canvas.h"
#include "ui/view.h"
#include "work/size.h"
#include "work/types.h"

// Draws `rows`, whose buffer has a row for the input and one for each step that is done. Of its
// crop, set only x and the width. `step_noun` is the axis' word for a step. Returns the index of
// the row under the pointer, or SIZE_MAX.
size_t ws_draw_history(ws_stage *stage, ws_axis positions, const char *step_noun, ws_heatmap rows);

typedef struct ws_drawn_matrix {
    const char *name;
    ws_rect area;
    size_t rows, columns;
} ws_drawn_matrix;

// Draws `picture` over the matrix, which gives it its rows and columns. If it has no buffer, it
// gets the job's buffer of the matrix's name. Returns that buffer, or 0 if the matrix cannot be
// drawn.
GLuint ws_draw_matrix(ws_stage *stage, const ws_drawn_matrix *matrix, ws_heatmap picture);

// Labels the frame with the matrix's name, and with its size if that ends left of `label_end`.
void ws_draw_matrix_frame(ws_canvas *canvas, const ws_drawn_matrix *matrix, bool label_below,
                          float label_end);

ws_rect ws_matrix_part(const ws_drawn_matrix *matrix, ws_region region);

// Returns whether the pointer is on the matrix, and if so sets `row` and `column` to the element.
bool ws_matrix_hover(const ws_drawn_matrix *matrix, ws_point pointer, size_t *row, size_t *column);

// Frames the parts of the result that the verdict has marked as wrong, if there are any.
void ws_mark_wrong_elements(ws_stage *stage, const ws_drawn_matrix *matrix);

enum { WS_TREE_COLUMNS = 1024, WS_TREE_ROWS = 72, WS_TREE_LINKS = 16384 };

typedef enum ws_node_state {
    WS_NODE_EMPTY, // the node's lane has nothing more to do
    WS_NODE_KEPT,  // the node's lane is idle in this row, and keeps its value
    WS_NODE_MADE,
    WS_NODE_WRONG
} ws_node_state;

// The nodes that one was made from: `count` of the row above, `spacing` apart.
typedef struct ws_node_sources {
    size_t first, count, spacing;
} ws_node_sources;

typedef struct ws_tree_node {
    uint64_t bits;
    ws_node_state state;
    ws_node_sources sources;
} ws_tree_node;

typedef struct ws_tree_row {
    ws_label label, detail;
    size_t step;          // the row appears with this step, counting from 1; 0 is the input
    size_t count;         // of nodes, of which no more than WS_TREE_COLUMNS are kept
    double pitch, offset; // node i stands at column i * pitch + offset
    size_t group_size;    // lanes to a work group, to draw its borders; or 0
    bool is_chained;      // each node also takes from its left neighbour
    ws_tree_node nodes[WS_TREE_COLUMNS];
} ws_tree_row;

typedef struct ws_node_place {
    uint16_t row, index;
} ws_node_place;

// Says that one node was made from another, in any row. It is for what ws_node_sources cannot say.
typedef struct ws_tree_link {
    ws_node_place from, to;
} ws_tree_link;

// A tree starts zeroed.
typedef struct ws_tree {
    ws_tree_row rows[WS_TREE_ROWS];
    size_t row_count;
    size_t elements; // of the whole input
    ws_key_type type;
    ws_tree_link links[WS_TREE_LINKS];
    size_t link_count;
    bool adds; // its nodes are sums of the input, and so may have more digits than that
    // Its first columns make sense without the rest, so it may open on as many as have room for
    // their numbers.
    bool may_open_on_start;
    ws_label remark; // optional: it follows the title of the axis
} ws_tree;

// Appends a row with a node in every column. No method needs over two for each bit of the count,
// and three more.
ws_tree_row *ws_tree_add_row(ws_tree *tree, size_t step, size_t count, ws_label label);

static inline size_t ws_tree_kept(const ws_tree_row *row) {
    return row->count < WS_TREE_COLUMNS ? row->count : WS_TREE_COLUMNS;
}

// The `draw` of a view whose state is a ws_tree.
void ws_draw_tree(ws_stage *stage);

#endif
