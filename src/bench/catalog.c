#include "bench/catalog.h"

#include "work/peers/peers.h"
#include "workloads/mat4/workload.h"
#include "workloads/matmul/workload.h"
#include "workloads/pi/workload.h"
#include "workloads/sort/workload.h"

#include <string.h>

const ws_workload *const ws_workloads[WS_WORKLOAD_COUNT] = {&ws_sort_workload, &ws_matmul_workload,
                                                            &ws_mat4_workload, &ws_pi_workload};

static const struct {
    const ws_workload *workload;
    ws_method method;
} peers[] = {
    {&ws_sort_workload,
     {"cub-radix", .title = "CUB's radix sort", .class = &ws_cub_class, WS_ROLE_PEER, false}},
    {&ws_sort_workload,
     {"cub-merge", .title = "CUB's merge sort", .class = &ws_cub_class, WS_ROLE_PEER, true}},
    {&ws_matmul_workload,
     {"cblas", .title = "The host's BLAS", .class = &ws_cblas_class, WS_ROLE_PEER, 0}},
    {&ws_matmul_workload,
     {"clblast", .title = "CLBlast", .class = &ws_clblast_class, WS_ROLE_PEER, 0}},
    {&ws_matmul_workload,
     {"cublas", .title = "cuBLAS SGEMM", .class = &ws_cublas_class, WS_ROLE_PEER, 0}},
    {&ws_mat4_workload,
     {"cglm", .title = "cglm on one core", .class = &ws_cglm_class, WS_ROLE_PEER, 0}},
    {&ws_pi_workload,
     {"curand", .title = "cuRAND's Philox", .class = &ws_curand_class, WS_ROLE_PEER, 0}},
};

bool ws_is_host_baseline(const ws_method *method) {
    return method->role == WS_ROLE_BASELINE || method->class == &ws_cblas_class;
}

const ws_workload *ws_workload_find(const char *name) {
    for (size_t i = 0; i < WS_WORKLOAD_COUNT; i++)
        if (strcmp(ws_workloads[i]->name, name) == 0)
            return ws_workloads[i];
    return NULL;
}

static void add_role(ws_method_list *list, const ws_workload *workload, ws_role role) {
    for (size_t i = 0; i < workload->method_count; i++)
        if (workload->methods[i].role == role)
            list->items[list->count++] = &workload->methods[i];
}

ws_method_list ws_catalog_methods(const ws_workload *workload) {
    ws_method_list list = {0};
    add_role(&list, workload, WS_ROLE_BASELINE);
    for (size_t i = 0; i < WS_COUNT(peers); i++)
        if (peers[i].workload == workload)
            list.items[list.count++] = &peers[i].method;
    add_role(&list, workload, WS_ROLE_METHOD);
    add_role(&list, workload, WS_ROLE_EXTRA);
    return list;
}

const ws_method *ws_catalog_method(const ws_workload *workload, const char *name) {
    const ws_method_list list = ws_catalog_methods(workload);
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.items[i]->name, name) == 0)
            return list.items[i];
    return NULL;
}
