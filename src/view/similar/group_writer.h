#pragma once

#include "mine/catalog/groups.h"
#include "report/formats/formats.h"

void groups_write(GString *out, Format format, CloneGroupList groups);
