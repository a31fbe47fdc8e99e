// What differs from run to run, known by its shape: two runs often start within one second.

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";
const WEEKDAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? )?";

export const DATE = "(?:" + [
  String.raw`\d{4}[-/]\d\d[-/]\d\d`,
  String.raw`\d\d?[/.]\d\d?[/.]\d{4}`,
  String.raw`${WEEKDAY}\d\d?[ /-]${MONTH}[ /-]\d{4}`,
  String.raw`${WEEKDAY}${MONTH} {1,2}\d\d?(?:,? \d{4})?(?!\d)`,
].join("|") + ")";

/** A time of day, with its date and zone if it has them. */
export const CLOCK = String.raw`(?:${DATE}(?:T|,? |[:_-]))?\d\d?:\d\d:\d\d(?:[.,]\d+)?` +
  String.raw`(?:Z| ?[+-]\d\d:?\d\d| [AP]M)?`;

/** Such as `12ms`, `0.5 seconds` and `1m3s`. The unit changes with the amount. */
export const DURATION = String.raw`(?:\d\d?[hm] ?){0,2}\d{1,12}(?:\.\d+)? ?` +
  String.raw`(?:[nµμum]?s|m?secs?|(?:milli)?seconds?|mins?|minutes?)\b`;

export const UUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;

/** What stands before the number of a place, a process or a thread. */
export const BEFORE_ID =
  /(?:\b(?:lines?|row|col(?:umn)?|cell|offset|[pt]id|process|thread|goroutine)[\s=:#"[]{0,3}|\bIn ?\[|^==|thread '.*' \(|\.[a-z]{1,5}(?:\(|:\[|: ?)(?:\d+, ?)?)$/i;

/** Seconds or their fractions since 1970. */
export const EPOCH = /^[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?$/;
