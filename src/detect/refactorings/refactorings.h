/* Names the refactorings that a comparison's pairs amount to. It pairs nothing itself. */
#pragma once

#include "detect/findings/detector.h"

/* The result, with its findings and retypings, lies in the comparison's arena. */
Detector *run_detectors(Comparison *comparison);
