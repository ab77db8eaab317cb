/* What speaks for or against two methods being one, and by how much: see match/rounds/clues.h. */
#pragma once

typedef enum MethodFate {
    RESIGNED, /* other parameters under the same name */
    RENAMED,
    MOVED,
    MOVED_AND_RENAMED,
    CHANGE_COUNT
} MethodFate;

/* Each runs from 0 to 100. */
typedef enum MethodClue {
    BASE,
    CODE,          /* the likeness of their statements */
    MUCH_CODE,     /* CODE times SIZE */
    BEST_SHARE,    /* of the side that is kept better */
    EXACT,         /* the share of statements that are equal */
    EXACT_SIZE,    /* how much code is equal */
    SIZE,          /* of the smaller body */
    LABELS,        /* shared names and literals, in any order */
    NGRAMS,        /* shared runs of tokens */
    NGRAMS_HELD,   /* the same, as a share of the smaller body */
    BOTH_BODILESS, /* abstract, or empty */
    ONE_BODILESS,
    BOTH_ACCESSORS,
    COMMENTS,       /* shared runs of words */
    OTHER_COMMENTS, /* both have comments, and they differ */
    ANNOTATIONS,    /* alike, where there is more to them than a name */
    PARAMETERS,
    NESTED_PARAMETERS,    /* parameters were only added, or only removed */
    SAME_PARAMETER_TYPES, /* and there are some */
    SAME_RESULT,
    SAME_VALUE, /* like results, other than void */
    CONSTRUCTOR,
    BOILERPLATE,          /* an accessor, or a method of Object */
    OVERRIDE,             /* marked so, and not moved to a relative */
    NAME,                 /* shared words */
    NAME_HELD,            /* words were only added, or only removed */
    SUBSTITUTED,          /* a call of the old name became a call of the new */
    REWORDED,             /* another rename lost and gained the same words */
    CALLERS,              /* the share of their changed callers that call both */
    CALLERS_CAME,         /* the new one has callers, and none called the old */
    TWIN_ELSEWHERE,       /* another class gains or loses this very method */
    NAMESAKE_BESIDE,      /* one has an unpaired namesake beside the other */
    NEIGHBOURS,           /* they lie between the same members */
    FEW_CHOICES,          /* the class has few other unpaired methods */
    RELATED,              /* the classes are kin, or name each other */
    FROM_REMOVED,         /* the old class is gone */
    BOTH_LONE,            /* and the other is new */
    HOLLOWED,             /* an abstract declaration stays in its place */
    INHERITED,            /* the same signature, in a relative */
    SAME_PARAMETER_NAMES, /* likewise */
    RECASED,              /* the names differ only in case */
    DELEGATES,            /* only one calls its own name */
    WRAPPER,              /* only one does nothing but call an overload */
    BARE_SIGNATURE,       /* no code, but the same parameters and result */
    BARE_COMMENTS,        /* no code, but like documentation */
    OTHER_PARAMETERS,     /* how many of the longer list have no namesake */
    NAMES_CLASS,          /* the method has become a class of its name */
    IN_HELPERS,           /* what NGRAMS gains with the unpaired methods that each calls */
    CLUE_COUNT
} MethodClue;

/* What a clue adds to the score when it holds in full, for each MethodFate. */
static const int method_weights[CLUE_COUNT][CHANGE_COUNT] = {
    [BASE] = {62, 38, 14, -12},
    [CODE] = {25, 26, 15, 19},
    [MUCH_CODE] = {0, 7, 17, 37},
    [BEST_SHARE] = {3, 12, 12, 9},
    [EXACT] = {13, 24, 6, 9},
    [EXACT_SIZE] = {0, 4, 3, 15},
    [SIZE] = {-4, -8, 13, -4},
    [LABELS] = {0, 1, 14, 13},
    [NGRAMS] = {2, 2, 3, 5},
    [NGRAMS_HELD] = {2, 7, 11, 5},
    [BOTH_BODILESS] = {21, 14, 40, 0},
    [ONE_BODILESS] = {-2, -9, -2, 0},
    [BOTH_ACCESSORS] = {2, 17, 5, 2},
    [COMMENTS] = {2, 7, 0, 3},
    [OTHER_COMMENTS] = {0, -7, -6, -18},
    [ANNOTATIONS] = {1, 11, 1, 4},
    [PARAMETERS] = {16, 4, 16, 0},
    [NESTED_PARAMETERS] = {4, 0, 2, 12},
    [SAME_PARAMETER_TYPES] = {11, 8, 3, 0},
    [SAME_RESULT] = {6, 0, 24, 19},
    [SAME_VALUE] = {1, 0, 0, 6},
    [CONSTRUCTOR] = {-5, 0, -22, 0},
    [BOILERPLATE] = {0, 0, -10, -6},
    [OVERRIDE] = {0, -5, -5, 0},
    [NAME] = {0, 12, 0, 16},
    [NAME_HELD] = {0, 7, 0, 2},
    [SUBSTITUTED] = {0, 22, 0, 22},
    [REWORDED] = {0, 16, 0, 6},
    [CALLERS] = {6, 8, 8, 0},
    [CALLERS_CAME] = {-4, -7, -7, -13},
    [TWIN_ELSEWHERE] = {-21, -19, 0, 0},
    [NAMESAKE_BESIDE] = {0, -7, 0, -3},
    [NEIGHBOURS] = {19, 11, 0, 0},
    [FEW_CHOICES] = {6, 10, 0, 0},
    [RELATED] = {0, 0, 20, 19},
    [FROM_REMOVED] = {0, 0, -3, 0},
    [BOTH_LONE] = {0, 0, -12, -11},
    [HOLLOWED] = {0, 0, -15, -3},
    [INHERITED] = {0, 0, 15, 0},
    [SAME_PARAMETER_NAMES] = {14, 0, 0, 1},
    [RECASED] = {0, 26, 0, 0},
    [DELEGATES] = {-1, -3, -8, -6},
    [WRAPPER] = {-5, 0, -6, -2},
    [BARE_SIGNATURE] = {0, 7, 3, 0},
    [BARE_COMMENTS] = {6, 16, 1, 0},
    [OTHER_PARAMETERS] = {-12, 0, 0, 0},
    [NAMES_CLASS] = {0, 0, 0, 31},
    [IN_HELPERS] = {9, 27, 7, 8},
};
