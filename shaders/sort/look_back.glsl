// Finds the places of a tile's keys with no earlier pass to count them.
//
// Each tile publishes its own count at once, and the total through itself as soon as it knows it.
// A tile looks back over its predecessors, adding up counts, until it meets a total. No GPU
// promises that a predecessor is running, so a tile waits only briefly for one, and then counts
// that tile's keys itself.
//
// The look-back is from D. Merrill and M. Garland, "Single-pass parallel prefix scan with decoupled
// look-back", 2016. For doing a late tile's work, see T. Smith, R. Levien and J. D. Owens,
// "Decoupled fallback: a portable single-pass GPU scan", 2025.

const uint PATIENCE = 512u; // reads of an entry that is not there yet
const uint WINDOW = 3u;     // entries read at once

// Every entry ends a pass as a total. The next pass has the other parity, so none needs clearing.
const uint PARITY = 1u << 31, IS_TOTAL = 1u << 30, AMOUNT = IS_TOTAL - 1u;

#ifndef HAS_RECORDS
uniform uint sweep; // which digit pass this is, from 0
#endif

// The keys that are sorted together: the whole array, or one segment.
struct Stretch {
    uint begin, end;
    uint first_tile; // its tiles are numbered on from this
    uint bins;       // where the sizes of its bins start in the work buffer
};

uint tile_begin(Stretch stretch, uint tile) {
    return stretch.begin + (tile - stretch.first_tile) * TILE;
}

uint fresh() {
    return sweep % 2u * PARITY;
}

uint digit_of_item(uint position) {
    Key key;
    uint label;
    load_item(position, key, label);
    return digit_of(key, label);
}

uint count_myself(uint digit, uint begin) {
    uint count = 0u;
    for (uint position = begin; position < begin + TILE; position++)
        count += uint(digit_of_item(position) == digit);
    return count;
}

// How many keys with this digit lie in the stretch's first `tiles` tiles.
uint look_back(Stretch stretch, uint digit, uint tiles) {
    uint sum = 0u, waited = 0u;
    while (tiles > 0u) {
        uint entries[WINDOW];
        for (uint i = 0u; i < WINDOW; i++) {
            uint tile = stretch.first_tile + tiles - min(i + 1u, tiles);
            entries[i] = work[status_index(digit, tile)] ^ fresh();
        }
        uint start = tiles;
        for (uint i = 0u; i < WINDOW; i++) {
            bool usable = entries[i] < PARITY && tiles > 0u && tiles + i == start;
            sum += pick(usable, entries[i] & AMOUNT, 0u);
            tiles = pick(usable, pick(entries[i] >= IS_TOTAL, 0u, tiles - 1u), tiles);
        }
        waited += uint(tiles == start);
        if (tiles == start && waited > PATIENCE)
            sum += count_myself(digit, stretch.begin + --tiles * TILE);
    }
    return sum;
}

bool looks_back_for(uint digit) {
    return owns_digits() && (DIGIT_BITS == 8u || digit >> USED_BITS == 0u);
}

// If every key has the same digit, there is nothing to count, rank or wait for.
void keep_places(Stretch stretch, uint tile) {
    for (uint i = 0u; i < ITEMS; i++)
        places[i] = index_of_item(i);
    stage_keys(0u);
    for (uint i = 0u; i < OWNED; i++) {
        if (looks_back_for(owned_digit(i))) {
            work[status_index(owned_digit(i), tile)] = fresh() | IS_TOTAL;
            tile_to_output[owned_digit(i)] = tile_begin(stretch, tile);
        }
    }
}

// A short last tile counts its padding too, but no tile of its stretch comes after it.
void rank_keys(Stretch stretch, uint tile, uint in_all[OWNED]) {
    count_digits();
    uint own[OWNED], starts[OWNED], smaller = 0u;
    for (uint i = 0u; i < OWNED; i++) {
        smaller += in_all[i];
        own[i] = 0u;
        for (uint row = 0u; row < COUNTER_ROWS; row++)
            own[i] += pool[row * DIGITS + owned_digit(i) % DIGITS];
        own[i] = sum_of_sharers(own[i]);
        if (looks_back_for(owned_digit(i)))
            work[status_index(owned_digit(i), tile)] = fresh() | own[i];
    }
    scan_counts(starts, smaller);
    take_places();
    stage_keys(0u); // these two give the predecessors time
    for (uint i = 0u; i < OWNED; i++) {
        if (looks_back_for(owned_digit(i))) {
            uint earlier = look_back(stretch, owned_digit(i), tile - stretch.first_tile);
            work[status_index(owned_digit(i), tile)] =
                fresh() | IS_TOTAL | ((earlier + own[i]) & AMOUNT);
            tile_to_output[owned_digit(i)] = stretch.begin + smaller + earlier - starts[i];
        }
        smaller += in_all[i];
    }
}

void find_places_in(Stretch stretch, uint tile) {
    uint bins = stretch.bins + sweep * DIGITS, in_all[OWNED];
    for (uint i = 0u; i < OWNED; i++)
        in_all[i] = settled[bins + bin_of(owned_digit(i))];
    if (settled[bins + bin_of(digit_of_item(stretch.begin))] == stretch.end - stretch.begin)
        keep_places(stretch, tile);
    else
        rank_keys(stretch, tile, in_all);
}
