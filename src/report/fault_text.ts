import type { PassFault } from "../model/pass_statistics.ts";

export function faultText({ pass, message }: PassFault): string {
  return `the pass ${pass} failed, and was set aside for that text: ${message}\n` +
    "this is a fault of mbr; the result still shows the failure, but could be larger than need be";
}
