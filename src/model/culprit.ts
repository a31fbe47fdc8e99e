/** Where in the history `--since` found the fault. */
export interface Culprit {
  /** The first commit that shows the failure. There is none if only the working tree does. */
  readonly commit?: string;
  /** The first line of its message. */
  readonly subject?: string;
  /** 1, and the commits just before it that neither pass nor show the failure. */
  readonly suspects: number;
}
