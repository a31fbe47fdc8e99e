/** Checks of a steady test may add this share to the runs that it takes anyway. */
const SHARE = 0.03;
/** After a lucky accept, all that follows is rejected. This many in a row are cause for a check. */
const LONG_STREAK = 16;
/** The most verdicts between two checks. */
const PERIOD = 200;

/** Says when the best result is to be run again, by the verdicts of the search and no clock. */
export class RecheckSchedule {
  #verdicts = 0;
  #checks = 0;
  #streak = 0;
  #nextStreak = LONG_STREAK;
  #nextPeriodic = PERIOD;

  /** `otherRuns` are those at the start and the end. */
  constructor(private readonly otherRuns: number) {}

  /** The runs that checks may still take. */
  get spare(): number {
    return Math.floor(SHARE * (this.#verdicts + this.otherRuns)) - this.#checks;
  }

  record(isAccepted: boolean): void {
    this.#verdicts++;
    this.#streak = isAccepted ? 0 : this.#streak + 1;
    if (isAccepted) this.#nextStreak = LONG_STREAK;
  }

  /** The check that is due now, if any. It counts as made. One run is always left for the end. */
  take(): "periodic" | "streak" | undefined {
    const isPeriodic = this.#verdicts >= this.#nextPeriodic;
    if (this.spare < 2 || !isPeriodic && this.#streak < this.#nextStreak) return undefined;
    this.#checks++;
    if (isPeriodic) this.#nextPeriodic = this.#verdicts + PERIOD;
    else this.#nextStreak = 4 * this.#streak;
    return isPeriodic ? "periodic" : "streak";
  }

  spend(runs: number): void {
    this.#checks += runs;
  }
}
