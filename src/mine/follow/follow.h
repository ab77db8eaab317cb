/* Follows classes, methods and fields through commits. element.h takes one through one comparison, in either
 * direction; the others take many along all the commits between two releases. */
#pragma once

#include "mine/follow/element.h"
#include "mine/follow/route.h"
#include "mine/follow/trail.h"
