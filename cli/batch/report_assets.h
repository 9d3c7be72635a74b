/* The style sheet and the script of the report's page. */
#ifndef VF_CLI_BATCH_REPORT_ASSETS_H
#define VF_CLI_BATCH_REPORT_ASSETS_H

extern const char report_style[], report_script[];

#endif
