import type { ReductionEvent } from "../../model/event.ts";
import type { HistoryPoint } from "../../report/report.ts";
import { sampleEvenly } from "../../report/sample.ts";

const MOST_POINTS = 4000;

/** The size of the best result over time. A long run keeps only a sample. */
export class History {
  points: HistoryPoint[];

  constructor(originalBytes: number) {
    this.points = [{ tests: 0, seconds: 0, bytes: originalBytes }];
  }

  note(event: ReductionEvent): void {
    if (event.type !== "improved") return;
    const { tests, seconds, bytes, pass } = event;
    if (this.points.push({ tests, seconds, bytes, pass }) > MOST_POINTS) {
      this.points = [...sampleEvenly(this.points, MOST_POINTS / 2)];
    }
  }
}
