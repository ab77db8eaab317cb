#include "detect/findings/refactoring_type.h"

#include <glib.h>

static const struct {
    const char *name;
    RefactoringFamily family;
} types[REFACTORING_TYPE_COUNT] = {
    [MERGE_PACKAGE] = {"Merge Package", FAMILY_PACKAGE},
    [MOVE_PACKAGE] = {"Move Package", FAMILY_PACKAGE},
    [MOVE_SOURCE_FOLDER] = {"Move Source Folder", FAMILY_PACKAGE},
    [RENAME_PACKAGE] = {"Rename Package", FAMILY_PACKAGE},
    [SPLIT_PACKAGE] = {"Split Package", FAMILY_PACKAGE},
    [CHANGE_TYPE_DECLARATION_KIND] = {"Change Type Declaration Kind", FAMILY_CLASS},
    [COLLAPSE_HIERARCHY] = {"Collapse Hierarchy", FAMILY_CLASS},
    [EXTRACT_CLASS] = {"Extract Class", FAMILY_CLASS},
    [EXTRACT_INTERFACE] = {"Extract Interface", FAMILY_CLASS},
    [EXTRACT_SUBCLASS] = {"Extract Subclass", FAMILY_CLASS},
    [EXTRACT_SUPERCLASS] = {"Extract Superclass", FAMILY_CLASS},
    [MERGE_CLASS] = {"Merge Class", FAMILY_CLASS},
    [MOVE_AND_RENAME_CLASS] = {"Move And Rename Class", FAMILY_CLASS},
    [MOVE_CLASS] = {"Move Class", FAMILY_CLASS},
    [RENAME_CLASS] = {"Rename Class", FAMILY_CLASS},
    [REPLACE_ANONYMOUS_WITH_CLASS] = {"Replace Anonymous With Class", FAMILY_CLASS},
    [SPLIT_CLASS] = {"Split Class", FAMILY_CLASS},
    [EXTRACT_AND_MOVE_METHOD] = {"Extract And Move Method", FAMILY_METHOD},
    [EXTRACT_METHOD] = {"Extract Method", FAMILY_METHOD},
    [INLINE_METHOD] = {"Inline Method", FAMILY_METHOD},
    [MERGE_METHOD] = {"Merge Method", FAMILY_METHOD},
    [MOVE_AND_INLINE_METHOD] = {"Move And Inline Method", FAMILY_METHOD},
    [MOVE_AND_RENAME_METHOD] = {"Move And Rename Method", FAMILY_METHOD},
    [MOVE_METHOD] = {"Move Method", FAMILY_METHOD},
    [PULL_UP_METHOD] = {"Pull Up Method", FAMILY_METHOD},
    [PUSH_DOWN_METHOD] = {"Push Down Method", FAMILY_METHOD},
    [RENAME_METHOD] = {"Rename Method", FAMILY_METHOD},
    [SPLIT_METHOD] = {"Split Method", FAMILY_METHOD},
    [ADD_PARAMETER] = {"Add Parameter", FAMILY_SIGNATURE},
    [ADD_THROWN_EXCEPTION_TYPE] = {"Add Thrown Exception Type", FAMILY_SIGNATURE},
    [CHANGE_THROWN_EXCEPTION_TYPE] = {"Change Thrown Exception Type", FAMILY_SIGNATURE},
    [REMOVE_PARAMETER] = {"Remove Parameter", FAMILY_SIGNATURE},
    [REMOVE_THROWN_EXCEPTION_TYPE] = {"Remove Thrown Exception Type", FAMILY_SIGNATURE},
    [REORDER_PARAMETER] = {"Reorder Parameter", FAMILY_SIGNATURE},
    [ENCAPSULATE_ATTRIBUTE] = {"Encapsulate Attribute", FAMILY_ATTRIBUTE},
    [EXTRACT_ATTRIBUTE] = {"Extract Attribute", FAMILY_ATTRIBUTE},
    [INLINE_ATTRIBUTE] = {"Inline Attribute", FAMILY_ATTRIBUTE},
    [MERGE_ATTRIBUTE] = {"Merge Attribute", FAMILY_ATTRIBUTE},
    [MOVE_AND_RENAME_ATTRIBUTE] = {"Move And Rename Attribute", FAMILY_ATTRIBUTE},
    [MOVE_ATTRIBUTE] = {"Move Attribute", FAMILY_ATTRIBUTE},
    [PULL_UP_ATTRIBUTE] = {"Pull Up Attribute", FAMILY_ATTRIBUTE},
    [PUSH_DOWN_ATTRIBUTE] = {"Push Down Attribute", FAMILY_ATTRIBUTE},
    [RENAME_ATTRIBUTE] = {"Rename Attribute", FAMILY_ATTRIBUTE},
    [REPLACE_ATTRIBUTE] = {"Replace Attribute", FAMILY_ATTRIBUTE},
    [SPLIT_ATTRIBUTE] = {"Split Attribute", FAMILY_ATTRIBUTE},
    [EXTRACT_VARIABLE] = {"Extract Variable", FAMILY_VARIABLE},
    [INLINE_VARIABLE] = {"Inline Variable", FAMILY_VARIABLE},
    [LOCALIZE_PARAMETER] = {"Localize Parameter", FAMILY_VARIABLE},
    [MERGE_PARAMETER] = {"Merge Parameter", FAMILY_VARIABLE},
    [MERGE_VARIABLE] = {"Merge Variable", FAMILY_VARIABLE},
    [PARAMETERIZE_ATTRIBUTE] = {"Parameterize Attribute", FAMILY_VARIABLE},
    [PARAMETERIZE_VARIABLE] = {"Parameterize Variable", FAMILY_VARIABLE},
    [RENAME_PARAMETER] = {"Rename Parameter", FAMILY_VARIABLE},
    [RENAME_VARIABLE] = {"Rename Variable", FAMILY_VARIABLE},
    [REPLACE_ATTRIBUTE_WITH_VARIABLE] = {"Replace Attribute With Variable", FAMILY_VARIABLE},
    [REPLACE_VARIABLE_WITH_ATTRIBUTE] = {"Replace Variable With Attribute", FAMILY_VARIABLE},
    [SPLIT_PARAMETER] = {"Split Parameter", FAMILY_VARIABLE},
    [SPLIT_VARIABLE] = {"Split Variable", FAMILY_VARIABLE},
    [CHANGE_ATTRIBUTE_TYPE] = {"Change Attribute Type", FAMILY_TYPE},
    [CHANGE_PARAMETER_TYPE] = {"Change Parameter Type", FAMILY_TYPE},
    [CHANGE_RETURN_TYPE] = {"Change Return Type", FAMILY_TYPE},
    [CHANGE_VARIABLE_TYPE] = {"Change Variable Type", FAMILY_TYPE},
    [ADD_ATTRIBUTE_MODIFIER] = {"Add Attribute Modifier", FAMILY_MODIFIER},
    [ADD_CLASS_MODIFIER] = {"Add Class Modifier", FAMILY_MODIFIER},
    [ADD_METHOD_MODIFIER] = {"Add Method Modifier", FAMILY_MODIFIER},
    [ADD_PARAMETER_MODIFIER] = {"Add Parameter Modifier", FAMILY_MODIFIER},
    [ADD_VARIABLE_MODIFIER] = {"Add Variable Modifier", FAMILY_MODIFIER},
    [CHANGE_ATTRIBUTE_ACCESS_MODIFIER] = {"Change Attribute Access Modifier", FAMILY_MODIFIER},
    [CHANGE_CLASS_ACCESS_MODIFIER] = {"Change Class Access Modifier", FAMILY_MODIFIER},
    [CHANGE_METHOD_ACCESS_MODIFIER] = {"Change Method Access Modifier", FAMILY_MODIFIER},
    [REMOVE_ATTRIBUTE_MODIFIER] = {"Remove Attribute Modifier", FAMILY_MODIFIER},
    [REMOVE_CLASS_MODIFIER] = {"Remove Class Modifier", FAMILY_MODIFIER},
    [REMOVE_METHOD_MODIFIER] = {"Remove Method Modifier", FAMILY_MODIFIER},
    [REMOVE_PARAMETER_MODIFIER] = {"Remove Parameter Modifier", FAMILY_MODIFIER},
    [REMOVE_VARIABLE_MODIFIER] = {"Remove Variable Modifier", FAMILY_MODIFIER},
    [ADD_ATTRIBUTE_ANNOTATION] = {"Add Attribute Annotation", FAMILY_ANNOTATION},
    [ADD_CLASS_ANNOTATION] = {"Add Class Annotation", FAMILY_ANNOTATION},
    [ADD_METHOD_ANNOTATION] = {"Add Method Annotation", FAMILY_ANNOTATION},
    [ADD_PARAMETER_ANNOTATION] = {"Add Parameter Annotation", FAMILY_ANNOTATION},
    [ADD_VARIABLE_ANNOTATION] = {"Add Variable Annotation", FAMILY_ANNOTATION},
    [MODIFY_ATTRIBUTE_ANNOTATION] = {"Modify Attribute Annotation", FAMILY_ANNOTATION},
    [MODIFY_CLASS_ANNOTATION] = {"Modify Class Annotation", FAMILY_ANNOTATION},
    [MODIFY_METHOD_ANNOTATION] = {"Modify Method Annotation", FAMILY_ANNOTATION},
    [MODIFY_PARAMETER_ANNOTATION] = {"Modify Parameter Annotation", FAMILY_ANNOTATION},
    [MODIFY_VARIABLE_ANNOTATION] = {"Modify Variable Annotation", FAMILY_ANNOTATION},
    [MOVE_ANNOTATION] = {"Move Annotation", FAMILY_ANNOTATION},
    [REMOVE_ATTRIBUTE_ANNOTATION] = {"Remove Attribute Annotation", FAMILY_ANNOTATION},
    [REMOVE_CLASS_ANNOTATION] = {"Remove Class Annotation", FAMILY_ANNOTATION},
    [REMOVE_METHOD_ANNOTATION] = {"Remove Method Annotation", FAMILY_ANNOTATION},
    [REMOVE_PARAMETER_ANNOTATION] = {"Remove Parameter Annotation", FAMILY_ANNOTATION},
    [REMOVE_VARIABLE_ANNOTATION] = {"Remove Variable Annotation", FAMILY_ANNOTATION},
    [INVERT_CONDITION] = {"Invert Condition", FAMILY_STATEMENT},
    [MERGE_CATCH] = {"Merge Catch", FAMILY_STATEMENT},
    [MERGE_CONDITIONAL] = {"Merge Conditional", FAMILY_STATEMENT},
    [MOVE_CODE] = {"Move Code", FAMILY_STATEMENT},
    [REPLACE_ANONYMOUS_WITH_LAMBDA] = {"Replace Anonymous With Lambda", FAMILY_STATEMENT},
    [REPLACE_CONDITIONAL_WITH_TERNARY] = {"Replace Conditional With Ternary", FAMILY_STATEMENT},
    [REPLACE_GENERIC_WITH_DIAMOND] = {"Replace Generic With Diamond", FAMILY_STATEMENT},
    [REPLACE_LOOP_WITH_PIPELINE] = {"Replace Loop With Pipeline", FAMILY_STATEMENT},
    [REPLACE_PIPELINE_WITH_LOOP] = {"Replace Pipeline With Loop", FAMILY_STATEMENT},
    [SPLIT_CONDITIONAL] = {"Split Conditional", FAMILY_STATEMENT},
    [TRY_WITH_RESOURCES] = {"Try With Resources", FAMILY_STATEMENT},
    [ASSERT_THROWS] = {"Assert Throws", FAMILY_TEST},
    [ASSERT_TIMEOUT] = {"Assert Timeout", FAMILY_TEST},
    [EXTRACT_FIXTURE] = {"Extract Fixture", FAMILY_TEST},
    [PARAMETERIZE_TEST] = {"Parameterize Test", FAMILY_TEST},
    [REPLACE_ASSERTION_WITH_ASSUMPTION] = {"Replace Assertion With Assumption", FAMILY_TEST},
    [REPLACE_CONDITIONAL_WITH_ASSUMPTION] = {"Replace Conditional With Assumption", FAMILY_TEST},
    [REPLACE_IGNORE_WITH_ASSUMPTION] = {"Replace Ignore With Assumption", FAMILY_TEST},
};

const char *refactoring_name(RefactoringType type)
{
    return types[type].name;
}

RefactoringFamily refactoring_family(RefactoringType type)
{
    return types[type].family;
}

const char *refactoring_family_name(RefactoringFamily family)
{
    static const char *const names[] = {
        [FAMILY_PACKAGE] = "Packages",
        [FAMILY_CLASS] = "Classes",
        [FAMILY_METHOD] = "Methods",
        [FAMILY_SIGNATURE] = "Signatures",
        [FAMILY_ATTRIBUTE] = "Attributes",
        [FAMILY_VARIABLE] = "Variables",
        [FAMILY_TYPE] = "Types",
        [FAMILY_MODIFIER] = "Modifiers",
        [FAMILY_ANNOTATION] = "Annotations",
        [FAMILY_STATEMENT] = "Statements",
        [FAMILY_TEST] = "Tests",
    };
    return names[family];
}

bool refactoring_named(RefactoringType *out, const char *name)
{
    for (RefactoringType type = 0; type < REFACTORING_TYPE_COUNT; type++) {
        if (g_ascii_strcasecmp(types[type].name, name) == 0) {
            *out = type;
            return true;
        }
    }
    return false;
}
