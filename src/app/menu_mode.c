// --menu: the benchmark, by questions and answers.
#include "app/modes.h"

#include "base/number.h"
#include "io/streams.h"
#include "os/interrupt.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct parameters {
    ws_label workload, methods, size, device; // as typed; empty for the default
} parameters;

typedef struct menu {
    ws_terminal terminal;
    ws_runner runner;
    ws_machine *machine;
    parameters chosen;
} menu;

// EOF at the end of input, and after an interrupt. It does not go through stdio, whose buffer would
// hide waiting input from the wait.
static int read_character(void) {
    unsigned char byte = 0;
    if (!ws_interrupt_await_input(STDIN_FILENO))
        return EOF;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : EOF;
}

// False at the end of input.
static bool ask(menu *self, const char *question, ws_label *answer) {
    ws_terminal_print(&self->terminal, WS_INK_BOLD, "%s: ", question);
    ws_stdout_flush();
    size_t length = 0;
    int character = read_character();
    const bool answered = character != EOF;
    for (; character != EOF && character != '\n'; character = read_character())
        if (length + 1 < sizeof answer->text && (length > 0 || !isspace(character)))
            answer->text[length++] = (char)character;
    while (length > 0 && isspace((unsigned char)answer->text[length - 1]))
        length--;
    answer->text[length] = '\0';
    return answered && !ws_interrupted();
}

// Checked by the command line's own parser. `options` points into `wanted`.
static bool to_options(parameters *wanted, ws_options *options, ws_error *error) {
    static char program[] = "warpscope", bench[] = "--bench", method[] = "--method",
                size[] = "--size";
    char *words[7] = {program, bench};
    int count = 2;
    if (wanted->workload.text[0] && !ws_workload_find(wanted->workload.text))
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "there is no workload '%s'",
                       wanted->workload.text);
    words[count] = wanted->workload.text;
    count += wanted->workload.text[0] != '\0';
    for (size_t i = 0; i < 2; i++) {
        words[count] = i ? size : method;
        words[count + 1] = i ? wanted->size.text : wanted->methods.text;
        count += words[count + 1][0] ? 2 : 0;
    }
    return ws_options_parse(options, count, words, error);
}

// Asks again until the answer makes sense.
static bool ask_for(menu *self, const char *question, ws_label *field, ws_options *options) {
    ws_error error;
    while (ask(self, question, field)) {
        if (to_options(&self->chosen, options, &error))
            return true;
        ws_terminal_print(&self->terminal, WS_INK_RED, "%s\n", error.message);
    }
    return false;
}

// Opens the device for the first workload, to find out whether it is there.
static bool choose_device(menu *self, const ws_options *given, const ws_request *request,
                          ws_error *error) {
    const ws_workload *workload =
        request->workload_count ? request->workloads[0] : ws_workload_find("matmul");
    const char *device = self->chosen.device.text[0] ? self->chosen.device.text : NULL;
    bool is_gpu = false;
    ws_machine_close(self->machine);
    self->machine->cl_choice = device && workload->uses_opencl ? device : given->device;
    self->machine->gl_choice = device && !workload->uses_opencl ? device : given->gl_device;
    return !device || ws_workload_open(workload, self->machine, &is_gpu, error);
}

static bool enter_parameters(menu *self, const ws_options *given) {
    parameters *wanted = &self->chosen;
    ws_options options;
    ws_error error;
    *wanted = (parameters){0};
    if (!ask_for(self, "Workload (sort, matmul, mat4, pi; empty for all)", &wanted->workload,
                 &options) ||
        !ask_for(self, "Methods, with commas (empty for all)", &wanted->methods, &options) ||
        !ask_for(self, "Size (empty for the default)", &wanted->size, &options))
        return false;
    while (ask(self, "Device, as --devices lists it (empty for the best)", &wanted->device)) {
        if (choose_device(self, given, &options.request, &error)) {
            ws_runner_run(&self->runner, &options.request);
            return true;
        }
        ws_terminal_print(&self->terminal, WS_INK_RED, "%s\n", error.message);
    }
    return false;
}

static void print_parameters(menu *self) {
    const char *const lines[][3] = {{"workload", self->chosen.workload.text, "all"},
                                    {"methods", self->chosen.methods.text, "all"},
                                    {"size", self->chosen.size.text, "the default"},
                                    {"device", self->chosen.device.text, "the best"}};
    for (size_t i = 0; i < WS_COUNT(lines); i++)
        ws_terminal_print(&self->terminal, WS_INK_PLAIN, "  %-9s %s\n", lines[i][0],
                          lines[i][*lines[i][1] ? 1 : 2]);
}

static void print_performance(menu *self) {
    const ws_report *report = &self->runner.report;
    if (!ws_report_has_results(report))
        ws_terminal_print(&self->terminal, WS_INK_PLAIN, "  Nothing has run yet.\n");
    for (size_t i = 0; i < report->count; i++) {
        const ws_row *row = &report->rows[i];
        if (ws_row_ran(row))
            ws_terminal_print(
                &self->terminal, WS_INK_PLAIN, "  %-36s %s, %s, %s\n", row->name.chars,
                ws_format_seconds(row->measurement.seconds).text,
                ws_format_rate(ws_measurement_rate(&row->measurement), row->workload->things).text,
                ws_row_verified(row) ? "verified" : "WRONG");
    }
}

int ws_run_menu(const ws_options *options, ws_machine *machine) {
    menu self = {.terminal = ws_terminal_open(stdout), .machine = machine};
    self.runner = (ws_runner){.machine = machine, .terminal = &self.terminal};
    ws_label choice;
    bool going = true;
    while (going &&
           ask(&self,
               "\n1 enter parameters and run, 2 print parameters, 3 print performance, 4 quit",
               &choice)) {
        const char *text = choice.text;
        if (strcmp(text, "1") == 0)
            going = enter_parameters(&self, options) && !ws_interrupted();
        else if (strcmp(text, "2") == 0)
            print_parameters(&self);
        else if (strcmp(text, "3") == 0)
            print_performance(&self);
        else if (strcmp(text, "4") == 0 || strcmp(text, "q") == 0)
            going = false;
        else
            ws_terminal_print(&self.terminal, WS_INK_RED, "Please type 1, 2, 3 or 4.\n");
    }
    putchar('\n');
    // A mistake that the user was told of and could put right is no failure. A wrong result is.
    const int status = ws_outcome_status(&(ws_outcome){.wrong = self.runner.outcome.wrong});
    ws_runner_free(&self.runner);
    return status;
}
