// A row is what was written to one array between two barriers. A node is one of those cells, and it
// is linked to the cells that its lane had read since it last wrote. Submissions only sum 32-bit
// integers, so a trace has every value but those of atomics, which are worked out.
#include "workloads/reduce/views/traced.h"

#include "workloads/reduce/workload.h"

// Rounds beyond this many rows share the last of them, which leaves room for the passes' results.
enum { MOST_ROUND_ROWS = WS_TREE_ROWS - 24 };

typedef struct origin {
    const ws_traced_pass *pass; // NULL for the input
    uint32_t memory, barriers;
    bool has_atomics;
} origin;

typedef struct builder {
    ws_tree *tree;
    origin origins[WS_TREE_ROWS];
    const ws_traced_pass *pass;
    double pitch, group_pitch; // the columns that one value of the pass stands for, and one group
    // For each access of the pass, the one before it by the same lane, or NULL.
    const ws_access **earlier;
    uint32_t cells[WS_NO_ARRAY + 1]; // how many of each local array a group has in a row
} builder;

// What a write was made from.
typedef struct makings {
    uint32_t sum;
    size_t node_count;
    ws_node_place last_node;
    bool has_input; // some of it comes from the input, if only by way of nodes that are not kept
} makings;

static bool is_local(const builder *self, const ws_access *access) {
    return ws_array_of_access(self->pass, access)->space == WS_SPACE_LOCAL;
}

static ws_act act_of(const builder *self, const ws_access *access) {
    return ws_access_touches(self->pass, access) ? ws_site_of(self->pass, access)->act
                                                 : WS_ACT_BARRIER;
}

static bool writes(const builder *self, const ws_access *access) {
    return act_of(self, access) == WS_ACT_WRITE || act_of(self, access) == WS_ACT_ATOMIC;
}

static size_t index_of(const builder *self, const ws_access *access) {
    const size_t group = is_local(self, access) ? access->item / self->pass->lanes : 0;
    return group * self->cells[access->array] + access->offset / sizeof(uint32_t);
}

static ws_tree_node *node_at(const builder *self, ws_node_place place) {
    return &self->tree->rows[place.row].nodes[place.index];
}

static bool is_row_of(const builder *self, size_t row, const ws_access *access) {
    const origin *from = &self->origins[row];
    return from->memory == self->pass->extents[access->array].memory &&
           (from->pass == self->pass ? from->barriers <= access->barriers
                                     : !is_local(self, access));
}

// Finds the node that one word of the access touched, as it was by then.
static bool find_node(const builder *self, const ws_access *access, size_t word,
                      ws_node_place *place) {
    const size_t index = index_of(self, access) + word;
    for (size_t row = self->tree->row_count; index < WS_TREE_COLUMNS && row-- > 0;) {
        *place = (ws_node_place){(uint16_t)row, (uint16_t)index};
        if (is_row_of(self, row, access) && node_at(self, *place)->state != WS_NODE_EMPTY)
            return true;
    }
    return false;
}

// Links are added before their node is known, and the caller either aims them or takes them back.
static void take_in(builder *self, const ws_access *access, makings *made) {
    ws_tree *tree = self->tree;
    made->has_input |= !is_local(self, access) || index_of(self, access) >= WS_TREE_COLUMNS;
    for (size_t word = 0; word < access->size / sizeof(uint32_t); word++) {
        if (!find_node(self, access, word, &made->last_node))
            continue;
        // What atomics left in a cell is only a guess until a read shows it.
        if (self->origins[made->last_node.row].has_atomics && act_of(self, access) == WS_ACT_READ &&
            access->size == sizeof access->value)
            node_at(self, made->last_node)->bits = access->value;
        made->sum += (uint32_t)node_at(self, made->last_node)->bits;
        made->node_count++;
        made->has_input = true;
        if (tree->link_count < WS_TREE_LINKS)
            tree->links[tree->link_count++].from = made->last_node;
    }
}

// An atomic that follows no read adds a value from a register. That is taken to be what its lane
// last read, or last wrote to another cell. Returns NULL if there is no such access.
static const ws_access *find_operand(const builder *self, const ws_access *atomic) {
    const ws_access *access = self->earlier[atomic - self->pass->accesses];
    for (; access && act_of(self, access) != WS_ACT_ATOMIC;
         access = self->earlier[access - self->pass->accesses]) {
        const bool is_same_cell =
            access->array == atomic->array && access->offset == atomic->offset;
        if (act_of(self, access) != WS_ACT_BARRIER && !is_same_cell)
            return access;
    }
    return NULL;
}

static makings gather(builder *self, const ws_access *write) {
    makings made = {0};
    const ws_access *access = self->earlier[write - self->pass->accesses];
    for (; access && !writes(self, access); access = self->earlier[access - self->pass->accesses])
        if (act_of(self, access) == WS_ACT_READ)
            take_in(self, access, &made);
    if (act_of(self, write) == WS_ACT_ATOMIC) {
        const ws_access *operand = made.node_count == 0 ? find_operand(self, write) : NULL;
        if (operand)
            take_in(self, operand, &made);
        take_in(self, write, &made);
    } else if (access && made.sum != write->value && made.sum + access->value == write->value) {
        // A lane may keep its sum in a register and not read it back. Then only the values tell.
        take_in(self, access, &made);
    }
    return made;
}

static void describe_row(const builder *self, ws_tree_row *row, const ws_access *write) {
    const ws_traced_pass *pass = self->pass;
    if (is_local(self, write)) {
        const uint32_t cells = self->cells[write->array];
        row->count = (size_t)pass->group_count * cells;
        row->group_size = cells;
        row->pitch = fmax(self->group_pitch / cells, self->pitch);
        row->label = ws_format("line %u", ws_source_line(ws_site_of(pass, write)->line));
    } else {
        row->count = pass->group_count;
        row->pitch = pass->group_count > 1 ? self->group_pitch : 4;
        row->label = ws_format(pass->group_count > 1 ? "groups' sums" : "result");
    }
    if (self->tree->elements > WS_TREE_COLUMNS && row->count > 1)
        row->pitch = 1;
}

// The row that the write belongs in, or 0 if the tree is full.
static size_t row_for(builder *self, const ws_access *write) {
    ws_tree *tree = self->tree;
    const bool must_share = tree->row_count >= MOST_ROUND_ROWS || !is_local(self, write);
    for (size_t row = tree->row_count; row-- > 1;) {
        if (self->origins[row].pass != self->pass || !is_row_of(self, row, write))
            continue;
        const bool is_same_round = self->origins[row].barriers == write->barriers;
        if (!is_same_round && tree->row_count >= MOST_ROUND_ROWS && is_local(self, write))
            tree->rows[row].label = ws_format("later rounds");
        if (is_same_round || must_share)
            return row;
    }
    if (tree->row_count == WS_TREE_ROWS)
        return 0;
    self->origins[tree->row_count] =
        (origin){self->pass, self->pass->extents[write->array].memory, .barriers = write->barriers};
    describe_row(self, ws_tree_add_row(tree, self->pass->index + 1, 0, (ws_label){""}), write);
    return tree->row_count - 1;
}

// Writes that only pad the input, or that add such padding to a cell, make no node.
static void add_write(builder *self, const ws_access *write) {
    ws_tree *tree = self->tree;
    const size_t first_link = tree->link_count, index = index_of(self, write);
    const makings made = gather(self, write);
    const uint32_t value = act_of(self, write) == WS_ACT_ATOMIC ? made.sum : write->value;
    ws_node_place old;
    const bool has_old = find_node(self, write, 0, &old);
    const bool is_idle = has_old ? made.node_count == 1 && made.last_node.index == old.index &&
                                       node_at(self, old)->bits == value
                                 : !made.has_input && is_local(self, write);
    const size_t row = is_idle || write->size != sizeof value ? 0 : row_for(self, write);
    const size_t end_link = tree->link_count;
    tree->link_count = first_link;
    if (row == 0 || index >= ws_tree_kept(&tree->rows[row]))
        return;
    const ws_node_place place = {(uint16_t)row, (uint16_t)index};
    *node_at(self, place) = (ws_tree_node){value, .state = WS_NODE_MADE};
    self->origins[row].has_atomics |= act_of(self, write) == WS_ACT_ATOMIC;
    for (size_t i = first_link; i < end_link; i++)
        if (node_at(self, tree->links[i].from) != node_at(self, place))
            tree->links[tree->link_count++] = (ws_tree_link){tree->links[i].from, place};
}

// Fills in `earlier` and `cells`. `latest` has room for a pointer for each lane.
static void survey(builder *self, const ws_access **latest) {
    const ws_traced_pass *pass = self->pass;
    for (size_t array = 0; array < WS_COUNT(self->cells); array++)
        self->cells[array] = pass->lanes;
    for (size_t i = 0; i < pass->access_count; i++) {
        const ws_access *access = &pass->accesses[i], **last = &latest[access->item % pass->lanes];
        self->earlier[i] = *last && (*last)->item == access->item ? *last : NULL;
        *last = access;
        if (ws_access_touches(pass, access) && is_local(self, access))
            self->cells[access->array] =
                WS_MAX(self->cells[access->array],
                       (uint32_t)ws_divide_up(access->offset + access->size, sizeof(uint32_t)));
    }
}

// Counts the lanes of the first group that write each of the pass's rows, with input or without.
static void count_busy_lanes(builder *self, size_t first_row, const ws_access **latest) {
    const ws_traced_pass *pass = self->pass;
    for (size_t row = first_row; row < self->tree->row_count; row++) {
        size_t busy = 0;
        memset(latest, 0, pass->lanes * sizeof(const ws_access *));
        for (const ws_access *access = pass->accesses;
             access < pass->accesses + pass->access_count && access->item < pass->lanes; access++) {
            if (!writes(self, access) || !is_row_of(self, row, access) ||
                access->barriers != self->origins[row].barriers)
                continue;
            busy += !latest[access->item];
            latest[access->item] = access;
        }
        self->tree->rows[row].detail = ws_format("%zu of %u busy", busy, pass->lanes);
    }
}

static bool add_pass(builder *self, ws_error *error) {
    const ws_traced_pass *pass = self->pass;
    const size_t first_row = self->tree->row_count;
    self->earlier = ws_allocate(pass->access_count + pass->lanes, sizeof(const ws_access *), error);
    if (!self->earlier)
        return false;
    const ws_access **latest = self->earlier + pass->access_count;
    survey(self, latest);
    for (const ws_access *access = pass->accesses; access < pass->accesses + pass->access_count;
         access++)
        if (writes(self, access))
            add_write(self, access);
    count_busy_lanes(self, first_row, latest);
    free(self->earlier);
    return true;
}

// A trace of a smaller size had other input than the job, which only its reads show.
static void take_traced_input(builder *self, size_t count) {
    const ws_traced_pass *pass = self->pass;
    ws_tree_row *row = self->tree->rows;
    self->tree->elements = row->count = count;
    memset(row->nodes, 0, sizeof row->nodes);
    for (const ws_access *access = pass->accesses; access < pass->accesses + pass->access_count;
         access++)
        if (act_of(self, access) == WS_ACT_READ && access->size == sizeof(uint32_t) &&
            is_row_of(self, 0, access) && index_of(self, access) < ws_tree_kept(row))
            row->nodes[index_of(self, access)] =
                (ws_tree_node){access->value, .state = WS_NODE_MADE};
}

bool ws_reduce_add_traced_rows(ws_tree *tree, const ws_playback *playback, ws_error *error) {
    const ws_trace *trace = playback->trace;
    builder self = {tree, .pass = trace->passes, .pitch = 1};
    self.origins[0].memory = (uint32_t)ws_plan_find(&playback->job->plan, WS_NUMBERS_INPUT);
    if (trace->pass_count == 0)
        return true;
    if (!playback->is_trace_exact)
        take_traced_input(&self, playback->traced_size.count);
    if (tree->elements < self.pass->lanes)
        tree->remark = ws_format("lanes from %zu on have no input", tree->elements);
    for (size_t count = tree->elements; self.pass < trace->passes + trace->pass_count;
         self.pass++) {
        const size_t lanes = self.pass->lanes, groups = self.pass->group_count;
        self.group_pitch = self.pitch * (double)(lanes * ws_divide_up(count, lanes * groups));
        if (!add_pass(&self, error))
            return false;
        self.pitch = self.group_pitch;
        count = groups;
    }
    ws_tree_row *last = &tree->rows[tree->row_count - 1];
    if (last->count == 1 && last > tree->rows && playback->is_trace_exact &&
        !playback->measurement.verdict.correct)
        last->nodes[0].state = WS_NODE_WRONG;
    return true;
}
