/* The options of every command that analyses changes. */
#pragma once

#include "check/verdict.h"
#include "cli/options/common.h"
#include "mine/miner.h"

extern const Option accept_option;
extern const Option allow_option;
extern const Option report_format_option;
extern const Option memory_option;
extern const Option merges_option;
extern const Option strict_option;
extern const Option explain_option;
extern const Option stats_option;

extern const OptionGroup report_group;    /* where a report goes, and what is said about it */
extern const OptionGroup selection_group; /* --type, --include, --exclude, --encoding */
extern const OptionGroup limits_group;

uint64_t choose_memory(const Arguments *arguments);
/* Whichever of those options the command has. */
bool read_mine_options(MineOptions *out, const Arguments *arguments, Error *error);
bool read_check_options(CheckOptions *out, const Arguments *arguments, const Limits *limits, Error *error);
