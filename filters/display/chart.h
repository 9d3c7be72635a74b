/* A line chart with axes and a legend. */
#ifndef VF_FILTERS_CHART_H
#define VF_FILTERS_CHART_H

#include <voxflow/base.h>

enum { VF_CHART_WIDTH = 1200, VF_CHART_HEIGHT = 720 };

typedef struct vf_chart vf_chart;

/* The titles must outlast it. Both axes reach to 0. */
vf_chart *vf_chart_new(const char *x_title, const char *y_title);
void vf_chart_free(vf_chart *chart);
VF_DEFINE_AUTO(vf_chart, vf_chart_free)

void vf_chart_start_line(vf_chart *chart, const char *name, const uint8_t colour[3]);

/* A finite point of the line that was started last. */
void vf_chart_add_point(vf_chart *chart, double x, double y);

/* Fills RGB pixels of the size above. */
void vf_chart_draw(const vf_chart *chart, uint8_t (*pixels)[3]);

/* The least 1, 2 or 5 times a power of ten that covers `span` in so many steps. */
double vf_round_step(double span, double most_steps);

#endif
