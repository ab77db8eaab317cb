/* The effects of common methods of the JDK, of loggers and of assertions. Any other may do anything. */
#include "check/form.h"

#include <glib.h>
#include <string.h>

/* A query may call `equals`, `hashCode` or `toString`, which are taken to write nothing. */
#define PURE EFFECT_THROWS
#define QUERY (READS_OBJECTS | EFFECT_THROWS)
#define CHECK (QUERY | EFFECT_CHECKS)
#define UPDATE (QUERY | WRITING(READS_CONTENTS))
#define OUTPUT (QUERY | WRITING(READS_WORLD))
#define ACTION (QUERY | WRITING(READS_CONTENTS | READS_WORLD))

#define COLLECTIONS                                                                                          \
    "ArrayDeque ArrayList Collection Deque EnumMap EnumSet HashMap HashSet LinkedHashSet LinkedList List "   \
    "Map Queue Set SortedMap SortedSet TreeMap TreeSet"

/* The JDK's types go by their simple names. NULL stands for all methods. */
static const struct {
    const char *types, *methods;
    Effects effects;
} known[] = {
    {COLLECTIONS " AtomicBoolean AtomicInteger AtomicLong AtomicReference ByteArrayOutputStream "
                 "ConcurrentHashMap CopyOnWriteArrayList LinkedHashMap Object Properties StringBuffer "
                 "StringBuilder StringWriter Vector",
     "new", EFFECT_FRESH},
    {COLLECTIONS " ArithmeticException AssertionError Exception File IOException IllegalArgumentException "
                 "IllegalStateException "
                 "IndexOutOfBoundsException NullPointerException RuntimeException String StringBuffer "
                 "StringBuilder UnsupportedOperationException",
     "copy", QUERY | EFFECT_FRESH},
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
    {COLLECTIONS, "add clear put remove set", UPDATE},
    {"Arrays", "asList copyOf copyOfRange", QUERY | EFFECT_FRESH},
    {"Arrays", "binarySearch equals hashCode toString", QUERY},
    {"BigDecimal BigInteger", "abs add compareTo multiply negate signum subtract valueOf", PURE},
    {"Boolean Byte Character Double Float Integer Long Short",
     "booleanValue compare compareTo doubleValue equals floatValue intValue isDigit isInfinite isLetter "
     "isLetterOrDigit isNaN isWhitespace longValue parseBoolean parseDouble parseFloat parseInt parseLong "
     "toHexString toString valueOf",
     PURE},
    {"Charset", "forName name", PURE},
    {"Class Constructor Field Method",
     "getCanonicalName getClassLoader getComponentType getDeclaringClass getModifiers getName getReturnType "
     "getSimpleName getSuperclass getType isArray isEnum isInstance isInterface isPrimitive",
     0},
    {"Class", "isAssignableFrom", PURE},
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
    {"Path", "getFileName getParent resolve", PURE},
    {"Collections", "emptyList emptyMap emptySet singleton singletonList singletonMap", 0},
    {"Collections", "unmodifiableCollection unmodifiableList unmodifiableMap unmodifiableSet", PURE},
    {"Duration", "ofDays ofHours ofMillis ofMinutes ofNanos ofSeconds toMillis toNanos", PURE},
    {"Entry", "getKey getValue", QUERY},
    {"File", "getAbsolutePath getName getParent getPath", 0},
    {"Matcher", "end group start", READS_CONTENTS | EFFECT_THROWS},
    {"Math", "abs ceil cos exp floor log max min pow round sin sqrt toDegrees toRadians", 0},
    {"Modifier", "isAbstract isFinal isPrivate isProtected isPublic isStatic", 0},
    {"Objects", "equals hash hashCode toString", QUERY},
    {"Objects", "isNull nonNull", 0},
    {"Objects", "requireNonNull", EFFECT_THROWS | EFFECT_CHECKS},
    {"Optional", "empty get isEmpty isPresent of ofNullable orElse", PURE},
    {"Pattern", "compile quote", PURE},
    {"PrintStream System", "print printf println", ACTION},
    {"String", "equals equalsIgnoreCase hashCode isBlank isEmpty length trim", 0},
    {"String",
     "charAt compareTo concat endsWith indexOf lastIndexOf matches replaceAll replaceFirst startsWith "
     "substring",
     PURE},
    {"String", "contains format replace toLowerCase toUpperCase valueOf", QUERY},
    {"String", "getBytes split toCharArray", EFFECT_THROWS | EFFECT_FRESH},
    {"StringBuffer StringBuilder", "charAt length toString", QUERY},
    {"StringBuffer StringBuilder", "append insert setLength", UPDATE},
    {"System", "currentTimeMillis nanoTime", READS_WORLD | WRITING(READS_WORLD)},
    {"TimeUnit", "toDays toHours toMicros toMillis toMinutes toNanos toSeconds", 0},
    {"Logger org.apache.commons.logging.Log org.apache.log4j.Logger org.apache.logging.log4j.Logger "
     "org.slf4j.Logger",
     "debug error fine finer finest info isDebugEnabled isInfoEnabled isTraceEnabled log severe trace warn "
     "warning",
     OUTPUT},
    {"junit.framework.Assert org.junit.Assert org.junit.jupiter.api.Assertions org.testng.Assert",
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
