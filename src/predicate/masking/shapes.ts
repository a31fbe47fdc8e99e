// What differs from run to run, known by its shape: two runs often start within one second.

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";
const DAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6}";
const WEEKDAY = `(?:${DAY},? )?`;

export const DATE = "(?:" + [
  String.raw`\d{4}[-/]\d\d[-/]\d\d`,
  String.raw`\d\d?[/.]\d\d?[/.]\d{4}`,
  String.raw`${WEEKDAY}\d\d?[ /-]${MONTH}[ /-]\d{4}`,
  String.raw`${WEEKDAY}${MONTH} {1,2}\d\d?(?:,? \d{4})?(?!\d)`,
].join("|") + ")";

/** A time of day, with its date and zone if it has them. */
export const CLOCK = String.raw`(?:${DATE}(?:T|,? |[:_-]))?\d\d?:\d\d:\d\d(?:[.,]\d+)?` +
  String.raw`(?:Z| ?[+-]\d\d:?\d\d| [AP]M)?`;

/** The rest of a time after its first field, as in `-02`, `T1302` and `_13h02`. */
const FIELDS = String.raw`(?:[-_.:T@hm]\d+){0,7}`;

/** A time that is part of a word or a path, or too short for `CLOCK`. */
export const LOOSE_TIME = new RegExp(
  [
    // `2027-01-02_13-02`, `20270102T1302`, `02Jan2027`
    String.raw`(?<!\d)20\d\d[-_.]?(?:0[1-9]|1[0-2]|${MONTH})[-_.]?[0-3]\d+${FIELDS}`,
    String.raw`(?<!\d)\d\d[-_]?(?:${MONTH}|\d\d[-_])[-_]?20\d\d${FIELDS}`,
    // `run_130205`, `snap_1302`, `at_13-02-05`. `E0308` and `error_1302` are codes.
    String.raw`(?<=[a-z_])\d{6,}${FIELDS}`,
    String
      .raw`(?<=[a-z]{3}_?)(?<!(?:err|error|code|test|case)_?)[0-2]\d[-_h:]?[0-5]\d(?!\d)${FIELDS}`,
    // `Sat 01:02`, `1:02 PM`
    String.raw`\b${DAY},? \d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?|\b\d\d?:\d\d ?(?:[AP]M|[ap]m)\b`,
  ].join("|"),
  "g",
);

/** The parts of a time that change. */
export const TIME_FIELD = new RegExp(`(\\d+|${MONTH}|${DAY}|[AP]M|^[ap]m$)`);

/** Such as `12ms`, `0.5 seconds` and `1m3s`. The unit changes with the amount. */
export const DURATION = String.raw`(?:\d\d?[hm] ?){0,2}\d{1,12}(?:\.\d+)? ?` +
  String.raw`(?:[nµμum]?s|m?secs?|(?:milli)?seconds?|mins?|minutes?)\b`;

export const UUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;

/** What stands before the number of a place, a process or a thread. */
export const BEFORE_ID =
  /(?:\b(?:lines?|row|col(?:umn)?|cell|offset|[pt]id|process|thread|goroutine)[\s=:#"[]{0,3}|\bIn ?\[|^==|thread '.*' \(|\.[a-z]{1,5}(?:\(|:\[|: ?)(?:\d+, ?)?)$/i;

/** Seconds or their fractions since 1970. */
export const EPOCH = /^[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?$/;
