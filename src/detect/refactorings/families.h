/* The families of detectors, a file each. */
#pragma once

#include "detect/findings/detector.h"

void detect_packages(Detector *self);
void detect_classes(Detector *self);
void detect_hierarchies(Detector *self);
void detect_anonymous_classes(Detector *self);
void detect_encapsulation(Detector *self);
void detect_moved_annotations(Detector *self);
void detect_methods(Detector *self);
void detect_attributes(Detector *self);
void detect_signatures(Detector *self);
void detect_variables(Detector *self);
void detect_modifiers(Detector *self);
void detect_statements(Detector *self);
void detect_groups(Detector *self);
void detect_moved_code(Detector *self);

/* Whether two versions of a file are imported by the same name, wherever their source root is. */
bool keeps_package(const SourceFile *old, const SourceFile *new);

/* Known once detect_moved_annotations has run. `annotation` is a node of `member`. */
bool annotation_has_moved(const Detector *self, const Member *member, const Node *annotation);
