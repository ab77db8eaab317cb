/* How sure each finding is. A finding rests on the weighed pairs that hold its code, and inherits their
 * doubt: a changed type in a renamed method is no surer than the rename. */
#pragma once

#include "detect/findings/detector.h"
#include "match/clues/rulings.h"

/* Sets the `grounds` and the `confidence` of the detector's findings. */
void rate_findings(Detector *detector, RulingList rulings);
