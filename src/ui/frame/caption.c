// What a scene says: its caption, and on a slide its words and its image.
#include "ui/frame/frame.h"

static void draw_pager(ws_frame *frame, ws_rect *area) {
    const ws_frame_content *shown = frame->shown;
    const ws_label number = ws_format("%zu/%zu", shown->scene_number, shown->scene_count);
    const float number_width = ws_text_width(frame->canvas, WS_MONO_SMALL, number.text) + 4;
    ws_rect pager = ws_cut_right(area, number_width + 2 * ws_frame_tab_width(frame, "", "‹"));
    ws_frame_tab(frame, &pager, "", "‹", false, (ws_action){WS_DO_PAGE, -1});
    ws_draw_text_in(frame->canvas, ws_cut_left(&pager, number_width), WS_MIDDLE, WS_MONO_SMALL,
                    frame->theme->muted, number.text);
    ws_frame_tab(frame, &pager, "", "›", false, (ws_action){WS_DO_PAGE, 1});
    ws_cut_right(area, 16);
}

// The caption has the timeline's place, under a rail that shows the progress. With no panel to give
// the verdict, a wrong result is marked here.
void ws_draw_caption(ws_frame *frame, ws_rect area) {
    ws_canvas *canvas = frame->canvas;
    const ws_frame_content *shown = frame->shown;
    const ws_label of_step = ws_step_caption(frame);
    const char *text = shown->caption ? shown->caption : shown->slide ? "" : of_step.text;
    if (!shown->slide)
        ws_draw_block(canvas,
                      (ws_rect){0, area.y + 1, canvas->bounds.width * (float)shown->progress, 2}, 0,
                      frame->theme->accent);
    if (shown->scene_count > 0)
        draw_pager(frame, &area);
    const ws_verdict *verdict = &frame->playback->measurement.verdict;
    if (shown->presents && !shown->slide && frame->playback->measured && !verdict->correct) {
        const ws_rect badge = ws_cut_right(&area, 104);
        ws_draw_verdict_badge(frame, (ws_point){badge.x + 8, ws_centre(badge).y}, verdict);
    }
    ws_cut_top(&area, 3);
    static const ws_style styles[] = {WS_LARGE, WS_TITLE, WS_STRONG, WS_SMALL};
    size_t style = !shown->presents && !shown->slide;
    while (style + 1 < WS_COUNT(styles) &&
           ws_paragraph_height(canvas, area.width, styles[style], text) > area.height)
        style++;
    const float height = ws_paragraph_height(canvas, area.width, styles[style], text);
    ws_cut_top(&area, fmaxf(area.height - height - 0.5f, 0) / 2);
    ws_draw_paragraph(canvas, &area, styles[style], frame->theme->text, text);
}

typedef struct lettering {
    ws_style title, line;
    float gap;
} lettering;

static float height_of_words(ws_canvas *canvas, const ws_slide *slide, float width,
                             lettering with) {
    float height = slide->title
                       ? ws_paragraph_height(canvas, width, with.title, slide->title) + 3 * with.gap
                       : 0;
    for (size_t i = 0; i < slide->line_count; i++)
        height += ws_paragraph_height(canvas, width, with.line, slide->lines[i]) + with.gap;
    return height;
}

// The words take the largest letters that fit, and stand in the middle of their room.
static void draw_words(ws_frame *frame, ws_rect area) {
    static const lettering sizes[] = {{WS_HEADLINE, WS_LARGE, 14},
                                      {WS_HEADLINE, WS_LARGE, 4},
                                      {WS_HEADLINE, WS_TITLE, 4},
                                      {WS_TITLE, WS_BODY, 4},
                                      {WS_STRONG, WS_SMALL, 0}};
    ws_canvas *canvas = frame->canvas;
    const ws_slide *slide = frame->shown->slide;
    const lettering *with = sizes;
    while (with + 1 < sizes + WS_COUNT(sizes) &&
           height_of_words(canvas, slide, area.width, *with) > area.height)
        with++;
    ws_cut_top(&area,
               fmaxf(area.height - height_of_words(canvas, slide, area.width, *with) - 1, 0) / 2);
    if (slide->title) {
        ws_draw_paragraph(canvas, &area, with->title, frame->theme->text, slide->title);
        const ws_rect gap = ws_cut_top(&area, 3 * with->gap);
        ws_draw_block(canvas,
                      (ws_rect){gap.x, gap.y + gap.height / 3, 64, fminf(gap.height / 3, 4)}, 0,
                      frame->theme->accent);
    }
    for (size_t i = 0; i < slide->line_count; i++) {
        ws_draw_paragraph(canvas, &area, with->line, ws_fade(frame->theme->text, 0.85f),
                          slide->lines[i]);
        ws_cut_top(&area, with->gap);
    }
}

void ws_draw_slide(ws_frame *frame, ws_rect area) {
    const ws_slide *slide = frame->shown->slide;
    const GLuint texture = frame->shown->slide_texture;
    ws_rect words = ws_inset(area, area.width / 16, 8);
    if (slide->image) { // beside the lines, or under a title
        ws_rect room = area;
        if (slide->line_count > 0) {
            room = ws_cut_right(&words, words.width / 2);
            ws_cut_right(&words, 32);
        } else if (slide->title) {
            words = ws_cut_top(&room, fminf(120, room.height / 4));
        }
        ws_draw_blend(frame->canvas, ws_fit(room, ws_image_aspect(&slide->image->array)),
                      (ws_blend){texture, .later = texture});
    }
    draw_words(frame, words);
}
