// The English that tools have in common. Nothing here is the layout of one tool.

export function anyOf(flags: string, ...regexes: RegExp[]): RegExp {
  return new RegExp(regexes.map(({ source }) => source).join("|"), flags);
}

/** Says that the tool has crashed, in the same words for any crash. */
export const BANNER =
  /\bcrashed\b|\bstack dump|\b(?:is|indicates|be) a bug\b|\bbug report|\bplease (?:report|file|open)/i;

/** The tool says that it has itself gone wrong. */
export const CRASH = anyOf(
  "i",
  /\binternal (?:\w+ )?(?:error|failure|fault|exception)|\bpanic(?:ked)?\b(?![_(.])/,
  /\bassert(?:ion)?\b.{0,200}\b(?:fail|violat)|\bfailed assert|\bunreachable (?:executed|code reached)/,
  /\bsegmentation (?:fault|violation)|\bsig(?:segv|abrt|bus|ill|fpe)\b|\b(?:fatal|caught|by) signal\b/,
  /\[bug\]|sanitizer: /,
  BANNER,
);

const ERROR_LEVEL = /(?:[Ee]rror|ERROR|[Ff]atal|FATAL)\b(?![./-]\w)/;
const FAILED =
  /\b(?:FAIL(?:ED|URE)?|[Ff]ailed|not ok|not found)\b(?![./-]\w)|[a-z](?:Error|Exception)\b/;

/** Makes a line count as one more error. Stored failures hold such counts, so it cannot grow. */
export const ERROR_WORD = anyOf("", new RegExp(`\\b${ERROR_LEVEL.source}`), FAILED);

/** Makes a line sound like an error, unless it is part of a path. */
export const ALARM = anyOf(
  "",
  new RegExp(`(?<![\\w./-])${ERROR_LEVEL.source}`),
  FAILED,
  /(?:(?<![\w./-])(?:CRITICAL|Exception|EXCEPTION)|\b[Ff]ailure)\b(?![./-]\w)/,
  /^Un(?:handled|caught) |^(?:!|\*\*+ |\[?E\]?[: ])/,
);

/** As in `fatal: ` and `tool: error: `. */
export const ERROR_LABEL = new RegExp(`^\\W*(?:[\\w.-]+: )?${ERROR_LEVEL.source}\\S* `);

export const ASSERTION = /\bassert|assertion|\bexpect\(/i;

export const COMPLAINT = anyOf(
  "i",
  /\b(?:in(?:valid|correct|consistent|compatible)|un(?:expected|known|defined|declared|bound|resolved))\b/,
  /\b(?:un(?:supported|recogni[sz]ed|terminated|able|handled|caught)|expect(?:ed|s)?|want(?:ed)?)\b/,
  /\b(?:illegal|malformed|missing|mismatch\w*|duplicated?|conflict|corrupt(?:ed)?|overflow|violat\w+)\b/,
  /\b(?:wrong|bad|denied|exceeds?|must|cannot|not|no such|too \w+|out of|because|caused by)\b|n't\b/,
);

export function soundsWrong(text: string): boolean {
  return ALARM.test(text) || COMPLAINT.test(text);
}

/** A note with such a word gives a reason. The others point at code. */
export const REASON = /\b(?:expect\w*|found|because|but|cannot|not)\b|n't\b/;

/** A name in such a message may be one that does not exist. */
export const ABSENCE = /\b(?:not?|un[a-z]+(?:ed|wn|nd)|missing|cannot|invalid)\b|n't\b/i;

/** Says that the command failed, or how often, but not why. */
export const CLOSING = anyOf(
  "i",
  /^\W*(?:\w+: )?(?:\w+ ){0,5}(?:fail(?:ed|ures?)?|abort(?:ed|ing)?|exiting|giving up|errors|problems|(?:errors?|problems?|issues?) (?:found|occurred|detected))(?: (?:in|after) [\d.]+ ?\w+)?\W*$/,
  /\b(?:exit(?:ed with)? (?:code|status)|returned \d+ exit|--help|is broken)\b|^summary: /,
  /(?<![\w:.]|line )\d+ (?:\w+[ -])?(?:errors?|warnings?|failures?|failed|failing|pass(?:ed|ing)|problems?|issues?|offenses?|tests?|exceptions?)\b(?![:-]| [a-z]+ [a-z]+ [a-z]+ [a-z])/,
  /\b(?:errors|failures|failed|fail|tests)[:=]? ?\d+(?:$|[,)])|^\W*fail(?:ed|ing) \w+:?\W*\d*\W*$/,
);

export const WARNING =
  /^(?:(?![Ee]rror|ERROR).){0,300}?(?:[Ww]arning(?:[-[(]\S*| \d+.*?)?:|\bWARN(?:ING)?\b(?!: \w+Sanitizer)|\d +warning {2})/;

export const NOTE = /^(?:= |\S+: |\.\.\. )*[Nn]ote: /;

export const PASSED = /^\W*(?:PASS(?:ED)?|OK|ok)\b/;

/** A line of a log, at a level that tells of no failure. */
export const QUIET_LOG = anyOf(
  "",
  /^[\W\dTZ]*(?:DEBUG|TRACE|INFO|NOTICE)\b|^[\W\dTZ]*(?:[Dd]ebug|[Tt]race|[Ii]nfo|[Nn]otice) *[\]:]/,
  /\[ *\d+%\]$|\blevel=(?:debug|trace|info)\b/,
);

/** Advice, progress, a pass, a log at a level that tells of no failure, and how the tool was run. */
export const ASIDE = anyOf(
  "",
  /^(?:= |\S*\d\S*:? )?(?:[Hh]elp|[Hh]int|HINT|remark|[Ss]uggestion|[Tt]ip): /,
  /^\W*(?:Did you|Perhaps|Maybe|Try|Use(?! of)|See|Run|Re-run|Consider|For (?:more|further)|To (?:see|get|rerun))\b/,
  /^(?:[^\w"]*(?:PASS(?:ED)?|SKIP(?:PED)?|OK|ok)\b|[✓✔√])|(?:\.\.\. ?| )(?:ok|OK|PASSED)(?:$| +[[(])/,
  QUIET_LOG,
  /^(?:\w+: )?<?https?:\S+$/,
  /^(?:\S+ ){0,2}(?:[Vv]ersion:? v?\d|(?:[Aa]rg(?:ument)?s|[Cc]ommand(?: line)?|[Ff]lags|[Uu]sage):)/,
);

/** Says only where the tool was, which changes as the code round the error goes. */
export const CONTEXT = anyOf(
  "",
  /^(?:\S+: )*\W*(?:[Ii]n|[Aa]t(?! index| least| most)|[Ff]rom|[Ww]hile|[Ww]ithin|[Ll]ocation:|thrown|(?:[Cc]alled|[Ii]nvoked|[Rr]equired) (?:from|by|at)) /,
  /\bhere[:.]?$|^\d+\.\t(?!Running pass)|^\+ +(?:where|and) |^\(.*\bline \d+\)$|^(?:Calls|Stack):|^During /,
);

export const STACK_HEADING =
  /^\W*(?:\w+ ){0,2}(?:traceback|backtrace|stack ?trace|call (?:history|stack))\b(?:[^:]*:$| for\b)|Traceback \(most recent/i;

/** Marks a test as failed, or as the one whose output follows. */
export const TEST_MARK =
  /\bFAIL(?:ED|URE)?\b|\bnot ok\b|\b[Ff]ail(?:ed test|ure)\b|\[fail\]|\.\.\.\W*failed|^=== \w+|^[✕✖✗✘×●❯❌] (?!\[)|^\d+\) |^(?:_{3}|-{3})[-_]* \S.* [-_]{3,}$/;

export const LABELLED_VALUE =
  /^"?(?:expected|actual|got|want(?:ed)?|received|left|right)"? *:(?!:)/i;

/** Two bare numbers that should be equal, as in `got 5, expected 6`. `expected 2 items` is a count. */
export const COMPARED_NUMBERS =
  /^(?=.*\b(?:expected|want(?:ed)?)[:= ]+-?\d[\d.]*(?:$|[,;)]| but| got| actual))(?=.*\b(?:got|actual|received|found|was)[:= ]+-?\d)/i;

/** A line with a value of a failed comparison: labelled, beside an operator, or in a diff. */
export const VALUE = anyOf(
  "i",
  /\b(?:expect(?:ed)?|actual|got|want(?:ed)?|received|left|right|but (?:was|got)|diff\w*|equal|assert\w*)\b/,
  /^[-+<>](?![-+]{2})| (?:[!=]==?|[<>]=?) /,
);

/** A value of which the tool left out a part. */
export const SHORTENED = /\.\.\.|…|\[\d+ chars\]/;
