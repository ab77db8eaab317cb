/* What a command is, how its options are parsed, and the options that several commands share. */
#pragma once

#include "cli/options/command.h"
#include "cli/options/common.h"
#include "cli/options/mine_options.h"
#include "cli/options/operands.h"
#include "cli/options/option.h"
#include "cli/options/reading.h"
