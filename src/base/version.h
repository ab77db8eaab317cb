#pragma once

#define REFMINER_VERSION "0.2.0"
