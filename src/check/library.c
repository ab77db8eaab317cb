/* The effects of common methods of the JDK, of loggers and of assertions. Any other may do anything. */
#include "check/program.h"

#include <glib.h>
#include <string.h>

/* A query may call `equals`, `hashCode` or `toString`, which are taken to write nothing. */
#define PURE EFFECT_THROWS
#define QUERY (READS_OBJECTS | EFFECT_THROWS)
#define CHECK (QUERY | EFFECT_CHECKS)
#define UPDATE (QUERY | WRITING(READS_CONTENTS))
#define OUTPUT (QUERY | WRITING(READS_WORLD))
#define ACTION (QUERY | WRITING(READS_CONTENTS | READS_WORLD))

#define EXCEPTIONS                                                                                           \
    "ArithmeticException AssertionError Exception IOException IllegalArgumentException "                     \
    "IllegalStateException "                                                                                 \
    "IndexOutOfBoundsException NullPointerException RuntimeException UnsupportedOperationException"
#define COLLECTIONS                                                                                          \
    "ArrayDeque ArrayList Collection Deque EnumMap EnumSet HashMap HashSet LinkedHashSet LinkedList List "   \
    "Map Queue Set SortedMap SortedSet TreeMap TreeSet"

/* The JDK's types go by their simple names. NULL stands for all methods. */
static const struct {
    const char *types, *methods;
    Effects effects;
} known[] = {
    {COLLECTIONS " " EXCEPTIONS
                 " AtomicBoolean AtomicInteger AtomicLong AtomicReference ByteArrayOutputStream "
                 "ConcurrentHashMap CopyOnWriteArrayList LinkedHashMap Object Properties StringBuffer "
                 "StringBuilder StringWriter Vector",
     "new", EFFECT_FRESH},
    {COLLECTIONS " " EXCEPTIONS " File String StringBuffer StringBuilder", "copy", QUERY | EFFECT_FRESH},
    {"BigDecimal BigInteger", "copy", PURE},
    {"BigDecimal", "new", PURE},
    {"ByteBuffer Calendar Date DateFormat DecimalFormat Paths Random SimpleDateFormat UUID", NULL, ACTION},
    {"List Map Set com.google.common.collect.ImmutableList com.google.common.collect.ImmutableMap "
     "com.google.common.collect.ImmutableSet",
     "of", PURE},
    {"CharSequence", "length", READS_OBJECTS},
    {"CharSequence", "charAt", QUERY},
    {"Exception IOException RuntimeException Throwable", "getCause getMessage", READS_OBJECTS},
    {"File", "canRead delete exists isDirectory isFile lastModified length mkdir mkdirs", OUTPUT},
    {"Matcher", "find matches", UPDATE},
    {"Pattern", "matcher", EFFECT_THROWS | EFFECT_FRESH},
    {"org.slf4j.LoggerFactory", "getLogger", PURE},
    {COLLECTIONS, "entrySet isEmpty keySet size values", READS_OBJECTS},
    {COLLECTIONS, "contains containsAll containsKey containsValue get getOrDefault indexOf peek", QUERY},
    {COLLECTIONS, "add addAll clear put putAll putIfAbsent remove set", UPDATE},
    {"Arrays", "asList copyOf copyOfRange", QUERY | EFFECT_FRESH},
    {"Arrays", "binarySearch equals hashCode toString", QUERY},
    {"BigDecimal BigInteger",
     "abs add compareTo divide doubleValue intValue longValue max min mod multiply negate pow scale setScale "
     "shiftLeft shiftRight signum subtract toPlainString toString valueOf",
     PURE},
    {"Boolean Byte Character Double Float Integer Long Short",
     "bitCount booleanValue byteValue charCount charValue compare compareTo digit doubleToLongBits "
     "doubleValue equals floatToIntBits floatValue hashCode intValue isDigit isInfinite isLetter "
     "isLetterOrDigit isLowerCase isNaN isUpperCase isWhitespace longValue numberOfLeadingZeros "
     "numberOfTrailingZeros parseBoolean parseDouble parseFloat parseInt parseLong shortValue toHexString "
     "toLowerCase toString toUpperCase valueOf",
     PURE},
    {"Charset", "forName name", PURE},
    {"Class Constructor Field Method",
     "getCanonicalName getClassLoader getComponentType getDeclaringClass getModifiers getName getReturnType "
     "getSimpleName getSuperclass getType isArray isEnum isInstance isInterface isPrimitive",
     0},
    {"Class", "cast isAssignableFrom", PURE},
    {"Class Constructor Method", "equals getEnclosingClass getPackage getParameterCount isBridge isSynthetic",
     0},
    {"Class Constructor Executable Field Method ParameterizedType TypeVariable WildcardType",
     "getActualTypeArguments getAnnotations getBounds getDeclaredAnnotations getExceptionTypes "
     "getGenericParameterTypes "
     "getInterfaces getLowerBounds getParameterTypes getUpperBounds",
     EFFECT_FRESH},
    {"Class Constructor Executable Field Method",
     "getAnnotation getGenericReturnType getGenericType isAnnotationPresent", PURE},
    {"GenericArrayType ParameterizedType", "getGenericComponentType getOwnerType getRawType", 0},
    {"AnnotationMirror ArrayType DeclaredType Element ExecutableElement TypeElement TypeMirror "
     "VariableElement",
     "asElement asType getAnnotationType getComponentType getEnclosingElement getKind getModifiers "
     "getParameters "
     "getQualifiedName getReturnType getSimpleName getTypeArguments",
     0},
    {"Instant LocalDate LocalDateTime LocalTime OffsetDateTime ZonedDateTime",
     "getDayOfMonth getDayOfWeek getHour getMinute getMonth getMonthValue getOffset getSecond getYear "
     "isAfter isBefore "
     "minusDays minusSeconds plusDays plusSeconds toEpochMilli toInstant",
     PURE},
    {"Enum", "name ordinal", 0},
    {"Path", "endsWith getFileName getParent normalize relativize resolve startsWith toFile toString", PURE},
    {"URI", "getFragment getHost getPath getPort getQuery getScheme getSchemeSpecificPart toString", 0},
    {"URL", "getFile getHost getPath getPort getProtocol getQuery", 0},
    {"Collections", "emptyList emptyMap emptySet singleton singletonList singletonMap", 0},
    {"Collections", "unmodifiableCollection unmodifiableList unmodifiableMap unmodifiableSet", PURE},
    {"Duration", "ofDays ofHours ofMillis ofMinutes ofNanos ofSeconds toMillis toNanos", PURE},
    {"Entry", "getKey getValue", QUERY},
    {"File", "getAbsoluteFile getAbsolutePath getName getParent getParentFile getPath isAbsolute", 0},
    {"Matcher", "end group start", READS_CONTENTS | EFFECT_THROWS},
    {"Math", "abs ceil cos exp floor log max min pow round sin sqrt toDegrees toRadians", 0},
    {"Math", "addExact floorDiv floorMod multiplyExact toIntExact", PURE},
    {"Modifier", "isAbstract isFinal isPrivate isProtected isPublic isStatic", 0},
    {"Objects", "equals hash hashCode toString", QUERY},
    {"Objects", "isNull nonNull", 0},
    {"Objects", "requireNonNull", EFFECT_THROWS | EFFECT_CHECKS},
    {"Optional", "empty get isEmpty isPresent of ofNullable orElse", PURE},
    {"Pattern", "compile quote", PURE},
    {"PrintStream System", "print printf println", ACTION},
    {"String", "equals equalsIgnoreCase hashCode isBlank isEmpty length strip toString trim", 0},
    {"String",
     "charAt codePointAt compareTo compareToIgnoreCase concat endsWith indexOf lastIndexOf matches "
     "regionMatches repeat replaceAll replaceFirst startsWith substring",
     PURE},
    {"String", "contains format replace toLowerCase toUpperCase valueOf", QUERY},
    {"String", "getBytes split toCharArray", EFFECT_THROWS | EFFECT_FRESH},
    {"StringBuffer StringBuilder", "charAt indexOf length substring toString", QUERY},
    {"StringBuffer StringBuilder", "append deleteCharAt insert setLength", UPDATE},
    {"Arrays System", "arraycopy fill", UPDATE},
    {"System", "lineSeparator", 0},
    {"System", "currentTimeMillis nanoTime", READS_WORLD | WRITING(READS_WORLD)},
    {"TimeUnit", "toDays toHours toMicros toMillis toMinutes toNanos toSeconds", 0},
    {"Logger org.apache.commons.logging.Log org.apache.log4j.Logger org.apache.logging.log4j.Logger "
     "org.slf4j.Logger",
     "debug error fine finer finest info isDebugEnabled isInfoEnabled isTraceEnabled log severe trace warn "
     "warning",
     OUTPUT},
    {ASSERTIONS " junit.framework.TestCase",
     "assertArrayEquals assertEquals assertFalse assertNotEquals assertNotNull assertNotSame assertNull "
     "assertSame assertTrue",
     CHECK},
    {"com.google.common.base.Preconditions", "checkArgument checkNotNull checkState", CHECK},
};

bool takes_long(const Meaning *holder, const char *method)
{
    return holder->provenance == FROM_PLATFORM &&
           (name_is(holder->qualified, "java.util.concurrent.TimeUnit") ||
            (name_is(holder->qualified, "java.time.Duration") && g_str_has_prefix(method, "of")) ||
            (name_is(holder->qualified, "java.lang.Thread") && is_among_words(method, "join sleep")));
}

bool is_append(const Form *call)
{
    return call->kind == NODE_CALL && call->effects == (UPDATE) && !call->referent->target &&
           name_is(call->referent->name, "append");
}

Effects library_effects(const Meaning *holder, const char *method)
{
    const char *qualified = holder->provenance ? holder->qualified.text : "";
    const bool is_platforms =
        holder->provenance == FROM_PLATFORM &&
        (g_str_has_prefix(qualified, "java.") || g_str_has_prefix(qualified, "javax.lang.model.")) &&
        !g_str_has_prefix(qualified, "java.awt.") && !g_str_has_prefix(qualified, "java.sql.");
    if (!is_platforms && (holder->provenance != FROM_ELSEWHERE || !strchr(qualified, '.')))
        return EFFECT_ACTS;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (is_among_words(is_platforms ? meaning_simple_name(holder) : qualified, known[i].types) &&
            (!known[i].methods || is_among_words(method, known[i].methods)))
            return known[i].effects;
    return EFFECT_ACTS;
}

/* What those that only take values apart or keep them cannot do, if none of the values can change. */
static Effects spared_by_values(const char *type, const char *method, bool may_get_null)
{
    static const struct {
        const char *types, *methods;
        bool takes_null;
    } total[] = {
        {"Arrays Optional String", "asList empty ofNullable toCharArray valueOf", true},
        {EXCEPTIONS, "copy", true},
        {"File", "copy", false},
        {"ImmutableList List Optional", "of", false},
        {"String", "concat contains endsWith replace startsWith", false},
    };
    for (size_t i = 0; i < COUNT_OF(total); i++)
        if (is_among_words(type, total[i].types) && is_among_words(method, total[i].methods))
            return may_get_null && !total[i].takes_null ? READS_OBJECTS : QUERY;
    return 0;
}

void give_library_effects(Form *call, const Meaning *holder)
{
    const Form *first = form_part(call, ROLE_ARGUMENT);
    const bool constructs =
        call->kind == NODE_NEW || (name_is(call->node->name, "super") && holder->provenance &&
                                   is_among_words(meaning_simple_name(holder), EXCEPTIONS));
    const char *method = !constructs                           ? call->node->name.text
                         : first && first->kind != NODE_NUMBER ? "copy"
                                                               : "new";
    bool takes_values = true, may_get_null = false;
    call->effects = library_effects(holder, method);
    FOR_EACH (part, call->parts) {
        const ValueType *type = (*part)->type;
        if ((*part)->role != ROLE_ARGUMENT)
            continue;
        takes_values &= form_is_immutable(*part);
        may_get_null |= !form_is_object(*part);
        /* A function that is pure of values is not so of what can change. */
        if (type && type->dimensions)
            call->effects |= READS_CONTENTS;
        else if (type && is_among_words(type->name, "Random SecureRandom ThreadLocalRandom"))
            call->effects |= EFFECT_ACTS;
    }
    if (!call->type && !(call->effects & EFFECT_ACTS) &&
        is_among_words(method, "compareTo indexOf lastIndexOf length size"))
        call->type = primitive_named("int");
    if (takes_values && !(call->effects & EFFECT_ACTS))
        call->spared = spared_by_values(meaning_simple_name(holder), method, may_get_null);
}
